#!/usr/bin/env python3
"""Plot `grasshopper bounds --all --json`, from standard input, into the file named."""

import json
import sys

from matplotlib import pyplot


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    rows = json.load(sys.stdin)
    # Without these two and the empty date, every run would write different bytes.
    pyplot.rcParams.update({"svg.hashsalt": "bounds", "svg.fonttype": "none"})
    figure, panels = pyplot.subplots(3, sharex=True, sharey=True, figsize=(8, 4.5))
    for attacks, panel in zip([2, 3, 4], panels, strict=True):
        own = [row for row in rows if row["attacks"] == attacks]
        edges = [row["buttons"] - 0.5 for row in own] + [own[-1]["buttons"] + 0.5]
        panel.stairs([row["proven"] - row["counting"] for row in own], edges, fill=True)
        panel.set(ylabel=f"S = {attacks}", yticks=range(4), xlim=(0, 404))
        panel.grid(axis="y", alpha=0.3)
    panels[0].set_title(
        "Combos by which the proven worst case exceeds the counting bound"
    )
    panels[-1].set_xlabel("N, the number of buttons")
    figure.savefig(sys.argv[1], bbox_inches="tight", metadata={"Date": None})


if __name__ == "__main__":
    main()

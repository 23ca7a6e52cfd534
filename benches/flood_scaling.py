#!/usr/bin/env python3
"""Print the scaling tables of docs/flood-speed.md, from `cargo bench --bench flood`."""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

SIDES = (1024, 4096, 16384)
JOBS = ("fill", "islands")

# Median nanoseconds of one call, by the grid's side, the job and the grid's name.
Timings = dict[tuple[int, str, str], float]


def time_ours() -> Timings:
    timings = {}
    for side in SIDES:
        with tempfile.TemporaryDirectory() as home:
            subprocess.run(
                ["cargo", "bench", "--quiet", "--bench", "flood"],
                cwd=Path(__file__).parent,
                env=os.environ | {"FLOOD_SIDE": str(side), "CRITERION_HOME": home},
                stdout=sys.stderr,
                check=True,
            )
            for path in Path(home).glob("*/*/new/estimates.json"):
                group, grid = path.parts[-4:-2]
                estimate = json.loads(path.read_text())["median"]["point_estimate"]
                timings[side, group.removesuffix(f"-{side}"), grid] = estimate
    return timings


def main() -> None:
    ours = time_ours()
    columns = [(side, job) for job in JOBS for side in SIDES]
    print(
        "| Grid",
        *(f"{job.title()} {side}²" for side, job in columns),
        sep=" | ",
        end=" |\n",
    )
    print("|---|" + "--:|" * len(columns))
    for name in sorted({name for _, job, name in ours if job in JOBS}):
        per_cell = (f"{ours[side, job, name] / side**2:.2f}" for side, job in columns)
        print(f"| {name}", *per_cell, sep=" | ", end=" |\n")
    for side in SIDES:
        print(
            f"A fill of 10 × 10 cells in {side}²: {ours[side, 'small-fill', 'square']:.0f} ns"
        )


if __name__ == "__main__":
    main()

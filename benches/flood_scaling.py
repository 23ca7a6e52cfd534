#!/usr/bin/env python3
"""Print the time per cell as grids grow. Needs what flood_peers.py does."""

from collections import defaultdict

import numpy as np
from flood_calls import OURS, call_native
from flood_cases import Case, six_grids

SIDES = (1024, 4096, 16384)
JOBS = ("fill", "islands")
ROUNDS = 3


def least_time(job: str, case: Case) -> int:
    return min(call_native(job, OURS, case, case.cells.copy()) for _ in range(ROUNDS))


def small_fill_time(side: int) -> float:
    """Nanoseconds to fill each of 64 squares of 10 × 10 cells, spread over the grid."""
    cells = np.zeros((side, side), np.uint8)
    starts = [(row * side // 8, column * side // 8) for row, column in np.ndindex(8, 8)]
    for row, column in starts:
        cells[row : row + 10, column : column + 10] = 1
    return least_time("fill", Case("", "", cells, starts=[*starts])) / len(starts)


def main() -> None:
    rows: dict[str, dict[str, str]] = defaultdict(dict)
    for side in SIDES:
        for case in six_grids(side):
            for job in JOBS:
                per_cell = least_time(job, case) / side**2
                rows[case.kind][f"{job.title()} {side}²"] = f"{per_cell:.2f}"
    titles = [f"{job.title()} {side}²" for job in JOBS for side in SIDES]
    print(f"| Grid | {' | '.join(titles)} |\n|---|" + "--:|" * len(titles))
    for name, row in rows.items():
        print(f"| {name} | {' | '.join(row[title] for title in titles)} |")
    for side in SIDES:
        print(f"A fill of 10 × 10 cells in {side}²: {small_fill_time(side):.0f} ns")


if __name__ == "__main__":
    main()

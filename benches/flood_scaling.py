#!/usr/bin/env python3
"""Print the speed tables of docs/flood-speed.md, and fail if a target is missed.

Runs `cargo bench --bench flood`, then times other libraries on the same grids, on
one thread. Needs:

    pip install numpy opencv-python-headless scikit-image connected-components-3d
"""

import json
import os
import subprocess
import sys
import tempfile
import timeit
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from statistics import geometric_mean, median
from typing import Literal

import cc3d
import cv2
import numpy as np
from numpy.typing import NDArray
from skimage import segmentation

SIDE = 4096
ALL_SIDES = (1024, SIDE, 16384)
REPEATS = 7
PACKAGES = ("opencv-python-headless", "scikit-image", "connected-components-3d")

Cells = NDArray[np.uint8]
Directions = Literal[4, 8]
# Median nanoseconds of one call, by the grid's side, the job and the grid's name.
Timings = dict[tuple[int, str, str], float]


@dataclass(frozen=True)
class Grid:
    cells: Cells
    directions: Directions = 4


@dataclass(frozen=True)
class Job:
    name: str
    least_mean_speedup: float
    peers: dict[str, Callable[[Cells, Directions], object]]


def opencv_fill(cells: Cells, directions: Directions) -> object:
    return cv2.floodFill(cells, None, (0, 0), (2,), flags=directions)


def skimage_fill(cells: Cells, directions: Directions) -> object:
    reach = {4: 1, 8: 2}[directions]
    fill: Callable[..., object] = segmentation.flood_fill
    return fill(cells, (0, 0), 2, connectivity=reach, in_place=True)


def opencv_islands(cells: Cells, directions: Directions) -> object:
    return cv2.connectedComponentsWithStats(cells, connectivity=directions)


def cc3d_islands(cells: Cells, directions: Directions) -> object:
    labels = cc3d.connected_components(cells, connectivity=directions)
    return cc3d.statistics(labels, no_slice_conversion=True)


JOBS = (
    Job("fill", 4, {"OpenCV": opencv_fill, "scikit-image": skimage_fill}),
    Job("islands", 2, {"OpenCV": opencv_islands, "cc3d": cc3d_islands}),
)


def random_land() -> Cells:
    """65% land, drawn with SplitMix64 from the seed 0, below a full first row."""
    state = np.full(SIDE * SIDE, 0x9E3779B97F4A7C15, np.uint64).cumsum()
    for shift, factor in (30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB), (31, 1):
        state ^= state >> np.uint64(shift)
        state *= np.uint64(factor)
    cells: Cells = (state % 100 < 65).astype(np.uint8).reshape(SIDE, SIDE)
    cells[0] = 1
    return cells


def make_grids() -> dict[str, Grid]:
    """The grids of flood.rs."""
    serpentine, comb, checker = np.zeros((3, SIDE, SIDE), np.uint8)
    serpentine[::2] = serpentine[1::4, -1] = serpentine[3::4, 0] = 1
    comb[0] = comb[:, ::2] = 1
    checker[::2, ::2] = checker[1::2, 1::2] = 1
    return {
        "open": Grid(np.ones_like(comb)),
        "serpentine": Grid(serpentine),
        "serpentine-vertical": Grid(serpentine.T.copy()),
        "comb": Grid(comb),
        "percolation": Grid(random_land()),
        "checker": Grid(checker, directions=8),
    }


def time_ours() -> Timings:
    timings = {}
    for side in ALL_SIDES:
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


def time_peer(peer: Callable[[Cells, Directions], object], grid: Grid) -> float:
    """Median nanoseconds of one call, not counting the reset of the grid."""
    cells = grid.cells.copy()
    seconds = timeit.repeat(
        lambda: peer(cells, grid.directions),
        setup=lambda: np.copyto(cells, grid.cells),
        repeat=REPEATS,
        number=1,
    )
    return median(seconds) * 1e9


def print_row(cells: Iterable[str]) -> None:
    print("|", " | ".join(cells), "|")


def print_header(first: str, *figures: str) -> None:
    print()
    print_row([first, *figures])
    print("|---|" + "--:|" * len(figures))


def compare(job: Job, grids: dict[str, Grid], ours: Timings) -> bool:
    """Print one job's table, and return whether it meets its targets."""
    print_header(job.name.title(), *job.peers, "Grasshopper", "Speed-up")
    speedups = []
    for name, grid in grids.items():
        theirs = [time_peer(peer, grid) for peer in job.peers.values()]
        our_time = ours[SIDE, job.name, name]
        speedups.append(min(theirs) / our_time)
        per_cell = (f"{time / SIDE**2:.2f}" for time in [*theirs, our_time])
        print_row([name, *per_cell, f"{speedups[-1]:.1f}×"])
    mean = geometric_mean(speedups)
    print_row(["Geometric mean", *[""] * (len(job.peers) + 1), f"**{mean:.1f}×**"])
    return mean >= job.least_mean_speedup and min(speedups) >= 1


def print_scaling(names: Iterable[str], ours: Timings) -> None:
    columns = [(side, job.name) for job in JOBS for side in ALL_SIDES]
    print_header("Grid", *(f"{job.title()} {side}²" for side, job in columns))
    for name in names:
        per_cell = (ours[side, job, name] / side**2 for side, job in columns)
        print_row([name, *(f"{time:.2f}" for time in per_cell)])

    print_header("Grid", *(f"{side}²" for side in ALL_SIDES))
    small = (ours[side, "small-fill", "square"] / 1000 for side in ALL_SIDES)
    print_row(["A fill of 10 × 10 cells", *(f"{time:.1f} µs" for time in small)])


def main() -> None:
    cv2.setNumThreads(1)
    ours, grids = time_ours(), make_grids()
    print(", ".join(f"{package} {version(package)}" for package in PACKAGES))
    missed = [job.name for job in JOBS if not compare(job, grids, ours)]
    print_scaling(grids, ours)
    if missed:
        sys.exit(f"missed the speed target for {' and '.join(missed)}")


if __name__ == "__main__":
    main()

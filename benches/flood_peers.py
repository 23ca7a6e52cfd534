#!/usr/bin/env python3
"""Time fill and islands against other libraries, and fail if a target is missed.

Prints the comparisons of docs/figures.md. Needs:

    pip install opencv-python-headless scikit-image scipy connected-components-3d
"""

import argparse
import re
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from importlib.metadata import version
from statistics import geometric_mean
from time import monotonic

from flood_calls import OURS, Timer, fill_timers, island_timers
from flood_cases import ALBUMS, Case, fill_cases, island_cases, six_grids

PACKAGES = (
    "opencv-python-headless",
    "scikit-image",
    "scipy",
    "connected-components-3d",
)
SIX_GRIDS = "six-grids"
FILL, MEASURED, LABELLED = (
    "Fill",
    "Islands with areas and boxes",
    "Islands, labels only",
)
# The least geometric mean of the speed-ups, and the least for any one case.
TARGETS = {FILL: (2, 0.9), MEASURED: (4, 1), LABELLED: (1.3, 0)}
SIX_GRID_TARGETS = {FILL: (4, 1), MEASURED: (2, 1), LABELLED: (0, 0)}

LEAST_ROUNDS = 5
SECONDS_PER_CASE = 0.15
# After two rounds, a peer that is this many times slower than another is timed no more.
HOPELESS = 3


@dataclass(frozen=True)
class Result:
    job: str
    kind: str
    name: str
    peer: str
    their_time: int
    our_time: int

    @property
    def speedup(self) -> float:
        return self.their_time / self.our_time

    def __str__(self) -> str:
        times = f"{self.our_time / 1000:.1f} µs, {self.peer} {self.their_time / 1000:.1f} µs"
        return f"{self.speedup:6.2f}×  {self.job}: {self.name}: {times}"


def race(job: str, case: Case, timers: dict[str, Timer]) -> Result:
    """Runs everyone in turn, round after round, and compares the least times."""
    ours, rounds = sys.maxsize, 0
    peers = {who: sys.maxsize for who in timers if who != OURS}
    deadline = monotonic() + SECONDS_PER_CASE
    while rounds < LEAST_ROUNDS or monotonic() < deadline:
        ours = min(ours, timers[OURS]())
        for who, least in peers.items():
            if rounds < 2 or least < HOPELESS * min(peers.values()):
                peers[who] = min(least, timers[who]())
        rounds += 1
    fastest = min(peers, key=peers.__getitem__)
    return Result(job, case.kind, case.name, fastest, peers[fastest], ours)


def run(suite: str, only: str) -> Iterator[Result]:
    def chosen(job: str, cases: Iterable[Case]) -> Iterator[Case]:
        return (c for c in cases if re.search(only, f"{job}: {c.kind}: {c.name}"))

    album = ALBUMS.get(suite)
    for case in chosen("fill", fill_cases(album) if album else six_grids()):
        yield race(FILL, case, fill_timers(case))
    for case in chosen("islands", island_cases(album) if album else six_grids()):
        measuring, labelling = island_timers(case)
        yield race(MEASURED, case, measuring)
        yield race(LABELLED, case, labelling)


def summarise(title: str, results: list[Result]) -> tuple[float, float]:
    """Prints a row, and returns its geometric mean and its least speed-up."""
    speedups = [result.speedup for result in results]
    mean, least = geometric_mean(speedups), min(speedups)
    print(f"| {title} | {len(results)} | {mean:.1f}× | {least:.2f}× |")
    return mean, least


def report(suite: str, results: list[Result]) -> Iterator[str]:
    """Prints a table for each job, and yields the jobs that miss their target."""
    targets = SIX_GRID_TARGETS if suite == SIX_GRIDS else TARGETS
    for job in dict.fromkeys(result.job for result in results):
        of_job = [result for result in results if result.job == job]
        print(f"\n| {job}: {suite} | Cases | Mean | Least |\n|---|--:|--:|--:|")
        for kind in dict.fromkeys(result.kind for result in of_job):
            summarise(kind, [result for result in of_job if result.kind == kind])
        mean, least = summarise("All", of_job)
        if mean < targets[job][0] or least < targets[job][1]:
            yield f"{job} ({suite})"


def main() -> None:
    suites = [*ALBUMS, SIX_GRIDS]
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--suite", choices=suites, help="run this one, not all")
    parser.add_argument(
        "--only",
        default="",
        metavar="REGEX",
        help="run the cases whose 'job: kind: name' matches",
    )
    args = parser.parse_args()

    print(", ".join(f"{package} {version(package)}" for package in PACKAGES))
    missed: list[str] = []
    for suite in [args.suite] if args.suite else suites:
        results = []
        for result in run(suite, args.only):
            print(result, file=sys.stderr)
            results.append(result)
        if not results and args.suite:
            sys.exit("no case matches")
        missed += report(suite, results)
    # The targets are for whole suites.
    if missed and not args.only:
        sys.exit(f"missed the target for: {'; '.join(missed)}")


if __name__ == "__main__":
    main()

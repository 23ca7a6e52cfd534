#!/usr/bin/env python3
"""Tabulate which variants of faulty_solutions.toml `score` and `hunt` each catch.

`score` catches a variant that earns less than its solution, and `hunt` one for which it finds a
failure. Prints Markdown, and exits 1 if either misses one. Needs Python 3.11.
"""

import argparse
import json
import subprocess
import sys
import tempfile
import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


@dataclass(frozen=True)
class Variant:
    name: str
    solution: Path
    source: str
    hunt_options: list[str]


def as_list(texts: str | list[str]) -> list[str]:
    return [texts] if isinstance(texts, str) else texts


def edited(path: Path, rights: list[str], wrongs: list[str]) -> str:
    source = path.read_text()
    for right, wrong in zip(rights, wrongs, strict=True):
        if (count := source.count(right)) != 1:
            sys.exit(f"{path} has {right!r} {count} times, not once")
        source = source.replace(right, wrong)
    return source


def read_variants() -> list[Variant]:
    listed = tomllib.loads(Path(__file__).with_suffix(".toml").read_text())
    variants = []
    for solution in listed["solution"]:
        path = ROOT / solution["file"]
        for each in solution["variant"]:
            source = edited(path, as_list(each["right"]), as_list(each["wrong"]))
            variants.append(Variant(each["name"], path, source, solution["hunt"]))
    return variants


def judge(program: Path, *args: str | Path) -> str:
    """Standard output. It is empty, and so ends the script, if nothing was judged."""
    run = subprocess.run([program, *args], capture_output=True, text=True, check=False)
    return run.stdout or sys.exit(run.stderr)


@cache
def points(program: Path, solution: Path) -> float:
    score = json.loads(judge(program, "score", "--json", "--solution", solution))
    return float(score["total"])


def try_variant(program: Path, variant: Variant) -> tuple[float, bool]:
    """The points that it loses, and whether `hunt` finds a case."""
    with tempfile.TemporaryDirectory() as scratch:
        source, case = Path(scratch, "variant.cpp"), Path(scratch, "case.in")
        source.write_text(variant.source)
        lost = points(program, variant.solution) - points(program, source)
        options = ["--out", str(case), *variant.hunt_options]
        judge(program, "hunt", *options, "--solution", source)
        return lost, case.exists()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("only", nargs="?", default="", help="part of a variant's name")
    parser.add_argument(
        "--program",
        type=Path,
        default=ROOT / "target" / "release" / "grasshopper",
        help="the command to measure (default: the release build)",
    )
    parser.add_argument(
        "--check", action="store_true", help="only check that each variant applies"
    )
    args = parser.parse_args()
    variants = [each for each in read_variants() if args.only in each.name]
    if args.check:
        return 0

    print("| Solution | Fault | Points that `score` takes | `hunt` |")
    print("|---|---|--:|---|")
    by_score = by_hunt = 0
    for variant in variants:
        lost, found = try_variant(args.program, variant)
        by_score += lost > 0
        by_hunt += found
        cells = [f"`{variant.solution.name}`", variant.name]
        cells += [
            f"{lost:.2f}" if lost > 0 else "missed",
            "found" if found else "missed",
        ]
        print("|", " | ".join(cells), "|", flush=True)
    count = len(variants)
    print(f"\nOf {count} variants, `score` catches {by_score} and `hunt` {by_hunt}.")
    return int(min(by_score, by_hunt) < count)


if __name__ == "__main__":
    sys.exit(main())

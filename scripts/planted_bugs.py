#!/usr/bin/env python3
"""Plant each bug of planted_bugs.toml in a copy of the source, and tabulate who finds it.

Prints the Markdown table in docs/figures.md, and exits 1 if a bug is missed.
Needs Python 3.11 and cargo-fuzz. The copy and its builds stay in target/planted.
"""

import argparse
import os
import resource
import shutil
import subprocess
import sys
import tempfile
import tomllib
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
COPY = ROOT / "target" / "planted"
FUZZ_SECONDS = 120
MISSED = "missed"
# Each bug is one small edit, so most of each build can be kept.
QUICK_BUILD = ["--sanitizer=none", "--no-trace-compares", "--codegen-units=16"]
VARIABLES = os.environ | {"CARGO_INCREMENTAL": "1", "PROPTEST_MAX_SHRINK_ITERS": "0"}


@dataclass(frozen=True)
class Bug:
    name: str
    target: str
    file: str
    right: str
    wrong: str

    def planted_source(self) -> str:
        source = (ROOT / self.file).read_text()
        if (count := source.count(self.right)) != 1:
            sys.exit(f"{self.file} has {self.right!r} {count} times, not once")
        return source.replace(self.right, self.wrong)


def build(*args: str) -> None:
    subprocess.run(["cargo", *args], cwd=COPY, env=VARIABLES, check=True)


def time_to_fail(*command: str | Path) -> str:
    """The CPU time of a command that should fail. A hang counts as what it used until it was ended."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    with tempfile.TemporaryDirectory() as scratch:
        run = subprocess.run(
            command, cwd=scratch, env=VARIABLES, capture_output=True, check=False
        )
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    seconds = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    return MISSED if run.returncode == 0 else f"{seconds:.2f} s"


def run_proptest(target: str) -> str:
    build("test", "--no-default-features", "--test=puzzle", "--no-run")
    programs = COPY.glob("target/debug/deps/puzzle-" + "?" * 16)
    newest = max(programs, key=os.path.getmtime)
    return time_to_fail(newest, "--exact", f"targets::{target}")


def run_fuzzer(target: str) -> str:
    """From an empty corpus. Running the program itself keeps cargo's start-up out of the time."""
    build("fuzz", "build", *QUICK_BUILD, target)
    (fuzzer,) = COPY.glob(f"target/*/release/{target}")
    return time_to_fail(fuzzer, "-seed=1", f"-max_total_time={FUZZ_SECONDS}")


def copy_source() -> None:
    files = subprocess.check_output(["git", "ls-files", "-z"], cwd=ROOT, text=True)
    for name in filter(None, files.split("\0")):
        (COPY / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, COPY / name)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "only", nargs="?", default="", help="a target, or part of a bug's name"
    )
    parser.add_argument(
        "--check", action="store_true", help="only check that each bug still applies"
    )
    args = parser.parse_args()
    listed = tomllib.loads(Path(__file__).with_suffix(".toml").read_text())["bug"]
    bugs = [Bug(**fields) for fields in listed]
    bugs = [bug for bug in bugs if args.only == bug.target or args.only in bug.name]
    sources = [bug.planted_source() for bug in bugs]
    if args.check:
        return 0

    copy_source()
    print("| Bug | Target | proptest | The fuzzer |\n|---|---|--:|--:|")
    any_missed = False
    for bug, source in zip(bugs, sources, strict=True):
        (COPY / bug.file).write_text(source)
        cells = [bug.name, f"`{bug.target}`"]
        cells.append(run_proptest(bug.target))
        cells.append(run_fuzzer(bug.target))
        print("|", " | ".join(cells), "|", flush=True)
        any_missed |= MISSED in cells
        shutil.copy(ROOT / bug.file, COPY / bug.file)
    return int(any_missed)


if __name__ == "__main__":
    sys.exit(main())

#!/usr/bin/env python3
"""Plant each bug of planted_bugs.toml in a copy of the source, and tabulate who finds it.

Prints the Markdown table in docs/evidence.md, and exits 1 if a bug is missed.
Needs Python 3.11 and cargo-fuzz. The copy and its builds stay in target/planted.
"""

import argparse
import re
import shutil
import subprocess
import sys
import tempfile
import time
import tomllib
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
COPY = ROOT / "target" / "planted"
FUZZ_SECONDS = 60
MISSED = ["missed", "-"]

PROPERTIES = {
    "honest": "properties::every_secret_is_recovered",
    "lying": "properties::lies_end_in_an_error",
    "mislead": "properties::a_guard_is_never_misled",
    "ambush": "properties::lies_that_wait",
    "simulator": "properties::the_simulator_agrees",
}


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


def cargo(*args: str, must_succeed: bool = False) -> tuple[bool, str]:
    """Whether it succeeded, and all that it printed."""
    run = subprocess.run(
        ["cargo", *args],
        cwd=COPY,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
        check=False,
    )
    if must_succeed and run.returncode != 0:
        sys.exit(run.stdout)
    return run.returncode == 0, run.stdout


def find(pattern: str, text: str) -> re.Match[str]:
    return re.search(pattern, text, re.MULTILINE) or sys.exit(f"no {pattern}:\n{text}")


def case_size(text: str) -> str:
    """The size of the last game in the first case that a report shows."""
    shown = find(r"^The case:\n((?:.+\n|\n(?=\d))+)", text)[1]
    *earlier, last = shown.split("\n\n")
    _, buttons, attacks, *_ = last.split()
    parts = [f"N = {buttons}, S = {attacks}", *re.findall(r"guard: (.*)", last)]
    if tricks := last.count("combo "):
        parts.append("1 trick" if tricks == 1 else f"{tricks} tricks")
    return ", ".join(parts + ["after another game"] * len(earlier))


def run_proptest(bug: Bug) -> list[str]:
    """The time to find and shrink the failure, and the size of its case."""
    test = ["test", "--no-default-features", "--test=puzzle"]
    cargo(*test, "--no-run", must_succeed=True)
    passed, output = cargo(*test, PROPERTIES[bug.target])
    if passed:
        return MISSED
    seconds = find(r"finished in ([\d.]+)s", output)[1]
    if bug.target != "simulator":
        return [f"{seconds} s", case_size(output)]
    listed = find(r"minimal failing input: bytes = \[([^]]*)\]", output)[1]
    return [f"{seconds} s", f"{listed.count(',')} bytes"]


def run_fuzzer(bug: Bug, sanitizer: str) -> list[str]:
    """The time to find and shrink the failure from an empty corpus, and the size of its case."""
    target = [f"--sanitizer={sanitizer}", bug.target]
    cargo("fuzz", "build", *target, must_succeed=True)
    with tempfile.TemporaryDirectory() as scratch:
        corpus, crash, cut = (Path(scratch, name) for name in ["empty", "crash", "cut"])
        corpus.mkdir()
        # Running the binary itself keeps cargo's start-up out of the time.
        (fuzzer,) = COPY.glob(f"target/*/release/{bug.target}")
        options = ["-seed=1", f"-max_total_time={FUZZ_SECONDS}"]
        started = time.monotonic()
        run = subprocess.run(
            [fuzzer, corpus, f"-exact_artifact_path={crash}", *options],
            capture_output=True,
            check=False,
        )
        seconds = f"{time.monotonic() - started:.1f} s"
        if not crash.exists():
            return MISSED
        if bug.target != "simulator":
            return [seconds, case_size(run.stderr.decode(errors="replace"))]
        shutil.copy(crash, cut)
        cargo("fuzz", "tmin", *target, str(crash), "--", f"-exact_artifact_path={cut}")
        return [seconds, f"{cut.stat().st_size} bytes"]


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
        "--sanitizer", default="address", help="for cargo-fuzz; none builds sooner"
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
    print("| Bug | Target | proptest | Its case | Fuzzing | Its case |")
    print("|---|---|--:|---|--:|---|")
    any_missed = False
    for bug, source in zip(bugs, sources, strict=True):
        (COPY / bug.file).write_text(source)
        cells = [bug.name, f"`{bug.target}`"]
        cells += run_proptest(bug)
        cells += run_fuzzer(bug, args.sanitizer)
        print("|", " | ".join(cells), "|", flush=True)
        any_missed |= MISSED[0] in cells
        shutil.copy(ROOT / bug.file, COPY / bug.file)
    return int(any_missed)


if __name__ == "__main__":
    sys.exit(main())

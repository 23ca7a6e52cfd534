#!/usr/bin/env python3
"""Tabulate how soon each tool finds the bugs of benches/chained_bugs, for docs/figures.md.

A cell has the runs that found the bug, and their median games and seconds of CPU.
Needs Linux and cargo-fuzz.
"""

import argparse
import os
import re
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path
from statistics import median_low

ROOT = Path(__file__).resolve().parent.parent
PACKAGE = ROOT / "benches" / "chained_bugs"
TOOLS = ["with_proptest", "without_mutator", "with_mutator"]


@dataclass(frozen=True)
class Finding:
    bug: str
    games: int
    seconds: float


def build() -> dict[str, Path]:
    """Each tool's program. proptest's has no instrumentation, which would only slow it."""
    release = ["cargo", "build", "--release", "-p", "chained-bugs", "--bin", TOOLS[0]]
    subprocess.run(release, cwd=ROOT, check=True)
    programs = {TOOLS[0]: ROOT / "target" / "release" / TOOLS[0]}
    for tool in TOOLS[1:]:
        options = ["--fuzz-dir", str(PACKAGE), "-s", "none", "--no-trace-compares"]
        subprocess.run(["cargo", "fuzz", "build", *options, tool], cwd=ROOT, check=True)
        (programs[tool],) = ROOT.glob(f"target/*/release/{tool}")
    return programs


def cpu_seconds(pid: int) -> float:
    after_name = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    user, system = after_name[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def search(program: Path, solver: str, seed: int, games: int) -> list[Finding]:
    """One run, from an empty corpus."""
    variables = os.environ | {
        "SOLVER": solver,
        "PROPTEST_RNG_SEED": str(seed),
        "PROPTEST_CASES": str(games),
    }
    command = [str(program), f"-seed={seed}", f"-runs={games}", "-verbosity=0"]
    findings = []
    with (
        tempfile.TemporaryDirectory() as scratch,
        tempfile.TemporaryFile("w+") as log,
        subprocess.Popen(
            command, cwd=scratch, env=variables, stdout=subprocess.PIPE, stderr=log
        ) as run,
    ):
        for line in run.stdout or []:
            count, bug = line.decode().strip().split("\t")
            findings.append(Finding(bug, int(count), cpu_seconds(run.pid)))
        # libFuzzer takes the exit after the last bug for a failure.
        if run.wait() != 0 and len(findings) < len(bug_names()):
            log.seek(0)
            raise SystemExit(log.read())
    return findings


def bug_names() -> list[str]:
    return re.findall(r'name: "(.*)"', (PACKAGE / "src" / "bugs.rs").read_text())


def cell(findings: list[Finding], runs: int) -> str:
    if not findings:
        return f"0/{runs}"
    games = median_low(finding.games for finding in findings)
    seconds = median_low(finding.seconds for finding in findings)
    return f"{len(findings)}/{runs}, {games / 1000:.0f}k, {seconds:.0f} s"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("solver", choices=["plain", "ours"])
    parser.add_argument("--runs", type=int, default=3, help="on seeds from 1")
    parser.add_argument("--games", type=int, default=1_000_000, help="in each run")
    args = parser.parse_args()

    found: dict[str, list[Finding]] = {}
    for tool, program in build().items():
        found[tool] = []
        for seed in range(1, args.runs + 1):
            found[tool] += search(program, args.solver, seed, args.games)
    print("| The bug | proptest | No mutator | The mutator |\n|---|--:|--:|--:|")
    for bug in bug_names():
        each = [[one for one in found[tool] if one.bug == bug] for tool in TOOLS]
        cells = [cell(findings, args.runs) for findings in each]
        print("|", " | ".join([bug, *cells]), "|")


if __name__ == "__main__":
    main()

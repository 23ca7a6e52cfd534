#!/usr/bin/env python3
"""Run every property and every fuzz target for a given time each, on a fresh seed.

Needs cargo-fuzz. Stops at the first failure, with its exit status.
"""

import argparse
import json
import os
import random
import re
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent

# A test with parameters, which only `proptest!` allows, or one that runs a seeded runner itself.
PROPERTY = re.compile(
    r"#\[test\]\s+fn (\w+)\((?:\s*[^\s)]|(?:(?!#\[test\]).)*?seeded\(\w+\)\)\.run\()",
    re.DOTALL,
)


def output(*command: str) -> list[str]:
    return subprocess.check_output(command, cwd=ROOT, text=True).splitlines()


def properties() -> Iterator[tuple[str, str]]:
    """Each property's test program and full name."""
    sources = [*ROOT.glob("src/**/*.rs"), *ROOT.glob("tests/**/*.rs")]
    names = {name for path in sources for name in PROPERTY.findall(path.read_text())}
    for line in output("cargo", "test", "--no-run", "--message-format=json"):
        built = json.loads(line)
        if built.get("executable") and built["profile"]["test"]:
            for listed in output(built["executable"], "--list", "--format=terse"):
                test = listed.removesuffix(": test")
                if test.split("::")[-1] in names:
                    yield built["executable"], test


def soak_property(program: str, test: str, seed: int, seconds: int) -> None:
    """Run it on one seed after another until its time is up."""
    end, rounds = time.monotonic() + seconds, 0
    while time.monotonic() < end:
        variables = os.environ | {"PROPTEST_RNG_SEED": str(seed + rounds)}
        command = [program, "--exact", test]
        run = subprocess.run(
            command, cwd=ROOT, env=variables, capture_output=True, check=False
        )
        if run.returncode != 0:
            sys.stderr.buffer.write(run.stdout + run.stderr)
            sys.exit(f"Repeat it: PROPTEST_RNG_SEED={seed + rounds} cargo test {test}")
        rounds += 1
    print(f"{test}: passed on {rounds} seeds", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seconds", type=int, help="for each property and each target")
    parser.add_argument("--seed", type=int, default=random.randrange(1, 1 << 31))
    args = parser.parse_args()
    # libFuzzer takes 0 to mean no limit, and a seed of its own.
    if args.seconds < 1 or not 0 < args.seed < 1 << 31:
        parser.error("the seconds and the seed must be from 1, and the seed below 2^31")

    print(f"The seed is {args.seed}.", flush=True)
    for program, test in properties():
        soak_property(program, test, args.seed, args.seconds)
    for target in output("cargo", "fuzz", "list"):
        options = [f"-seed={args.seed}", f"-max_total_time={args.seconds}"]
        dictionary = ROOT / "fuzz" / "dictionaries" / f"{target}.dict"
        if dictionary.exists():
            options.append(f"-dict={dictionary}")
        fuzz = ["cargo", "fuzz", "run", "--features=pictures", target]
        command = [*fuzz, "--", *options, "-verbosity=0"]
        if subprocess.run(command, cwd=ROOT, check=False).returncode != 0:
            sys.exit(f"{target} failed, with the seed {args.seed}")
        print(f"{target}: passed", flush=True)


if __name__ == "__main__":
    main()

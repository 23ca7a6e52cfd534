"""Plays the solvers of tests/slow/kit/solvers.rs from a crate of their own.

It prints what `hunt`, proptest and the fuzzer each say of each, as a table.
"""

import argparse
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SOLVERS = ROOT / "tests/slow/kit/solvers.rs"

# A tool that has said nothing by then is ended.
PATIENCE_SECONDS = 120

KIT = f'grasshopper = {{ path = "{ROOT}", default-features = false, features = ["FEATURE"] }}'

MANIFEST = f"""
[package]
name = "outsider"
edition = "2024"

[dependencies]
{KIT.replace("FEATURE", "proptest")}
proptest = {{ version = "1", default-features = false, features = ["std"] }}

[profile.test]
opt-level = 2
debug = false
"""

FUZZ_MANIFEST = f"""
[package]
name = "outsider-fuzz"
edition = "2024"

[package.metadata]
cargo-fuzz = true

[dependencies]
{KIT.replace("FEATURE", "testkit")}
libfuzzer-sys = "0.4"

[[bin]]
name = "mine"
path = "mine.rs"

[workspace]
"""

# Each tool plays the solver that the variable SOLVER names.
CHOICE = """
mod solvers;
use grasshopper::{game::Secret, testkit};
use std::sync::LazyLock;

type Solver = fn(usize, usize, testkit::Kombo) -> String;
static MINE: LazyLock<Solver> = LazyLock::new(|| match &*std::env::var("SOLVER").unwrap() {
    ARMS
    other => panic!("{other}"),
});
"""

TESTS = """
#[test]
fn by_hunt() { testkit::hunt(*MINE).unwrap(); }

#[test]
fn by_closure() {
    let mine = *MINE;
    testkit::hunt(move |n, s, kombo| mine(n, s, kombo)).unwrap();
}

proptest::proptest! {
    #[test]
    fn by_proptest(secret: Secret) { testkit::check(*MINE, &secret)?; }
}
"""

FUZZ_TARGET = """
libfuzzer_sys::fuzz_target!(|secret: Secret| { testkit::check(*MINE, &secret).unwrap(); });
"""

KINDS = re.compile(
    r"((?:unconfirmed )?(?:wrong answer|Button limit|Invalid button|Combo limit|panic|stack overflow|runaway memory"
    r"|exit|abort|crash|hang|slow))(?: at \S+| exceeded\)|\))?: "
)


def solver_names() -> list[str]:
    names = []
    for module in SOLVERS.read_text().split("pub mod ")[1:]:
        group = module.split()[0]
        names += [f"{group}::{name}" for name in re.findall(r"pub fn (\w+)", module)]
    return names


def write_crate(crate: Path) -> None:
    arms = "\n".join(f'"{name}" => solvers::{name},' for name in solver_names())
    choice = CHOICE.replace("ARMS", arms)
    files = {
        "Cargo.toml": MANIFEST,
        "src/lib.rs": "#![cfg(test)]" + choice + TESTS,
        "src/solvers.rs": SOLVERS.read_text(),
        "fuzz/Cargo.toml": FUZZ_MANIFEST,
        "fuzz/mine.rs": "#![no_main]" + choice + FUZZ_TARGET,
        "fuzz/solvers.rs": SOLVERS.read_text(),
    }
    for name, text in files.items():
        (crate / name).parent.mkdir(parents=True, exist_ok=True)
        (crate / name).write_text(text)


def forget_failures(crate: Path) -> None:
    kept = [
        "grasshopper-regressions",
        "proptest-regressions",
        "fuzz/artifacts",
        "fuzz/corpus",
    ]
    for folder in kept:
        shutil.rmtree(crate / folder, ignore_errors=True)


def verdict(command: list[str], crate: Path, solver: str) -> str:
    """The kind of the last failure that the tool reports, and the size of its case."""
    run = subprocess.run(
        ["timeout", str(PATIENCE_SECONDS), *command],
        cwd=crate,
        env=os.environ
        | {"SOLVER": solver, "PROPTEST_RNG_SEED": "1", "RUST_BACKTRACE": "0"},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
        check=False,
    )
    (crate / "last.log").write_text(run.stdout)
    if run.returncode == 0:
        return "passes"
    report, heading, rest = run.stdout.rpartition("The case:\n")
    if not heading:
        return (
            f"nothing in {PATIENCE_SECONDS} s"
            if run.returncode == 124
            else "fails, no case"
        )
    # The game, and what the solver printed, are indented.
    report = re.sub(r"(?m)^  .*$", "", report)
    case = re.match(r"(?:\d+ \d+ \d\n(?:[A-D]+\n)+\n?)+", rest)
    tests = re.findall(r"(\d+) (\d+) \d", case[0] if case else "")
    games = sum(int(count) for count, _ in tests)
    words = [
        KINDS.findall(report)[-1],
        f"N = {max(int(buttons) for _, buttons in tests)}",
    ]
    words += [f"{games} games"] * (games > 1) + ["flaky"] * ("flaky" in report)
    return ", ".join(words)


def print_table(crate: Path, only: str, fuzz_seconds: int) -> None:
    write_crate(crate)
    fuzz = ["cargo", "fuzz", "run", "-s", "none", "mine"]
    subprocess.run(["cargo", "test", "--lib", "--no-run"], cwd=crate, check=True)
    subprocess.run([*fuzz[:2], "build", *fuzz[3:]], cwd=crate, check=True)
    tools = [
        ["cargo", "test", "--lib", "by_hunt"],
        ["cargo", "test", "--lib", "by_closure"],
        ["cargo", "test", "--lib", "by_proptest"],
        [*fuzz, "--", "-seed=1", f"-max_total_time={fuzz_seconds}"],
    ]
    print("| The solver | `hunt` | `hunt`, in a closure | proptest | The fuzzer |")
    print("|---|---|---|---|---|")
    for solver in solver_names():
        if re.search(only, solver):
            forget_failures(crate)
            cells = [verdict(tool, crate, solver) for tool in tools]
            print(f"| `{solver}` |", " | ".join(cells), "|", flush=True)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "only", nargs="?", default="", help="a pattern for the solvers' names"
    )
    parser.add_argument(
        "--crate", type=Path, help="keep the crate here, to build it only once"
    )
    parser.add_argument("--fuzz-seconds", type=int, default=5)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        print_table(args.crate or Path(scratch), args.only, args.fuzz_seconds)
    return 0


if __name__ == "__main__":
    sys.exit(main())

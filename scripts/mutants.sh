#!/bin/sh
# Runs cargo-mutants on the game and the solver, in a copy, against the library's quick tests.
# Arguments go to cargo-mutants, such as `--shard 0/10` for every tenth mutant.
set -eu
cd "$(dirname "$0")/.."

# These tests take seconds, so a timeout is a game that never ends.
export PROPTEST_CASES=300 PROPTEST_MAX_SHRINK_ITERS=0
cargo mutants --file 'src/game/**' --file 'src/solver/**' \
    --exclude 'src/solver/proof/**' --exclude src/solver/table_search.rs \
    --no-default-features --cargo-arg=--test=puzzle --sharding round-robin --timeout 30 "$@" -- -- \
    game:: solver:: bounds:: targets:: replay:: guard:: edges:: --skip every_seed_passes

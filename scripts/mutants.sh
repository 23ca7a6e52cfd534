#!/bin/sh
# Runs cargo-mutants on the game and the solver: the quick tests first, then the proof on whatever
# survives. Arguments go to cargo-mutants, such as `--shard 0/8` for every eighth mutant.
set -u
cd "$(dirname "$0")/.."

mutants() {
    cargo mutants --file 'src/game/**' --file 'src/solver/**' \
        --exclude 'src/solver/proof/**' --exclude src/solver/table_search.rs \
        --no-default-features --sharding round-robin "$@"
}

PROPTEST_CASES=300 PROPTEST_MAX_SHRINK_ITERS=0 \
    mutants --cargo-arg=--test=puzzle --timeout 30 "$@" -- -- \
    game:: solver:: bounds:: targets:: replay:: guard:: edges:: --skip every_seed_passes

# The quick tests take seconds, so a timeout is a game that never ends. Do not wait for it again.
cat mutants.out/timeout.txt >> mutants.out/caught.txt

mutants --iterate --cargo-arg=--lib --cargo-arg=--test=puzzle --timeout 300 "$@"

#!/bin/sh
# Runs cargo-mutants on the game and the solver: the quick tests first, then the proof and the
# exhaustive games on whatever survives. Arguments go to cargo-mutants, such as `--jobs 2`.
set -u
cd "$(dirname "$0")/.."

mutants() {
    cargo mutants --file 'src/game/**' --file 'src/solver/**' \
        --exclude 'src/solver/proof/**' --exclude src/solver/table_search.rs \
        --no-default-features --profile mutants "$@"
}

PROPTEST_CASES=500 PROPTEST_MAX_SHRINK_ITERS=0 \
    mutants --cargo-arg=--test=puzzle --timeout 20 "$@" -- -- \
    game:: solver:: bounds:: properties:: replay:: guard::the_guards guard::a_guard edges:: \
    --skip every_small_secret --skip every_seed_passes

# The quick tests take a second, so a timeout is a game that never ends. Do not wait for it again.
cat mutants.out/timeout.txt >> mutants.out/caught.txt

mutants --iterate --cargo-arg=--lib --cargo-arg=--test=puzzle --timeout 300 "$@"

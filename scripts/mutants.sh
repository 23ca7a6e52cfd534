#!/bin/sh
# Runs cargo-mutants on the game and the solver: the quick tests first, then the proof and the
# exhaustive games on whatever survives. Arguments go to cargo-mutants, such as `--jobs 2`.
set -u
cd "$(dirname "$0")/.."

mutants() {
    cargo mutants --file 'src/game/**' --file 'src/solver/**' --exclude 'src/solver/proof/**' \
        --cargo-arg=--lib --cargo-arg=--test=puzzle --profile mutants "$@"
}

PROPTEST_CASES=500 PROPTEST_MAX_SHRINK_ITERS=0 mutants --timeout 10 "$@" -- -- \
    game:: solver:: bounds:: properties:: replay:: \
    --skip flood:: --skip proof:: --skip every_small_secret

mutants --iterate --timeout 120 "$@" -- -- proof:: bounds:: generators:: properties:: --skip flood::

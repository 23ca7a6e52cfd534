#!/bin/sh
# Prints the share of the lines of the game and the solver that the properties run, and then the share
# that the fuzzer's corpus runs. With `show`, it prints each line's count instead.
# LLVM_COV and LLVM_PROFDATA name those tools, in the LLVM version that `rustc -vV` shows.
set -eu
cd "$(dirname "$0")/.."

view=${1:-report}
out=$PWD/target/coverage
export CARGO_TARGET_DIR="$out" RUSTFLAGS="-C instrument-coverage"
export LLVM_PROFILE_FILE="$out/build.profraw"
rm -f "$out"/*.profraw "$out"/debug/deps/properties-* "$out"/debug/deps/puzzle-*

# Takes the name of some profiles, and the programs that wrote them.
report() {
    name=$1
    shift
    "${LLVM_PROFDATA:-llvm-profdata}" merge "$out/$name"-*.profraw -o "$out/$name.profile"
    "${LLVM_COV:-llvm-cov}" "$view" "$@" --instr-profile "$out/$name.profile" \
        --ignore-filename-regex 'proof|table_search' --sources src/game src/solver
}

tests="cargo test --quiet --no-default-features"
$tests --test properties --test puzzle --no-run
LLVM_PROFILE_FILE="$out/properties-%p.profraw" $tests --test properties
LLVM_PROFILE_FILE="$out/properties-%p.profraw" $tests --test puzzle targets::
report properties "$out"/debug/deps/properties-???????????????? \
    --object "$out"/debug/deps/puzzle-????????????????

set --
for target in honest lying mislead ambush replies simulator parsers; do
    cargo build --quiet --profile test --package grasshopper-fuzz --bin $target
    LLVM_PROFILE_FILE="$out/corpus-%p.profraw" "$out/debug/$target" -runs=0 fuzz/corpus/$target \
        2> "$out/$target.log"
    set -- "$@" --object "$out/debug/$target"
done
report corpus "$@"

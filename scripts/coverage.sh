#!/bin/sh
# Prints the share of the solver's lines that the seeds and the local corpus of the solver's targets
# run. LLVM_COV and LLVM_PROFDATA name those tools, in the LLVM version that `rustc -vV` shows.
set -eu
cd "$(dirname "$0")/.."

out=target/coverage
RUSTFLAGS="-C instrument-coverage" LLVM_PROFILE_FILE="$PWD/$out/build-%p.profraw" \
    cargo build --quiet --package grasshopper-fuzz --bin honest --bin lying --bin mislead \
    --bin ambush --target-dir $out

for target in honest lying mislead ambush; do
    mkdir -p fuzz/corpus/$target
    find fuzz/corpus/$target fuzz/seeds/$target -type f > $out/$target.inputs
    rm -f $out/$target-*.profraw
    LLVM_PROFILE_FILE="$out/$target-%p.profraw" xargs $out/debug/$target \
        < $out/$target.inputs 2> $out/$target.log
done

"${LLVM_PROFDATA:-llvm-profdata}" merge $out/honest-*.profraw $out/lying-*.profraw \
    $out/mislead-*.profraw $out/ambush-*.profraw -o $out/profile
"${LLVM_COV:-llvm-cov}" "${1:-report}" $out/debug/honest --object $out/debug/lying \
    --object $out/debug/mislead --object $out/debug/ambush \
    --ignore-filename-regex 'proof|table_search' \
    --instr-profile $out/profile --sources src/solver

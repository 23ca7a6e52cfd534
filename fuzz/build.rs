//! Unhooks libFuzzer's tracing of comparisons from the targets that play the solver.
//!
//! Tracing helps a fuzzer to copy a magic number into its input. These inputs are seeds, which no
//! comparison mentions. And the address sanitizer makes a comparison of every access to memory, so
//! the tracing would take most of the time.

use std::env;
use std::io::{self, Write};

fn main() -> io::Result<()> {
    let mut out = io::stdout();
    writeln!(out, "cargo::rerun-if-changed=build.rs")?;
    // Other systems' linkers have no `--wrap`, and only run more slowly without it.
    if env::var("CARGO_CFG_TARGET_OS").is_ok_and(|os| os != "linux") {
        return Ok(());
    }
    for target in ["honest", "lying", "mislead"] {
        for (kind, bytes) in ["cmp", "const_cmp"]
            .into_iter()
            .flat_map(|kind| [1, 2, 4, 8].map(|bytes| (kind, bytes)))
        {
            let hook = format!("__sanitizer_cov_trace_{kind}{bytes}");
            let options = format!("--wrap={hook},--defsym=__wrap_{hook}=ignore_comparison");
            writeln!(out, "cargo::rustc-link-arg-bin={target}=-Wl,{options}")?;
        }
    }
    Ok(())
}

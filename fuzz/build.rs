//! Unhooks libFuzzer's tracing of comparisons from the solver's targets, `flood` and `islands`.
//!
//! Tracing helps a fuzzer to copy a magic number into its input. These inputs are seeds, which no
//! comparison mentions. And the address sanitizer makes a comparison of every access to memory, so
//! the tracing would take most of the time.

use std::env;
use std::io::{self, Write};

const SOLVER_TARGETS: &str = "honest lying mislead ambush";

fn main() -> io::Result<()> {
    let mut out = io::stdout();
    writeln!(out, "cargo::rerun-if-changed=build.rs")?;
    writeln!(out, "cargo::rustc-env=SOLVER_TARGETS={SOLVER_TARGETS}")?;
    // Elsewhere the linker has no `--wrap`, or we have no stub, and the targets are only slower.
    let is = |key, values: &[&str]| env::var(key).is_ok_and(|value| values.contains(&&*value));
    if !is("CARGO_CFG_TARGET_OS", &["linux"])
        || !is("CARGO_CFG_TARGET_ARCH", &["x86_64", "aarch64"])
    {
        return Ok(());
    }
    for target in SOLVER_TARGETS.split(' ').chain(["flood", "islands"]) {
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

//! What every fuzz target does before libFuzzer reads its options.

use std::env;
use std::ffi::OsString;
use std::path::Path;

/// libFuzzer's own default is 20 minutes. The kit reports a solver's hang well before this.
const TIMEOUT: &str = "-timeout=60";

/// The address sanitizer's costliest records, which the solver's safe code has little use for.
#[cfg(unix)]
const LIGHT_SANITIZER: &str =
    "detect_stack_use_after_return=0:malloc_context_size=2:quarantine_size_mb=4";

const RESTARTED: &str = "GRASSHOPPER_FUZZER_RESTARTED";

/// Adds a timeout, the target's dictionary and, beside the usual corpus, its committed seeds.
/// Some targets also get settings that make them quicker.
///
/// cargo-fuzz has no setting for these, and libFuzzer takes them only as arguments. So on Unix the
/// program replaces itself with one that has them. The user's own options come later, and win.
pub fn start(target: &str) {
    let given: Vec<OsString> = env::args_os().skip(1).collect();
    let here = Path::new(env!("CARGO_MANIFEST_DIR"));
    if env::var_os(RESTARTED).is_some() {
        return;
    }
    let mut args = vec![OsString::from(TIMEOUT)];
    if target == "flood" {
        // Ranking inputs by rare features takes most of the time when there are this many.
        args.push("-entropic=0".into());
    }
    let dictionary = here.join(format!("dictionaries/{target}.dict"));
    if dictionary.exists() {
        let mut option = OsString::from("-dict=");
        option.push(dictionary);
        args.push(option);
    }
    // A merge, as in `cargo fuzz cmin`, would copy the seeds into the corpus.
    let is_merge = given
        .iter()
        .any(|arg| arg == "-merge=1" || arg == "-set_cover_merge=1");
    let has_usual_corpus = given
        .iter()
        .any(|arg| Path::new(arg).ends_with(format!("corpus/{target}")));
    args.extend(given);
    if has_usual_corpus && !is_merge {
        args.push(here.join("seeds").join(target).into());
    }

    #[cfg(unix)]
    {
        use std::os::unix::process::CommandExt;
        let program = env::current_exe().expect("a running program has a path");
        let mut command = std::process::Command::new(program);
        if env!("SOLVER_TARGETS").split(' ').any(|name| name == target) {
            let given = env::var("ASAN_OPTIONS").unwrap_or_default();
            command.env("ASAN_OPTIONS", format!("{LIGHT_SANITIZER}:{given}"));
        }
        let error = command.args(args).env(RESTARTED, "1").exec();
        panic!("cannot restart the fuzzer: {error}");
    }
}

/// What `build.rs` links in place of libFuzzer's hooks. It is naked because any other function gets
/// a coverage counter, and each call would then wait for the last one's update.
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
#[allow(unsafe_code)]
// SAFETY: nothing else has this name, and returning at once keeps any calling convention.
#[unsafe(no_mangle)]
#[unsafe(naked)]
extern "C" fn ignore_comparison() {
    std::arch::naked_asm!("ret")
}

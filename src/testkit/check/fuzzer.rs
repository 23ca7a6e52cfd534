//! Shrinks a failure inside a fuzzer, and brings the result to cargo-fuzz's last screen.
//!
//! After a crash, cargo-fuzz runs the target once more, only to have the input decoded and written
//! to a file with `Debug`, and shows that file last. So the run that crashes saves its shrunk case
//! under the hash of the input, and the run that decodes the same input adds the case to that file.

use std::fs::{self, File};
use std::hash::BuildHasher;
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};
use std::{env, process};

use rustc_hash::FxBuildHasher;

use crate::testkit::Failure;
use crate::testkit::case::Case;
use crate::testkit::hunt::engine::Shrinker;
use crate::testkit::shrink::CaseSteps;

/// As long as someone will wait for a report.
const PATIENCE: Duration = Duration::from_secs(5);

/// libfuzzer-sys writes the decoded input to the file that this names.
const DEBUG_PATH: &str = "RUST_LIBFUZZER_DEBUG_PATH";

/// The hash of the bytes that were last decoded.
static INPUT: AtomicU64 = AtomicU64::new(0);

/// The smallest case that `fails` with the kind of `failure`, starting from the case of `failure`.
pub fn shrink_failure(
    mut failure: Failure,
    keeps_guard: bool,
    mut fails: impl FnMut(&Case) -> Option<Failure>,
) -> Failure {
    let Some(case) = failure.case().cloned() else {
        return failure;
    };
    let steps = CaseSteps {
        keeps_guard,
        ..CaseSteps::FREE
    };
    let mut shrinker = Shrinker::new(steps, case);
    let end = Instant::now() + PATIENCE;
    while Instant::now() < end
        && let Some(candidate) = shrinker.next_candidate()
    {
        let again = fails(&candidate).filter(|again| again.kind() == failure.kind());
        shrinker.record(candidate, again.is_some());
        failure = again.unwrap_or(failure);
    }
    // The report has the case too, so a failure to save it loses nothing.
    let _ = save(&shrinker.best);
    failure.with_case(shrinker.best)
}

/// Call it with the bytes that a case is decoded from.
pub fn note_input(bytes: &[u8]) {
    static IS_DESCRIBING: OnceLock<bool> = OnceLock::new();
    if !cfg!(fuzzing) {
        return;
    }
    INPUT.store(FxBuildHasher.hash_one(bytes), Ordering::Relaxed);
    if *IS_DESCRIBING.get_or_init(|| env::var_os(DEBUG_PATH).is_some()) {
        thread_local! {
            static POSTSCRIPT: Postscript = const { Postscript };
        }
        POSTSCRIPT.with(|_| {});
    }
}

/// It is dropped when the process exits, which is after the input has been written.
struct Postscript;

impl Drop for Postscript {
    fn drop(&mut self) {
        // Most often there is no saved case.
        let _ = add_saved_case();
    }
}

fn add_saved_case() -> io::Result<()> {
    let path = place_of_case()?;
    let case = fs::read_to_string(&path)?;
    let description = env::var_os(DEBUG_PATH).unwrap_or_default();
    let mut description = File::options().append(true).open(description)?;
    writeln!(
        description,
        "\nIts failure shrank to this case, so it needs no `tmin`:"
    )?;
    write!(description, "{case}Saved as {}", path.display())
}

fn save(case: &Case) -> io::Result<()> {
    let path = place_of_case()?;
    fs::create_dir_all(path.parent().unwrap_or(&path))?;
    let draft = path.with_extension(process::id().to_string());
    fs::write(&draft, format!("{case}\n"))?;
    fs::rename(draft, path)
}

/// Beside the folder of artifacts, since cargo-fuzz takes every file in that for an input.
fn place_of_case() -> io::Result<PathBuf> {
    let args = env::args_os().flat_map(|arg| arg.into_string());
    let mut prefixes =
        args.filter_map(|arg| Some(arg.strip_prefix("-artifact_prefix=")?.to_string()));
    let prefix = prefixes.next_back().ok_or(io::ErrorKind::NotFound)?;
    let folder = prefix.trim_end_matches(std::path::is_separator);
    let input = INPUT.load(Ordering::Relaxed);
    Ok(PathBuf::from(format!("{folder}-shrunk")).join(format!("{input:016x}.txt")))
}

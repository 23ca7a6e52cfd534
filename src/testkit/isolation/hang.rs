//! Turns a hang into a failure.
//!
//! No thread can be stopped safely. So a job runs on a worker, which is left behind if it hangs. A
//! fuzzer cannot spare the time for that, and ends at its first failure anyway, so there the job
//! runs in place while a watchdog stands by.

use std::cell::Cell;
use std::io::{self, Write};
use std::sync::mpsc::{self, Sender};
use std::sync::{Mutex, Once, PoisonError};
use std::time::Duration;
use std::{fs, process, thread};

use super::new_process::answer_if_asked;
use super::panic::catching;
use crate::testkit::{Case, Failure};

/// Deadlines are counted in naps, so that a suspended machine loses only one of them.
const NAP: Duration = Duration::from_millis(100);

const FUZZER_SLOWDOWN: u32 = 5;

/// The statement's limit on memory, which a solver may all use as its stack.
const MEMORY_LIMIT: usize = 256 << 20;

/// Runs `job`. A panic, or a run past the `deadline`, is a failure. Each failure is on `case`.
pub fn watch<T: Send + 'static>(
    deadline: Option<Duration>,
    case: Option<&Case>,
    job: impl FnOnce() -> Result<T, Failure> + Send + 'static,
) -> Result<T, Failure> {
    let result = match deadline {
        None => catching(job),
        Some(deadline) if cfg!(fuzzing) => {
            with_watchdog(deadline.saturating_mul(FUZZER_SLOWDOWN), case, job)
        }
        Some(deadline) => on_worker(deadline, case, job),
    };
    result.map_err(|failure| on(failure, case))
}

fn on_worker<T: Send + 'static>(
    deadline: Duration,
    case: Option<&Case>,
    job: impl FnOnce() -> Result<T, Failure> + Send + 'static,
) -> Result<T, Failure> {
    type Job = Box<dyn FnOnce() + Send>;
    thread_local! {
        /// One for all games, so that a solver's thread-local state lasts as it would on a judge.
        static WORKER: Cell<Option<Sender<Job>>> = const { Cell::new(None) };
    }
    let worker = WORKER.take().unwrap_or_else(|| {
        let (worker, jobs) = mpsc::channel::<Job>();
        let thread = thread::Builder::new()
            .name("solver".into())
            .stack_size(MEMORY_LIMIT);
        thread
            .spawn(|| jobs.into_iter().for_each(|job| job()))
            .expect("a thread can be started");
        worker
    });
    let (done, result) = mpsc::channel();
    let job = Box::new(move || drop(done.send(catching(job))));
    worker.send(job).expect("the worker catches every panic");

    let mut memory_at_first_nap = None;
    for _ in 0..naps(deadline) {
        if let Ok(result) = result.recv_timeout(NAP) {
            WORKER.set(Some(worker));
            return result;
        }
        memory_at_first_nap = memory_at_first_nap.or_else(resident_bytes);
    }
    if resident_bytes() > memory_at_first_nap.map(|bytes| bytes + MEMORY_LIMIT) {
        abort(
            &on(hang(deadline), case).noting("It keeps taking memory, so the process ends here."),
        );
    }
    Err(hang(deadline))
}

fn with_watchdog<T>(
    deadline: Duration,
    case: Option<&Case>,
    job: impl FnOnce() -> Result<T, Failure>,
) -> Result<T, Failure> {
    static WATCHED: Mutex<Option<(u128, Duration, Option<Case>)>> = Mutex::new(None);
    static WATCHDOG: Once = Once::new();
    let watched = || WATCHED.lock().unwrap_or_else(PoisonError::into_inner);
    WATCHDOG.call_once(|| {
        thread::spawn(move || {
            loop {
                thread::sleep(NAP);
                match &mut *watched() {
                    Some((0, deadline, case)) => abort(&on(hang(*deadline), case.as_ref())),
                    Some((naps_left, ..)) => *naps_left -= 1,
                    None => {}
                }
            }
        });
    });
    *watched() = Some((naps(deadline), deadline, case.cloned()));
    let result = catching(job);
    *watched() = None;
    result
}

fn naps(deadline: Duration) -> u128 {
    deadline.as_millis().div_ceil(NAP.as_millis()).max(1)
}

fn hang(deadline: Duration) -> Failure {
    Failure::new(
        "hang",
        format!("it did not end within {} s", deadline.as_secs_f64()),
    )
}

fn on(failure: Failure, case: Option<&Case>) -> Failure {
    case.into_iter().cloned().fold(failure, Failure::on)
}

/// libFuzzer saves the input when it sees the abort.
fn abort(failure: &Failure) -> ! {
    answer_if_asked(Err(failure));
    // The test harness would lose what it captures, so this goes to the stream itself.
    let _ = writeln!(io::stderr(), "\n{failure}");
    process::abort()
}

/// Only Linux tells.
fn resident_bytes() -> Option<usize> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    let line = status
        .lines()
        .find_map(|line| line.strip_prefix("VmRSS:"))?;
    Some(line.split_whitespace().next()?.parse::<usize>().ok()? << 10)
}

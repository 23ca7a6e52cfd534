//! Turns a hang into a failure.
//!
//! No thread can be stopped safely. So a job runs on a worker, which is left behind if it hangs. A
//! job that borrows cannot be left behind, and a fuzzer cannot spare the time for a worker. Those
//! run on the caller's thread, and their hang ends the process.

use std::cell::Cell;
use std::io::{self, Write};
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex, Once, PoisonError};
use std::time::Duration;
use std::{process, thread};

use super::ongoing::{self, Ongoing};
use super::{LONGEST_LAP, NAP, STACK_BYTES, Stopwatch, catching, last_words, note_panic};
use crate::testkit::{Case, Failure};

const FUZZER_SLOWDOWN: u32 = 5;

/// A hang that has taken so much would go on to take all there is.
const RUNAWAY_BYTES: u64 = 256 << 20;

/// How a job is watched.
#[derive(Clone)]
pub struct Watch {
    deadline: Option<Duration>,
    /// The case, as a report ends.
    case: Arc<str>,
    /// The own time of all its jobs.
    total: Arc<Mutex<Duration>>,
}

/// The watchdog's account of one job.
pub struct Timer {
    deadline: Duration,
    stopwatch: Stopwatch,
    /// A job that ends within one nap costs no look at the clock.
    is_new: bool,
    time: Duration,
    /// That of its watch.
    total: Arc<Mutex<Duration>>,
    first_memory: Option<u64>,
    /// Tells the thread that waits for a worker.
    on_hang: Option<Box<dyn FnOnce(Failure) + Send>>,
}

impl Watch {
    /// If the process must end, it first prints `case`.
    pub fn new(deadline: Option<Duration>, case: Option<&Case>) -> Self {
        let slowdown = if cfg!(fuzzing) { FUZZER_SLOWDOWN } else { 1 };
        let text = case.map(|case| format!("\nThe case:\n{case}\n\n"));
        Self {
            deadline: deadline.map(|deadline| deadline.saturating_mul(slowdown)),
            case: text.unwrap_or_default().into(),
            total: Arc::default(),
        }
    }

    /// The own time of its jobs so far. It leaves out the first two naps of each.
    pub fn own_time(&self) -> Duration {
        *self.total.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Runs `job`. A panic, or a run past the deadline, is a failure.
    pub fn run<T: Send + 'static>(
        &self,
        job: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Failure> {
        if self.deadline.is_none() || cfg!(fuzzing) {
            return self.run_here(job);
        }
        let (sender, receiver) = mpsc::channel();
        let watchdogs_sender = sender.clone();
        let watch = self.clone();
        let worker = Worker::take();
        worker.start(move || {
            // After a hang, nobody listens.
            let on_hang = move |hang| drop(watchdogs_sender.send(Err(hang)));
            let result = watch.run_listed(Some(Box::new(on_hang)), job);
            drop(sender.send(Ok(result)));
        });
        let result = receiver.recv().expect("the worker catches every panic")?;
        worker.put_back();
        result
    }

    /// Runs `job` on this thread. A panic is a failure, and a hang ends the process.
    pub fn run_here<T>(&self, job: impl FnOnce() -> T) -> Result<T, Failure> {
        self.run_listed(None, job)
    }

    fn run_listed<T>(
        &self,
        on_hang: Option<Box<dyn FnOnce(Failure) + Send>>,
        job: impl FnOnce() -> T,
    ) -> Result<T, Failure> {
        last_words::prepare_thread();
        let timer = self.deadline.map(|deadline| {
            start_watchdog();
            Timer {
                deadline,
                stopwatch: Stopwatch::of_this_thread(),
                is_new: true,
                time: Duration::ZERO,
                total: self.total.clone(),
                first_memory: None,
                on_hang,
            }
        });
        let _listed = Ongoing::list(self.case.clone(), timer);
        catching(note_panic, job)
    }
}

/// A thread with a large stack. One serves all the games of a caller, so that a solver's
/// thread-local state lasts as it would on a judge.
struct Worker(Sender<Box<dyn FnOnce() + Send>>);

thread_local! {
    static IDLE_WORKER: Cell<Option<Worker>> = const { Cell::new(None) };
}

impl Worker {
    fn take() -> Self {
        IDLE_WORKER.take().unwrap_or_else(Self::spawn)
    }

    fn spawn() -> Self {
        let (sender, jobs) = mpsc::channel::<Box<dyn FnOnce() + Send>>();
        thread::Builder::new()
            .name("solver".into())
            .stack_size(STACK_BYTES)
            .spawn(|| jobs.into_iter().for_each(|job| job()))
            .expect("a thread can be started");
        Self(sender)
    }

    fn start(&self, job: impl FnOnce() + Send + 'static) {
        let sent = self.0.send(Box::new(job));
        sent.expect("the worker catches every panic");
    }

    fn put_back(self) {
        IDLE_WORKER.set(Some(self));
    }
}

fn start_watchdog() {
    static WATCHDOG: Once = Once::new();
    WATCHDOG.call_once(|| {
        thread::spawn(|| {
            loop {
                thread::sleep(NAP);
                look_for_hangs();
            }
        });
    });
}

fn look_for_hangs() {
    let mut games = ongoing::games();
    for game in games.iter_mut() {
        let Some(mut timer) = game.timer.take_if(Timer::is_overdue) else {
            continue;
        };
        let mut failure = game.fault.clone().unwrap_or_else(|| hang(timer.deadline));
        if timer.has_run_away() {
            failure = failure.noting("Meanwhile the process has grown by more than 256 MB.");
        } else if let Some(on_hang) = timer.on_hang {
            game.is_left_behind = true;
            on_hang(failure);
            continue;
        }
        let case = game.case.clone();
        // The other games are innocent, and have no last words.
        games.clear();
        drop(games);
        abort(&failure, &case);
    }
}

impl Timer {
    fn is_overdue(&mut self) -> bool {
        if std::mem::take(&mut self.is_new) {
            return false;
        }
        let lap = self.stopwatch.lap();
        self.first_memory.get_or_insert(lap.memory);
        let time = lap.own_time().min(LONGEST_LAP);
        self.time += time;
        *self.total.lock().unwrap_or_else(PoisonError::into_inner) += time;
        self.time > self.deadline
    }

    fn has_run_away(&mut self) -> bool {
        let memory = self.stopwatch.lap().memory;
        memory > self.first_memory.unwrap_or(memory) + RUNAWAY_BYTES
    }
}

fn hang(deadline: Duration) -> Failure {
    let detail = format!(
        "it did not end within {} of its own time, so it is endless or slow. `testkit::hunt` \
         tells which",
        seconds(deadline)
    );
    Failure::new(Failure::HANG, detail)
}

/// A time, for a report.
pub fn seconds(time: Duration) -> String {
    format!("{} s", (time.as_secs_f64() * 100.0).round() / 100.0)
}

/// libFuzzer saves the input when it sees the abort.
fn abort(failure: &Failure, case: &str) -> ! {
    // The test harness would lose what it captures, so this goes to the stream itself.
    let _ = write!(
        io::stderr(),
        "\n{failure}\nThe solver cannot be left behind, so the process ends here.\n{case}"
    );
    process::abort()
}

//! The cases that are being played in this process, and the watchdog that turns a hang into a failure.

use std::io::{self, Write};
use std::sync::{Arc, Mutex, MutexGuard, Once, PoisonError};
use std::time::Duration;
use std::{mem, process, thread};

use serde::{Deserialize, Serialize};

use super::panic::Panic;
use super::stopwatch::{LONGEST_LAP, Lap, thread_id};
use super::{NAP, Stopwatch};
use crate::testkit::check::failure::Kind;
use crate::testkit::{Case, Failure};

/// A child's game that takes so much has run away. It is twice the stack, so that endless recursion
/// always ends as a stack overflow.
pub const RUNAWAY_BYTES: u64 = 512 << 20;

/// A hang that has taken so much would go on to take all there is. Other tests use memory too, so
/// the solver's own thread must have touched enough pages for that, at 2 MB for the largest.
const GREEDY_BYTES: u64 = 256 << 20;
const GREEDY_PAGES: u64 = GREEDY_BYTES >> 21;

pub(super) static WATCHES: Mutex<Vec<Arc<Watch>>> = Mutex::new(Vec::new());

/// Where a solver plays. No thread can be stopped safely, so this decides what a hang leads to.
pub enum Place {
    /// On the caller's thread. The process ends.
    Caller,
    /// On a thread that is left behind, once this has told the caller.
    Worker(Box<dyn Fn(Failure) + Send + Sync>),
    /// In a process of its own, which its parent ends once this has told it.
    Child(fn(Failure)),
}

/// The watch over one case.
pub struct Watch {
    pub(super) place: Place,
    /// The end of a report. It is made in advance, because a signal handler cannot allocate.
    pub(super) case: String,
    /// From [`this_thread`].
    thread: usize,
    /// A game that takes longer is given up.
    patience: Duration,
    /// It has a lock of its own, so that a solver never sleeps while it is read.
    stopwatch: Mutex<Stopwatch>,
    pub(super) state: Mutex<State>,
}

#[derive(Default)]
pub(super) struct State {
    /// A case that ends within one nap costs no look at the clock.
    has_seen_a_nap: bool,
    usage: Usage,
    pub game: Progress,
    /// Why the watchdog has given the case up.
    pub overrun: Option<Failure>,
}

/// What the games of a case have taken, less the first two naps.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Usage {
    pub time: Duration,
    pub slowest_game: Duration,
    /// That of the whole process.
    pub memory: u64,
}

/// The game that is going on.
#[derive(Default)]
pub(super) struct Progress {
    time: Duration,
    first_memory: Option<u64>,
    new_pages: u64,
    /// The first. That is the verdict, however the game ends.
    pub fault: Option<Failure>,
    /// The latest few.
    pub panics: Vec<Panic>,
}

impl Watch {
    /// Runs `job`, which plays `case` on this thread.
    pub fn over<T>(
        case: &Case,
        patience: Duration,
        place: Place,
        job: impl FnOnce(&Self) -> T,
    ) -> T {
        #[cfg(unix)]
        super::last_words::prepare_thread();
        if patience < Duration::MAX {
            start_watchdog();
        }
        let listed = Listed(Arc::new(Self {
            case: match place {
                Place::Child(_) => String::new(),
                _ => format!("\nThe case:\n{case}\n\n"),
            },
            place,
            thread: this_thread(),
            patience,
            stopwatch: Mutex::new(Stopwatch::new(process::id(), thread_id())),
            state: Mutex::default(),
        }));
        lock(&WATCHES).push(listed.0.clone());
        job(&listed.0)
    }

    pub fn note_fault(&self, fault: &Failure) {
        let mut state = lock(&self.state);
        state.game.fault.get_or_insert_with(|| fault.clone());
    }

    /// The own time of the game, or why it was given up.
    pub fn end_game(&self) -> Result<Duration, Failure> {
        let mut state = lock(&self.state);
        let time = mem::take(&mut state.game).time;
        state.usage.slowest_game = state.usage.slowest_game.max(time);
        state.overrun.clone().map_or(Ok(time), Err)
    }

    pub fn usage(&self) -> Usage {
        lock(&self.state).usage
    }

    pub(super) fn is_here(&self) -> bool {
        self.thread == this_thread()
    }

    fn look(&self) {
        if !mem::replace(&mut lock(&self.state).has_seen_a_nap, true) {
            return;
        }
        let lap = lock(&self.stopwatch).lap();
        let mut state = lock(&self.state);
        if state.overrun.is_some() || is_output_full() {
            return;
        }
        let growth = state.add(&lap);
        let overrun = if matches!(self.place, Place::Child(_)) && growth > RUNAWAY_BYTES {
            Kind::Memory.because(format!("one game took over {} MB", RUNAWAY_BYTES >> 20))
        } else if state.game.time > self.patience {
            Kind::Hang.because(format!(
                "a game did not end within {:.2?} of its own time, so it is endless or very slow",
                self.patience
            ))
        } else {
            return;
        };
        let failure = state.game.fault.clone().unwrap_or(overrun).fatal();
        let is_greedy = growth > GREEDY_BYTES && state.game.new_pages > GREEDY_PAGES;
        state.overrun = Some(failure.clone());
        drop(state);
        match &self.place {
            Place::Child(tell) => tell(failure),
            Place::Worker(tell) if !is_greedy => tell(failure),
            Place::Worker(_) => self.end_process(&failure, "keeps taking memory"),
            Place::Caller => self.end_process(&failure, "cannot be left behind"),
        }
    }

    /// libFuzzer saves the input when it sees the abort.
    fn end_process(&self, failure: &Failure, cause: &str) -> ! {
        // The other games are innocent, and have no last words.
        lock(&WATCHES).clear();
        // The test harness would lose what it captures, so this goes to the stream itself.
        let _ = write!(
            io::stderr(),
            "\n{failure}\nThe solver {cause}, so the process ends here.\n{}",
            self.case
        );
        process::abort()
    }
}

impl State {
    /// Returns the bytes by which the process has grown in this game.
    fn add(&mut self, lap: &Lap) -> u64 {
        self.usage.time += lap.time;
        self.usage.memory = lap.memory;
        // After a long lap, the solver may be several games further on.
        self.game.time += lap.time.min(LONGEST_LAP);
        self.game.new_pages += lap.new_pages;
        let first_memory = *self.game.first_memory.get_or_insert(lap.memory);
        lap.memory.saturating_sub(first_memory)
    }
}

/// Keeps a watch in the list until it is dropped.
struct Listed(Arc<Watch>);

impl Drop for Listed {
    fn drop(&mut self) {
        lock(&WATCHES).retain(|watch| !Arc::ptr_eq(watch, &self.0));
    }
}

fn start_watchdog() {
    static WATCHDOG: Once = Once::new();
    WATCHDOG.call_once(|| {
        thread::spawn(|| {
            loop {
                thread::sleep(NAP);
                let watches = lock(&WATCHES).clone();
                watches.iter().for_each(|watch| watch.look());
            }
        });
    });
}

/// A solver that prints then sleeps until its reader gets a core, or is no longer stopped.
fn is_output_full() -> bool {
    cfg_select! {
        target_os = "linux" => {
            use rustix::event::{PollFd, PollFlags, Timespec, poll};
            let stdout = io::stdout();
            let mut output = [PollFd::new(&stdout, PollFlags::OUT)];
            poll(&mut output, Some(&Timespec::default())) == Ok(0)
        }
        _ => false,
    }
}

/// No panic leaves what the kit locks half changed.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Differs between living threads. Unlike a `ThreadId`, it can be had while the process exits.
fn this_thread() -> usize {
    thread_local! {
        static PLACE: u8 = const { 0 };
    }
    PLACE.with(|place| std::ptr::from_ref(place).addr())
}

//! Watches the games of this process, so that a panic, a hang or a crash never passes.
//!
//! No thread can be stopped safely, so a hang ends the process, as a crash does. Only the parent of
//! a hunt outlives those, and shrinks them.

#[cfg(unix)]
mod last_words;
mod panic;
pub mod stack;
pub mod stopwatch;
pub mod stream;

use std::io::{self, Write};
use std::sync::{Arc, Mutex, MutexGuard, Once, PoisonError};
use std::time::Duration;
use std::{mem, process, thread};

use crate::testkit::check::failure::{Death, Kind};
use crate::testkit::{Case, Failure};
use panic::Panic;
use stopwatch::{NAP, Reading, Stopwatch};

/// A child's game that takes so much has run away. It is twice the stack, so that endless recursion
/// always ends as a stack overflow.
pub const RUNAWAY_BYTES: u64 = 512 << 20;

const AFTER_A_HANG: &str = "No thread can be stopped, so the process ends here. A hunt, run by \
    itself, shrinks a hang.";

pub static WATCHES: Mutex<Vec<Arc<Watch>>> = Mutex::new(Vec::new());

/// The watch over one case.
pub struct Watch {
    place: Place,
    /// From [`this_thread`].
    thread: usize,
    /// A game that takes longer is given up.
    patience: Duration,
    state: Mutex<State>,
}

/// Where a solver plays.
pub enum Place {
    /// In the user's process, on the case of this text. A signal handler could not make the text.
    Caller(String),
    /// In a process of its own. This tells the parent of a failure, and the parent ends the process.
    Child(fn(Failure)),
}

impl Place {
    pub fn caller(case: &Case) -> Self {
        Self::Caller(format!("\nThe case:\n{case}\n\n"))
    }
}

#[derive(Default)]
struct State {
    /// The watchdog's first look at the case starts its clock, and so for each game.
    case_start: Option<Reading>,
    game_start: Option<Reading>,
    times: Times,
    /// The first of the game. That is the verdict, however the game ends.
    fault: Option<Failure>,
    panics: Vec<Panic>,
}

/// The solver's own, so far.
#[derive(Clone, Copy, Default)]
pub struct Times {
    pub case: Duration,
    pub game: Duration,
}

impl Watch {
    /// Watches this thread, until the result is dropped.
    pub fn start(place: Place, patience: Duration) -> Listed {
        prepare_thread();
        if patience < Duration::MAX {
            start_watchdog();
        }
        let watch = Arc::new(Self {
            place,
            thread: this_thread(),
            patience,
            state: Mutex::default(),
        });
        lock(&WATCHES).push(watch.clone());
        Listed(watch)
    }

    pub fn note_fault(&self, fault: &Failure) {
        lock(&self.state).fault.get_or_insert_with(|| fault.clone());
    }

    pub fn end_game(&self) -> Times {
        let mut state = lock(&self.state);
        let ended = mem::take(&mut *state);
        state.case_start = ended.case_start;
        state.times.case = ended.times.case;
        ended.times
    }

    fn is_here(&self) -> bool {
        self.thread == this_thread()
    }

    fn look(&self, now: Reading) {
        let mut state = lock(&self.state);
        let start = *state.game_start.get_or_insert(now);
        state.times.game = now.time - start.time;
        state.times.case = now.time - state.case_start.get_or_insert(now).time;
        // Elsewhere the memory may be that of another test.
        let is_alone = matches!(self.place, Place::Child(_));
        let overrun = if is_alone && now.memory > start.memory + RUNAWAY_BYTES {
            Kind::Memory.because(format!("one game took over {} MB", RUNAWAY_BYTES >> 20))
        } else if state.times.game > self.patience {
            Kind::Hang.because(format!(
                "a game did not end within {:.2?} of its own time, so it is endless or very slow",
                self.patience
            ))
        } else {
            return;
        };
        let failure = state.fault.clone().unwrap_or(overrun);
        match &self.place {
            Place::Child(tell_parent) => tell_parent(failure.fatal(Death::RanOn)),
            Place::Caller(case) => {
                // The other games are innocent, and have no last words.
                lock(&WATCHES).clear();
                // The test harness would lose what it captures, so this goes to the stream itself.
                if let Ok(mut stderr) = stream::unlocked(io::stderr()) {
                    let _ = write!(stderr, "\n{failure}\n{AFTER_A_HANG}\n{case}");
                }
                // libFuzzer saves the input when it sees this.
                process::abort()
            }
        }
    }
}

/// Keeps a watch in the list.
pub struct Listed(pub Arc<Watch>);

impl Drop for Listed {
    fn drop(&mut self) {
        lock(&WATCHES).retain(|watch| !Arc::ptr_eq(watch, &self.0));
    }
}

/// Installs what hears of a panic, a crash or an exit.
pub fn prepare_thread() {
    panic::install_hook();
    #[cfg(unix)]
    last_words::prepare_thread();
}

fn start_watchdog() {
    static WATCHDOG: Once = Once::new();
    WATCHDOG.call_once(|| {
        thread::spawn(|| {
            let mut stopwatch = Stopwatch::new(process::id());
            loop {
                thread::sleep(NAP);
                let watches = lock(&WATCHES).clone();
                if !watches.is_empty() && !stream::is_output_full() {
                    let now = stopwatch.read();
                    watches.iter().for_each(|watch| watch.look(now));
                }
            }
        });
    });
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

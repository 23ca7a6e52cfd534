//! The games that are being played in this process, for the watchdog and for its last words.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::watch::Timer;
use crate::testkit::Failure;

static GAMES: Mutex<Vec<Ongoing>> = Mutex::new(Vec::new());

/// So many panics of one game are kept. One that cannot unwind is followed by a second.
const KEPT_PANICS: usize = 2;

/// One game. All its text is made in advance, because a signal handler cannot allocate.
pub struct Ongoing {
    /// From [`this_thread`].
    pub thread: usize,
    /// Its case, as a report ends.
    pub case: Arc<str>,
    /// The first broken rule. That is the verdict, however the game ends.
    pub fault: Option<Failure>,
    /// The latest panics, each as its report.
    pub panics: Vec<String>,
    pub timer: Option<Timer>,
    /// It has hung, and the process may now end in peace, unless its own thread ends it.
    pub is_left_behind: bool,
}

/// Keeps a game in the list until it is dropped.
pub struct Listed(());

impl Ongoing {
    pub fn list(case: Arc<str>, timer: Option<Timer>) -> Listed {
        games().push(Self {
            thread: this_thread(),
            case,
            fault: None,
            panics: Vec::new(),
            timer,
            is_left_behind: false,
        });
        Listed(())
    }
}

impl Drop for Listed {
    fn drop(&mut self) {
        let mut games = games();
        if let Some(index) = games.iter().rposition(is_here) {
            games.remove(index);
        }
    }
}

pub fn games() -> MutexGuard<'static, Vec<Ongoing>> {
    GAMES.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Like [`games`], for a caller that may have interrupted the holder of the lock.
#[cfg(unix)]
pub fn try_games() -> Option<MutexGuard<'static, Vec<Ongoing>>> {
    GAMES.try_lock().ok()
}

/// Notes a broken rule in the game of this thread.
pub fn note_fault(fault: &Failure) {
    if let Some(game) = games().iter_mut().rfind(|game| is_here(game)) {
        game.fault.get_or_insert_with(|| fault.clone());
    }
}

/// Notes a panic in the game of this thread.
pub fn note_panic(panic: &Failure) {
    let report = format!("{panic}\n");
    if let Some(game) = games().iter_mut().rfind(|game| is_here(game)) {
        if game.panics.len() == KEPT_PANICS {
            game.panics.remove(0);
        }
        game.panics.push(report);
    }
}

pub fn is_here(game: &Ongoing) -> bool {
    game.thread == this_thread()
}

/// Differs between living threads. Unlike a `ThreadId`, it can be had while the process exits.
fn this_thread() -> usize {
    thread_local! {
        static PLACE: u8 = const { 0 };
    }
    PLACE.with(|place| std::ptr::from_ref(place).addr())
}

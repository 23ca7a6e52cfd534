//! Turns a panic into a failure.

use std::any::Any;
use std::backtrace::{Backtrace, BacktraceStatus};
use std::panic::{self, AssertUnwindSafe, PanicHookInfo};
use std::sync::{Arc, Once};

use super::watch::{WATCHES, Watch, lock};
use crate::testkit::Failure;

/// Of a game's own thread, and of the others. A panic that cannot unwind is followed by a second.
const KEPT_PANICS: usize = 2;

/// What the hook saw.
#[derive(Clone)]
pub struct Panic {
    pub failure: Failure,
    /// It was on the game's own thread.
    pub is_own: bool,
    backtrace: Arc<Backtrace>,
}

impl Watch {
    /// Runs `job`, and turns a panic into a failure whose kind is the place in the source.
    pub fn catching<T>(&self, is_traced: bool, job: impl FnOnce() -> T) -> Result<T, Failure> {
        install_hook();
        panic::catch_unwind(AssertUnwindSafe(job)).map_err(|payload| {
            let message = message_of(&*payload);
            // The solver may have caught others, and may pass on one from a thread of its own.
            let panics = lock(&self.state).game.panics.clone();
            let is_it = |panic: &Panic| panic.failure.detail() == message;
            let Some(panic) = panics.into_iter().rfind(is_it) else {
                return Failure::new("panic", message);
            };
            // Naming the frames takes so long that it could pass for a hang.
            self.note_fault(&panic.failure);
            if is_traced && panic.backtrace.status() == BacktraceStatus::Captured {
                let frames = solvers_frames(&panic.backtrace);
                return panic.failure.with_section("Its frames", frames);
            }
            panic.failure
        })
    }
}

/// libFuzzer's hook would abort before the case is shrunk, and the default one would print at every
/// step of shrinking. So they hear only of the panics outside a game.
fn install_hook() {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let outer_hook = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            let is_in_a_game = note(info);
            // Without signals there are no last words, so this is the only chance to tell.
            if !is_in_a_game || cfg!(all(panic = "abort", not(unix))) {
                outer_hook(info);
            }
        }));
    });
}

/// Tells the game of this thread, and returns whether there is one. If not, any game may have
/// started the thread, so each is told.
fn note(info: &PanicHookInfo) -> bool {
    let mut watches = lock(&WATCHES).clone();
    let is_own = watches.iter().any(|watch| watch.is_here());
    watches.retain(|watch| watch.is_here() == is_own);
    let kind = match info.location() {
        Some(place) => format!("panic at {place}"),
        None => "panic".into(),
    };
    let panic = Panic {
        failure: Failure::new(kind, message_of(info.payload())),
        is_own,
        backtrace: Arc::new(Backtrace::capture()),
    };
    for watch in watches {
        let panics = &mut lock(&watch.state).game.panics;
        let mut alike = (0..panics.len()).filter(|&index| panics[index].is_own == is_own);
        if let Some(oldest) = alike.nth_back(KEPT_PANICS - 1) {
            panics.remove(oldest);
        }
        panics.push(panic.clone());
    }
    is_own
}

fn message_of(payload: &(dyn Any + Send)) -> &str {
    match payload.downcast_ref::<String>() {
        Some(message) => message,
        None => payload.downcast_ref::<&str>().copied().unwrap_or_default(),
    }
}

/// The frames between the panic and the kit.
fn solvers_frames(backtrace: &Backtrace) -> String {
    let all = backtrace.to_string();
    let lines = all.split_inclusive('\n');
    lines
        .skip_while(|line| !line.contains("__rust_end_short_backtrace"))
        .take_while(|line| !line.contains(" grasshopper::testkit::"))
        .collect()
}

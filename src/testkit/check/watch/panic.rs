//! Turns a panic into a failure.

use std::any::Any;
use std::backtrace::{Backtrace, BacktraceStatus};
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use super::{WATCHES, Watch, lock};
use crate::testkit::Failure;

/// What the hook saw.
pub struct Panic {
    pub failure: Failure,
    backtrace: Backtrace,
}

impl Watch {
    /// Runs `job`, and turns a panic into a failure whose kind is the place in the source.
    pub fn catching<T>(&self, is_traced: bool, job: impl FnOnce() -> T) -> Result<T, Failure> {
        panic::catch_unwind(AssertUnwindSafe(job)).map_err(|payload| {
            let message = message_of(&*payload);
            // The solver may have caught that one, and passed on another from a thread of its own.
            let latest = lock(&self.state).panics.pop();
            let Some(panic) = latest.filter(|panic| panic.failure.detail() == message) else {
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
pub fn install_hook() {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let outer_hook = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            let watch = lock(&WATCHES).iter().rfind(|it| it.is_here()).cloned();
            // Without signals there are no last words, so this is the only chance to tell.
            let must_tell = cfg!(all(panic = "abort", not(unix)));
            let (Some(watch), Some(place), false) = (watch, info.location(), must_tell) else {
                return outer_hook(info);
            };
            let failure = Failure::new(format!("panic at {place}"), message_of(info.payload()));
            let backtrace = Backtrace::capture();
            lock(&watch.state).panics.push(Panic { failure, backtrace });
        }));
    });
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

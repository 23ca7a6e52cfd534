//! Turns a panic into a failure.

use std::cell::{Cell, RefCell};
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use crate::testkit::Failure;

thread_local! {
    static CATCHING: Cell<bool> = const { Cell::new(false) };
    static CAUGHT: RefCell<Option<Failure>> = const { RefCell::new(None) };
}

/// Runs `job`, and turns a panic into a failure whose kind is the place in the source. A
/// [`Failure`] that unwinds out of it is returned as it is.
///
/// It needs its own panic hook: libFuzzer's would abort before the case is printed, and the
/// default one would print at every step of shrinking.
pub fn catching<T>(job: impl FnOnce() -> Result<T, Failure>) -> Result<T, Failure> {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let outer_hook = panic::take_hook();
        panic::set_hook(Box::new(move |panic| match panic.location() {
            Some(place) if CATCHING.get() => {
                let message = panic.payload_as_str().unwrap_or_default();
                CAUGHT.set(Some(Failure::new(format!("panic at {place}"), message)));
            }
            _ => outer_hook(panic),
        }));
    });
    let was_catching = CATCHING.replace(true);
    let result = panic::catch_unwind(AssertUnwindSafe(job));
    CATCHING.set(was_catching);
    result.unwrap_or_else(|payload| {
        let thrown = payload.downcast().ok().map(|failure| *failure);
        Err(thrown
            .or(CAUGHT.take())
            .unwrap_or_else(|| Failure::new("panic", "on another thread")))
    })
}

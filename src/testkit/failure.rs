//! What an oracle reports, a panic included.

use std::cell::{Cell, RefCell};
use std::fmt::Display;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

/// A broken property.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{kind}: {detail}")]
pub struct Failure {
    /// What went wrong, in words that do not depend on the case. Shrinking keeps this the same.
    pub kind: String,
    /// The particulars.
    pub detail: String,
}

impl Failure {
    /// A failure of `kind`.
    pub fn new(kind: impl Display, detail: impl Display) -> Self {
        let (kind, detail) = (kind.to_string(), detail.to_string());
        Self { kind, detail }
    }

    /// Fails with `kind` unless the two are equal.
    pub fn unless_equal<T>(kind: &str, found: T, expected: T) -> Result<(), Self>
    where
        T: PartialEq + std::fmt::Debug,
    {
        if found == expected {
            Ok(())
        } else {
            Err(Self::new(
                kind,
                format!("got {found:?}, expected {expected:?}"),
            ))
        }
    }
}

thread_local! {
    static CATCHING: Cell<bool> = const { Cell::new(false) };
    static CAUGHT: RefCell<Option<Failure>> = const { RefCell::new(None) };
}

/// Runs `check`, and turns a panic into a failure whose kind is the place in the source.
///
/// It needs its own panic hook: libFuzzer's would abort before the case is printed, and the
/// default one would print at every step of shrinking.
pub fn catching<T>(check: impl FnOnce() -> Result<T, Failure>) -> Result<T, Failure> {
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
    let result = panic::catch_unwind(AssertUnwindSafe(check));
    CATCHING.set(was_catching);
    result.unwrap_or_else(|_| Err(CAUGHT.take().unwrap_or_else(|| Failure::new("panic", ""))))
}

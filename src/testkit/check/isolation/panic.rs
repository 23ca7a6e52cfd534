//! Turns a panic into a failure.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::panic::{self, AssertUnwindSafe, PanicHookInfo};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, Once, OnceLock, PoisonError};

use super::Frames;
use crate::testkit::Failure;

/// What the hook saw.
struct Panic {
    /// A later panic has a higher number.
    number: u64,
    failure: Failure,
    frames: Option<Frames>,
}

thread_local! {
    /// Is set while this thread is inside `catching`.
    static ON_PANIC: Cell<Option<fn(&Failure)>> = const { Cell::new(None) };
    static LAST_HERE: RefCell<Option<Arc<Panic>>> = const { RefCell::new(None) };
}

/// The latest on any thread that is not inside `catching`, such as one that a solver started.
static LAST_ELSEWHERE: Mutex<Option<Arc<Panic>>> = Mutex::new(None);

static ON_PANIC_ELSEWHERE: OnceLock<fn(&Failure)> = OnceLock::new();

/// Has `listener` hear of each panic outside [`catching`], for a process that plays one solver.
pub fn listen_to_other_threads(listener: fn(&Failure)) {
    ON_PANIC_ELSEWHERE.get_or_init(|| listener);
}

/// Runs `job`, and turns a panic into a failure whose kind is the place in the source.
///
/// `on_panic` hears of each panic as it starts, since some end the process instead of unwinding.
pub fn catching<T>(on_panic: fn(&Failure), job: impl FnOnce() -> T) -> Result<T, Failure> {
    install_hook();
    let outer = ON_PANIC.replace(Some(on_panic));
    let result = panic::catch_unwind(AssertUnwindSafe(job));
    ON_PANIC.set(outer);
    let last_here = LAST_HERE.take();
    result.map_err(|payload| blame(&*payload, last_here))
}

/// libFuzzer's hook would abort before the case is shrunk, and the default one would print at every
/// step of shrinking. So they hear only of the panics outside a game.
fn install_hook() {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let outer_hook = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            let panic = Arc::new(Panic::new(info));
            if let Some(on_panic) = ON_PANIC.get() {
                on_panic(&panic.failure);
                LAST_HERE.set(Some(panic));
                // Without signals there are no last words, so this is the only chance to tell.
                if cfg!(all(panic = "abort", not(unix))) {
                    outer_hook(info);
                }
            } else {
                if let Some(listener) = ON_PANIC_ELSEWHERE.get() {
                    listener(&panic.failure);
                }
                *LAST_ELSEWHERE
                    .lock()
                    .unwrap_or_else(PoisonError::into_inner) = Some(panic);
                outer_hook(info);
            }
        }));
    });
}

/// The latest panic that has the message of `payload`. The solver may have caught others, and may
/// have passed on one from a thread of its own.
fn blame(payload: &(dyn Any + Send), last_here: Option<Arc<Panic>>) -> Failure {
    let message = match payload.downcast_ref::<String>() {
        Some(message) => message.as_str(),
        None => payload.downcast_ref::<&str>().copied().unwrap_or_default(),
    };
    let last_elsewhere = LAST_ELSEWHERE
        .lock()
        .unwrap_or_else(PoisonError::into_inner)
        .clone();
    let latest = [last_here, last_elsewhere]
        .into_iter()
        .flatten()
        .filter(|panic| panic.failure.detail() == message)
        .max_by_key(|panic| panic.number);
    match latest {
        Some(panic) => panic.failure.clone().with_frames(panic.frames.clone()),
        None => Failure::new("panic", message),
    }
}

impl Panic {
    fn new(info: &PanicHookInfo) -> Self {
        static PANICS: AtomicU64 = AtomicU64::new(0);
        let kind = match info.location() {
            Some(place) => format!("panic at {place}"),
            None => "panic".into(),
        };
        Self {
            number: PANICS.fetch_add(1, Ordering::Relaxed),
            failure: Failure::new(kind, info.payload_as_str().unwrap_or_default()),
            frames: Frames::capture(),
        }
    }
}

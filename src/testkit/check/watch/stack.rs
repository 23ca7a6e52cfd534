//! Gives a solver as much stack as a judge does.

use std::cell::Cell;

/// The statement's limit on memory, which a solver may all use as its stack.
#[cfg(any(unix, windows))]
const STACK_BYTES: usize = 256 << 20;

thread_local! {
    /// The lowest address of this thread's latest large stack, where its guard page is.
    static LOWEST: Cell<Option<usize>> = const { Cell::new(None) };
}

/// Runs `job` on this thread, on a new stack where the processor allows. A fuzzer's sanitizer
/// could not follow it there.
pub fn on_a_large_stack<T>(job: impl FnOnce() -> T) -> T {
    #[cfg(all(not(fuzzing), any(unix, windows)))]
    #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
    {
        use corosensei::stack::{DefaultStack, Stack};

        thread_local! {
            /// A new one would cost more than a small game.
            static IDLE: Cell<Option<DefaultStack>> = const { Cell::new(None) };
        }
        if let Some(mut stack) = IDLE.take().or_else(|| DefaultStack::new(STACK_BYTES).ok()) {
            LOWEST.set(Some(stack.limit().get()));
            let result = corosensei::on_stack(&mut stack, job);
            IDLE.set(Some(stack));
            return result;
        }
    }
    job()
}

/// Whether a bad access of this thread at `address` is an overflow of its large stack.
#[cfg(unix)]
pub fn is_overflow_at(address: usize) -> bool {
    let is_inside = |lowest| (lowest..lowest + STACK_BYTES).contains(&address);
    LOWEST.get().is_some_and(is_inside)
}

/// Lets the main thread's own stack grow so far.
#[cfg(unix)]
pub fn raise_stack_limit() {
    use rustix::process::{Resource, getrlimit, setrlimit};

    let mut limit = getrlimit(Resource::Stack);
    let wanted = limit.maximum.unwrap_or(u64::MAX).min(STACK_BYTES as u64);
    // No limit is `None`.
    limit.current = limit.current.map(|current| current.max(wanted));
    // If it is refused, a crash still names the stack.
    let _ = setrlimit(Resource::Stack, limit);
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

    use super::*;

    #[test]
    fn a_larger_limit_on_the_stack_is_kept() {
        let before = getrlimit(Resource::Stack);
        let most = before.maximum.unwrap_or(u64::MAX);
        let larger = Rlimit {
            current: Some(most.min(4 * STACK_BYTES as u64)),
            ..before
        };
        setrlimit(Resource::Stack, larger).unwrap();
        raise_stack_limit();
        let after = getrlimit(Resource::Stack);
        setrlimit(Resource::Stack, before).unwrap();
        assert_eq!(after, larger);
    }
}

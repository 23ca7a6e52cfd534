//! Gives a solver as much stack as a judge does.

/// The statement's limit on memory, which a solver may all use as its stack.
pub const STACK_BYTES: usize = 256 << 20;

/// Runs `job` on this thread, on a new stack where the processor allows. A fuzzer's sanitizer
/// could not follow it there.
pub fn on_a_large_stack<T>(job: impl FnOnce() -> T) -> T {
    #[cfg(all(not(fuzzing), any(unix, windows)))]
    #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
    {
        use corosensei::stack::DefaultStack;
        use std::cell::Cell;

        thread_local! {
            /// A new one would cost more than a small game.
            static IDLE: Cell<Option<DefaultStack>> = const { Cell::new(None) };
        }
        if let Some(mut stack) = IDLE.take().or_else(|| DefaultStack::new(STACK_BYTES).ok()) {
            let result = corosensei::on_stack(&mut stack, job);
            IDLE.set(Some(stack));
            return result;
        }
    }
    job()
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

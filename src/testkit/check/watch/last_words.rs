//! Prints the case when a solver ends the process, and keeps an exit from passing for success.
//!
//! A handler does no more than write text that was made in advance, and then leaves the signal to
//! whoever handled it before: Rust's runtime, a sanitizer or libFuzzer.
#![allow(unsafe_code)]

use std::sync::{Mutex, MutexGuard, OnceLock};
use std::{mem, ptr, thread};

use libc::{SIGABRT, SIGBUS, SIGILL, SIGSEGV, SIGTRAP, c_int, c_void, siginfo_t};

use super::stack::{is_overflow_at, raise_stack_limit};
use super::stopwatch::NAP;
use super::{Place, WATCHES, Watch};

const SIGNALS: [c_int; 5] = [SIGSEGV, SIGBUS, SIGABRT, SIGILL, SIGTRAP];

/// Enough for libFuzzer's handler, which saves the input.
const SIGNAL_STACK_BYTES: usize = 1 << 20;

/// The status of a test program with a failed test.
const FAILED: c_int = 101;

const EXIT: &str = "exit: the solver ended the process in the middle of a game\n";
const ABORT: &str = "abort: the solver aborted the process\n";
const CRASH: &str =
    "crash: the solver overflowed its stack, or touched memory that is not its own\n";

/// Rust says this only of a thread's own stack. A hunt looks for its words.
const OVERFLOW: &str = "\nThe solver has overflowed its stack.\n";

static EARLIER_HANDLERS: OnceLock<[libc::sigaction; SIGNALS.len()]> = OnceLock::new();

/// Call it on the solver's thread, before a game.
pub fn prepare_thread() {
    thread_local! {
        static PREPARED: () = add_signal_stack();
    }
    PREPARED.with(|()| {});
    EARLIER_HANDLERS.get_or_init(|| {
        if cfg!(fuzzing) {
            raise_stack_limit();
        }
        // SAFETY: `on_exit` is a function for the life of the process, and does not unwind.
        unsafe { libc::atexit(on_exit) };
        SIGNALS.map(handle)
    });
}

/// After an overflow, a handler has no other stack to run on. Rust gives its threads one, but
/// a fuzz target has no Rust `main`.
fn add_signal_stack() {
    // SAFETY: all zeroes are a valid `stack_t`, and the new stack is never freed.
    unsafe {
        let mut stack: libc::stack_t = mem::zeroed();
        libc::sigaltstack(ptr::null(), &mut stack);
        if stack.ss_flags & libc::SS_DISABLE != 0 {
            stack.ss_sp = vec![0_u8; SIGNAL_STACK_BYTES].leak().as_mut_ptr().cast();
            stack.ss_size = SIGNAL_STACK_BYTES;
            stack.ss_flags = 0;
            libc::sigaltstack(&stack, ptr::null_mut());
        }
    }
}

/// Returns how `signal` was handled before.
fn handle(signal: c_int) -> libc::sigaction {
    // SAFETY: all zeroes are a valid `sigaction`, and `on_signal` is fit to be a handler.
    unsafe {
        let mut ours: libc::sigaction = mem::zeroed();
        ours.sa_sigaction = on_signal as *const () as libc::sighandler_t;
        ours.sa_flags = libc::SA_ONSTACK | libc::SA_SIGINFO;
        let mut earlier = mem::zeroed();
        libc::sigaction(signal, &ours, &mut earlier);
        earlier
    }
}

extern "C" fn on_signal(signal: c_int, info: &siginfo_t, _context: *mut c_void) {
    let is_bad_access = signal == SIGSEGV || signal == SIGBUS;
    // SAFETY: the system gives an address with these two signals.
    if is_bad_access && is_overflow_at(unsafe { info.si_addr() }.addr()) {
        write(OVERFLOW);
    }
    speak(if is_bad_access { CRASH } else { ABORT });
    let earlier_handlers = EARLIER_HANDLERS.wait();
    // SAFETY: these calls are allowed in a handler, and the action is one that the system gave.
    unsafe {
        if let Some(place) = SIGNALS.iter().position(|&each| each == signal) {
            libc::sigaction(signal, &earlier_handlers[place], ptr::null_mut());
        }
        // A bad access is made again on return, and so keeps its address for the next handler.
        if !is_bad_access {
            libc::raise(signal);
        }
    }
}

extern "C" fn on_exit() {
    // A solver's thread may also exit between two games. The test's own threads have names.
    let is_stray = cfg_select! {
        target_os = "linux" => {
            rustix::thread::gettid() != rustix::process::getpid()
                && thread::current().name().is_none()
        }
        _ => false,
    };
    if is_stray {
        write("\nA thread with no name, which may be a solver's, ended the process.\n");
    }
    let must_fail = speak(EXIT) || is_stray;
    // libFuzzer takes an exit for a crash by itself, and has an input to save.
    if must_fail && !cfg!(fuzzing) {
        // SAFETY: it ends the process at once, which was ending anyway.
        unsafe { libc::_exit(FAILED) };
    }
}

/// Reports the game of this thread, or else each that is going on. Returns whether the process
/// must fail, since it has no parent to see what has happened.
fn speak(cause: &str) -> bool {
    let Some(mut watches) = try_for_a_while(&WATCHES) else {
        return false;
    };
    let is_in_a_game = watches.iter().any(|watch| watch.is_here());
    let mut must_fail = false;
    // This empties the list, since one signal may lead to another.
    for watch in watches.drain(..).filter(|it| it.is_here() == is_in_a_game) {
        write_failures(&watch);
        if let Place::Caller(case) = &watch.place {
            if !is_in_a_game {
                write("\nA thread that plays no game ended the process. It may be this game's.");
            }
            ["\n", cause, case].into_iter().for_each(write);
            must_fail = true;
        }
    }
    must_fail
}

fn write_failures(watch: &Watch) {
    let Some(state) = try_for_a_while(&watch.state) else {
        return;
    };
    // A panic that cannot unwind is followed by a second.
    let panics = &state.panics[state.panics.len().saturating_sub(2)..];
    let panics = panics.iter().map(|panic| &panic.failure);
    for failure in state.fault.iter().chain(panics) {
        let pieces = ["\n", failure.kind(), ": ", failure.detail(), "\n"];
        pieces.into_iter().for_each(write);
    }
}

/// The code that was interrupted may hold the lock.
fn try_for_a_while<T>(mutex: &Mutex<T>) -> Option<MutexGuard<'_, T>> {
    (0..100).find_map(|_| mutex.try_lock().inspect_err(|_| thread::sleep(NAP)).ok())
}

/// Rust's standard error has a lock too.
fn write(text: &str) {
    // SAFETY: the pointer and the length are those of one slice.
    unsafe { libc::write(libc::STDERR_FILENO, text.as_ptr().cast(), text.len()) };
}

//! Ends the process when a check hangs. libFuzzer alone would wait 20 minutes, and proptest for ever.

use std::fmt::Debug;
use std::io::{self, Write};
use std::process;
use std::sync::{Mutex, Once};
use std::thread::{self, ThreadId};
use std::time::Duration;

/// A check takes milliseconds, so this is long enough on a starved machine too.
const PATIENCE_SECONDS: u32 = 30;

struct Running {
    thread: ThreadId,
    input: Box<dyn Debug + Send>,
    /// Counted by the watchdog, so that time in a debugger or in sleep mode is free.
    seconds: u32,
}

static RUNNING: Mutex<Vec<Running>> = Mutex::new(Vec::new());

/// Calls `check` on `input`. If that hangs, it prints the input and aborts.
pub fn watched<I, T>(input: &I, check: impl FnOnce(&I) -> T) -> T
where
    I: Clone + Debug + Send + 'static,
{
    static START: Once = Once::new();
    START.call_once(|| drop(thread::spawn(watch)));
    RUNNING.lock().unwrap().push(Running {
        thread: thread::current().id(),
        input: Box::new(input.clone()),
        seconds: 0,
    });
    let _also_on_a_panic = Unwatch;
    check(input)
}

struct Unwatch;

impl Drop for Unwatch {
    fn drop(&mut self) {
        let mut running = RUNNING.lock().unwrap();
        let thread = thread::current().id();
        let innermost = running.iter().rposition(|check| check.thread == thread);
        running.remove(innermost.expect("`watched` added it"));
    }
}

fn watch() {
    loop {
        thread::sleep(Duration::from_secs(1));
        for check in RUNNING.lock().unwrap().iter_mut() {
            check.seconds += 1;
            if check.seconds > PATIENCE_SECONDS {
                let input = &check.input;
                let report = format!("hang: no end after {PATIENCE_SECONDS} s, on\n{input:?}\n");
                // A test would capture `eprintln!`, and the abort would then lose it.
                let _ = io::stderr().write_all(report.as_bytes());
                process::abort();
            }
        }
    }
}

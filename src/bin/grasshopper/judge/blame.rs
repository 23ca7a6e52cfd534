//! The verdict for the way in which a process ended, and what its standard error adds to that.

use super::process::{End, Ending, Limits, MEGABYTE};
use super::{Failure, Verdict, printable};

/// A runtime names the cause of a crash before its stack trace, which may be long.
const KEPT_BYTES: usize = 1 << 20;

/// Enough of standard error for a sanitizer's report or a stack trace.
const SHOWN_LINES: usize = 60;
const SHOWN_LINE_CHARS: usize = 200;

/// What Python, Java, Rust and the address sanitizer say of a stack overflow.
const OVERFLOW_SIGNS: [&str; 4] = [
    "RecursionError: maximum recursion depth exceeded",
    "java.lang.StackOverflowError",
    "has overflowed its stack",
    "AddressSanitizer: stack-overflow",
];

/// Java's heap is kept within the memory limit, so this is how it meets that limit.
const FULL_HEAP_SIGN: &str = "java.lang.OutOfMemoryError: Java heap space";

const OVERFLOW: &str = "a stack overflow: its recursion is too deep, or never ends";

/// What a solution's source suggests about two kinds of failure.
#[derive(Clone, Copy, Default)]
pub struct Advice {
    /// It does not speak the protocol at all.
    pub if_it_is_silent: Option<&'static str>,
    /// It dies of a signal.
    pub if_it_crashes: Option<&'static str>,
}

/// The end of what a process wrote to standard error.
#[derive(Default)]
pub struct Stderr(Vec<u8>);

impl Stderr {
    pub fn add(&mut self, bytes: &[u8]) {
        if self.0.len() > 2 * KEPT_BYTES {
            self.0.drain(..self.0.len() - KEPT_BYTES);
        }
        self.0.extend_from_slice(bytes);
    }

    /// Its last lines, safe to show on a terminal.
    pub fn last_lines(&self) -> String {
        let text = String::from_utf8_lossy(&self.0);
        let from_the_end = text.trim_end().lines().rev();
        let mut lines: Vec<String> = from_the_end.take(SHOWN_LINES).map(shortened).collect();
        lines.reverse();
        lines.join("\n")
    }

    fn tells_of_overflow(&self) -> bool {
        OVERFLOW_SIGNS.iter().any(|sign| self.has(sign))
    }

    fn has(&self, sign: &str) -> bool {
        memchr::memmem::find(&self.0, sign.as_bytes()).is_some()
    }
}

/// A line that is too long loses its middle.
fn shortened(line: &str) -> String {
    let chars: Vec<char> = printable(line).collect();
    if chars.len() <= SHOWN_LINE_CHARS {
        return chars.iter().collect();
    }
    let half = SHOWN_LINE_CHARS / 2;
    let start: String = chars[..half].iter().collect();
    let end: String = chars[chars.len() - half..].iter().collect();
    format!("{start}…{end}")
}

/// `None` if the process kept its limits and exited with status 0.
pub fn blame(ending: &Ending, limits: &Limits, stderr: &Stderr, advice: Advice) -> Option<Failure> {
    let mut failure = blame_end(ending, limits)?;
    if !matches!(failure.verdict, Verdict::Runtime | Verdict::Memory) {
        return Some(failure);
    }
    if stderr.has(FULL_HEAP_SIGN) {
        return Some(full_heap(limits));
    }
    if stderr.tells_of_overflow() {
        failure.detail += &format!(". That is {OVERFLOW}");
    } else if let (End::Signal(_), Some(advice)) = (&ending.end, advice.if_it_crashes) {
        failure.detail += &format!(". {advice}");
    }
    Some(failure)
}

/// Why a process exited with status 0 and no answer, if its standard error says. The death of any
/// thread but the first leaves the status as it was.
pub fn blame_dead_thread(limits: &Limits, stderr: &Stderr) -> Option<Failure> {
    if stderr.has(FULL_HEAP_SIGN) {
        Some(full_heap(limits))
    } else if stderr.tells_of_overflow() {
        let detail = format!("it gave no answer, after {OVERFLOW}");
        Some(Failure::new(Verdict::Runtime, detail))
    } else {
        None
    }
}

fn full_heap(limits: &Limits) -> Failure {
    let limit = limits.memory / MEGABYTE;
    let detail = format!("it needed more heap than the limit of {limit} MB leaves");
    Failure::new(Verdict::Memory, detail)
}

fn blame_end(ending: &Ending, limits: &Limits) -> Option<Failure> {
    let failure = match &ending.end {
        End::Exit(0) | End::NotStarted(_) => return None,
        End::Exit(status) => {
            Failure::new(Verdict::Runtime, format!("it exited with status {status}"))
        }
        End::Signal(name) => Failure::new(Verdict::Runtime, format!("it died of {name}")),
        End::HungUp => Failure::new(
            Verdict::Runtime,
            "it closed its input or output, and did not exit",
        ),
        End::Idle => Failure::new(Verdict::Idleness, "it waited, and did not exit"),
        End::OutOfMemory => {
            let used = ending.usage.megabytes();
            let limit = limits.memory / MEGABYTE;
            let detail = format!(
                "it used {used:.1} MB, and the limit is {limit} MB. Its stack counts too, so \
                 one cause may be endless recursion"
            );
            Failure::new(Verdict::Memory, detail)
        }
        End::OutOfTime => {
            let used = ending.usage.cpu.as_secs_f64();
            let limit = limits.cpu.as_secs_f64();
            let detail = format!(
                "its CPU time had reached {used:.2} s, and the test's limit is {limit} s, which \
                 --time-limit sets"
            );
            Failure::new(Verdict::Time, detail)
        }
    };
    Some(failure)
}

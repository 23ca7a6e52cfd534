//! The verdict for the way in which a process ended.

use crate::judge::process::{End, Ending, Limits, MEGABYTE};
use crate::judge::{Failure, Verdict, printable};

/// Enough of standard error for a sanitizer's report or a stack trace.
const SHOWN_LINES: usize = 60;
const SHOWN_LINE_CHARS: usize = 200;

/// `None` if the ending is no fault.
pub fn blame(
    ending: &Ending,
    limits: &Limits,
    is_unanswered: bool,
    may_lack_flush: bool,
) -> Option<Failure> {
    let (verdict, detail) = match &ending.end {
        End::OutOfMemory => {
            let (used, limit) = (ending.usage.megabytes(), limits.memory / MEGABYTE);
            (
                Verdict::Memory,
                format!("it used {used:.1} MB, and the limit is {limit} MB"),
            )
        }
        End::OutOfTime => {
            let limit = limits.cpu.as_secs_f64();
            (
                Verdict::Time,
                format!("its CPU time passed the test's limit of {limit} s"),
            )
        }
        End::Idle if is_unanswered && may_lack_flush => {
            let hint = "Does it end each line with a newline, and flush its output?";
            (
                Verdict::Idleness,
                format!("it waited, and sent nothing. {hint}"),
            )
        }
        End::Idle if is_unanswered => (Verdict::Idleness, "it waited, and sent nothing".into()),
        End::HungUp => (
            Verdict::Runtime,
            "it closed its input or output, and did not exit".into(),
        ),
        End::Idle => (Verdict::Idleness, "it waited, and did not exit".into()),
        End::Signal(name) => (Verdict::Runtime, format!("it died of {name}")),
        End::Exit(0) if is_unanswered => (
            Verdict::Protocol,
            "it exited with status 0, and gave no answer".into(),
        ),
        End::Exit(0) | End::NotStarted(_) => return None,
        End::Exit(status) => (Verdict::Runtime, format!("it exited with status {status}")),
    };
    Some(Failure::new(verdict, detail))
}

/// The end of `stderr`, safe to show on a terminal.
pub fn last_lines(stderr: &[u8]) -> String {
    let text = String::from_utf8_lossy(stderr);
    let mut lines: Vec<String> = (text.trim_end().lines().rev().take(SHOWN_LINES))
        .map(|line| {
            let chars: Vec<char> = printable(line).collect();
            match chars.len().checked_sub(SHOWN_LINE_CHARS) {
                None | Some(0) => String::from_iter(chars),
                Some(cut) => {
                    let (start, end) = (SHOWN_LINE_CHARS / 2, SHOWN_LINE_CHARS / 2 + cut);
                    chars[..start]
                        .iter()
                        .chain(&['…'])
                        .chain(&chars[end..])
                        .collect()
                }
            }
        })
        .collect();
    lines.reverse();
    lines.join("\n")
}

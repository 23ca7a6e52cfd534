//! Progress on standard error, when that is a terminal.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// One line that each message replaces. Dropping it clears the line.
pub fn line() -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_msg}").expect("the template is valid");
    let line = ProgressBar::no_length().with_style(style);
    line.with_finish(ProgressFinish::AndClear)
}

/// A bar that is full at `length`, with a prefix and a message after it. Dropping it clears the line.
pub fn bar(length: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("[{bar:30}] {percent:>3}% {prefix}{wide_msg}");
    let style = style.expect("the template is valid").progress_chars("=> ");
    let bar = ProgressBar::new(length).with_style(style);
    bar.with_finish(ProgressFinish::AndClear)
}

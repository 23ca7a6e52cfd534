//! Progress on standard error, when that is a terminal.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// One line that each message replaces. Dropping it clears the line.
pub fn line() -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_msg}").expect("the template is valid");
    let line = ProgressBar::no_length().with_style(style);
    line.with_finish(ProgressFinish::AndClear)
}

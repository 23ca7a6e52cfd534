//! What a solution prints beside its messages, and how the user's text is made safe to show.

use std::path::Path;

use super::process::Stream;

/// For each scenario.
const KEPT_BYTES: usize = 1 << 20;

/// Text on one stream, with no combo and no other text in between.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Passage {
    /// How many combos came before it.
    pub combos: usize,
    pub stream: Stream,
    pub text: Vec<u8>,
}

/// All that was printed in one scenario, up to a limit.
#[derive(Clone, Debug, Default)]
pub struct Printing {
    pub passages: Vec<Passage>,
    bytes: usize,
}

impl Printing {
    pub(super) fn add(&mut self, combos: usize, stream: Stream, bytes: &[u8]) {
        let room = KEPT_BYTES.saturating_sub(self.bytes);
        let kept = &bytes[..bytes.len().min(room)];
        self.bytes += bytes.len();
        if kept.is_empty() {
            return;
        }
        match self.passages.last_mut() {
            Some(last) if last.combos == combos && last.stream == stream => last.text.extend(kept),
            _ => self.passages.push(Passage {
                combos,
                stream,
                text: kept.into(),
            }),
        }
    }

    pub fn bytes_left_out(&self) -> usize {
        self.bytes.saturating_sub(KEPT_BYTES)
    }

    pub(super) fn is_whole(&self) -> bool {
        self.bytes_left_out() == 0
    }
}

/// `line` without the characters that would command a terminal.
pub fn printable(line: &str) -> impl Iterator<Item = char> {
    line.chars()
        .filter(|&each| each == '\t' || !each.is_control())
}

/// `path` for a table or a message: on one line, and with no command for the terminal in it.
pub fn shown(path: &Path) -> String {
    let mut text = String::new();
    for each in path.to_string_lossy().chars() {
        if each.is_control() {
            text.extend(each.escape_debug());
        } else {
            text.push(each);
        }
    }
    text
}

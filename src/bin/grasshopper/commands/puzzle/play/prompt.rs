//! The player's lines, from a keyboard or a pipe.

use std::collections::VecDeque;
use std::io::{self, BufRead, IsTerminal, Read, Write};

use grasshopper::text::lines;

use crate::commands::console::note;
use crate::commands::exit::{Error, Result};

/// The longest combo takes 2 KB.
const MAX_LINE_BYTES: usize = 1 << 20;

pub struct Prompt {
    has_keyboard: bool,
    /// One read can bring several lines, since a lone carriage return ends a line too.
    waiting: VecDeque<String>,
}

impl Prompt {
    pub fn new() -> Self {
        Self {
            has_keyboard: io::stdin().is_terminal(),
            waiting: VecDeque::new(),
        }
    }

    /// The next line, unless the input has ended. `combo` is the number of the next combo.
    pub fn ask(&mut self, combo: usize) -> Result<Option<String>> {
        if self.has_keyboard {
            // The game can go on without its prompt.
            let _ = write!(io::stderr(), "combo {combo}> ");
        }
        if self.waiting.is_empty() {
            self.read()?;
        }
        if self.waiting.is_empty() && self.has_keyboard {
            // Ctrl-D leaves the cursor after the prompt.
            note("");
        }
        Ok(self.waiting.pop_front())
    }

    fn read(&mut self) -> Result<()> {
        let refuse = |cause: &str| Error::bad_input(format_args!("standard input: {cause}"));
        let mut bytes = Vec::new();
        let mut input = io::stdin().lock().take(MAX_LINE_BYTES as u64 + 1);
        let read = input.read_until(b'\n', &mut bytes);
        let length = read.map_err(|error| refuse(&error.to_string()))?;
        if length == 0 {
            return Ok(());
        }
        if length > MAX_LINE_BYTES {
            return Err(refuse("a line is longer than 1 MB"));
        }
        if bytes.starts_with(b"\xFF\xFE") || bytes.starts_with(b"\xFE\xFF") {
            return Err(refuse("it must be saved as UTF-8, not as UTF-16"));
        }

        let text = String::from_utf8_lossy(&bytes);
        let text = text.trim_start_matches('\u{FEFF}').trim_end();
        for (_, line) in lines(text) {
            self.waiting.push_back(line.into());
        }
        Ok(())
    }
}

//! A game, or what a solver printed, cut in the middle to fit a report.

use std::collections::VecDeque;
use std::fmt;

use serde::{Deserialize, Serialize};

/// What is kept at each end of a long line, and of a long game.
const KEPT_CHARACTERS: usize = 100;
const KEPT_COMBOS: usize = 8;

/// The same for what a solver prints. Rust's last words and backtrace fit in it.
const KEPT_LINES: usize = 60;

/// A combo, and the reply that it got.
#[derive(Clone, Serialize, Deserialize)]
pub struct Exchange {
    pub presses: Vec<usize>,
    pub reply: usize,
}

/// The first and the last lines of a text. It displays them indented.
pub struct Excerpt {
    kept_at_each_end: usize,
    lines: VecDeque<String>,
    left_out: usize,
}

impl Default for Excerpt {
    fn default() -> Self {
        Self {
            kept_at_each_end: KEPT_LINES,
            lines: VecDeque::new(),
            left_out: 0,
        }
    }
}

impl Excerpt {
    /// A line for each combo, in which `7×3` is three presses of button 7.
    pub fn of_game(exchanges: &[Exchange]) -> Self {
        let run = |run: &[usize]| match run.len() {
            1 => format!("{} ", run[0]),
            times => format!("{}×{times} ", run[0]),
        };
        let mut excerpt = Self {
            kept_at_each_end: KEPT_COMBOS,
            ..Self::default()
        };
        for (number, Exchange { presses, reply }) in (1..).zip(exchanges) {
            let runs: String = presses.chunk_by(usize::eq).map(run).collect();
            excerpt.push(&format!("combo {number}: {runs}→ {reply}"));
        }
        excerpt
    }

    pub fn push(&mut self, line: &str) {
        let is_printable = |each: &char| !each.is_control() || *each == '\t';
        let mut line: Vec<char> = line.chars().filter(is_printable).collect();
        if line.len() > 2 * KEPT_CHARACTERS {
            line.splice(KEPT_CHARACTERS..line.len() - KEPT_CHARACTERS, ['…']);
        }
        self.lines.push_back(line.into_iter().collect());
        if self.lines.len() > 2 * self.kept_at_each_end {
            self.lines.remove(self.kept_at_each_end);
            self.left_out += 1;
        }
    }
}

impl fmt::Display for Excerpt {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, line) in self.lines.iter().enumerate() {
            if index == self.kept_at_each_end && self.left_out > 0 {
                writeln!(out, "  … {} more …", self.left_out)?;
            }
            writeln!(out, "  {line}")?;
        }
        Ok(())
    }
}

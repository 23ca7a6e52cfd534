//! What a reader has to say about a text that it accepts.

use std::fmt::{self, Display};

/// Something that a reader left out, or had to choose.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    /// The line, counted from 1.
    pub line: usize,
    /// What the user should know.
    pub remark: String,
    /// What could go wrong if the grid were saved over its file.
    pub risk: Risk,
}

/// Why the file that a [`Note`] is about should not be replaced.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Risk {
    /// It may be.
    None,
    /// Words of the user's are missing from the grid.
    Loss {
        /// The options under which they are written back.
        remedy: &'static str,
    },
    /// The text has another reading.
    Guess {
        /// The option that confirms the reading that was taken.
        confirmation: &'static str,
    },
}

impl Note {
    pub(super) fn new(line: usize, remark: impl Display, risk: Risk) -> Self {
        let remark = remark.to_string();
        Self { line, remark, risk }
    }

    pub(crate) fn guess(line: usize, remark: impl Display, confirmation: &'static str) -> Self {
        Self::new(line, remark, Risk::Guess { confirmation })
    }
}

impl Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.remark)
    }
}

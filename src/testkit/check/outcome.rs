//! What a solver returns, and how a game that it passes ends.

use std::fmt::{self, Display};

use crate::game::Secret;
use crate::testkit::Lie;

/// The function that a solver calls to play a combo. It returns the damage.
///
/// A closure that is bound with `let` needs this on its last parameter, as in
/// `let mine = |n, s, kombo: Kombo| …`.
pub type Kombo<'a> = &'a mut dyn FnMut(&[usize]) -> usize;

/// What a solver may return: its letters, or a [`Result`] of them if it can refuse to answer.
pub trait Answer {
    /// The letters, or why there are none.
    ///
    /// # Errors
    /// When the solver refuses to answer.
    fn letters(self) -> Result<String, String>;
}

impl Answer for String {
    fn letters(self) -> Result<String, String> {
        Ok(self)
    }
}

impl Answer for &str {
    fn letters(self) -> Result<String, String> {
        Ok(self.into())
    }
}

/// The letters in ASCII, as in `b"ABCBBA"`.
impl Answer for Vec<u8> {
    fn letters(self) -> Result<String, String> {
        Ok(self.into_iter().map(char::from).collect())
    }
}

impl Answer for Vec<char> {
    fn letters(self) -> Result<String, String> {
        Ok(self.into_iter().collect())
    }
}

impl Answer for Secret {
    fn letters(self) -> Result<String, String> {
        Ok(self.to_string())
    }
}

impl<A: Answer, E: Display> Answer for Result<A, E> {
    fn letters(self) -> Result<String, String> {
        self.map_err(|error| error.to_string())?.letters()
    }
}

/// A game in which the solver kept its promise. It displays as a sentence.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Outcome {
    /// The combos played.
    pub combos: usize,
    /// The replies that were not the true secret's damage.
    pub false_replies: usize,
    /// The case's lies that made no reply false.
    pub untold_lies: Vec<Lie>,
    /// How it ended.
    pub ending: Ending,
}

/// How a game ended. Only false replies excuse any but the first. It displays as a clause.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ending {
    /// With the secret.
    Right,
    /// With these other letters.
    Misled(String),
    /// With no answer, for this reason.
    Refused(String),
}

impl Outcome {
    /// A game of so many `combos`, with no lies, for a check of your own.
    pub fn new(combos: usize, ending: Ending) -> Self {
        Self {
            combos,
            false_replies: 0,
            untold_lies: Vec::new(),
            ending,
        }
    }
}

impl Display for Outcome {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let combos = if self.combos == 1 { "combo" } else { "combos" };
        let replies = if self.false_replies == 1 {
            "reply"
        } else {
            "replies"
        };
        write!(
            out,
            "After {} {combos} with {} false {replies}, {}.",
            self.combos, self.false_replies, self.ending
        )
    }
}

impl Display for Ending {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Right => write!(out, "the answer is right"),
            Self::Misled(letters) => write!(out, "the solver is misled to {letters}"),
            Self::Refused(reason) => write!(out, "the solver refuses: {reason}"),
        }
    }
}

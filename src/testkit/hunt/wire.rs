//! What a hunt and its child process say to each other, as lines of JSON.
//!
//! The child's lines share a pipe with whatever the solver prints, so each starts with a mark. A
//! long report takes several, since a pipe keeps only a short write whole.

use serde::{Deserialize, Serialize};

use super::puzzle::WorstParts;
use crate::testkit::check::failure::{CaseText, Parts};
use crate::testkit::check::referee::{Event, Rules};

pub const MARK: &str = "\u{1}grasshopper:";

/// Ends a report. JSON never has it.
pub const END: char = '\u{2}';

/// With its mark, this is within `PIPE_BUF`.
pub const LONGEST_PIECE: usize = if cfg!(target_os = "linux") { 4000 } else { 480 };

/// From the parent.
#[derive(Serialize, Deserialize)]
pub enum Order {
    /// The call that the child has reached is an earlier one, which ended like this.
    Return(Result<Success, Box<Parts>>),
    Play(CaseText, Rules),
    Leave,
}

/// From the child.
#[derive(Serialize, Deserialize)]
pub enum Report {
    /// It has reached the call of this name.
    Reached(String),
    Event(Event),
    /// These two end a case.
    Passed,
    Failed(Box<Parts>),
}

/// What a call gives when nothing fails.
#[derive(Clone, Serialize, Deserialize)]
pub struct Success {
    pub games: usize,
    /// What they covered, in words.
    pub coverage: String,
    pub worst: Option<WorstParts>,
}

pub fn to_json(message: &impl Serialize) -> String {
    serde_json::to_string(message).expect("a message has only plain data")
}

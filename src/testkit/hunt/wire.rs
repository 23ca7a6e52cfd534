//! What a hunt and its child process say to each other, as lines of JSON.
//!
//! The child's lines share a pipe with whatever the solver prints, so each starts with a mark.

use serde::{Deserialize, Serialize};

use super::puzzle::WorstParts;
use crate::testkit::check::failure::{CaseText, Parts};
use crate::testkit::check::isolation::Usage;
use crate::testkit::check::referee::{Event, Rules};

pub const MARK: &str = "\u{1}grasshopper:";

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
    /// The case is over.
    Over(Option<Box<Parts>>, Usage),
}

/// What a call gives when nothing fails.
#[derive(Clone, Serialize, Deserialize)]
pub struct Success {
    pub games: usize,
    /// What they covered, in words.
    pub coverage: String,
    pub worst: Option<WorstParts>,
}

pub fn to_line(message: &impl Serialize) -> String {
    serde_json::to_string(message).expect("a message has only plain data") + "\n"
}

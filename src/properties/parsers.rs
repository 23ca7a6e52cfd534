//! Every reader, on raw bytes: none panics, and what parses survives being written and read again.

use std::fmt::{Debug, Display};

use crate::formats::protocol::{self, Lines, Message};
use crate::game::test_file::Test;
use crate::properties::grids as grid_readers;
use crate::solver::Guard;
use crate::testkit::Case;
use crate::testkit::Failure;

/// How much of an input made sense.
#[derive(Clone, Copy, Debug, Default)]
pub struct Depth {
    /// It is a test file.
    pub is_test: bool,
    /// It is a case file.
    pub is_case: bool,
    /// Its lines that a solution may send.
    pub messages: usize,
    /// As a judge's lines, it leads the solver to its last answer.
    pub is_whole_game: bool,
}

/// Gives `bytes` to each reader.
pub fn check(bytes: &[u8]) -> Result<Depth, Failure> {
    let lines = cut_lines(bytes, bytes.len().max(1));
    Failure::unless_equal("lines depend on arrival", &cut_lines(bytes, 3), &lines)?;
    let mut messages = 0;
    for line in &lines {
        messages += usize::from(round_trip(line, Message::parse)?);
    }

    let mut output = Vec::new();
    let is_whole_game = protocol::play(bytes, &mut output, Guard::None).is_ok();
    for line in cut_lines(&output, output.len().max(1)) {
        Message::parse(&line).map_err(|cause| Failure::new("the solver's line", cause))?;
    }

    grid_readers::check_bytes(bytes).map_err(|fault| Failure::new("a grid reader", fault))?;

    Ok(Depth {
        is_test: round_trip(bytes, Test::parse)?,
        is_case: round_trip(bytes, Case::parse)?,
        messages,
        is_whole_game,
    })
}

/// Whether `bytes` parse. If they do, the written value must read back the same.
fn round_trip<T, E>(bytes: &[u8], parse: fn(&[u8]) -> Result<T, E>) -> Result<bool, Failure>
where
    T: Debug + Display + PartialEq,
    E: Debug + PartialEq,
{
    let Ok(value) = parse(bytes) else {
        return Ok(false);
    };
    let again = parse(value.to_string().as_bytes());
    Failure::unless_equal("changed by writing and reading", again, Ok(value))?;
    Ok(true)
}

/// The lines that are not blank, when `bytes` arrive `at_a_time`.
fn cut_lines(bytes: &[u8], at_a_time: usize) -> Vec<Vec<u8>> {
    let (mut lines, mut cut) = (Lines::default(), Vec::new());
    for chunk in bytes.chunks(at_a_time).chain([&b"\n"[..]]) {
        lines.push(chunk);
        while let Ok(Some(line)) = lines.take() {
            cut.extend((!line.is_empty()).then(|| line.to_vec()));
        }
    }
    cut
}

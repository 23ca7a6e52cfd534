//! The target `parsers`: on raw bytes no reader panics, and what parses survives being written and
//! read again.

use std::fmt::{Debug, Display};

use super::target::{Input, Target};
use crate::formats::protocol::{self, Lines, Message};
use crate::game::test_file::Test;
use crate::properties::grids as grid_readers;
use crate::solver::Guard;
use crate::testkit::Case;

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

/// The oracle, which gives `bytes` to each reader.
pub fn check(bytes: &[u8]) -> Depth {
    let lines = cut_lines(bytes, bytes.len().max(1));
    assert_eq!(cut_lines(bytes, 3), lines, "lines depend on their arrival");
    let mut messages = 0;
    for line in &lines {
        messages += usize::from(round_trip(line, Message::parse));
    }

    let mut output = Vec::new();
    let is_whole_game = protocol::play(bytes, &mut output, Guard::None).is_ok();
    for line in cut_lines(&output, output.len().max(1)) {
        Message::parse(&line).expect("the solver's own lines are right");
    }

    grid_readers::check_bytes(bytes).unwrap();

    Depth {
        is_test: round_trip(bytes, Test::parse),
        is_case: round_trip(bytes, Case::parse),
        messages,
        is_whole_game,
    }
}

/// Whether `bytes` parse. If they do, the written value must read back the same.
fn round_trip<T, E>(bytes: &[u8], parse: fn(&[u8]) -> Result<T, E>) -> bool
where
    T: Debug + Display + PartialEq,
    E: Debug + PartialEq,
{
    let Ok(value) = parse(bytes) else {
        return false;
    };
    let again = parse(value.to_string().as_bytes());
    assert_eq!(again, Ok(value), "changed by writing and reading");
    true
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

pub(super) const TARGET: Target = Target {
    name: "parsers",
    input: Input::Bytes {
        describe: |bytes| bytes.escape_ascii().to_string(),
        check: |bytes| _ = check(bytes),
    },
};

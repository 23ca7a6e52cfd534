//! The integers on one line of text.

use std::num::IntErrorKind::{NegOverflow, PosOverflow};

use crate::text::{ParseError, quote};

/// Any amount of whitespace is one gap, but two of these in a row have an empty cell between them.
const DELIMITERS: [char; 2] = [',', ';'];

/// Each cell of `line`, whose number is `number`.
pub fn on_line(number: usize, line: &str) -> impl Iterator<Item = Result<i64, ParseError>> {
    let content = line.trim_end_matches(|c: char| c.is_whitespace() || DELIMITERS.contains(&c));
    let fields = content.split(DELIMITERS).filter(|_| !content.is_empty());
    let words = fields.flat_map(|field| {
        let mut words = field.split_whitespace();
        std::iter::once(words.next().unwrap_or("")).chain(words)
    });
    words.zip(1_usize..).map(move |(word, place)| {
        integer(word).map_err(|cause| ParseError::new(number, format_args!("cell {place} {cause}")))
    })
}

fn integer(word: &str) -> Result<i64, String> {
    let unquoted = word
        .strip_prefix('"')
        .and_then(|rest| rest.strip_suffix('"'));
    let digits = unquoted.unwrap_or(word);
    // Text copied from a typeset page has a true minus sign.
    let parsed = match digits.strip_prefix('−') {
        Some(magnitude) => format!("-{magnitude}").parse(),
        None => digits.parse::<i64>(),
    };
    parsed.map_err(|error| match error.kind() {
        _ if digits.is_empty() => "is empty".into(),
        PosOverflow | NegOverflow => format!("is {}, which does not fit in 64 bits", quote(word)),
        _ => format!("is {}, which is not an integer", quote(word)),
    })
}

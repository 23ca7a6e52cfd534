//! Text as people save it: any byte-order mark, any line ending, any spacing.

use std::borrow::Cow;
use std::fmt::Display;

/// The most characters of the user's text that a message repeats.
const MAX_QUOTED_CHARS: usize = 60;

/// Where a text stopped making sense, and why.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
#[non_exhaustive]
pub struct ParseError {
    /// The line, counted from 1.
    pub line: usize,
    /// What is wrong there.
    pub cause: String,
}

impl ParseError {
    pub(crate) fn new(line: usize, cause: impl Display) -> Self {
        let cause = cause.to_string();
        Self { line, cause }
    }
}

/// Decodes UTF-8, or UTF-16 that starts with a byte-order mark, and drops the mark.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, ParseError> {
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    if !is_malformed {
        return Ok(text);
    }
    let valid = text.split(char::REPLACEMENT_CHARACTER).next();
    let line = lines(valid.unwrap_or_default()).count();
    Err(ParseError::new(line, "this is not UTF-8 or UTF-16 text"))
}

/// Each line with its number, from 1. LF, CRLF and a lone CR all end a line.
pub fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let split = text
        .split('\n')
        .flat_map(|line| line.strip_suffix('\r').unwrap_or(line).split('\r'));
    (1..).zip(split)
}

/// Each run of characters between whitespace, with the number of its line.
pub fn words(text: &str) -> impl Iterator<Item = (usize, &str)> {
    lines(text).flat_map(|(number, line)| line.split_whitespace().map(move |word| (number, word)))
}

/// The user's text, made short and printable for a message.
pub fn quote(text: &str) -> String {
    let mut characters = text.chars();
    let shown: String = characters.by_ref().take(MAX_QUOTED_CHARS).collect();
    let ellipsis = if characters.next().is_some() {
        "…"
    } else {
        ""
    };
    format!("\"{}{ellipsis}\"", shown.escape_debug())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_line_ending_counts_once() {
        let found: Vec<_> = words("a\r\nb\rc\n\n d\te").collect();
        assert_eq!(found, [(1, "a"), (2, "b"), (3, "c"), (5, "d"), (5, "e")]);
    }

    #[test]
    fn broken_encodings_name_their_line() {
        for bytes in [&b"a\n\xC3"[..], b"\xFF\xFE\n\0a", b"\xFE\xFF\0\n\xD8\0\0a"] {
            assert_eq!(decode(bytes).unwrap_err().line, 2, "{bytes:?}");
        }
    }

    #[test]
    fn quotes_are_short_and_printable() {
        assert_eq!(quote("a\x1b"), r#""a\u{1b}""#);
        assert_eq!(quote(&"x".repeat(61)), format!("\"{}…\"", "x".repeat(60)));
    }
}

//! Text as people save it: any byte-order mark, any line ending, any spacing.

use std::borrow::Cow;
use std::fmt::Display;

/// The most characters of the user's text that a message repeats.
const MAX_QUOTED_CHARS: usize = 60;

/// Where a text stopped making sense, and why.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct ParseError {
    /// The line, counted from 1.
    pub line: usize,
    /// What is wrong there.
    pub cause: String,
}

impl ParseError {
    /// An error on `line`.
    pub fn new(line: usize, cause: impl Display) -> Self {
        let cause = cause.to_string();
        Self { line, cause }
    }

    fn after(valid_text: &str, cause: &str) -> Self {
        Self::new(lines(valid_text).count(), cause)
    }
}

/// Decodes UTF-8, or UTF-16 that starts with a byte-order mark, and drops the mark.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, ParseError> {
    match bytes {
        [0xFF, 0xFE, rest @ ..] => decode_utf16(rest, u16::from_le_bytes).map(Cow::Owned),
        [0xFE, 0xFF, rest @ ..] => decode_utf16(rest, u16::from_be_bytes).map(Cow::Owned),
        [0xEF, 0xBB, 0xBF, rest @ ..] | rest => match std::str::from_utf8(rest) {
            Ok(text) => Ok(Cow::Borrowed(text)),
            Err(error) => Err(ParseError::after(
                &String::from_utf8_lossy(&rest[..error.valid_up_to()]),
                "this is not UTF-8 or UTF-16 text",
            )),
        },
    }
}

fn decode_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, ParseError> {
    let (pairs, odd_byte) = bytes.as_chunks();
    let mut text = String::with_capacity(pairs.len());
    for decoded in char::decode_utf16(pairs.iter().copied().map(unit)) {
        match decoded {
            Ok(character) => text.push(character),
            Err(_) => return Err(ParseError::after(&text, "this is not valid UTF-16")),
        }
    }
    if odd_byte.is_empty() {
        Ok(text)
    } else {
        Err(ParseError::after(&text, "the UTF-16 text is cut short"))
    }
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

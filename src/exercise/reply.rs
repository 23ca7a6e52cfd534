//! What a solution printed, and whether it is right.
//!
//! The statement shows no literal output. So the answer is the numbers in it, whatever stands
//! around them.

use super::FairGrid;
use crate::text::quote;

/// So many of the islands that tie are named.
const NAMED_TIES: usize = 3;

/// Of a long list of numbers, so many are shown at each end.
const SHOWN_NUMBERS: usize = 10;

/// A solution's whole output.
pub struct Reply {
    /// As a terminal would show it, without the codes for colour or the cursor.
    text: String,
    is_binary: bool,
    /// Anything but spacing stands around its numbers.
    pub has_words: bool,
}

impl Reply {
    /// Takes any bytes. Words in another encoding come out garbled, but their digits do not.
    pub fn read(output: &[u8]) -> Self {
        let (text, _, _) = encoding_rs::UTF_8.decode(output);
        let is_plain = |each: char| each.is_ascii_digit() || each.is_whitespace();
        Self {
            text: anstream::adapter::strip_str(&text).to_string(),
            is_binary: text.contains('\0'),
            has_words: !text.chars().all(is_plain),
        }
    }

    /// Whether it has the form of an answer.
    pub fn has_two_numbers(&self) -> bool {
        numbers(&self.text).len() == 2
    }

    /// The error says what it printed, and what is right.
    pub fn judge(&self, grid: &FairGrid) -> Result<(), String> {
        let largest = grid.largest();
        let is_largest = |number| largest.numbers.binary_search(&number).is_ok();
        if let [number, area] = numbers(&self.text)[..]
            && number.parse().is_ok_and(is_largest)
            && area.parse() == Ok(largest.area)
            && !self.is_binary
        {
            return Ok(());
        }
        let named = largest.numbers.iter().take(NAMED_TIES);
        let answer = |number| format!("\"{number} {}\"", largest.area);
        let mut answers: Vec<String> = named.map(answer).collect();
        if largest.numbers.len() > NAMED_TIES {
            answers.push("another of that area".into());
        }
        Err(format!(
            "it printed {}, but the answer is {}",
            self.describe(),
            answers.join(" or ")
        ))
    }

    /// A quotation is cut short, so this also lists the numbers that were judged.
    fn describe(&self) -> String {
        let text = self.text.trim();
        let quoted = quote(text);
        let found = numbers(text);
        match found.len() {
            _ if self.is_binary => "bytes that are no text".into(),
            0 if text.is_empty() => "nothing".into(),
            0 => format!("{quoted}, which has no number"),
            1 => format!("{quoted}, which has only one number, {}", list(&found)),
            2 if quoted == format!("\"{}\"", found.join(" ")) => quoted,
            2 => format!("{quoted}, whose numbers are {}", list(&found)),
            count => format!(
                "{quoted}, which has {count} numbers instead of 2: {}",
                list(&found)
            ),
        }
    }
}

/// An answer comes first or last more often than not, so a long list loses its middle.
fn list(numbers: &[&str]) -> String {
    if numbers.len() <= 2 * SHOWN_NUMBERS {
        return spaced(numbers);
    }
    let first = spaced(&numbers[..SHOWN_NUMBERS]);
    let last = spaced(&numbers[numbers.len() - SHOWN_NUMBERS..]);
    format!("{first} … {last}")
}

fn spaced(numbers: &[&str]) -> String {
    let shortened = numbers.iter().map(|number| quote(number).replace('"', ""));
    shortened.collect::<Vec<_>>().join(" ")
}

/// Each run of digits, with its fraction if it has one. A `-` before one is its sign, unless it
/// joins it to a word or a number.
fn numbers(text: &str) -> Vec<&str> {
    let is_digit = |each: char| each.is_ascii_digit();
    let mut found = Vec::new();
    let mut end = 0;
    while let Some(gap) = text[end..].find(is_digit) {
        let digits = end + gap;
        let mut after = text[digits..].trim_start_matches(is_digit);
        if let Some(fraction) = after.strip_prefix('.')
            && fraction.starts_with(is_digit)
        {
            after = fraction.trim_start_matches(is_digit);
        }
        end = text.len() - after.len();
        let before_sign = text[..digits].strip_suffix('-');
        let is_negative = before_sign.is_some_and(|before| !before.ends_with(is_part_of_word));
        found.push(&text[digits - usize::from(is_negative)..end]);
    }
    found
}

fn is_part_of_word(each: char) -> bool {
    each.is_alphanumeric() || each == '-' || each == char::REPLACEMENT_CHARACTER
}

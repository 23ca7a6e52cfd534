//! What a solution printed, and whether it is right.
//!
//! The statement shows no literal output. So the answer is the integers in it, whatever stands
//! around them.

use super::FairGrid;
use crate::text::{self, quote};

/// So many of the islands that tie are named.
const NAMED_TIES: usize = 3;

/// A solution's whole output.
pub struct Reply {
    /// `None` if its bytes are no text.
    text: Option<String>,
}

impl Reply {
    /// Takes any bytes.
    pub fn read(output: &[u8]) -> Self {
        let text = text::decode(output)
            .ok()
            .filter(|text| !text.contains('\0'));
        Self {
            text: text.map(String::from),
        }
    }

    /// Whether it has the form of an answer.
    pub fn has_two_integers(&self) -> bool {
        self.text
            .as_deref()
            .is_some_and(|text| integers(text).len() == 2)
    }

    /// Whether anything but spacing stands around its integers.
    pub fn has_words(&self) -> bool {
        let is_plain = |each: char| each.is_ascii_digit() || each.is_whitespace();
        self.text
            .as_deref()
            .is_some_and(|text| !text.chars().all(is_plain))
    }

    /// The error says what it printed, and what is right.
    pub fn judge(&self, grid: &FairGrid) -> Result<(), String> {
        let largest = grid.largest();
        let said = match &self.text {
            None => "it printed bytes that are no text".into(),
            Some(text) => match integers(text)[..] {
                [number, area] => {
                    let is_largest = |number| largest.numbers.binary_search(&number).is_ok();
                    if number.parse().is_ok_and(is_largest) && area.parse() == Ok(largest.area) {
                        return Ok(());
                    }
                    format!("it printed {}", quote(text.trim()))
                }
                [] if text.trim().is_empty() => "it printed nothing".into(),
                ref others => format!(
                    "it printed {}, in which the count of integers is {} instead of 2",
                    quote(text.trim()),
                    others.len()
                ),
            },
        };
        let answer = |number| format!("\"{number} {}\"", largest.area);
        let mut answers: Vec<String> = largest
            .numbers
            .iter()
            .take(NAMED_TIES)
            .map(answer)
            .collect();
        if largest.numbers.len() > NAMED_TIES {
            answers.push("another of that area".into());
        }
        Err(format!(
            "{said}, but the answer is {}",
            answers.join(" or ")
        ))
    }
}

/// Each run of digits. A `-` before one is its sign, unless it joins it to a word or a number.
fn integers(text: &str) -> Vec<&str> {
    let mut found = Vec::new();
    let mut end = 0;
    while let Some(gap) = text[end..].find(|each: char| each.is_ascii_digit()) {
        let digits = end + gap;
        let after = text[digits..].trim_start_matches(|each: char| each.is_ascii_digit());
        end = text.len() - after.len();
        let before_sign = text[..digits].strip_suffix('-');
        let is_joined =
            |before: &str| before.ends_with(|each: char| each.is_alphanumeric() || each == '-');
        let is_negative = before_sign.is_some_and(|before| !is_joined(before));
        found.push(&text[digits - usize::from(is_negative)..end]);
    }
    found
}

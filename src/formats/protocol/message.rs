//! A line from the solution.

use std::fmt;

use crate::text::quote;

/// What a solution may say. It displays as its line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Message {
    /// `? k b1 … bk`. A button that is negative or too large for `usize` reads as `usize::MAX`.
    Combo(Vec<usize>),
    /// `! LETTERS`. Whether these are letters is for the simulator to judge.
    Answer(String),
}

impl Message {
    /// Reads a line that is not blank. The error quotes it, and gives the cause.
    pub fn parse(line: &[u8]) -> Result<Self, String> {
        let is_separate = |rest: &[u8]| rest.first().is_none_or(u8::is_ascii_whitespace);
        let parsed = match line {
            [b'?', rest @ ..] if is_separate(rest) => parse_combo(rest).map(Self::Combo),
            [b'!', rest @ ..] if is_separate(rest) => Ok(Self::Answer(
                String::from_utf8_lossy(rest.trim_ascii()).into(),
            )),
            _ => Err("is neither \"? k b1 … bk\" nor \"! ANSWER\"".into()),
        };
        parsed.map_err(|cause| format!("{} {cause}", quote(&String::from_utf8_lossy(line))))
    }
}

fn parse_combo(text: &[u8]) -> Result<Vec<usize>, String> {
    let words = text.split(u8::is_ascii_whitespace);
    let mut numbers = words.filter(|word| !word.is_empty()).map(parse_integer);
    let count = numbers.next().flatten().ok_or("has no count of presses")?;
    let buttons: Option<Vec<usize>> = numbers.collect();
    let buttons = buttons.ok_or("has a button that is not an integer")?;
    if buttons.len() == count {
        Ok(buttons)
    } else {
        Err(format!(
            "has a count that is not its number of buttons, {}",
            buttons.len()
        ))
    }
}

/// Any integer, however long. Those outside `usize` become `usize::MAX`.
fn parse_integer(word: &[u8]) -> Option<usize> {
    let (is_negative, digits) = match word {
        [b'-', digits @ ..] => (true, digits),
        [b'+', digits @ ..] | digits => (false, digits),
    };
    if digits.is_empty() {
        return None;
    }
    let mut value: usize = 0;
    for &digit in digits {
        let digit = char::from(digit).to_digit(10)? as usize;
        value = value.saturating_mul(10).saturating_add(digit);
    }
    if is_negative && value > 0 {
        return Some(usize::MAX);
    }
    Some(value)
}

impl fmt::Display for Message {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Answer(letters) => write!(out, "! {letters}"),
            Self::Combo(buttons) => {
                write!(out, "? {}", buttons.len())?;
                for button in buttons {
                    write!(out, " {button}")?;
                }
                Ok(())
            }
        }
    }
}

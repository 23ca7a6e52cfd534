//! A case as text: a test in the grader's format, then a line for its guard and for each lie.
//! Earlier games come before it, in the same form.

use std::fmt;
use std::str::FromStr;

use crate::game::test_file::Test;
use crate::solver::Guard;
use crate::testkit::{Case, Lie};
use crate::text::{self, ParseError, quote};

type Line<'a> = (usize, &'a str);

impl Case {
    /// Reads a case file, in UTF-8 or in UTF-16 with a byte-order mark.
    ///
    /// # Errors
    /// When a line makes no sense.
    pub fn parse(bytes: &[u8]) -> Result<Self, ParseError> {
        text::decode(bytes)?.parse()
    }
}

impl FromStr for Case {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        // `fs::read_to_string` keeps a byte-order mark.
        let text = text.strip_prefix('\u{FEFF}').unwrap_or(text);
        let lines: Vec<Line> = text::lines(text)
            .filter(|(_, line)| !line.trim().is_empty())
            .collect();
        // A test's numbers may be spread over lines, so the next starts at a number after a letter.
        let starts_another = |before: &Line, line: &Line| {
            before.1.contains(char::is_alphabetic)
                && line
                    .1
                    .trim()
                    .starts_with(|first: char| first.is_ascii_digit())
        };
        let mut parts = lines.chunk_by(|before, line| !starts_another(before, line));
        let last = parts.next_back().unwrap_or_default();
        Ok(Self {
            earlier: parts.map(parse_part).collect::<Result<_, _>>()?,
            ..parse_part(last)?
        })
    }
}

fn parse_part(lines: &[Line]) -> Result<Case, ParseError> {
    let is_about_lies = |(_, line): &Line| {
        let line = line.to_lowercase();
        line.contains("combo") || line.contains("guard")
    };
    let (test, rest) = lines.split_at(lines.iter().position(is_about_lies).unwrap_or(lines.len()));
    let words = test
        .iter()
        .flat_map(|&(number, line)| line.split_whitespace().map(move |word| (number, word)));
    let mut case = Test::from_words(words)?.into_case();
    for &(number, line) in rest {
        let is_not = |form: &str| ParseError::new(number, format!("{} is not {form}", quote(line)));
        let lowered = line.to_lowercase().replacen(':', " ", 1);
        match &lowered.split_whitespace().collect::<Vec<_>>()[..] {
            ["guard", guard @ ..] => {
                let guard = parse_guard(guard).filter(|_| case.guard == Guard::None);
                case.guard = guard
                    .ok_or_else(|| is_not("the one \"guard: detect K\" or \"guard: correct K\""))?;
            }
            words => case
                .lies
                .push(Lie::parse(words, case.size()).ok_or_else(|| {
                    is_not(
                        "\"combo K:\" and then add D, say D, lose D, set BUTTON X, replace X Y, \
                     vouch D, deny D or exceed D, within N and S",
                    )
                })?),
        }
    }
    Ok(case)
}

fn parse_guard(words: &[&str]) -> Option<Guard> {
    match words {
        ["detect", lies] => lies.parse().ok().map(Guard::Detect),
        ["correct", lies] => lies.parse().ok().map(Guard::Correct),
        _ => None,
    }
}

impl fmt::Display for Case {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for earlier in &self.earlier {
            write!(out, "{earlier}\n\n")?;
        }
        write!(out, "{}", self.test)?;
        if self.guard != Guard::None {
            write!(out, "\nguard: {}", self.guard)?;
        }
        self.lies.iter().try_for_each(|lie| write!(out, "\n{lie}"))
    }
}

/// The same as `Display`, since this is what proptest and `cargo fuzz fmt` print.
impl fmt::Debug for Case {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}

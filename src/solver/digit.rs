//! Presses that turn one button's attack into a multiple of a weight.
//!
//! A digit is written like a [`Pattern`] on the unknown button `a`. Its weight is `k`, and it may
//! also repeat a press `(k)`, `(k+1)` or `(k-1)` times, and so on.

use super::attacks::AttackSet;
use super::design::DigitDesign;
use super::pattern::{Pattern, Run, Slot, parse_count};
use super::row::Row;

/// At weight `k`, it scores `floor`, `floor + k`, `floor + 2k` and so on, by the button's attack.
///
/// It starts and ends with `A` as the last hit, so the scores of a combo's digits add up.
#[derive(Debug)]
pub struct Digit {
    /// The attack that each multiple of the weight stands for, from 0 up.
    pub values: Vec<u8>,
    /// The same attacks, as a set.
    pub reads: AttackSet,
    /// Its least score, which is the same at any weight.
    pub floor: usize,
    runs: Vec<DigitRun>,
}

#[derive(Clone, Copy, Debug)]
enum DigitRun {
    Fixed(Run),
    /// As many presses as the weight, plus `offset`.
    Weighted {
        slot: Slot,
        offset: isize,
    },
}

impl Digit {
    pub fn new(design: &DigitDesign, attacks: usize) -> Result<Self, String> {
        let mut runs = Vec::new();
        for word in design.presses.split_whitespace() {
            let run = DigitRun::parse(word).ok_or_else(|| format!("{word:?} is no run"))?;
            runs.push(run);
        }
        let mut digit = Self {
            values: design.values.bytes().map(|letter| letter - b'A').collect(),
            reads: AttackSet::named(design.values),
            floor: 0,
            runs,
        };
        // Any weight will do at which `(k-1)` is still a press.
        let lowest = Row::BLANK.with(0, digit.values[0]);
        digit.floor = digit.at(2).score(lowest, attacks);
        Ok(digit)
    }

    /// Its presses at `weight`.
    pub fn runs_at(&self, weight: usize) -> impl Iterator<Item = Run> {
        self.runs.iter().map(move |run| run.at(weight))
    }

    /// The same presses, as a pattern.
    pub fn at(&self, weight: usize) -> Pattern {
        Pattern {
            runs: self.runs_at(weight).collect(),
        }
    }
}

impl DigitRun {
    /// Reads a word such as `A`, `a(k)` or `B(k+1)`.
    fn parse(word: &str) -> Option<Self> {
        let Some((letter, rest)) = word.split_once("(k") else {
            return Run::parse(word).map(Self::Fixed);
        };
        let slot = Slot::named(letter.parse().ok()?)?;
        let offset = match rest.strip_suffix(')')?.split_at_checked(1) {
            None if rest == ")" => 0,
            Some(("+", count)) => parse_count(count)? as isize,
            Some(("-", count)) => -(parse_count(count)? as isize),
            _ => return None,
        };
        Some(Self::Weighted { slot, offset })
    }

    fn at(self, weight: usize) -> Run {
        match self {
            Self::Fixed(run) => run,
            Self::Weighted { slot, offset } => Run {
                slot,
                presses: weight.saturating_add_signed(offset),
            },
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn digit(presses: &'static str) -> Result<Digit, String> {
        let values = "BA";
        Digit::new(&DigitDesign { values, presses }, 2)
    }

    #[test]
    fn the_weight_repeats_presses() {
        let at_seven = digit("A a3 B(k) a(k-1) A(k+2)").unwrap().at(7);
        assert_eq!(at_seven.runs, Pattern::parse("A a3 B7 a6 A9").unwrap().runs);
    }

    #[test]
    fn a_typo_is_refused() {
        for typo in "a0 a(k a(k1) a(k+) a(k+0) a(ké) a(j) a(k)2 aa(k) (k)".split(' ') {
            assert_eq!(digit(typo).unwrap_err(), format!("{typo:?} is no run"));
        }
    }
}

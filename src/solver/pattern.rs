//! Presses that are written down before it is known which buttons they are for.
//!
//! In the notation, `A` and `B` are the [`Anchors`], `a` to `j` are the unknown buttons in places 0
//! to 9, and a number repeats a press: `A a3 B` is five presses.

use super::attacks::{self, Anchors};
use super::combo::Combo;
use super::row::Row;
use crate::game::Tally;

/// What a pattern presses in place of a button.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    A,
    B,
    /// The unknown button in this place.
    Unknown(usize),
}

impl Slot {
    pub fn named(letter: char) -> Option<Self> {
        match letter {
            'A' => Some(Self::A),
            'B' => Some(Self::B),
            _ => place_named(letter).map(Self::Unknown),
        }
    }

    /// Its attack, if the unknown buttons are as in `row`.
    pub fn attack(self, row: Row) -> u8 {
        match self {
            Self::A => attacks::A,
            Self::B => attacks::B,
            Self::Unknown(place) => row.attack(place),
        }
    }

    /// Its button, where `unknown` has the button in each place.
    pub fn button(self, anchors: Anchors, unknown: &[usize]) -> usize {
        match self {
            Self::A => anchors.a,
            Self::B => anchors.b,
            Self::Unknown(place) => unknown[place],
        }
    }
}

/// The place that one of the letters `a` to `j` stands for.
pub fn place_named(letter: char) -> Option<usize> {
    match letter {
        'a'..='j' => Some(letter as usize - 'a' as usize),
        _ => None,
    }
}

/// Consecutive presses of one slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Run {
    pub slot: Slot,
    pub presses: usize,
}

impl Run {
    /// Reads a word such as `B` or `a12`.
    pub fn parse(word: &str) -> Option<Self> {
        let mut letters = word.chars();
        let slot = Slot::named(letters.next()?)?;
        let presses = match letters.as_str() {
            "" => 1,
            count => parse_count(count)?.into(),
        };
        Some(Self { slot, presses })
    }
}

/// Reads a number from 1 up, with no sign and no leading zero.
pub fn parse_count(text: &str) -> Option<u16> {
    if text.starts_with(['+', '0']) {
        return None;
    }
    text.parse().ok()
}

/// A part of a combo. It is always played when the last hit was an `A`.
#[derive(Clone, Debug, Default)]
pub struct Pattern {
    pub runs: Vec<Run>,
}

impl Pattern {
    pub fn parse(notation: &str) -> Result<Self, String> {
        let mut runs = Vec::new();
        for word in notation.split_whitespace() {
            let run = Run::parse(word).ok_or_else(|| format!("{word:?} is no run"))?;
            runs.push(run);
        }
        Ok(Self { runs })
    }

    pub fn presses(&self) -> usize {
        self.runs.iter().map(|run| run.presses).sum()
    }

    pub fn uses(&self, slot: Slot) -> bool {
        self.runs.iter().any(|run| run.slot == slot)
    }

    /// Its *score*: how many of its presses hit, if the unknown buttons are as in `row`.
    pub fn score(&self, row: Row, attacks: usize) -> usize {
        let mut tally = Tally::after_a(attacks);
        for run in &self.runs {
            tally.press_run(run.slot.attack(row), run.presses);
        }
        tally.damage
    }

    /// Adds its presses to `combo`. `unknown` has the button in each place.
    pub fn press(&self, anchors: Anchors, unknown: &[usize], combo: &mut Combo) {
        for run in &self.runs {
            combo.press(run.slot.button(anchors, unknown), run.presses);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_notation_repeats_presses() {
        let run = |slot, presses| Run { slot, presses };
        let expected = [
            run(Slot::A, 1),
            run(Slot::Unknown(0), 3),
            run(Slot::B, 7),
            run(Slot::Unknown(9), 60),
        ];
        assert_eq!(Pattern::parse("A a3 B7 j60").unwrap().runs, expected);
    }

    #[test]
    fn a_typo_is_refused() {
        for typo in "a1O aA a0 a07 a+3 a-3 C k 3 é a99999 a(k)".split(' ') {
            let error = Pattern::parse(&format!("A {typo} B")).unwrap_err();
            assert_eq!(error, format!("{typo:?} is no run"));
        }
    }
}

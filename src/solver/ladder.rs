//! Buttons pressed at rising weights, so that their score is a number with a digit for each.

use std::sync::OnceLock;

use arrayvec::ArrayVec;

use super::PROVEN;
use super::pattern::{Combo, Pattern};
use super::row::{AttackSet, FIRST_UNKNOWN, Row};

/// The most scores that a combo spans. The other presses of the 400 join its digits together.
const MAX_SPAN: usize = 384;

/// The presses that give a button a weight. They start and end with `A` as the last hit, so the
/// digits of a combo add up.
#[derive(Debug)]
pub struct Digit {
    /// The attack that each multiple of the weight stands for.
    pub values: Vec<u8>,
    /// The same attacks, as a set.
    pub reads: AttackSet,
    /// Its score on the first value, at any weight.
    pub floor: usize,
    notation: &'static str,
    by_weight: Vec<OnceLock<Pattern>>,
}

impl Digit {
    pub fn new(values: &str, notation: &'static str, attacks: usize) -> Self {
        let values = Vec::from_iter(values.bytes().map(|letter| letter - b'A'));
        let pattern = Pattern::parse(notation, Some(2)).expect(PROVEN);
        let floor = pattern.score(Row::BLANK.with(FIRST_UNKNOWN, values[0]), attacks);
        Self {
            reads: values.iter().map(|attack| 1 << attack).sum(),
            values,
            floor,
            notation,
            by_weight: vec![OnceLock::new(); MAX_SPAN],
        }
    }

    pub fn at(&self, weight: usize) -> &Pattern {
        let parse = || Pattern::parse(self.notation, Some(weight)).expect(PROVEN);
        self.by_weight[weight].get_or_init(parse)
    }
}

/// Buttons with their digits and weights, from the lowest up.
#[derive(Clone, Debug)]
pub struct Ladder {
    pub rungs: ArrayVec<(u16, &'static Digit, usize), 8>,
    next_weight: usize,
}

impl Ladder {
    pub fn above(modulus: usize) -> Self {
        Self {
            rungs: ArrayVec::new(),
            next_weight: modulus,
        }
    }

    pub fn has_room_for(&self, digit: &Digit) -> bool {
        self.next_weight * digit.values.len() <= MAX_SPAN
    }

    pub fn add(&mut self, button: u16, digit: &'static Digit) {
        self.rungs.push((button, digit, self.next_weight));
        self.next_weight *= digit.values.len();
    }

    /// Appends the presses to `combo`, from the highest weight down.
    pub fn press(&self, anchors: [u16; 2], combo: &mut Combo) {
        for &(button, digit, weight) in self.rungs.iter().rev() {
            digit.at(weight).press(anchors, &[button], combo);
        }
    }

    /// Its least score.
    pub fn floor(&self) -> usize {
        self.rungs.iter().map(|(_, digit, _)| digit.floor).sum()
    }

    /// Sets the attack of each button from the `score` above the floor. `None` if it is too high.
    pub fn read(&self, mut score: usize, attacks: &mut [Option<u8>]) -> Option<()> {
        for &(button, digit, weight) in self.rungs.iter().rev() {
            attacks[usize::from(button)] = Some(*digit.values.get(score / weight)?);
            score %= weight;
        }
        Some(())
    }
}

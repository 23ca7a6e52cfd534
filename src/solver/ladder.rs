//! Buttons pressed at rising weights, so that their score is a number with a digit for each.

use arrayvec::ArrayVec;

use super::attacks::Anchors;
use super::combo::Combo;
use super::digit::Digit;
use super::error::Impossible;

/// The most different scores that a combo has. The rest of its 400 presses join its parts together.
const MOST_SCORES: usize = 384;

/// Each rung at least doubles the weight, so no more fit.
pub const MOST_RUNGS: usize = 8;

/// Its rungs run from the lowest weight up. Each weight is more than all below it can add together.
#[derive(Clone, Debug)]
pub struct Ladder {
    pub rungs: ArrayVec<Rung, MOST_RUNGS>,
    next_weight: usize,
}

/// One button of a ladder.
#[derive(Clone, Copy, Debug)]
pub struct Rung {
    pub button: usize,
    pub digit: &'static Digit,
    pub weight: usize,
}

/// The attack that the replies give a button.
#[derive(Clone, Copy, Debug)]
pub struct Claim {
    pub button: usize,
    pub attack: u8,
}

impl Ladder {
    /// An empty ladder, whose weights will all be multiples of `modulus`.
    pub fn above(modulus: usize) -> Self {
        Self {
            rungs: ArrayVec::new(),
            next_weight: modulus,
        }
    }

    pub fn has_room_for(&self, digit: &Digit) -> bool {
        self.next_weight * digit.values.len() <= MOST_SCORES
    }

    pub fn add(&mut self, button: usize, digit: &'static Digit) {
        self.rungs.push(Rung {
            button,
            digit,
            weight: self.next_weight,
        });
        self.next_weight *= digit.values.len();
    }

    /// Adds its presses to `combo`, from the highest weight down.
    pub fn press(&self, anchors: Anchors, combo: &mut Combo) {
        for rung in self.rungs.iter().rev() {
            for run in rung.digit.runs_at(rung.weight) {
                let button = run.slot.button(anchors, &[rung.button]);
                combo.press(button, run.presses);
            }
        }
    }

    /// Its least score.
    pub fn floor(&self) -> usize {
        self.rungs.iter().map(|rung| rung.digit.floor).sum()
    }

    /// Adds a claim for each of its buttons, from how far its score is `above_floor`.
    pub fn read(&self, above_floor: usize, claims: &mut Vec<Claim>) -> Result<(), Impossible> {
        let mut rest = above_floor;
        for rung in self.rungs.iter().rev() {
            let multiple = rest / rung.weight;
            rest %= rung.weight;
            let attack = *rung.digit.values.get(multiple).ok_or(Impossible)?;
            claims.push(Claim {
                button: rung.button,
                attack,
            });
        }
        Ok(())
    }
}

//! A few numbers that stand for a secret, so that a small input can reach 400 buttons.
//!
//! proptest fills in the fields, and the fuzzer's bytes are decoded into them. Stored fuzz inputs
//! depend on the decoding, so it must not change.

use crate::tape::Tape;

use super::draw::{repair, rng};
use super::family::Family;
use crate::game::{Secret, Size};

/// A secret from a family, with edits on top. Any value of the fields is valid.
#[derive(Clone, Debug)]
pub struct Recipe {
    /// `N` and `S`.
    pub size: Size,
    /// The family.
    pub family: Family,
    /// Which of its secrets.
    pub seed: u32,
    /// With enough of these, a recipe gives any secret.
    pub edits: Vec<Edit>,
}

/// Sets a run of buttons to one attack. The fields wrap around to fit the size.
#[derive(Clone, Copy, Debug)]
pub struct Edit {
    /// The first button.
    pub start: u16,
    /// The number of buttons after it.
    pub extra: u8,
    /// Their attack.
    pub attack: u8,
}

impl Recipe {
    /// The secret that this stands for.
    pub fn secret(&self) -> Secret {
        let size = self.size;
        let drawn = self.family.secret(size, &mut rng(self.seed.into()));
        let mut attacks = drawn.attacks().to_vec();
        for edit in &self.edits {
            let start = usize::from(edit.start) % size.buttons();
            let end = size.buttons().min(start + 1 + usize::from(edit.extra));
            attacks[start..end].fill(edit.attack % size.attacks() as u8);
        }
        repair(size, attacks)
    }

    /// Takes eight bytes, and gives a recipe with no edits. Missing bytes read as 0.
    pub(crate) fn decode(input: &mut Tape) -> Self {
        // More attacks mean more of the solver, so they get more of the values.
        let attacks = input.choose(&[4, 3, 2, 4, 3, 4, 2, 1]);
        let buttons = 4 + usize::from(input.u16()) % 397;
        Self {
            size: Size::new(buttons, attacks).expect("both are in range"),
            family: input.choose(Family::ALL),
            seed: input.u32(),
            edits: Vec::new(),
        }
    }

    /// Takes the rest of the input as edits of three bytes each.
    pub(super) fn with_edits(mut self, input: &mut Tape) -> Self {
        while !input.is_empty() {
            let (start, run) = (input.u16(), input.byte());
            let (extra, attack) = (run >> 2, run & 3);
            self.edits.push(Edit {
                start,
                extra,
                attack,
            });
        }
        self
    }
}

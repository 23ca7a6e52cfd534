//! Guesses and knowledge about a few unknown buttons, which are numbered by *place*, from 0.

use std::fmt;
use std::ops::Range;

use super::attacks::{A, AttackSet, Naming};
use crate::game::letter;

/// The most unknown buttons that one pattern presses.
pub const PLACES: usize = 10;

/// One guess: an attack for each place.
///
/// It takes two bits a place, since the proof goes through millions of rows.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Row(u32);

impl Row {
    /// `A` in every place. A place that is not in use stays so.
    pub const BLANK: Self = Self(0);

    pub fn attack(self, place: usize) -> u8 {
        let shifted = self.0 >> (2 * place);
        (shifted & 0b11) as u8
    }

    /// This row with `attack` in `place`.
    pub fn with(self, place: usize, attack: u8) -> Self {
        let cleared = self.0 & !(0b11 << (2 * place));
        Self(cleared | (u32::from(attack) << (2 * place)))
    }

    /// This row with its first `places` under the solver's names.
    pub fn renamed(mut self, places: usize, naming: Naming, attacks: usize) -> Self {
        for place in 0..places {
            self = self.with(place, naming.rename(self.attack(place), attacks));
        }
        self
    }
}

impl fmt::Debug for Row {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for place in 0..PLACES {
            write!(out, "{}", letter(self.attack(place)))?;
        }
        Ok(())
    }
}

/// Each of `rows` with every choice of attacks in `places`.
pub fn extended(mut rows: Vec<Row>, places: Range<usize>, attacks: usize) -> Vec<Row> {
    for place in places {
        let mut longer = Vec::with_capacity(rows.len() * attacks);
        for row in rows {
            longer.extend((0..attacks as u8).map(|attack| row.with(place, attack)));
        }
        rows = longer;
    }
    rows
}

/// What is known of each place on its own: the attacks that it has in any of some rows.
///
/// It takes four bits a place, which are the mask of an [`AttackSet`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Facts(u64);

impl Facts {
    /// Any of the `attacks` in the first `places`, and `A` in the rest.
    pub fn unknown(places: usize, attacks: usize) -> Self {
        let mut facts = Self(0);
        for place in 0..places {
            facts = facts.with(place, AttackSet::all(attacks));
        }
        for place in places..PLACES {
            facts = facts.with(place, AttackSet::only(A));
        }
        facts
    }

    pub fn possible(self, place: usize) -> AttackSet {
        let shifted = self.0 >> (4 * place);
        AttackSet {
            mask: (shifted & 0b1111) as u8,
        }
    }

    /// These facts with just `possible` in `place`.
    pub fn with(self, place: usize, possible: AttackSet) -> Self {
        let cleared = self.0 & !(0b1111 << (4 * place));
        Self(cleared | (u64::from(possible.mask) << (4 * place)))
    }

    /// What is possible in either.
    pub fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

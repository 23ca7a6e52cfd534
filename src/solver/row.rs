//! A guess at the attacks of a few buttons.

use std::ops::Range;

/// Slot 0 of a row or a pattern is a button known to be `A`, and slot 1 one known to be `B`.
pub const FIRST_UNKNOWN: usize = 2;

/// No row has more than ten unknown buttons.
pub const SLOTS: usize = 12;

/// Some attacks, as one bit for each. `A` is the lowest.
pub type AttackSet = u8;

/// An [`AttackSet`] for each slot. A row has one attack in each, and a union of rows may have more.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Row(u64);

impl Row {
    /// `B` in its own slot, and `A` in every other.
    pub const BLANK: Self = Self(0x1111_1111_1121);

    pub fn possible(self, slot: usize) -> AttackSet {
        (self.0 >> (4 * slot) & 0xF) as AttackSet
    }

    pub fn attack(self, slot: usize) -> u8 {
        self.possible(slot).trailing_zeros() as u8
    }

    pub fn with(self, slot: usize, attack: u8) -> Self {
        Self(self.0 & !(0xF << (4 * slot)) | 1 << (4 * slot + usize::from(attack)))
    }

    /// This with any of the `attacks` in each of `slots`.
    pub fn widened(self, slots: Range<usize>, attacks: usize) -> Self {
        Self(slots.fold(self.0, |row, slot| row | ((1 << attacks) - 1) << (4 * slot)))
    }

    /// This with each attack that is possible in `slot`.
    pub fn choices(self, slot: usize) -> impl Iterator<Item = Self> {
        let possible = (0..4).filter(move |attack| self.possible(slot) >> attack & 1 == 1);
        possible.map(move |attack| self.with(slot, attack))
    }

    /// The union: what is possible in either.
    pub fn or(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// Each of `rows` with every choice of attacks in `slots`.
pub fn extended(mut rows: Vec<Row>, slots: Range<usize>, attacks: usize) -> Vec<Row> {
    for slot in slots {
        let choices = |row: Row| row.widened(slot..slot + 1, attacks).choices(slot);
        rows = rows.into_iter().flat_map(choices).collect();
    }
    rows
}

/// What the digits call the attacks. The rule is cyclic, so a rotation changes no damage.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Names {
    Same,
    /// The last attack is called `A`, so button 0 serves as `B`.
    Rotated,
}

impl Names {
    /// The true attack of the neighbour that calls for these names.
    pub fn neighbour(self, attacks: usize) -> AttackSet {
        match self {
            Self::Same => 1 << 1,
            Self::Rotated => 1 << (attacks - 1),
        }
    }

    pub fn rename(self, possible: AttackSet, attacks: usize) -> AttackSet {
        match self {
            Self::Same => possible,
            Self::Rotated => ((possible << 1) & ((1 << attacks) - 1)) + (possible >> (attacks - 1)),
        }
    }

    /// The true name of an attack that was read under these names.
    pub fn restore(self, attack: u8, attacks: usize) -> u8 {
        match self {
            Self::Same => attack,
            Self::Rotated => attack.checked_sub(1).unwrap_or(attacks as u8 - 1),
        }
    }
}

//! What is known about one button on its own.

use super::design::Design;
use crate::game::letter;

/// The attacks that a button may still perform.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Possible(u8);

impl Possible {
    pub fn any(attacks: usize) -> Self {
        Self((1 << attacks) - 1)
    }

    pub fn only(attack: u8) -> Self {
        Self(1 << attack)
    }

    pub fn allow(&mut self, attack: u8) {
        self.0 |= 1 << attack;
    }

    pub fn allows(self, attack: u8) -> bool {
        self.0 & (1 << attack) != 0
    }

    /// If the button is known to be a neighbour of `A`, the renaming that gives the digits a `B`.
    pub fn as_neighbour(self, attacks: usize) -> Option<Names> {
        if self == Self::only(1) {
            Some(Names::Same)
        } else if self == Self::only(attacks as u8 - 1) {
            Some(Names::Rotated)
        } else {
            None
        }
    }

    /// How the main phase takes over a button: as solved, or as the smallest pool that covers it.
    pub fn classify(self, design: &Design, names: Names) -> Class {
        let attacks = (0..design.attacks as u8).filter(|&attack| self.allows(attack));
        let renamed = attacks.map(|attack| names.rename(attack, design.attacks));
        let mut rest = renamed.clone();
        if let (Some(attack), None) = (rest.next(), rest.next()) {
            return Class::Solved(attack);
        }
        let covers = |rows: &[&str]| {
            let mut letters = renamed.clone().map(letter);
            letters.all(|letter| rows.iter().any(|row| row.chars().eq([letter])))
        };
        let kind = design.kinds.iter().position(|kind| covers(kind.rows));
        Class::Pool(kind.expect("the fresh kind covers every attack"))
    }
}

/// Where a button starts the main phase.
#[derive(Clone, Copy, Debug)]
pub enum Class {
    /// It performs this attack, under the new names.
    Solved(u8),
    /// It is the key of a pool of this kind.
    Pool(usize),
}

/// What the main phase calls the attacks. The rule is cyclic, so a rotation changes no damage.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Names {
    Same,
    /// The last attack is called `A`, so button 0 serves as `B`.
    Rotated,
}

impl Names {
    pub fn rename(self, attack: u8, attacks: usize) -> u8 {
        match self {
            Self::Same => attack,
            Self::Rotated => (attack + 1) % attacks as u8,
        }
    }

    /// Undoes [`rename`](Self::rename).
    pub fn restore(self, attack: u8, attacks: usize) -> u8 {
        match self {
            Self::Same => attack,
            Self::Rotated => attack.checked_sub(1).unwrap_or(attacks as u8 - 1),
        }
    }
}

//! The ways in which a controller departs from the truth.

use std::fmt;

use crate::game::{Size, attack_named, letter};

/// A trick, and when it is played. It displays as a line of a case file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct Lie {
    /// The combo, counted from 1.
    pub combo: usize,
    /// What the controller does then.
    pub trick: Trick,
}

/// What a controller does at a combo, or from then on. Attacks are numbered from 0, which is `A`.
/// It displays as in a case file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Trick {
    /// `add D`: the reply is off by this much.
    Add(i16),
    /// `say D`: the reply is this.
    Say(u64),
    /// `lose D`: the reply says that all but so many presses hit.
    Lose(u16),
    /// `set BUTTON X`: from now on, it replies as if the button had this attack.
    Set(usize, u8),
    /// `replace X Y`: from now on, as if every button of the first attack had the second.
    Replace(u8, u8),
    /// `vouch D`: so many times from now on, it says 1 instead of more to a combo that presses no
    /// button twice. That passes a false [`certificate`](crate::game::certificate).
    Vouch(u16),
    /// `deny D`: so many times from now on, it adds 1 to the reply to such a combo.
    Deny(u16),
    /// `exceed D`: from now on, it may tell so many more lies than the case's guard allows for.
    Exceed(u16),
}

impl Lie {
    /// `trick` at `combo`, which is counted from 1.
    pub fn new(combo: usize, trick: Trick) -> Self {
        Self {
            combo: combo.max(1),
            trick,
        }
    }

    /// Wraps the button and the attacks around, to ones that a game of `size` has.
    pub(crate) fn fit(self, size: Size) -> Self {
        let attack = |attack| attack % size.attacks() as u8;
        let trick = match self.trick {
            Trick::Set(button, to) => Trick::Set(button % size.buttons(), attack(to)),
            Trick::Replace(from, to) => Trick::Replace(attack(from), attack(to)),
            other => other,
        };
        Self::new(self.combo, trick)
    }

    /// Wraps the combo around, to one of the first `combos`.
    pub(crate) fn among(self, combos: usize) -> Self {
        Self::new(1 + (self.combo - 1) % combos.max(1), self.trick)
    }

    /// Reads the words of a line such as `combo 2: add -1`, in lower case and without the colon.
    pub(crate) fn parse(words: &[&str], size: Size) -> Option<Self> {
        let attack = |word: &str| attack_named(word.to_uppercase().parse().ok()?, size.attacks());
        let button = |word: &str| word.parse().ok().filter(|&button| button < size.buttons());
        let ["combo", combo, ref trick @ ..] = *words else {
            return None;
        };
        let trick = match *trick {
            ["add", amount] => Trick::Add(amount.parse().ok()?),
            ["say", damage] => Trick::Say(damage.parse().ok()?),
            ["lose", presses] => Trick::Lose(presses.parse().ok()?),
            ["set", which, to] => Trick::Set(button(which)?, attack(to)?),
            ["replace", from, to] => Trick::Replace(attack(from)?, attack(to)?),
            ["vouch", times] => Trick::Vouch(times.parse().ok()?),
            ["deny", times] => Trick::Deny(times.parse().ok()?),
            ["exceed", lies] => Trick::Exceed(lies.parse().ok()?),
            _ => return None,
        };
        let combo = combo.parse().ok().filter(|&combo| combo > 0)?;
        Some(Self { combo, trick })
    }
}

impl fmt::Display for Lie {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "combo {}: {}", self.combo, self.trick)
    }
}

impl fmt::Display for Trick {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Trick::Add(amount) => write!(out, "add {amount}"),
            Trick::Say(damage) => write!(out, "say {damage}"),
            Trick::Lose(presses) => write!(out, "lose {presses}"),
            Trick::Set(button, to) => write!(out, "set {button} {}", name(to)),
            Trick::Replace(from, to) => write!(out, "replace {} {}", name(from), name(to)),
            Trick::Vouch(times) => write!(out, "vouch {times}"),
            Trick::Deny(times) => write!(out, "deny {times}"),
            Trick::Exceed(lies) => write!(out, "exceed {lies}"),
        }
    }
}

/// A trick may hold any attack until a case wraps it around. One past the alphabet stays a number.
fn name(attack: u8) -> String {
    if attack <= b'Z' - b'A' {
        letter(attack).to_string()
    } else {
        attack.to_string()
    }
}

//! The ways in which a controller departs from the truth.

use std::fmt;

use crate::tape::Tape;

use crate::game::{Size, attack_named, letter};
use crate::solver::proven_bound;

/// A trick, and when it is played. It displays as a line of a case file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Lie {
    /// The combo, counted from 1.
    pub combo: usize,
    /// What the controller does then.
    pub trick: Trick,
}

/// The first three falsify one reply. The others change the secret from that combo on, and can
/// break its promises.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Trick {
    /// `add D`: the reply is off by this much.
    Add(i16),
    /// `say D`: the reply is this.
    Say(u64),
    /// `lose D`: the reply says that all but so many presses hit.
    Lose(u16),
    /// `set BUTTON X`: the button gets this attack.
    Set(usize, u8),
    /// `replace X Y`: every button of the first attack gets the second.
    Replace(u8, u8),
}

impl Lie {
    /// Wraps the combo, the button and the attacks around, to ones that a game of `size` has.
    pub fn fit(self, size: Size) -> Self {
        let attack = |attack| attack % size.attacks() as u8;
        Self {
            combo: 1 + self.combo.saturating_sub(1) % proven_bound(size).max(1),
            trick: match self.trick {
                Trick::Set(button, to) => Trick::Set(button % size.buttons(), attack(to)),
                Trick::Replace(from, to) => Trick::Replace(attack(from), attack(to)),
                false_reply => false_reply,
            },
        }
    }

    /// Takes four bytes. Stored fuzz inputs depend on their meaning, so it must not change.
    pub(super) fn decode(input: &mut Tape) -> Self {
        let (when, choice, value) = (input.byte(), input.byte(), input.u16());
        let (kind, attack) = (choice % 12, choice / 12);
        let trick = match kind {
            0 => Trick::Add(1),
            1 => Trick::Add(-1),
            2 => Trick::Add((value as i8).into()),
            3 => Trick::Say((value % 402).into()),
            4 => Trick::Say([0, 1 << 16, 1 << 32, u64::MAX][usize::from(attack % 4)]),
            5 => Trick::Set(value.into(), attack),
            6 => Trick::Set(0, attack),
            7 => Trick::Replace(attack, value as u8),
            8 | 9 => Trick::Lose(0),
            _ => Trick::Lose(1 + value % 4),
        };
        // The opener trusts least and forgets most, so the first two combos get half of the lies.
        let combo = 1 + usize::from(if when < 128 { when % 2 } else { when - 128 });
        Self { combo, trick }
    }

    /// Reads a line such as `combo 2: add -1`.
    pub(super) fn parse(line: &str, size: Size) -> Option<Self> {
        let attack = |word: &str| attack_named(word.to_uppercase().parse().ok()?, size.attacks());
        let button = |word: &str| word.parse().ok().filter(|&button| button < size.buttons());
        let line = line.to_lowercase().replacen(':', " ", 1);
        let words: Vec<&str> = line.split_whitespace().collect();
        let ["combo", combo, ref trick @ ..] = words[..] else {
            return None;
        };
        let trick = match *trick {
            ["add", amount] => Trick::Add(amount.parse().ok()?),
            ["say", damage] => Trick::Say(damage.parse().ok()?),
            ["lose", presses] => Trick::Lose(presses.parse().ok()?),
            ["set", which, to] => Trick::Set(button(which)?, attack(to)?),
            ["replace", from, to] => Trick::Replace(attack(from)?, attack(to)?),
            _ => return None,
        };
        let combo = combo.parse().ok().filter(|&combo| combo > 0)?;
        Some(Self { combo, trick })
    }
}

impl fmt::Display for Lie {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "combo {}: ", self.combo)?;
        match self.trick {
            Trick::Add(amount) => write!(out, "add {amount}"),
            Trick::Say(damage) => write!(out, "say {damage}"),
            Trick::Lose(presses) => write!(out, "lose {presses}"),
            Trick::Set(button, to) => write!(out, "set {button} {}", letter(to)),
            Trick::Replace(from, to) => write!(out, "replace {} {}", letter(from), letter(to)),
        }
    }
}

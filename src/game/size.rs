//! The numbers of buttons and of attacks.

use std::fmt;
use std::ops::RangeInclusive;

/// A number of buttons `N` and of attacks `S`, both within the statement's limits. It
/// displays as `N = 400, S = 4`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Size {
    buttons: usize,
    attacks: usize,
}

/// A size outside the statement's limits.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SizeError {
    /// This `N` is out of range.
    #[error("N is {0}, but it must be from 4 to 400")]
    Buttons(usize),
    /// This `S` is out of range.
    #[error("S is {0}, but it must be from 1 to 4")]
    Attacks(usize),
}

impl Size {
    /// The legal values of `N`.
    pub const BUTTONS: RangeInclusive<usize> = 4..=400;
    /// The legal values of `S`.
    pub const ATTACKS: RangeInclusive<usize> = 1..=4;

    /// Checks `N` and `S` against the limits.
    pub const fn new(buttons: usize, attacks: usize) -> Result<Self, SizeError> {
        if !is_within(buttons, &Self::BUTTONS) {
            Err(SizeError::Buttons(buttons))
        } else if !is_within(attacks, &Self::ATTACKS) {
            Err(SizeError::Attacks(attacks))
        } else {
            Ok(Self { buttons, attacks })
        }
    }

    /// Every legal size, by `N` and then by `S`.
    pub fn all() -> impl Iterator<Item = Self> {
        Self::BUTTONS
            .flat_map(|buttons| Self::ATTACKS.map(move |attacks| Self { buttons, attacks }))
    }

    /// The number of buttons, `N`.
    pub const fn buttons(self) -> usize {
        self.buttons
    }

    /// The number of attacks, `S`.
    pub const fn attacks(self) -> usize {
        self.attacks
    }
}

impl fmt::Display for Size {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "N = {}, S = {}", self.buttons, self.attacks)
    }
}

/// [`RangeInclusive::contains`] cannot be called in a `const fn`.
const fn is_within(number: usize, range: &RangeInclusive<usize>) -> bool {
    *range.start() <= number && number <= *range.end()
}

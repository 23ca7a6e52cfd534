//! Families of secrets, from the typical to the ones that cost solvers most.

use std::fmt;
use std::iter::repeat_n;
use std::str::FromStr;

use crate::game::{Secret, Size};
use crate::testkit::generate::draw::repair_at;
use crate::testkit::generate::{Choices, Rng, rng};
use crate::text::quote;

/// A way to draw secrets. It displays as its name, such as `rare-last`, and parses from it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Family {
    /// Every button at random
    Random,
    /// A short pattern, repeated
    Periodic,
    /// Long runs of one letter
    Runs,
    /// One or two common letters, and each other letter once, anywhere
    TwoLetters,
    /// One or two common letters, and each other letter once, at the start
    RareFirst,
    /// One or two common letters, and each other letter once, at the end
    RareLast,
    /// No letter next to A in the cycle for a while, then every button at random
    LateStart,
}

impl Family {
    /// Every family.
    pub const ALL: &[Self] = &[
        Self::Random,
        Self::Periodic,
        Self::Runs,
        Self::TwoLetters,
        Self::RareFirst,
        Self::RareLast,
        Self::LateStart,
    ];

    fn name(self) -> &'static str {
        match self {
            Self::Random => "random",
            Self::Periodic => "periodic",
            Self::Runs => "runs",
            Self::TwoLetters => "two-letters",
            Self::RareFirst => "rare-first",
            Self::RareLast => "rare-last",
            Self::LateStart => "late-start",
        }
    }

    /// The secret that `seed` stands for, on every platform and in every release.
    pub fn draw(self, size: Size, seed: u64) -> Secret {
        self.secret(size, &mut rng(seed))
    }

    pub(crate) fn secret(self, size: Size, rng: &mut Rng) -> Secret {
        let buttons = size.buttons();
        let mut all: Vec<u8> = (0..size.attacks() as u8).collect();
        rng.shuffle(&mut all);
        // Letters that `A` alone cannot tell from `A`.
        let quiet: &[u8] = match size.attacks() {
            4 => rng.pick(&[&[0, 2][..], &[0, 2], &[0], &[2]]),
            _ => &[0],
        };
        let common = rng.pick(&[quiet, &all[..all.len().min(2)]]);

        let attacks = match self {
            Self::Random => draw(&all, buttons, rng),
            Self::Periodic => {
                let period = draw(&all, rng.within(2..=12), rng);
                period.into_iter().cycle().take(buttons).collect()
            }
            Self::Runs => {
                let (letters, longest) = (rng.pick(&[&all, common]), buttons / 2);
                let run = || repeat_n(rng.pick(letters), rng.within(1..=longest));
                std::iter::repeat_with(run)
                    .flatten()
                    .take(buttons)
                    .collect()
            }
            Self::TwoLetters | Self::RareFirst | Self::RareLast => draw(common, buttons, rng),
            Self::LateStart => {
                let start = rng.among(1..buttons);
                [draw(quiet, start, rng), draw(&all, buttons - start, rng)].concat()
            }
        };

        let mut places: Vec<usize> = (1..buttons).collect();
        match self {
            Self::RareFirst => {}
            Self::TwoLetters | Self::Runs => rng.shuffle(&mut places),
            _ => places.reverse(),
        }
        repair_at(size, attacks, &all, places.into_iter())
    }
}

/// A name that no [`Family`] has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{} is not a family; they are {}", quote(.0), names())]
pub struct UnknownFamily(String);

fn names() -> String {
    let names: Vec<&str> = Family::ALL.iter().map(|family| family.name()).collect();
    names.join(", ")
}

impl fmt::Display for Family {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(self.name())
    }
}

impl FromStr for Family {
    type Err = UnknownFamily;

    fn from_str(name: &str) -> Result<Self, UnknownFamily> {
        let mut families = Self::ALL.iter().copied();
        families
            .find(|family| family.name().eq_ignore_ascii_case(name.trim()))
            .ok_or_else(|| UnknownFamily(name.into()))
    }
}

fn draw(letters: &[u8], count: usize, rng: &mut Rng) -> Vec<u8> {
    (0..count).map(|_| rng.pick(letters)).collect()
}

//! The sizes that a hunt or a strategy keeps to.

use std::ops::RangeInclusive;

use crate::game::Size;

/// Each `N` of one range with each `S` of another.
#[derive(Clone, Debug)]
pub struct Sizes {
    /// The values of `N`.
    pub buttons: RangeInclusive<usize>,
    /// The values of `S`.
    pub attacks: RangeInclusive<usize>,
}

impl Sizes {
    /// Every legal size.
    pub const ALL: Self = Self {
        buttons: Size::BUTTONS,
        attacks: Size::ATTACKS,
    };

    /// That size alone.
    pub fn only(size: Size) -> Self {
        Self {
            buttons: size.buttons()..=size.buttons(),
            attacks: size.attacks()..=size.attacks(),
        }
    }

    /// Says why, unless both ranges are legal and hold something. The other methods need that.
    pub fn check(&self) -> Result<(), String> {
        if self.buttons.is_empty() || self.attacks.is_empty() {
            let Self { buttons, attacks } = self;
            return Err(format!("no size has N in {buttons:?} and S in {attacks:?}"));
        }
        Size::new(*self.buttons.start(), *self.attacks.start())
            .and(Size::new(*self.buttons.end(), *self.attacks.end()))
            .map(drop)
            .map_err(|error| error.to_string())
    }

    /// Whether `size` is one of them.
    pub fn contains(&self, size: Size) -> bool {
        self.buttons.contains(&size.buttons()) && self.attacks.contains(&size.attacks())
    }

    /// The fewest buttons with the fewest attacks.
    pub fn smallest(&self) -> Size {
        Size::new(*self.buttons.start(), *self.attacks.start()).expect("the ranges are legal")
    }

    /// Those with so many `buttons`.
    pub fn with_buttons(&self, buttons: usize) -> Vec<Size> {
        let sizes = self
            .attacks
            .clone()
            .map(|attacks| Size::new(buttons, attacks));
        sizes.flatten().collect()
    }
}

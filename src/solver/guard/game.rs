//! A game under any guard.

use super::Guard;
use super::correct::Correcting;
use super::detect::Detecting;
use crate::game::{Secret, Size};
use crate::solver::Error;
use crate::solver::pattern::Combo;
use crate::solver::plain::Plain;

#[derive(Clone)]
pub enum Game {
    Plain(Plain),
    Detecting(Detecting),
    Correcting(Correcting),
}

impl Game {
    pub fn new(size: Size, guard: Guard) -> Self {
        match guard.needed_at(size) {
            Guard::None => Self::Plain(Plain::new(size)),
            Guard::Detect(lies) => Self::Detecting(Detecting::new(size, lies)),
            Guard::Correct(lies) => Self::Correcting(Correcting::new(size, lies)),
        }
    }

    /// Writes the next combo, or returns the answer. `combos` have been played.
    pub fn ask(&mut self, combos: usize, combo: &mut Combo) -> Result<Option<Secret>, Error> {
        match self {
            Self::Plain(game) => game.ask(combo),
            Self::Detecting(game) => game.ask(combo),
            Self::Correcting(game) => game.ask(combos, combo),
        }
    }

    /// Hears the reply to the game's `combo`th combo.
    pub fn hear(&mut self, combo: usize, damage: usize) -> Result<(), Error> {
        match self {
            Self::Plain(game) => game.hear(damage),
            Self::Detecting(game) => game.hear(combo, damage),
            Self::Correcting(game) => {
                game.hear(damage);
                Ok(())
            }
        }
    }
}

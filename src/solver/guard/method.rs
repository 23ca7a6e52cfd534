//! The method of play that keeps the promise of a guard.

use super::Guard;
use super::correct::Correcting;
use super::detect::Detecting;
use crate::game::Size;
use crate::solver::Error;
use crate::solver::combo::{Exchange, Step};
use crate::solver::unguarded::Unguarded;

#[derive(Clone)]
pub enum Method {
    Unguarded(Unguarded),
    Detecting(Detecting),
    Correcting(Box<Correcting>),
}

impl Method {
    pub fn new(size: Size, guard: Guard) -> Self {
        match guard.needed_at(size) {
            Guard::None => Self::Unguarded(Unguarded::new(size)),
            Guard::Detect(lies) => Self::Detecting(Detecting::new(size, lies)),
            Guard::Correct(lies) => Self::Correcting(Box::new(Correcting::new(size, lies))),
        }
    }

    /// What to do after the combos in `history`. A combo's reply must be heard before the next call.
    pub fn next_step(&mut self, history: &[Exchange]) -> Result<Step, Error> {
        match self {
            Self::Unguarded(method) => method.next_step(history),
            Self::Detecting(method) => method.next_step(history),
            Self::Correcting(method) => method.next_step(history.len()),
        }
    }

    /// Hears the reply to the game's `combo`th combo.
    pub fn hear(&mut self, combo: usize, damage: usize) -> Result<(), Error> {
        match self {
            Self::Unguarded(method) => method.hear(combo, damage),
            Self::Detecting(method) => method.hear(combo, damage),
            Self::Correcting(method) => {
                method.hear(damage);
                Ok(())
            }
        }
    }

    /// What the combo that awaits its reply is for.
    pub fn purpose(&self) -> String {
        match self {
            Self::Unguarded(method) => method.purpose(),
            Self::Detecting(_) => "guarded".into(),
            Self::Correcting(method) => format!("{:?}", method.task()),
        }
    }
}

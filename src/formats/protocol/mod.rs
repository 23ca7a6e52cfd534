//! The text protocol between a judge and a solution. `docs/game.md` defines it.

mod lines;
mod message;
mod player;

pub use lines::{LineTooLong, Lines};
pub use message::Message;
pub use player::{PlayError, play};

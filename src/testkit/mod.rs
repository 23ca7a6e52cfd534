//! Tests any solver, and makes its failures small. It needs the feature `testkit`.
//!
//! A solver is a function of `N`, `S` and a `kombo` that returns the damage of a list of buttons.
//! [`check()`] plays it on a secret:
//!
//! ```
//! use grasshopper::game::{Secret, Size};
//! use grasshopper::testkit::{self, Family};
//!
//! /// Right for one or two attacks, except that it forgets the last button.
//! fn mine(buttons: usize, attacks: usize, kombo: &mut dyn FnMut(&[usize]) -> usize) -> String {
//!     let letter = |button| if attacks > 1 && kombo(&[0, button]) == 1 { 'B' } else { 'A' };
//!     format!("A{}A", String::from_iter((1..buttons - 1).map(letter)))
//! }
//!
//! let secret = Family::RareLast.draw(Size::new(300, 2)?, 1);
//! let failure = testkit::check(mine, &secret).unwrap_err();
//! let small = testkit::shrink(secret.into(), |case| {
//!     testkit::check(mine, case).is_err_and(|again| again.kind() == failure.kind())
//! });
//! assert_eq!(small.to_string(), "1 4 2\nAAAB");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`Secret`](crate::game::Secret), [`Case`] and [`Guarded`] implement `arbitrary::Arbitrary`, for
//! cargo-fuzz. With the feature `proptest` they implement proptest's `Arbitrary` too, and shrink by
//! the steps of [`shrink()`]. `docs/testkit.md` is the guide.

mod case;
mod case_file;
mod check;
mod controller;
mod decode;
pub(crate) mod draw;
pub(crate) mod failure;
mod family;
pub(crate) mod first_bounds;
pub(crate) mod isolation;
mod lie;
mod oracle;
mod replay;
mod shrink;
#[cfg(feature = "proptest")]
mod strategy;
#[cfg(feature = "unstable")]
pub(crate) mod sweeps;

pub use crate::text::ParseError;
pub use case::Case;
#[cfg(feature = "unstable")]
pub(crate) use check::shrink_briefly;
pub use check::{Check, check};
pub use controller::Controller;
pub use decode::Guarded;
#[cfg(feature = "unstable")]
pub(crate) use decode::recipe;
pub use draw::every_secret;
pub use failure::Failure;
pub use family::{Family, UnknownFamily};
pub use lie::{Lie, Trick};
pub use oracle::{Answer, Ending, Outcome};
pub use replay::replay;
#[cfg(feature = "unstable")]
pub(crate) use replay::{from_bytes, is_text};
pub use shrink::shrink;
#[cfg(feature = "proptest")]
pub use strategy::{CaseStrategy, CaseTree};

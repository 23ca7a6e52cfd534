//! Tests any solver, and makes its failures small. It needs the feature `testkit`.
//!
//! A solver is a function of `N`, `S` and a `kombo` that returns the damage of a list of buttons.
//!
//! - [`hunt()`] is a whole test. It finds a failure, shrinks it and saves it.
//! - [`worst_case`] finds the secret that costs the most combos.
//! - [`check()`] plays one case, inside a property or a fuzz target.
//!
//! ```
//! use grasshopper::testkit::{Hunt, Kombo};
//!
//! /// Right for two attacks, except that it forgets the last button.
//! fn mine(buttons: usize, _attacks: usize, kombo: Kombo) -> String {
//!     let mut letters = String::from("A");
//!     for button in 1..buttons - 1 {
//!         letters.push(if kombo(&[0, button]) == 1 { 'B' } else { 'A' });
//!     }
//!     letters + "A"
//! }
//!
//! # let scratch = tempfile::tempdir()?;
//! let hunt = Hunt::new().attacks(2..=2);
//! # let hunt = hunt.folder(scratch.path());
//! let failure = hunt.run(mine).unwrap_err();
//! assert_eq!(failure.case().unwrap().to_string(), "1 4 2\nAAAB");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`Secret`](crate::game::Secret), [`Case`] and [`Guarded`] implement `arbitrary::Arbitrary`, for
//! cargo-fuzz. With the feature `proptest` they implement proptest's `Arbitrary` too, and shrink by
//! the steps of [`shrink()`]. `docs/testing.md` is the guide.

mod case;
pub(crate) mod check;
#[doc(hidden)]
pub mod generate;
pub(crate) mod hunt;
mod shrink;

pub use crate::text::ParseError;
pub use case::lie::{Lie, Trick};
#[cfg(feature = "internals")]
pub(crate) use case::replay::{from_bytes, stored_case};
pub use case::replay::{read_case, replay};
pub use case::{Case, CaseError};
pub use check::controller::Controller;
pub use check::failure::Failure;
pub use check::outcome::{Answer, Ending, Kombo, Outcome};
pub use check::{Check, check, check_here};
pub use generate::decode::Guarded;
#[cfg(feature = "internals")]
pub(crate) use generate::decode::recipe;
pub use generate::draw::every_secret;
pub use generate::family::{Family, UnknownFamily};
pub use generate::mutate::mutate;
#[cfg(feature = "proptest")]
pub use generate::strategy::{CaseStrategy, CaseTree, Secrets};
pub use hunt::puzzle::Worst;
pub use hunt::{Hunt, hunt, worst_case};
pub use shrink::shrink;

/// The parts of a hunt with which the command hunts programs.
#[doc(hidden)]
pub mod engine {
    pub use super::generate::sizes::Sizes;
    pub use super::hunt::engine::*;
    pub use super::hunt::puzzle::{Climber, Costly, MaxCombos, Puzzle};
}

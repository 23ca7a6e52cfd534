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
//! the steps of [`shrink()`]. `docs/testkit.md` is the guide.

mod case;
mod case_file;
mod check;
mod controller;
mod decode;
pub(crate) mod draw;
pub(crate) mod engine;
mod failure;
mod family;
pub(crate) mod first_bounds;
pub(crate) mod fuzzer;
pub(crate) mod hunt;
pub(crate) mod isolation;
mod lie;
pub(crate) mod oracle;
mod outcome;
pub(crate) mod puzzle;
mod replay;
mod shrink;
pub(crate) mod sizes;
#[cfg(feature = "proptest")]
mod strategy;
pub(crate) mod sweeps;

pub use crate::text::ParseError;
pub use case::{Case, CaseError};
pub use check::{Check, check, check_here};
pub use controller::Controller;
pub use decode::Guarded;
#[cfg(feature = "unstable")]
pub(crate) use decode::recipe;
pub use draw::every_secret;
pub use failure::Failure;
pub use family::{Family, UnknownFamily};
pub use hunt::{Hunt, hunt, worst_case};
pub use lie::{Lie, Trick};
pub use outcome::{Answer, Ending, Kombo, Outcome};
pub use puzzle::Worst;
#[cfg(feature = "unstable")]
pub(crate) use replay::{from_bytes, is_text};
pub use replay::{read_case, replay};
pub use shrink::shrink;
#[cfg(feature = "proptest")]
pub use strategy::{CaseStrategy, CaseTree, Secrets};

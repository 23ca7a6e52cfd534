//! The rules of the puzzle: sizes, secrets, damage, limits and the score.
//!
//! A controller has `N` buttons, each of which performs one of `S` attacks. A *combo* is a list of
//! presses. A press is blocked if its attack is the successor of the last attack that hit,
//! and the reply to a combo is its *damage*: the number of hits.
//!
//! ```
//! use grasshopper::game::{Secret, Simulator, Size};
//!
//! let secret = Secret::new(Size::new(6, 3)?, "ABCBBA")?;
//! let mut simulator = Simulator::new(&secret);
//! assert_eq!(simulator.play(&[0, 1, 2]), Ok(2)); // A hits, so B is blocked; C hits.
//! assert_eq!(simulator.answer("ABCBBA"), Ok(1));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod certificate;
mod counting;
mod damage;
mod score;
mod secret;
mod simulator;
mod size;
#[cfg(feature = "testkit")]
#[doc(hidden)]
pub mod test_file;

pub use certificate::certificate;
pub use counting::counting_bound;
pub(crate) use damage::{Tally, damage};
pub use score::Subtask;
#[cfg(feature = "testkit")]
pub(crate) use secret::attack_named;
pub(crate) use secret::letter;
pub use secret::{Secret, SecretError};
#[cfg(feature = "testkit")]
pub(crate) use simulator::check_limits;
pub use simulator::{Fault, Simulator, Turn};
pub use size::{Size, SizeError};

/// The most presses in one combo.
pub const MAX_PRESSES: usize = 400;

/// The most combos in one scenario.
pub const MAX_COMBOS: usize = 400;

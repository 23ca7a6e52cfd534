//! Finds the secret in at most 0, 47, 75 or 95 combos for 1, 2, 3 or 4 attacks.
//!
//! The solver sees replies, never a secret, and it trusts none of them. Whatever numbers come
//! back, it plays only legal combos, at most [`proven_bound`] of them. It ends with an [`Error`],
//! or with a valid secret that reproduces every reply.
//!
//! Call [`solve`] with a closure, or drive a [`Solver`] yourself. `docs/solver.md` explains the
//! method, and gives an order in which to read the code.

mod bounds;
mod design;
mod error;
mod facts;
mod ladder;
mod machine;
mod opener;
mod pattern;
mod planner;
#[cfg(test)]
mod proof;
mod reading;
mod scouting;
mod table;

pub use bounds::proven_bound;
pub use error::Error;
pub use machine::{Move, Solver};
#[cfg(feature = "unstable")]
pub(crate) use pattern::Phase;

use crate::game::{Secret, Size};

/// The statement's contract: given `N`, `S` and a `kombo` that returns the damage of a list of
/// buttons, finds the secret.
///
/// ```
/// use grasshopper::game::{Secret, Size};
///
/// let secret = Secret::new(Size::new(6, 3)?, "ABCBBA")?;
/// let answer = grasshopper::solve(6, 3, |buttons| secret.damage(buttons).unwrap())?;
/// assert_eq!(answer.to_string(), "ABCBBA");
///
/// // Replies that no secret gives are refused.
/// assert!(grasshopper::solve(6, 3, |_| 0).is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// When the size is out of range, or no valid secret gives the replies.
pub fn solve(
    buttons: usize,
    attacks: usize,
    mut kombo: impl FnMut(&[usize]) -> usize,
) -> Result<Secret, Error> {
    let mut solver = Solver::new(Size::new(buttons, attacks)?);
    loop {
        match solver.next_move()? {
            Move::Combo(combo) => solver.reply(kombo(combo)),
            Move::Answer(secret) => return Ok(secret.clone()),
        }
    }
}

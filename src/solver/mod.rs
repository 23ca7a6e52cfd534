//! Finds the secret in at most 0, 47, 75 or 94 combos for 1, 2, 3 or 4 attacks.
//!
//! The solver sees replies, never a secret, and it trusts none of them. Whatever numbers come
//! back, it plays only legal combos, at most [`proven_bound`] of them. It ends with an [`Error`],
//! or with a valid secret that reproduces every reply. One false reply can still make that secret
//! the wrong one; a [`Guard`] rules that out.
//!
//! Call [`solve`] with a closure, or drive a [`Solver`] yourself. `docs/solver.md` explains the
//! method.

// To see the whole, read `design`, `reader` and `unguarded`. To build it up, follow this list, in
// which each file uses only those above it, and `error`.
//
//   attacks                 sets of attacks, the anchors, and the renaming
//   row, combo, pattern     rows, presses of real buttons, and patterns with their scores
//   design, tables/, table  every digit, cycle, scout, follow-up and probe, as data
//   digit, ladder           from buttons to presses, and from a score to attacks
//   unread                  the buttons that wait for a ladder
//   side_game               from a residue to the rows that are left, and the next probe
//   windows, scout          from a loss to what is known of the window
//   playbook                a design, parsed once for all games
//   reader, opener          the cycles and the search for a neighbour, on real buttons
//   unguarded               a whole game, and the check of its answer
//   bounds, guard/          the worst case for each `N`, and the guards
//   machine                 the public state machine

mod attacks;
mod bounds;
mod combo;
mod design;
mod digit;
mod error;
mod guard;
mod ladder;
mod machine;
mod opener;
mod pattern;
mod playbook;
#[cfg(feature = "internals")]
mod proof;
mod reader;
mod row;
mod scout;
mod side_game;
mod table;
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod table_search;
mod unguarded;
mod unread;
mod windows;

pub use bounds::proven_bound;
pub use error::Error;
#[cfg(feature = "internals")]
pub(crate) use guard::ledger::{Reading, Task};
pub use guard::{Guard, UnknownGuard};
pub use machine::{Move, Solver};

use crate::game::{Secret, Size};

const PROVEN: &str = "the proof has checked the design";

/// The button that fills a window or a cycle when the unknown buttons have run out. Its attack is
/// known, so what is read for it is ignored.
const PADDING: usize = 0;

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
    kombo: impl FnMut(&[usize]) -> usize,
) -> Result<Secret, Error> {
    solve_guarded(buttons, attacks, Guard::None, kombo)
}

/// Like [`solve`], and keeps the promise of `guard` when replies are false.
///
/// ```
/// use grasshopper::game::{Secret, Size};
/// use grasshopper::solver::{Guard, solve_guarded};
///
/// let secret = Secret::new(Size::new(6, 2)?, "ABABBA")?;
/// let with_one_lie = |guard| {
///     let mut lie = Some(3);
///     let kombo = |combo: &[usize]| secret.damage(combo).unwrap() + lie.take().unwrap_or(0);
///     solve_guarded(6, 2, guard, kombo)
/// };
/// assert_ne!(with_one_lie(Guard::None)?, secret);
/// assert!(with_one_lie(Guard::Detect(1)).is_err());
/// assert_eq!(with_one_lie(Guard::Correct(1))?, secret);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// When the size is out of range, the guard does not fit in 400 combos, or the replies are false
/// and the guard cannot correct them.
pub fn solve_guarded(
    buttons: usize,
    attacks: usize,
    guard: Guard,
    mut kombo: impl FnMut(&[usize]) -> usize,
) -> Result<Secret, Error> {
    let mut solver = Solver::guarded(Size::new(buttons, attacks)?, guard)?;
    loop {
        match solver.next_move()? {
            Move::Combo(combo) => solver.reply(kombo(combo)),
            Move::Answer(secret) => return Ok(secret.clone()),
        }
    }
}

//! Our own solver, checked with the kit as anyone's would be, and with one more oracle of its own.

use super::lying::assert_points_at_a_reply;
use crate::game::{Secret, Size};
use crate::solver::{Error, Guard, solve_guarded};
use crate::testkit::hunt::ours;
use crate::testkit::{Answer, Case, Check, Failure, Kombo, Outcome};

/// Holds the solver to the case's guard and to its proven bound.
pub fn check(case: impl Into<Case>) -> Result<Vec<Outcome>, Failure> {
    let case = case.into();
    let guard = case.guard();
    let bound = guard
        .bound(case.size())
        .map_err(|error| Failure::new("no such guard", error))?;
    let solver = move |n, s, kombo: Kombo| play(guard, n, s, kombo);
    Check::new().max_combos(bound).run_here(solver, case)
}

/// Plays `case` in a child process. A failure is shrunk, with the guard and the bound.
///
/// The child is this program with the same arguments, and must call [`serve_if_child`] first.
pub fn shrink(case: Case) -> Result<(), Failure> {
    ours::shrink(&mut letters, case)
}

/// In a child of [`shrink`], plays its cases and never returns.
pub fn serve_if_child() {
    ours::serve_if_child(&mut letters);
}

fn letters(size: Size, guard: Guard, kombo: Kombo) -> Result<String, String> {
    play(guard, size.buttons(), size.attacks(), kombo).letters()
}

/// Solves, and panics if an error does not point at the reply that it quotes.
fn play(guard: Guard, buttons: usize, attacks: usize, kombo: Kombo) -> Result<Secret, Error> {
    let mut replies = Vec::new();
    let result = solve_guarded(buttons, attacks, guard, |combo| {
        let reply = kombo(combo);
        replies.push(reply);
        reply
    });
    result.inspect_err(|error| assert_points_at_a_reply(error, &replies, guard))
}

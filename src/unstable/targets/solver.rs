//! Our own solver, checked with the kit as anyone's would be.

use crate::game::Secret;
use crate::solver::{Error, Guard, solve_guarded};
use crate::testkit::{Case, Check, Failure, Outcome};

/// Holds the solver to the case's guard and to its proven bound.
pub fn check(case: impl Into<Case>) -> Result<Vec<Outcome>, Failure> {
    check_with(Check::new(), case.into())
}

/// Like [`check`], with the deadline of `check`.
pub fn check_with(check: Check, case: Case) -> Result<Vec<Outcome>, Failure> {
    let bound = case.guard().bound(case.size());
    let check = check.max_combos(bound.map_err(|error| Failure::new("no such guard", error))?);
    match case.guard() {
        // Only a solver that captures nothing is tried again in a new process.
        Guard::None => check.run(|n, s, kombo| play(Guard::None, n, s, kombo), case),
        guard => check.run(move |n, s, kombo| play(guard, n, s, kombo), case),
    }
}

/// Solves, and panics if an error does not point at the reply that it quotes.
fn play(
    guard: Guard,
    buttons: usize,
    attacks: usize,
    kombo: &mut dyn FnMut(&[usize]) -> usize,
) -> Result<Secret, Error> {
    let mut replies = Vec::new();
    let result = solve_guarded(buttons, attacks, guard, |combo| {
        *replies.push_mut(kombo(combo))
    });
    result.inspect_err(|error| {
        let reply_to = |combo: usize| replies.get(combo.checked_sub(1)?).copied();
        let points_at_a_reply = match *error {
            Error::ImpossibleReply { combo, damage } => {
                combo == replies.len() && reply_to(combo) == Some(damage)
            }
            Error::FailedCertificate { combo, damage } => {
                combo == replies.len() && reply_to(combo) == Some(damage) && damage != 1
            }
            Error::Contradiction {
                combo,
                damage,
                implied,
            } => reply_to(combo) == Some(damage) && implied != damage,
            Error::MissingAttack { combos, .. } => combos == replies.len(),
            Error::TooManyLies { combos, lies } => combos == replies.len() && lies == guard.lies(),
            // The kit plays an earlier game under the guard of the last, which may not fit it.
            Error::GuardTooLarge { .. } => replies.is_empty(),
            Error::Size(_) => false,
        };
        assert!(
            points_at_a_reply,
            "the error names the wrong place: {error}"
        );
    })
}

//! The oracle for a controller that lies. It judges by the naive rules alone.

use super::honest::over_the_bound;
use crate::game::{Secret, letter};
use crate::solver::{Error, proven_bound, solve};
use crate::testkit::failure::Failure;
use crate::testkit::lie::{Lie, Trick};
use crate::testkit::naive;

/// How a game with lies ended. Each of these is correct behaviour.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ending {
    /// The lies did not change the answer.
    Right,
    /// The answer is another secret, which reproduces every reply.
    Misled,
    /// The solver gave this error.
    Refused(Error),
}

/// Each combo and its reply.
type Transcript = Vec<(Vec<usize>, usize)>;

/// Every combo is legal and within the proven bound. The game ends in a valid secret that
/// reproduces every reply, or in an error that points at a reply, unless all of them were true.
pub fn check(secret: &Secret, lies: &[Lie]) -> Result<Ending, Failure> {
    let (buttons, attacks) = (secret.size().buttons(), secret.size().attacks());
    let bound = proven_bound(secret.size());
    let mut letters = secret.to_string().into_bytes();
    let (mut transcript, mut failure) = (Transcript::new(), None);
    let result = solve(buttons, attacks, |combo| {
        let number = transcript.len() + 1;
        let fault = naive::fault(buttons, number, combo);
        let fault = fault.map(|line| Failure::new(line, format!("combo {number}")));
        if let Some(found) = fault.or_else(|| (number > bound).then(|| over_the_bound(bound))) {
            // No secret gives the reply below, so a solver that goes on after it would never stop.
            assert!(failure.replace(found).is_none(), "the solver does not stop");
            return usize::MAX;
        }
        let tricks = || {
            lies.iter()
                .filter(|lie| lie.combo == number)
                .map(|lie| lie.trick)
        };
        tricks().for_each(|trick| change_secret(&mut letters, trick));
        let damage = naive::damage(&letters, attacks, combo);
        let reply = tricks().fold(damage, |reply, trick| {
            change_reply(reply, combo.len(), trick)
        });
        transcript.push((combo.to_vec(), reply));
        reply
    });
    match (failure, result) {
        (Some(failure), _) => Err(failure),
        (None, Ok(answer)) => check_answer(secret, &answer, &transcript),
        (None, Err(error)) => check_refusal(secret, error, &transcript),
    }
}

fn change_secret(letters: &mut [u8], trick: Trick) {
    let name = |attack| letter(attack) as u8;
    match trick {
        Trick::Set(button, to) => letters[button] = name(to),
        Trick::Replace(from, to) => {
            let replaced = letters.iter_mut().filter(|each| **each == name(from));
            replaced.for_each(|each| *each = name(to));
        }
        Trick::Add(_) | Trick::Say(_) | Trick::Lose(_) => {}
    }
}

fn change_reply(reply: usize, presses: usize, trick: Trick) -> usize {
    match trick {
        Trick::Add(amount) => reply.saturating_add_signed(amount.into()),
        Trick::Say(damage) => damage.try_into().unwrap_or(usize::MAX),
        Trick::Lose(lost) => presses.saturating_sub(lost.into()),
        Trick::Set(..) | Trick::Replace(..) => reply,
    }
}

/// The number of the first combo whose reply `secret` does not give.
fn first_mismatch(secret: &Secret, transcript: &Transcript) -> Option<usize> {
    let (letters, attacks) = (secret.to_string(), secret.size().attacks());
    let differs =
        |(combo, reply): &(Vec<_>, _)| naive::damage(letters.as_bytes(), attacks, combo) != *reply;
    transcript.iter().position(differs).map(|index| index + 1)
}

fn check_answer(
    secret: &Secret,
    answer: &Secret,
    transcript: &Transcript,
) -> Result<Ending, Failure> {
    let size = secret.size();
    if !naive::is_valid(&answer.to_string(), size.buttons(), size.attacks()) {
        return Err(Failure::new("invalid answer", answer));
    }
    if let Some(combo) = first_mismatch(answer, transcript) {
        let detail = format!("{answer} does not give the reply to combo {combo}");
        return Err(Failure::new("answer contradicts a reply", detail));
    }
    if answer == secret {
        Ok(Ending::Right)
    } else if first_mismatch(secret, transcript).is_some() {
        Ok(Ending::Misled)
    } else {
        Err(Failure::new(
            "wrong answer",
            format!("{answer}, on true replies"),
        ))
    }
}

fn check_refusal(
    secret: &Secret,
    error: Error,
    transcript: &Transcript,
) -> Result<Ending, Failure> {
    if first_mismatch(secret, transcript).is_none() {
        return Err(Failure::new("true replies refused", error));
    }
    let reply_to = |combo: usize| Some(transcript.get(combo.checked_sub(1)?)?.1);
    let points_at_a_reply = match error {
        Error::ImpossibleReply { combo, damage } => {
            combo == transcript.len() && reply_to(combo) == Some(damage)
        }
        Error::Contradiction {
            combo,
            damage,
            implied,
        } => reply_to(combo) == Some(damage) && implied != damage,
        Error::MissingAttack { combos, .. } => combos == transcript.len(),
        Error::Size(_) => false,
    };
    if points_at_a_reply {
        Ok(Ending::Refused(error))
    } else {
        Err(Failure::new("error names the wrong place", error))
    }
}

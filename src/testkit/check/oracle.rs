//! Says whether a game that has ended kept the solver's promise.

use crate::game::{Secret, damage};
use crate::solver::Guard;
use crate::testkit::check::excerpt::Exchange;
use crate::testkit::{Ending, Failure, Outcome};

/// `exchanges` are those of the whole game, if any reply was false.
pub fn judge(
    secret: &Secret,
    guard: Guard,
    exchanges: &[Exchange],
    outcome: &Outcome,
) -> Result<(), Failure> {
    let told = outcome.false_replies;
    let with_lies = |kind: &str, what: &str| {
        let detail = format!("{what}, and {told} of the replies were false");
        Err(Failure::new(kind, detail))
    };
    match (&outcome.ending, guard) {
        (Ending::Right, _) if told == 0 => Ok(()),
        (Ending::Misled(letters), _) if told == 0 => {
            Err(Failure::new("wrong answer", difference(secret, letters)))
        }
        (Ending::Refused(reason), _) if told == 0 => {
            Err(Failure::new("true replies refused", reason))
        }
        (Ending::Right, Guard::None) => reproduces(secret, exchanges),
        (Ending::Misled(letters), Guard::None) => match Secret::new(secret.size(), letters) {
            Ok(answer) => reproduces(&answer, exchanges),
            Err(error) => Err(Failure::new("invalid answer", error)),
        },
        _ if told > guard.lies() => Ok(()),
        (Ending::Misled(letters), _) => {
            with_lies("misled within its guard", &difference(secret, letters))
        }
        (Ending::Refused(reason), Guard::Correct(_)) => {
            with_lies("refused within its guard", reason)
        }
        _ => Ok(()),
    }
}

/// An unguarded solver may be misled, but only to a secret that gives every reply.
fn reproduces(answer: &Secret, exchanges: &[Exchange]) -> Result<(), Failure> {
    let attacks = answer.size().attacks();
    for (number, exchange) in (1..).zip(exchanges) {
        if damage(answer.attacks(), attacks, &exchange.presses) != Some(exchange.reply) {
            let detail = format!("{answer} does not give the reply to combo {number}");
            return Err(Failure::new("answer contradicts a reply", detail));
        }
    }
    Ok(())
}

fn difference(secret: &Secret, letters: &str) -> String {
    let secret = secret.to_string();
    let mut pairs = secret.chars().zip(letters.chars()).enumerate();
    match pairs.find(|(_, (right, given))| right != given) {
        Some((button, (right, given))) => {
            format!("button {button} is {right}, but the answer has {given:?}")
        }
        None => format!(
            "the answer's length is {}, but N is {}",
            letters.chars().count(),
            secret.len()
        ),
    }
}

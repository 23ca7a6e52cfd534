//! Says whether a game that has ended kept the solver's promise.

use crate::game::Secret;
use crate::solver::Guard;
use crate::testkit::check::controller::damage;
use crate::testkit::check::excerpt::Exchange;
use crate::testkit::check::failure::Kind;
use crate::testkit::{Ending, Failure, Outcome};

/// `exchanges` are those of the whole game, if any reply was false.
pub fn judge(
    secret: &Secret,
    guard: Guard,
    exchanges: &[Exchange],
    outcome: &Outcome,
) -> Result<(), Failure> {
    let told = outcome.false_replies;
    let with_lies = |what: &str| format!("{what}, and {told} of the replies were false");
    match (&outcome.ending, guard) {
        (Ending::Right, _) if told == 0 => Ok(()),
        (Ending::Misled(letters), _) if told == 0 => {
            Err(Kind::WrongAnswer.because(difference(secret, letters)))
        }
        (Ending::Refused(reason), _) if told == 0 => Err(Kind::TruthRefused.because(reason)),
        (Ending::Right, Guard::None) => reproduces(secret, exchanges),
        (Ending::Misled(letters), Guard::None) => match Secret::new(secret.size(), letters) {
            Ok(answer) => reproduces(&answer, exchanges),
            Err(error) => Err(Kind::InvalidAnswer.because(error)),
        },
        _ if told > guard.lies() => Ok(()),
        (Ending::Misled(letters), _) => {
            Err(Kind::MisledWithinGuard.because(with_lies(&difference(secret, letters))))
        }
        (Ending::Refused(reason), Guard::Correct(_)) => {
            Err(Kind::RefusedWithinGuard.because(with_lies(reason)))
        }
        _ => Ok(()),
    }
}

/// An unguarded solver may be misled, but only to a secret that gives every reply.
fn reproduces(answer: &Secret, exchanges: &[Exchange]) -> Result<(), Failure> {
    let attacks = answer.size().attacks();
    for (number, exchange) in (1..).zip(exchanges) {
        if damage(answer.attacks(), attacks, &exchange.presses) != Ok(exchange.reply) {
            let detail = format!("{answer} does not give the reply to combo {number}");
            return Err(Kind::ContradictsReply.because(detail));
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

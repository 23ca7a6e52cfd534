//! Plays one game, and judges how it ends.

use std::fmt::{self, Display};
use std::panic::resume_unwind;

use super::controller::damage;
use super::{Controller, Failure, Lie};
use crate::game::Secret;
use crate::solver::Guard;

/// What a solver may return: its letters as a [`String`] or a [`Secret`], or a [`Result`] of one of
/// those if it can refuse to answer.
pub trait Answer {
    /// The letters, or why there are none.
    ///
    /// # Errors
    /// When the solver refuses to answer.
    fn letters(self) -> Result<String, String>;
}

impl Answer for String {
    fn letters(self) -> Result<String, String> {
        Ok(self)
    }
}

impl Answer for Secret {
    fn letters(self) -> Result<String, String> {
        Ok(self.to_string())
    }
}

impl<A: Answer, E: Display> Answer for Result<A, E> {
    fn letters(self) -> Result<String, String> {
        self.map_err(|error| error.to_string())?.letters()
    }
}

/// A game in which the solver kept its promise. It displays as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// The combos played.
    pub combos: usize,
    /// The replies that were not the true secret's damage.
    pub false_replies: usize,
    /// The case's lies that made no reply false.
    pub untold_lies: Vec<Lie>,
    /// How it ended.
    pub ending: Ending,
}

/// How a game ended. Only false replies excuse any but the first.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// With the secret.
    Right,
    /// With these other letters.
    Misled(String),
    /// With no answer, for this reason.
    Refused(String),
}

impl Display for Outcome {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let combos = if self.combos == 1 { "combo" } else { "combos" };
        let replies = if self.false_replies == 1 {
            "reply"
        } else {
            "replies"
        };
        write!(
            out,
            "After {} {combos} with {} false {replies}, ",
            self.combos, self.false_replies
        )?;
        match &self.ending {
            Ending::Right => write!(out, "the answer is right."),
            Ending::Misled(letters) => write!(out, "the solver is misled to {letters}."),
            Ending::Refused(reason) => write!(out, "the solver refuses: {reason}."),
        }
    }
}

/// Everything about one game but the solver.
pub struct Game {
    pub secret: Secret,
    pub lies: Vec<Lie>,
    pub guard: Guard,
    pub max_combos: usize,
}

impl Game {
    /// An illegal combo unwinds out of `solver`, with its [`Failure`].
    pub fn play<A: Answer>(
        &self,
        solver: impl FnOnce(usize, usize, &mut dyn FnMut(&[usize]) -> usize) -> A,
    ) -> Result<Outcome, Failure> {
        let mut controller = Controller::new(&self.secret, &self.lies, self.guard);
        let (mut transcript, size) = (Vec::new(), self.secret.size());
        let answer = solver(size.buttons(), size.attacks(), &mut |combo| {
            let number = controller.combos() + 1;
            let reply = match controller.reply(combo) {
                Ok(reply) if number <= self.max_combos => reply,
                Ok(_) => stop(Failure::new(
                    "too many combos",
                    format!("the limit is {}", self.max_combos),
                )),
                Err(fault) => stop(Failure::new(fault, format!("combo {number}"))),
            };
            if self.guard == Guard::None && !self.lies.is_empty() {
                transcript.push((combo.to_vec(), reply));
            }
            reply
        });
        let outcome = Outcome {
            combos: controller.combos(),
            false_replies: controller.false_replies(),
            untold_lies: controller.untold_lies(),
            ending: match answer.letters() {
                Ok(letters) if letters == self.secret.to_string() => Ending::Right,
                Ok(letters) => Ending::Misled(letters),
                Err(reason) => Ending::Refused(reason),
            },
        };
        self.judge(&outcome, &transcript).map(|()| outcome)
    }

    fn judge(&self, outcome: &Outcome, transcript: &[(Vec<usize>, usize)]) -> Result<(), Failure> {
        let (told, allowed) = (outcome.false_replies, self.guard.lies());
        let with_lies = |what: &str| format!("{what}, and {told} of the replies were false");
        match (&outcome.ending, self.guard) {
            (Ending::Misled(letters), _) if told == 0 => {
                Err(Failure::new("wrong answer", self.difference(letters)))
            }
            (Ending::Refused(reason), _) if told == 0 => {
                Err(Failure::new("true replies refused", reason))
            }
            (Ending::Right, Guard::None) => self.reproduces(&self.secret.to_string(), transcript),
            (Ending::Misled(letters), Guard::None) => self.reproduces(letters, transcript),
            _ if told > allowed => Ok(()),
            (Ending::Misled(letters), _) => Err(Failure::new(
                "misled within its guard",
                with_lies(&self.difference(letters)),
            )),
            (Ending::Refused(reason), Guard::Correct(_)) => {
                Err(Failure::new("refused within its guard", with_lies(reason)))
            }
            _ => Ok(()),
        }
    }

    /// An unguarded solver may be misled, but only to a secret that gives every reply.
    fn reproduces(&self, letters: &str, transcript: &[(Vec<usize>, usize)]) -> Result<(), Failure> {
        if transcript.is_empty() {
            return Ok(());
        }
        let size = self.secret.size();
        let answer =
            Secret::new(size, letters).map_err(|error| Failure::new("invalid answer", error))?;
        let differs = |(combo, reply): &(Vec<_>, _)| {
            damage(answer.attacks(), size.attacks(), combo) != Ok(*reply)
        };
        transcript.iter().position(differs).map_or(Ok(()), |index| {
            let detail = format!("{answer} does not give the reply to combo {}", index + 1);
            Err(Failure::new("answer contradicts a reply", detail))
        })
    }

    fn difference(&self, letters: &str) -> String {
        let secret = self.secret.to_string();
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
}

/// Unlike a panic, this runs no hook.
fn stop(failure: Failure) -> ! {
    resume_unwind(Box::new(failure))
}

//! Detects `K` lies: play unguarded, and then play the answer's certificate `K` times.
//!
//! A wrong answer needs one lie in the solving, and one more in each round.

use crate::game::{Secret, Size, certificate};
use crate::solver::Error;
use crate::solver::combo::{Exchange, Step};
use crate::solver::unguarded::Unguarded;

#[derive(Clone, Debug)]
pub struct Detecting {
    rounds: usize,
    phase: Phase,
}

#[derive(Clone, Debug)]
enum Phase {
    Solving(Unguarded),
    Certifying {
        answer: Secret,
        certificate: Vec<Vec<usize>>,
        /// The combos that have dealt 1, over all rounds.
        passed: usize,
    },
}

impl Detecting {
    pub fn new(size: Size, lies: usize) -> Self {
        Self {
            rounds: lies,
            phase: Phase::Solving(Unguarded::new(size)),
        }
    }

    /// What to do after the combos in `history`.
    pub fn next_step(&mut self, history: &[Exchange]) -> Result<Step, Error> {
        match &mut self.phase {
            Phase::Solving(game) => match game.next_step(history)? {
                Step::Play(combo) => Ok(Step::Play(combo)),
                Step::Answer(answer) => {
                    self.phase = Phase::Certifying {
                        certificate: certificate(&answer),
                        answer,
                        passed: 0,
                    };
                    self.next_step(history)
                }
            },
            Phase::Certifying {
                answer,
                certificate,
                passed,
            } => {
                if *passed == self.rounds * certificate.len() {
                    return Ok(Step::Answer(answer.clone()));
                }
                let buttons = &certificate[*passed % certificate.len()];
                Ok(Step::Play(buttons.iter().copied().collect()))
            }
        }
    }

    /// Hears the reply to the game's `combo`th combo.
    pub fn hear(&mut self, combo: usize, damage: usize) -> Result<(), Error> {
        match &mut self.phase {
            Phase::Solving(game) => game.hear(combo, damage),
            Phase::Certifying { passed, .. } if damage == 1 => {
                *passed += 1;
                Ok(())
            }
            Phase::Certifying { .. } => Err(Error::FailedCertificate { combo, damage }),
        }
    }
}

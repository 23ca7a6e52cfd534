//! Detects `K` lies: play unguarded, and then play the answer's certificate `K` times.
//!
//! A wrong answer needs one lie in the solving, and one more in each round.

use crate::game::{Secret, Size, certificate};
use crate::solver::Error;
use crate::solver::pattern::{Combo, Run};
use crate::solver::plain::Plain;

#[derive(Clone, Debug)]
pub struct Detecting {
    plain: Plain,
    rounds: usize,
    /// The unguarded answer and its certificate.
    claim: Option<(Secret, Vec<Vec<usize>>)>,
    passed: usize,
}

impl Detecting {
    pub fn new(size: Size, lies: usize) -> Self {
        Self {
            plain: Plain::new(size),
            rounds: lies,
            claim: None,
            passed: 0,
        }
    }

    /// Writes the next combo, or returns the answer.
    pub fn ask(&mut self, combo: &mut Combo) -> Result<Option<Secret>, Error> {
        if self.claim.is_none() {
            self.claim = self.plain.ask(combo)?.map(|answer| {
                let combos = certificate(&answer);
                (answer, combos)
            });
        }
        let Some((answer, combos)) = &self.claim else {
            return Ok(None);
        };
        if self.passed == self.rounds * combos.len() {
            return Ok(Some(answer.clone()));
        }
        combo.extend(
            combos[self.passed % combos.len()]
                .iter()
                .map(|&button| Run::once(button as u16)),
        );
        Ok(None)
    }

    /// Hears the reply to the game's `combo`th combo.
    pub fn hear(&mut self, combo: usize, damage: usize) -> Result<(), Error> {
        match (&self.claim, damage) {
            (None, _) => return self.plain.hear(damage),
            (Some(_), 1) => self.passed += 1,
            (Some(_), _) => return Err(Error::FailedCertificate { combo, damage }),
        }
        Ok(())
    }
}

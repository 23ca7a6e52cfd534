//! The oracle for a controller that tells the truth.

use std::collections::BTreeSet;

use crate::game::{Secret, Simulator};
use crate::solver::{Move, Phase, Solver, proven_bound};
use crate::testkit::failure::Failure;

/// How deep a game went.
#[derive(Clone, Debug)]
pub struct Depth {
    /// The combos played.
    pub combos: usize,
    phases: Vec<Phase>,
}

impl Depth {
    /// The names of the solver's phases that the game reached.
    pub fn phases(&self) -> BTreeSet<String> {
        let phases = self.phases.iter();
        phases.map(|phase| format!("{phase:?}")).collect()
    }
}

/// The answer is right, every combo is legal, and their number is within the proven bound.
pub fn check(secret: &Secret) -> Result<Depth, Failure> {
    let bound = proven_bound(secret.size());
    let mut simulator = Simulator::new(secret);
    let mut solver = Solver::new(secret.size());
    loop {
        let number = simulator.combos() + 1;
        match solver.next_move() {
            Err(error) => return Err(Failure::new("true replies refused", error)),
            Ok(Move::Combo(_)) if number > bound => return Err(over_the_bound(bound)),
            Ok(Move::Combo(combo)) => match simulator.play(combo) {
                Ok(damage) => solver.reply(damage),
                Err(fault) => return Err(Failure::new(fault, format!("combo {number}"))),
            },
            Ok(Move::Answer(answer)) => {
                Failure::unless_equal("wrong answer", answer, secret)?;
                let (combos, phases) = (simulator.combos(), solver.phases().collect());
                return Ok(Depth { combos, phases });
            }
        }
    }
}

pub(super) fn over_the_bound(bound: usize) -> Failure {
    Failure::new("too many combos", format!("the proven bound is {bound}"))
}

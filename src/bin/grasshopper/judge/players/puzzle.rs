//! A solution to the puzzle, as a player.

use std::collections::BTreeMap;

use grasshopper::testkit::Case;
use grasshopper::testkit::engine::{Cost, Played, Player, Purpose};

use super::{Failed, suited};
use crate::judge::{Error, Judge, MaxCombos, Scenario};

pub struct PuzzlePlayer<'a> {
    judge: Judge<'a>,
    /// The highest count so far, by `S`.
    pub most_combos: BTreeMap<usize, usize>,
    /// A C++ function wrote to standard output.
    pub has_printed: bool,
}

impl<'a> PuzzlePlayer<'a> {
    pub fn new(judge: Judge<'a>) -> Self {
        Self {
            judge,
            most_combos: BTreeMap::new(),
            has_printed: false,
        }
    }

    pub fn max_combos(&self) -> Option<MaxCombos> {
        self.judge.rules.max_combos
    }
}

impl Player for PuzzlePlayer<'_> {
    type Case = Case;
    type Failure = Failed;
    type Error = Error;

    fn play(&mut self, case: &Case, purpose: Purpose<'_, Failed>) -> Result<Played<Failed>, Error> {
        // A process of a solution plays one test, so only that can be saved and replayed.
        if !case.earlier().is_empty() {
            return Ok(Played {
                games: Vec::new(),
                failure: None,
            });
        }
        let mut report = suited(self.judge, &purpose).grade_case(case)?;
        self.has_printed |= report.printed;
        let games: Vec<Cost> = report.scenarios.iter().map(game).collect();
        let most = self.most_combos.entry(case.size().attacks()).or_default();
        *most = games.iter().map(|game| game.combos).fold(*most, usize::max);

        // The judge stops at the first failure.
        let last = report.scenarios.pop();
        let failure = last
            .filter(|scenario| scenario.failure.is_some())
            .map(|scenario| Failed {
                number: games.len(),
                scenario,
            });
        Ok(Played { games, failure })
    }
}

fn game(scenario: &Scenario) -> Cost {
    let turns = scenario.transcript.iter();
    Cost {
        combos: scenario.combos,
        presses: turns.map(|turn| turn.buttons.clone()).collect(),
    }
}

//! Which tests a hunt plays, and in what order.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::time::{Duration, Instant};

use grasshopper::game::test_file::{SCENARIOS, Test};
use grasshopper::game::{Secret, Size};
use grasshopper::testkit::Family;
use grasshopper::testkit::draw::{Rng, every_secret, generate, mutate};
use rand::seq::SliceRandom;

use super::Finding;
use crate::judge::{Error, Judge};

/// Up to this many buttons, every secret is played.
const EXHAUSTIVE_BUTTONS: usize = 8;

/// A slow solution must still meet large sizes, so the small ones get only this share of the time.
const EXHAUSTIVE_SHARE: f64 = 0.3;

/// Where off-by-one errors, small integer types and block sizes show. Each sweep goes from small to
/// large, so that even a slow solution meets large sizes early.
const EDGE_SWEEPS: [&[usize]; 3] = [
    &[9, 17, 33, 65, 129, 257, 400],
    &[10, 11, 12, 16, 32, 64, 128, 256, 399],
    &[13, 14, 15, 31, 63, 127, 255, 398],
];

/// How many other sizes follow the edge sizes in each round.
const OTHER_SIZES_PER_ROUND: usize = 40;

const MUTANTS_PER_TEST: usize = 20;

/// What a search has played so far.
#[derive(Default)]
pub struct Tried {
    pub scenarios: usize,
    pub tests: usize,
    pub most_buttons: usize,
    /// Every secret has been played up to this many buttons.
    pub exhausted_buttons: Option<usize>,
    /// For each `S`, the most combos seen, and the latest secret that took so many.
    pub costliest: BTreeMap<usize, (usize, Secret)>,
    /// A C++ function wrote to standard output.
    pub printed: bool,
}

pub struct Search<'a> {
    pub judge: Judge<'a>,
    pub attacks: RangeInclusive<usize>,
    pub rng: Rng,
    pub started: Instant,
    pub duration: Duration,
    pub tried: Tried,
    /// Called before each test.
    pub on_progress: &'a mut dyn FnMut(&Tried, Size),
}

/// Why a search is over.
enum Stop {
    Found(Finding),
    OutOfTime,
    Error(Error),
}

type Step = Result<(), Stop>;

impl Search<'_> {
    /// Plays until a test fails or the time is up.
    pub fn run(&mut self) -> Result<Option<Finding>, Error> {
        match self.play_small_sizes().and_then(|()| self.play_rounds()) {
            Ok(()) | Err(Stop::OutOfTime) => Ok(None),
            Err(Stop::Found(finding)) => Ok(Some(finding)),
            Err(Stop::Error(error)) => Err(error),
        }
    }

    fn sizes(&self, buttons: usize) -> impl Iterator<Item = Size> + use<> {
        (self.attacks.clone()).flat_map(move |attacks| Size::new(buttons, attacks))
    }

    fn play_small_sizes(&mut self) -> Step {
        // A copy, so that the later tests do not depend on how far this gets in its time.
        let mut order = self.rng.clone();
        for buttons in *Size::BUTTONS.start()..=EXHAUSTIVE_BUTTONS {
            for size in self.sizes(buttons) {
                let mut secrets: Vec<Secret> = every_secret(size).collect();
                // Alphabetical order would keep a whole kind of secret for the end.
                secrets.shuffle(&mut order);
                // A left-over global needs a second scenario, even where there is one secret.
                secrets.resize(secrets.len().max(2), secrets[0].clone());
                for batch in secrets.chunks(*SCENARIOS.end()) {
                    self.play(Test::new(batch.to_vec()))?;
                    if self.started.elapsed() > self.duration.mul_f64(EXHAUSTIVE_SHARE) {
                        return Ok(());
                    }
                }
            }
            self.tried.exhausted_buttons = Some(buttons);
        }
        Ok(())
    }

    fn play_rounds(&mut self) -> Step {
        let mut other_sizes: Vec<usize> = Size::BUTTONS.collect();
        other_sizes.shuffle(&mut self.rng);
        for others in other_sizes.chunks(OTHER_SIZES_PER_ROUND).cycle() {
            for buttons in EDGE_SWEEPS.concat() {
                self.play_families(buttons, Family::ALL.len())?;
            }
            // Only the largest test shows that a solution is too slow.
            self.play_families(*Size::BUTTONS.end(), *SCENARIOS.end())?;
            for &buttons in others {
                self.play_families(buttons, Family::ALL.len())?;
                if self.judge.max_combos.is_some() {
                    self.climb()?;
                }
            }
        }
        Ok(())
    }

    fn play_families(&mut self, buttons: usize, scenarios: usize) -> Step {
        for size in self.sizes(buttons) {
            let test = generate(Family::ALL, size, scenarios, &mut self.rng);
            self.play(test)?;
        }
        Ok(())
    }

    /// Plays mutants of the costliest secrets. A tie replaces its parent, which crosses plateaus.
    fn climb(&mut self) -> Step {
        for (_, parent) in self.tried.costliest.clone().into_values() {
            let mutants = (0..MUTANTS_PER_TEST).map(|_| mutate(&parent, &mut self.rng));
            let test = Test::new(mutants.collect());
            self.play(test)?;
        }
        Ok(())
    }

    fn play(&mut self, test: Test) -> Step {
        let size = test.size();
        (self.on_progress)(&self.tried, size);
        let report = self.judge.grade(&test).map_err(Stop::Error)?;

        let tried = &mut self.tried;
        tried.tests += 1;
        tried.scenarios += report.scenarios.len();
        tried.most_buttons = tried.most_buttons.max(size.buttons());
        tried.printed |= report.printed;
        for (secret, scenario) in test.secrets().iter().zip(&report.scenarios) {
            let costliest = tried.costliest.get(&size.attacks());
            let cost = (scenario.combos, size);
            if costliest.is_none_or(|(combos, old)| cost >= (*combos, old.size())) {
                (tried.costliest).insert(size.attacks(), (scenario.combos, secret.clone()));
            }
        }

        match Finding::new(&test, report) {
            Some(finding) => Err(Stop::Found(finding)),
            None if self.started.elapsed() >= self.duration => Err(Stop::OutOfTime),
            None => Ok(()),
        }
    }
}

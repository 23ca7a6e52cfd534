//! Which tests a hunt plays, and in what order.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::time::{Duration, Instant};

use grasshopper::game::{Secret, Size};
use grasshopper::testkit::every_secret;
use grasshopper::unstable::draw::{Dealer, Rng, mutate, sweeps};
use grasshopper::unstable::test_file::{SCENARIOS, Test};
use rand::seq::{IteratorRandom, SliceRandom};

use super::Finding;
use crate::judge::{Error, Judge};

/// Up to this many buttons, every secret is played.
const EXHAUSTIVE_BUTTONS: usize = 8;

/// A slow solution must still meet large sizes, so every secret of the smallest, and then the sweep
/// of the small ones, come first only until these shares of the time have gone.
const EXHAUSTIVE_SHARE: f64 = 0.25;
const SMALL_SHARE: f64 = 0.4;

/// Each round adds this many sizes at random to the sweeps, with this many scenarios of each.
const OTHER_SIZES: usize = 20;
const OTHER_SCENARIOS: usize = 10;

const TESTS_PER_CLIMB: usize = 3;
const MUTANTS_PER_TEST: usize = 20;

/// What a search has played so far.
#[derive(Default)]
pub struct Tried {
    pub scenarios: usize,
    pub tests: usize,
    pub most_buttons: usize,
    /// Every secret has been played up to this many buttons.
    pub exhausted_buttons: Option<usize>,
    /// A whole round of the sweeps has been played.
    pub has_swept: bool,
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
    /// How much longer it may take, to finish its first round of the sweeps.
    pub grace: Duration,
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
        match self.play_smallest_sizes().and_then(|()| self.play_rounds()) {
            Ok(()) | Err(Stop::OutOfTime) => Ok(None),
            Err(Stop::Found(finding)) => Ok(Some(finding)),
            Err(Stop::Error(error)) => Err(error),
        }
    }

    fn has_spent(&self, share: f64) -> bool {
        self.started.elapsed() >= self.duration.mul_f64(share)
    }

    fn sizes(&self, buttons: usize) -> impl Iterator<Item = Size> + use<> {
        (self.attacks.clone()).flat_map(move |attacks| Size::new(buttons, attacks))
    }

    fn play_smallest_sizes(&mut self) -> Step {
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
                    if self.has_spent(EXHAUSTIVE_SHARE) {
                        return Ok(());
                    }
                }
            }
            self.tried.exhausted_buttons = Some(buttons);
        }
        Ok(())
    }

    fn play_rounds(&mut self) -> Step {
        // A small case is quick to shrink, so the first round starts with the small sizes.
        let (small, mut rest) = self.draw_round();
        let mut small = interleave(small).into_iter();
        while !self.has_spent(SMALL_SHARE)
            && let Some(test) = small.next()
        {
            self.play(test)?;
        }
        rest.push(small.collect());
        self.play_and_climb(interleave(rest))?;
        self.tried.has_swept = true;
        self.grace = Duration::ZERO;
        loop {
            let (small, large) = self.draw_round();
            self.play_and_climb(interleave([small, large].concat()))?;
        }
    }

    /// The sweeps of the small sizes, and the others.
    fn draw_round(&mut self) -> (Vec<Vec<Test>>, Vec<Vec<Test>>) {
        let (mut small, mut large) = (Vec::new(), Vec::new());
        for attacks in self.attacks.clone() {
            let [first, rest @ ..] = sweeps(attacks, &mut self.rng).map(|sweep| sweep.tests);
            small.push(first);
            large.extend(rest);
            let others = Size::BUTTONS.sample(&mut self.rng, OTHER_SIZES);
            large.push(Dealer::new(attacks, &mut self.rng).assorted(others, OTHER_SCENARIOS));
        }
        (small, large)
    }

    fn play_and_climb(&mut self, tests: Vec<Test>) -> Step {
        let mut climbed = self.attacks.clone().cycle();
        for (number, test) in (1..).zip(tests) {
            self.play(test)?;
            if self.judge.rules.max_combos.is_some() && number % TESTS_PER_CLIMB == 0 {
                climbed
                    .next()
                    .map_or(Ok(()), |attacks| self.climb(attacks))?;
            }
        }
        Ok(())
    }

    /// Plays mutants of the costliest secret, for as long as that raises the count. A tie replaces
    /// its parent, which crosses plateaus.
    fn climb(&mut self, attacks: usize) -> Step {
        let mut height = 0;
        while let Some((combos, parent)) = self.tried.costliest.get(&attacks)
            && *combos > height
        {
            height = *combos;
            let mutants = (0..MUTANTS_PER_TEST).map(|_| mutate(parent, &mut self.rng));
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
            None if self.started.elapsed() >= self.duration + self.grace => Err(Stop::OutOfTime),
            None => Ok(()),
        }
    }
}

/// Goes through all `sweeps` at once, so that a search that runs out of time has played the same
/// share of each.
fn interleave(sweeps: Vec<Vec<Test>>) -> Vec<Test> {
    let with_shares = |tests: Vec<Test>| {
        let count = tests.len() as f64;
        (0..).map(move |index| f64::from(index) / count).zip(tests)
    };
    let mut tests: Vec<(f64, Test)> = sweeps.into_iter().flat_map(with_shares).collect();
    tests.sort_by(|(one, _), (other, _)| one.total_cmp(other));
    tests.into_iter().map(|(_, test)| test).collect()
}

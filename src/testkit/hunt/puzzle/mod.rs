//! The puzzle as a [`Problem`]: which tests a hunt plays, and in what order.

mod adaptive;
mod climber;
mod coverage;
mod lies;
mod suspects;
mod worst;

use std::collections::BTreeMap;

use crate::game::test_file::{SCENARIOS, Test};
use crate::game::{Secret, Size, Subtask};
use crate::solver::Guard;
use crate::testkit::generate::draw::{every_secret, generate};
use crate::testkit::generate::sizes::Sizes;
use crate::testkit::generate::sweeps::{Dealer, sweeps};
use crate::testkit::generate::{Choices, Rng, rng};
use crate::testkit::hunt::engine::{Found, Player, Problem, Purpose, Search, Stop, Symptom};
use crate::testkit::shrink::CaseSteps;
use crate::testkit::{Case, Family};
pub use climber::{Climber, Costly};
use coverage::Coverage;
pub use worst::{Worst, WorstParts};

/// Up to this many buttons, every secret is played.
const EXHAUSTIVE_BUTTONS: usize = 8;

/// A small case is quick to shrink, so the small sizes come first, until this share of the budget.
const SHARE_OF_SMALL: f64 = 0.4;

/// Each round adds this many sizes at random to the sweeps, with this many scenarios of each.
const OTHER_SIZES: usize = 20;
const OTHER_SCENARIOS: usize = 10;

/// What a round that seeks costly secrets adds for each `S`. Some climbs go beside the sweeps, so
/// that a slow solution meets them too.
const ADAPTIVE_GAMES: usize = 3;
const CLIMBS_BESIDE_SWEEPS: usize = 40;
const CLIMBS_AFTER_SWEEPS: usize = 260;

/// A limit on combos that is stricter than the rules.
#[derive(Clone, Copy, Debug)]
pub enum MaxCombos {
    /// The same at every size.
    Count(usize),
    /// Each subtask's own count for full score.
    FullScore,
}

impl MaxCombos {
    /// The limit at `size`.
    pub fn at(self, size: Size) -> usize {
        match self {
            Self::Count(count) => count,
            Self::FullScore => Subtask::of(size).full_score_combos(),
        }
    }
}

/// The source of a hunt's tests, and what it has learnt from them.
pub struct Puzzle {
    sizes: Sizes,
    rng: Rng,
    /// Also searches for the secrets that take the most combos.
    pub seeks_cost: bool,
    /// With a guard, some games are played again with lies.
    pub guard: Guard,
    /// The limits of shrinking.
    pub steps: CaseSteps,
    /// Every secret has been played up to this many buttons.
    pub exhausted_buttons: Option<usize>,
    /// What has passed.
    pub coverage: Coverage,
    /// The sweeps have been played to their end.
    pub has_swept: bool,
    /// The costliest secrets, by `S`.
    pub climbers: BTreeMap<usize, Climber>,
}

/// One piece of a round.
enum Task {
    /// A test from the source of this name, such as a sweep.
    Play(&'static str, Test),
    /// A game against the adaptive controller, at this size.
    Adapt(Size),
    /// A test of mutants, with the attacks of this size.
    Climb(Size),
}

impl Puzzle {
    /// Plays `sizes`, with the secrets that `seed` chooses.
    pub fn new(sizes: Sizes, seed: u64) -> Self {
        Self {
            sizes,
            rng: rng(seed),
            seeks_cost: false,
            guard: Guard::None,
            steps: CaseSteps::FREE,
            exhausted_buttons: None,
            coverage: Coverage::default(),
            has_swept: false,
            climbers: BTreeMap::new(),
        }
    }

    fn largest_sizes(&self) -> Vec<Size> {
        self.sizes.with_buttons(*self.sizes.buttons.end())
    }

    /// Two games at each largest size, so that slowness shows before thousands of small games. One
    /// is the first of its process, where a global has its first value.
    fn glance_at_largest<P>(&mut self, search: &mut Search<P>) -> Result<(), Stop<P>>
    where
        P: Player<Case = Case>,
    {
        for size in self.largest_sizes() {
            let test = generate(&[Family::LateStart], size, 1, &mut self.rng);
            self.play_test(search, "late", test, Purpose::Fresh)?;
            let test = generate(&[Family::Random], size, 1, &mut self.rng);
            self.play_test(search, "random", test, Purpose::Search)?;
        }
        Ok(())
    }

    /// Whether it got through them all in its share of the budget.
    fn play_every_secret<P>(
        &mut self,
        search: &mut Search<P>,
        buttons: usize,
    ) -> Result<bool, Stop<P>>
    where
        P: Player<Case = Case>,
    {
        // A copy, so that the later tests do not depend on how far this gets.
        let mut order = self.rng.clone();
        let is_first_size = buttons == *self.sizes.buttons.start();
        for size in self.sizes.with_buttons(buttons) {
            let mut secrets: Vec<Secret> = every_secret(size).collect();
            // Alphabetical order would keep a whole kind of secret for the end.
            order.shuffle(&mut secrets);
            // A left-over global needs a second scenario, even where there is one secret.
            if let [only] = &secrets[..] {
                secrets.push(only.clone());
            }
            for (index, batch) in secrets.chunks(*SCENARIOS.end()).enumerate() {
                let purpose = if is_first_size && index == 0 {
                    Purpose::Fresh
                } else {
                    Purpose::Search
                };
                self.play_test(search, "small", Test::new(batch.to_vec()), purpose)?;
                if !search.has_time_for_smallest() {
                    return Ok(false);
                }
            }
        }
        self.exhausted_buttons = Some(buttons);
        Ok(true)
    }

    /// So many of a `task` that seeks costly secrets, for each `S` that has more than one secret.
    fn costly_tasks(&self, task: fn(Size) -> Task, count: usize) -> Vec<Vec<Task>> {
        let mut sizes = self.largest_sizes();
        sizes.retain(|size| self.seeks_cost && size.attacks() > 1);
        let tasks = |size| (0..count).map(|_| task(size)).collect();
        sizes.into_iter().map(tasks).collect()
    }

    fn perform<P>(&mut self, search: &mut Search<P>, task: Task) -> Result<(), Stop<P>>
    where
        P: Player<Case = Case>,
    {
        match task {
            Task::Play(sweep, test) => self.play_test(search, sweep, test, Purpose::Search),
            Task::Adapt(size) => {
                let climber = self.climbers.entry(size.attacks()).or_default();
                adaptive::play(size, &mut self.rng, |secret| {
                    let mut games = search.play(&secret.into(), Purpose::Observe)?;
                    self.coverage.add(size, &games);
                    let game = games.swap_remove(0);
                    climber.offer("adaptive", secret, game.combos);
                    Ok(game.presses)
                })
            }
            Task::Climb(size) => {
                let climber = self.climbers.entry(size.attacks()).or_default();
                let mutants = climber.next_task(&mut self.rng);
                mutants.map_or(Ok(()), |task| self.perform(search, task))
            }
        }
    }

    fn play_test<P>(
        &mut self,
        search: &mut Search<P>,
        sweep: &'static str,
        test: Test,
        purpose: Purpose<P::Failure>,
    ) -> Result<(), Stop<P>>
    where
        P: Player<Case = Case>,
    {
        let case = test.into_case();
        let games = search.play(&case, purpose)?;
        self.coverage.add(case.size(), &games);
        let climber = self.climbers.entry(case.size().attacks()).or_default();
        for (secret, game) in case.secrets().iter().zip(&games) {
            climber.offer(sweep, secret, game.combos);
        }
        if self.guard.lies() > 0 {
            for lying in lies::aim(&case, &games, self.guard, &mut self.rng) {
                let games = search.play(&lying, Purpose::Search)?;
                self.coverage.add(case.size(), &games);
            }
        }
        Ok(())
    }
}

impl Problem for Puzzle {
    type Case = Case;
    type Steps = CaseSteps;

    fn play_smallest<P>(&mut self, search: &mut Search<P>) -> Result<(), Stop<P>>
    where
        P: Player<Case = Case>,
    {
        let fewest = *self.sizes.buttons.start();
        let most = EXHAUSTIVE_BUTTONS.min(*self.sizes.buttons.end());
        let mut has_time = fewest <= most && self.play_every_secret(search, fewest)?;
        self.glance_at_largest(search)?;
        for buttons in fewest + 1..=most {
            has_time = has_time && self.play_every_secret(search, buttons)?;
        }
        Ok(())
    }

    fn play_round<P>(&mut self, search: &mut Search<P>) -> Result<(), Stop<P>>
    where
        P: Player<Case = Case>,
    {
        let mut small = Vec::new();
        let mut rest = Vec::new();
        for attacks in self.sizes.attacks.clone() {
            let [first, others @ ..] = sweeps(&self.sizes.buttons, attacks, &mut self.rng);
            small.push(tasks(first.name, first.tests));
            rest.extend(others.map(|sweep| tasks(sweep.name, sweep.tests)));

            let buttons = self
                .rng
                .pick_several(self.sizes.buttons.clone(), OTHER_SIZES);
            let tests = Dealer::new(attacks, &mut self.rng).assorted(buttons, OTHER_SCENARIOS);
            rest.push(tasks("other", tests));
        }

        let mut small = interleave(small).into_iter();
        while !search.has_spent(SHARE_OF_SMALL)
            && let Some(task) = small.next()
        {
            self.perform(search, task)?;
        }
        rest.push(small.collect());
        rest.extend(self.costly_tasks(Task::Adapt, ADAPTIVE_GAMES));
        rest.extend(self.costly_tasks(Task::Climb, CLIMBS_BESIDE_SWEEPS));
        for task in interleave(rest) {
            self.perform(search, task)?;
        }
        self.has_swept = true;
        for task in interleave(self.costly_tasks(Task::Climb, CLIMBS_AFTER_SWEEPS)) {
            self.perform(search, task)?;
        }
        Ok(())
    }

    fn suspects<F: Symptom>(&self, found: &Found<Case, F>, history: &[Case]) -> Vec<Case> {
        if found.failure.is_cumulative() {
            return suspects::alone_or_in_full(&found.case, found.game);
        }
        suspects::alone_or_after_others(&found.case, found.game, history)
    }

    fn steps(&self) -> CaseSteps {
        self.steps.clone()
    }
}

fn tasks(sweep: &'static str, tests: Vec<Test>) -> Vec<Task> {
    let play = |test| Task::Play(sweep, test);
    tests.into_iter().map(play).collect()
}

/// Goes through all `lists` at once, so that a search that ends early has done the same share of
/// each.
fn interleave(lists: Vec<Vec<Task>>) -> Vec<Task> {
    struct Timed {
        share: f64,
        task: Task,
    }
    let mut all = Vec::new();
    for list in lists {
        let length = list.len() as f64;
        for (index, task) in list.into_iter().enumerate() {
            let share = index as f64 / length;
            all.push(Timed { share, task });
        }
    }
    all.sort_by(|one, other| one.share.total_cmp(&other.share));
    all.into_iter().map(|timed| timed.task).collect()
}

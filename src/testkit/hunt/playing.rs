//! A Rust solver as a [`Player`]: its rules, its log and its symptoms, here or in a child.

use std::convert::Infallible;
use std::time::Duration;

use super::Hunt;
use super::engine::{Cost, Played, Player, Purpose, Symptom};
use crate::game::MAX_COMBOS;
use crate::testkit::check::excerpt::Exchange;
use crate::testkit::check::failure::Kind;
use crate::testkit::check::referee::{Event, Rules, Solver, play_case};
use crate::testkit::check::watch::Place;
use crate::testkit::{Case, Failure};

/// A game may go on for so many deadlines, which tells a slow one from a hang.
const PATIENCE: u32 = 3;

/// In the caller's process, a game that children have timed may go on for so many times as long.
const LENIENCE: u32 = 10;

/// A slow solver's case would shrink to the very limit, where a replay could go either way. So a
/// smaller case must pass it by one part in so many.
const MARGIN: u32 = 4;

/// How long shrinking may take. Every step takes long for a slow solver, and gains little.
const SHRINKING_TIME: Duration = Duration::from_secs(30);
const SHRINKING_TIME_IF_SLOW: Duration = Duration::from_secs(8);

impl Hunt {
    pub(super) fn rules(&self, case: &Case, purpose: &Purpose<Failure>) -> Rules {
        let with_margin = |limit: Duration| match purpose {
            Purpose::Shrink(_) => limit.saturating_add(limit / MARGIN),
            _ => limit,
        };
        let max_combos = if self.is_for_our_solver {
            case.guard().bound(case.size()).ok()
        } else {
            self.max_combos.map(|most| most.at(case.size()))
        };
        Rules {
            max_combos: max_combos.unwrap_or(MAX_COMBOS),
            deadline: with_margin(self.deadline),
            patience: self.deadline.saturating_mul(PATIENCE),
            time_limit: with_margin(self.time_limit),
            is_traced: matches!(purpose, Purpose::Observe | Purpose::Fresh),
        }
    }
}

/// The solver on the caller's thread, where it is surely the caller's. Nothing is fresh here, and a
/// hang or a crash ends the process.
pub struct Here<'a, 'b> {
    pub hunt: &'a Hunt,
    pub solver: &'a mut Solver<'b>,
    /// Children have found it quick. If it is slow here, it may have waited for another test, as in a
    /// pool of threads that they share. So it gets more patience, and a second try.
    pub was_quick_alone: bool,
}

impl Here<'_, '_> {
    fn play_once(&mut self, case: &Case, rules: Rules) -> Played<Failure> {
        let mut log = Log::default();
        let mut tell = |event| log.add(event);
        let result = play_case(self.solver, case, rules, Place::caller(case), &mut tell);
        log.into_played(result.err())
    }
}

impl Player for Here<'_, '_> {
    type Case = Case;
    type Failure = Failure;
    type Error = Infallible;

    fn play(
        &mut self,
        case: &Case,
        purpose: Purpose<Failure>,
    ) -> Result<Played<Failure>, Infallible> {
        let mut rules = self.hunt.rules(case, &purpose);
        if self.was_quick_alone {
            rules.patience = rules.patience.saturating_mul(LENIENCE);
            let played = self.play_once(case, rules);
            if !played.failure.as_ref().is_some_and(Failure::takes_long) {
                return Ok(played);
            }
        }
        Ok(self.play_once(case, rules))
    }
}

/// What has been heard of a case.
#[derive(Default)]
pub struct Log {
    pub games: Vec<Cost>,
    /// Those of the game that is going on, if it is traced.
    pub exchanges: Vec<Exchange>,
    pub slowest_game: Duration,
}

impl Log {
    pub fn add(&mut self, event: Event) {
        match event {
            Event::Combo(exchange) => self.exchanges.push(exchange),
            Event::Passed { combos, time } => {
                self.slowest_game = self.slowest_game.max(time);
                let presses = self.exchanges.drain(..).map(|each| each.presses).collect();
                self.games.push(Cost { combos, presses });
            }
        }
    }

    pub fn into_played(mut self, failure: Option<Failure>) -> Played<Failure> {
        if failure.is_some() {
            self.games.push(Cost::default());
        }
        Played {
            games: self.games,
            failure,
        }
    }
}

/// Which of these limits a runaway game passes first can depend on the machine.
fn runs_on(failure: &Failure) -> bool {
    matches!(failure.0.kind, Kind::Hang | Kind::Slow | Kind::Memory)
}

impl Symptom for Failure {
    fn is_like(&self, other: &Self) -> bool {
        self.0.kind == other.0.kind || runs_on(self) && runs_on(other)
    }

    fn is_cumulative(&self) -> bool {
        self.0.kind == Kind::TimeLimit
    }

    fn takes_long(&self) -> bool {
        runs_on(self) || self.is_cumulative()
    }

    fn shrinking_time(&self) -> Duration {
        match self.0.kind {
            Kind::Slow => SHRINKING_TIME_IF_SLOW,
            _ => SHRINKING_TIME,
        }
    }
}

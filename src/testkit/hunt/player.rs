//! A Rust solver as a [`Player`]: in child processes if there can be any, and otherwise here.

use std::time::{Duration, Instant};

use super::parent::{Child, EarlierCall};
use super::wire::Extra;
use super::{Contestant, Limits, MEMORY, SLOW, TIME_LIMIT, say};
use crate::game::MAX_COMBOS;
use crate::testkit::check::isolation::{Watch, seconds};
use crate::testkit::check::oracle::{Game, Witness};
use crate::testkit::hunt::engine::{self, Played, Player, Purpose, Symptom};
use crate::testkit::{Case, Failure};

/// A slow solver's case would shrink to the very limit, where a replay could go either way.
const TIME_MARGIN: f64 = 1.25;

/// While a hang is shrunk, a game is given up after so many times the slowest that has passed.
const HASTE: u32 = 10;
const LEAST_PATIENCE: Duration = Duration::from_millis(100);

/// How long shrinking may take. Every step takes long for a slow solver, and gains little.
const SHRINKING_TIME: Duration = Duration::from_secs(30);
const SHRINKING_TIME_IF_SLOW: Duration = Duration::from_secs(8);

/// A solver that has been in a child may be one that ends its process, so it never plays here.
const TRIES_AT_ANOTHER_CHILD: usize = 3;

/// A hunt that has taken so long says so, and again each time that this has doubled.
const FIRST_NOTICE: Duration = Duration::from_secs(30);

pub struct RustPlayer<'a, 'b> {
    contestant: &'a mut Contestant<'b>,
    call: &'a str,
    earlier_calls: &'a [EarlierCall],
    limits: Limits,
    /// One that has passed all that it has played.
    child: Option<Child>,
    /// What the child of the latest failure had played before it.
    history: Vec<Case>,
    /// The own time of the slowest game that has passed.
    slowest_game: Option<Duration>,
    /// A failure has shown in a game that was not the first of its process.
    has_failed_when_used: bool,
    has_had_a_child: bool,
    /// Why no child is used, once one could not be had.
    pub why_no_child: Option<String>,
    games: usize,
    time: Duration,
    next_notice: Duration,
}

impl<'a, 'b> RustPlayer<'a, 'b> {
    pub fn new(
        contestant: &'a mut Contestant<'b>,
        call: &'a str,
        earlier_calls: &'a [EarlierCall],
        limits: Limits,
    ) -> Self {
        Self {
            contestant,
            call,
            earlier_calls,
            limits,
            child: None,
            history: Vec::new(),
            slowest_game: None,
            has_failed_when_used: false,
            has_had_a_child: false,
            why_no_child: None,
            games: 0,
            time: Duration::ZERO,
            next_notice: FIRST_NOTICE,
        }
    }

    fn play_once(
        &mut self,
        case: &Case,
        extra: Extra,
        limits: Limits,
    ) -> Result<Played<Failure>, String> {
        let Some(mut child) = self.take_child()? else {
            return Ok(self.play_here(case, extra, limits));
        };
        let played = child.play(case, extra, limits);
        self.slowest_game = self.slowest_game.max(child.slowest_game);
        if played.failure.is_some() {
            self.history = std::mem::take(&mut child.history);
            self.has_failed_when_used |= !self.history.is_empty() || played.games.len() > 1;
        } else if !child.is_bloated() {
            self.child = Some(child);
        }
        Ok(played)
    }

    /// `None` if the solver is to play in this process.
    fn take_child(&mut self) -> Result<Option<Child>, String> {
        if self.child.is_some() || self.why_no_child.is_some() {
            return Ok(self.child.take());
        }
        let start = || Child::start(self.call, self.earlier_calls);
        let mut started = start();
        if self.has_had_a_child {
            for _ in 1..TRIES_AT_ANOTHER_CHILD {
                started = started.or_else(|_| start());
            }
            return started.map(Some);
        }
        match started {
            Ok(child) => {
                self.has_had_a_child = true;
                Ok(Some(child))
            }
            Err(cause) => {
                let why = format!(
                    "The solver plays in the test's own process and on its stack, because {cause}. \
                     So a hang or a crash ends the test, and no case is tried afresh."
                );
                say(&why);
                self.why_no_child = Some(why);
                Ok(None)
            }
        }
    }

    fn play_here(&mut self, case: &Case, extra: Extra, limits: Limits) -> Played<Failure> {
        let started = Instant::now();
        // Haste would end the process on a game that is only slow.
        let watch = Watch::new(Some(self.limits.patience), Some(case));
        let play = &mut self.contestant.play;
        for mut game in Game::earlier_in(case, Witness::IN_PROCESS) {
            drop(watch.run_here(|| play(&mut game)));
        }
        let time_before_test = watch.own_time();
        let max_combos = (self.contestant.max_combos)(case).unwrap_or(MAX_COMBOS);
        let mut games = Vec::new();
        let mut failure = None;
        for mut game in Game::judged_in(case, max_combos, Witness::IN_PROCESS) {
            if extra == Extra::Combos {
                game.transcript = Some(Vec::new());
            }
            let time_before_game = watch.own_time();
            let result = watch.run_here(|| play(&mut game)).flatten();
            let exchanges = game.transcript.into_iter().flatten();
            games.push(engine::Cost {
                combos: result.as_ref().map_or(0, |outcome| outcome.combos),
                presses: exchanges.map(|exchange| exchange.combo).collect(),
            });
            failure = result
                .and(limits.check_game(watch.own_time() - time_before_game))
                .and(limits.check_test(watch.own_time() - time_before_test, games.len()))
                .err();
            if failure.is_some() {
                break;
            }
        }
        Played {
            games,
            failure,
            time: started.elapsed(),
        }
    }

    /// A used child does for a single game that passes, which saves the solver's set-up. But some
    /// failures show only in the first game of a process.
    fn try_smaller(&mut self, case: &Case, wanted: &Failure) -> Result<Played<Failure>, String> {
        let limits = self.limits_for_shrinking(wanted);
        if case.games() > 1 || !self.has_failed_when_used {
            self.child = None;
        }
        let was_fresh = self.child.is_none();
        let mut played = self.play_once(case, Extra::Nothing, limits)?;
        if played.failure.is_some() && !was_fresh {
            let time = played.time;
            played = self.play_once(case, Extra::Nothing, limits)?;
            played.time += time;
        }
        // A game that was cut short cannot tell a hang from slowness. The final replay will.
        if played.failure.as_ref().is_some_and(runs_on) && runs_on(wanted) {
            played.failure = Some(wanted.clone());
        }
        Ok(played)
    }

    fn limits_for_shrinking(&self, wanted: &Failure) -> Limits {
        let mut limits = self.limits;
        if wanted.kind() == Failure::HANG {
            let hasty = match self.slowest_game {
                Some(slowest) => LEAST_PATIENCE.max(slowest * HASTE),
                None => limits.deadline,
            };
            limits.patience = limits.patience.min(hasty);
        } else if wanted.kind() == SLOW {
            limits.deadline = limits.deadline.mul_f64(TIME_MARGIN);
            limits.patience = limits.deadline;
        }
        limits.time_limit = limits.time_limit.map(|limit| limit.mul_f64(TIME_MARGIN));
        limits
    }

    fn search(&mut self, case: &Case, extra: Extra) -> Result<Played<Failure>, String> {
        let played = self.play_once(case, extra, self.limits)?;
        self.games += played.games.len();
        self.time += played.time;
        if self.time > self.next_notice {
            self.next_notice *= 2;
            say(format_args!(
                "The hunt goes on: {} games have taken {}. `Hunt::games` sets a smaller budget, \
                 and an optimized build is quicker.",
                self.games,
                seconds(self.time)
            ));
        }
        Ok(played)
    }
}

impl Player for RustPlayer<'_, '_> {
    type Case = Case;
    type Failure = Failure;
    /// Why no child could be had, when one could before.
    type Error = String;

    fn play(
        &mut self,
        case: &Case,
        purpose: Purpose<'_, Failure>,
    ) -> Result<Played<Failure>, String> {
        match purpose {
            Purpose::Search => self.search(case, Extra::Nothing),
            Purpose::Observe => self.search(case, Extra::Combos),
            Purpose::Fresh => {
                self.child = None;
                self.play_once(case, Extra::Backtrace, self.limits)
            }
            Purpose::Shrink(wanted) => self.try_smaller(case, wanted),
        }
    }

    fn history(&self) -> &[Case] {
        &self.history
    }
}

/// Which of these limits a runaway game passes first can depend on the machine.
fn runs_on(failure: &Failure) -> bool {
    [Failure::HANG, SLOW, MEMORY].contains(&failure.kind())
}

impl Symptom for Failure {
    fn is_like(&self, other: &Self) -> bool {
        self.kind() == other.kind() || runs_on(self) && runs_on(other)
    }

    fn is_cumulative(&self) -> bool {
        self.kind() == TIME_LIMIT
    }

    fn takes_long(&self) -> bool {
        runs_on(self) || self.is_cumulative()
    }

    fn patience(&self) -> Duration {
        if self.kind() == SLOW {
            SHRINKING_TIME_IF_SLOW
        } else {
            SHRINKING_TIME
        }
    }
}

//! A Rust solver as a [`Player`] in child processes, which it is free to end.

use std::mem;
use std::time::{Duration, Instant};

use tempfile::TempDir;

use super::Hunt;
use super::engine::{Played, Player, Purpose, REPLAYS};
use super::process::{Heard, Process};
use super::wire::{Order, Report, Success};
use crate::testkit::check::excerpt::Excerpt;
use crate::testkit::check::failure::{CaseText, Kind};
use crate::testkit::check::isolation::{RUNAWAY_BYTES, Usage};
use crate::testkit::{Case, Failure};

/// While a hang is shrunk, a game is given up after so many times the slowest that has passed.
const HASTE: u32 = 10;
const LEAST_PATIENCE: Duration = Duration::from_millis(100);

/// What a start counts as at least, since the clock is too coarse to see a quick one.
const START_TIME: Duration = Duration::from_millis(5);

/// If the test takes so long to come to the call, a search starts only a few children, and shrinking
/// makes do with a used one.
const DEAR_START: Duration = Duration::from_millis(100);
const FEW_STARTS: usize = 3;

/// A test that takes its solvers from a `HashMap` leads a child to the call only by luck.
const TRIES_AT_A_START: usize = 40;
const TIME_FOR_TRIES: Duration = Duration::from_secs(3);

/// A call of the kit that this thread has made before.
#[derive(Clone)]
pub struct EarlierCall {
    pub name: String,
    pub result: Result<Success, Failure>,
}

pub struct Children<'a> {
    hunt: &'a Hunt,
    call: &'a str,
    earlier_calls: Vec<EarlierCall>,
    child: Option<Process>,
    /// The cases that the latest child has passed.
    history: Vec<Case>,
    starts: usize,
    is_start_dear: bool,
    /// What starts have taken, until a case is charged with it.
    start_time: Duration,
    /// The own time of the slowest game that has passed.
    slowest_game: Option<Duration>,
    has_failed: bool,
    /// A failure has shown in a game that was not the first of its process.
    has_failed_when_used: bool,
    /// For the children that replay a fatal failure, since none of them lives to tidy up.
    scratch: Option<TempDir>,
}

impl<'a> Children<'a> {
    pub fn new(hunt: &'a Hunt, call: &'a str, earlier_calls: Vec<EarlierCall>) -> Self {
        Self {
            hunt,
            call,
            earlier_calls,
            child: None,
            history: Vec::new(),
            starts: 0,
            is_start_dear: false,
            start_time: Duration::ZERO,
            slowest_game: None,
            has_failed: false,
            has_failed_when_used: false,
            scratch: None,
        }
    }

    /// A child that has reached the call.
    fn start(&mut self) -> Result<Process, String> {
        self.history.clear();
        let mut tries = 0;
        loop {
            let scratch = self.scratch.as_ref().map(TempDir::path);
            let mut child = Process::start(scratch).map_err(|error| error.to_string())?;
            let first_call = child.next_call();
            let is_hopeless = first_call.is_err() && self.starts == 0;
            let result = first_call.and_then(|name| self.lead(&mut child, name));
            self.start_time += START_TIME + child.time;
            tries += 1;
            if result.is_ok() {
                self.starts += 1;
                self.is_start_dear |= child.time > DEAR_START;
                return Ok(child);
            }
            if is_hopeless || tries == TRIES_AT_A_START || self.start_time > TIME_FOR_TRIES {
                return result.map(|()| child);
            }
        }
    }

    /// Leads `child` from the call that it has `reached` to ours. It gets the results of the earlier
    /// ones for free.
    fn lead(&self, child: &mut Process, mut reached: String) -> Result<(), String> {
        let mut earlier = self.earlier_calls.clone();
        while let Some(index) = earlier.iter().position(|call| call.name == reached) {
            let result = earlier.remove(index).result;
            child.send(&Order::Return(result.map_err(|failure| failure.0)));
            reached = child.next_call()?;
        }
        if reached != self.call {
            return Err("the child came to another".into());
        }
        Ok(())
    }

    fn play_once(
        &mut self,
        case: &Case,
        purpose: &Purpose<Failure>,
    ) -> Result<Played<Failure>, String> {
        let mut rules = self.hunt.rules(case, purpose);
        if matches!(purpose, Purpose::Shrink(wanted) if wanted.0.kind == Kind::Hang) {
            let hasty = self
                .slowest_game
                .map(|slowest| LEAST_PATIENCE.max(slowest * HASTE));
            rules.patience = rules.patience.min(hasty.unwrap_or(rules.deadline));
        }
        let mut child = self.child.take().map_or_else(|| self.start(), Ok)?;
        let started = Instant::now();
        child.send(&Order::Play(CaseText(case.clone()), rules));
        let Heard {
            mut tally,
            printed,
            report,
        } = child.hear();
        let (failure, mut usage) = match report {
            Some(Report::Over(parts, usage)) => (parts.map(Failure), usage),
            _ => (Some(child.death(&printed.to_string())), Usage::default()),
        };

        let Some(mut failure) = failure else {
            self.slowest_game = self.slowest_game.max(Some(usage.slowest_game));
            self.history.push(case.clone());
            // Small leaks may have added up.
            let is_bloated = usage.memory > child.memory + RUNAWAY_BYTES;
            self.child = (!is_bloated).then_some(child);
            return Ok(tally.into_played(None, usage.time + mem::take(&mut self.start_time)));
        };
        // A thread of the solver's may end the child after the last game has passed.
        tally.games.truncate(case.secrets().len() - 1);
        self.has_failed = true;
        self.has_failed_when_used |= !self.history.is_empty() || !tally.games.is_empty();
        if failure.is_fatal() {
            usage.time = started.elapsed();
            failure = failure.with_section("The game", Excerpt::of_game(&tally.exchanges));
            self.scratch = self.scratch.take().or_else(|| TempDir::new().ok());
        } else {
            self.child = Some(child);
        }
        let failure = failure.with_section("The solver printed", printed);
        Ok(tally.into_played(Some(failure), usage.time + mem::take(&mut self.start_time)))
    }

    /// A used child does for a single game that passes, which saves what the solver builds once. But
    /// some failures show only in the first game of a process, and others only after a failure.
    fn try_smaller(
        &mut self,
        case: &Case,
        purpose: &Purpose<Failure>,
    ) -> Result<Played<Failure>, String> {
        if case.games() > 1 || !self.has_failed_when_used && !self.is_start_dear {
            self.child = None;
        }
        let was_fresh = self.child.is_none();
        let mut played = self.play_once(case, purpose)?;
        if played.failure.is_some() && !self.is_start_dear {
            self.child = None;
            if !was_fresh {
                let time = played.time;
                played = self.try_smaller(case, purpose)?;
                played.time += time;
            }
        }
        Ok(played)
    }
}

impl Player for Children<'_> {
    type Case = Case;
    type Failure = Failure;
    /// Why no child came to the call.
    type Error = String;

    fn play(&mut self, case: &Case, purpose: Purpose<Failure>) -> Result<Played<Failure>, String> {
        let has_started_enough = self.is_start_dear && self.starts >= FEW_STARTS;
        match purpose {
            Purpose::Shrink(_) => return self.try_smaller(case, &purpose),
            Purpose::Fresh if self.has_failed || !has_started_enough => self.child = None,
            Purpose::Fresh | Purpose::Search | Purpose::Observe => {}
        }
        self.play_once(case, &purpose)
    }

    fn history(&self) -> &[Case] {
        &self.history
    }

    fn replays(&self) -> usize {
        if self.is_start_dear { 1 } else { REPLAYS }
    }
}

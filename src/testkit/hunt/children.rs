//! A Rust solver as a [`Player`] in child processes, which it is free to end.

use std::path::Path;
use std::time::Duration;

use super::Hunt;
use super::engine::{Played, Player, Purpose, REPLAYS};
use super::process::Process;
use super::wire::{Order, Report, Success};
use crate::testkit::check::excerpt::Excerpt;
use crate::testkit::check::failure::{CaseText, Kind};
use crate::testkit::check::watch::RUNAWAY_BYTES;
use crate::testkit::{Case, Failure};

/// While a hang is shrunk, a game is given up after so many times the slowest that has passed.
const HASTE: u32 = 10;
const LEAST_PATIENCE: Duration = Duration::from_millis(100);

/// If the test takes so long to come to the call, or to end, a search starts only a few children, and
/// shrinking makes do with a used one.
const DEAR_START: Duration = Duration::from_millis(100);
const DEAR_END: Duration = Duration::from_secs(1);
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
    scratch: Option<&'a Path>,
    child: Option<Process>,
    pub passed: Vec<Case>,
    /// How many of those were played before the latest child.
    passed_before: usize,
    starts: usize,
    /// One quick start settles it, since a busy machine can make any look slow.
    has_started_quickly: bool,
    has_ended_slowly: bool,
    /// That of the latest child, when it came to the call.
    first_memory: u64,
    /// The own time of the slowest game that has passed.
    slowest_game: Option<Duration>,
    has_failed: bool,
    /// A failure has shown in a game that was not the first of its process.
    has_failed_when_used: bool,
}

impl<'a> Children<'a> {
    pub fn new(
        hunt: &'a Hunt,
        call: &'a str,
        earlier_calls: Vec<EarlierCall>,
        scratch: Option<&'a Path>,
    ) -> Self {
        Self {
            hunt,
            call,
            earlier_calls,
            scratch,
            child: None,
            passed: Vec::new(),
            passed_before: 0,
            starts: 0,
            has_started_quickly: false,
            has_ended_slowly: false,
            first_memory: 0,
            slowest_game: None,
            has_failed: false,
            has_failed_when_used: false,
        }
    }

    /// Whether each fresh child costs so much time that there should be few.
    fn are_dear(&self) -> bool {
        !self.has_started_quickly || self.has_ended_slowly
    }

    /// A child that has reached the call.
    fn start(&mut self) -> Result<Process, String> {
        self.passed_before = self.passed.len();
        let mut time = Duration::ZERO;
        for _ in 0..TRIES_AT_A_START {
            let mut child = Process::start(self.scratch).map_err(|error| error.to_string())?;
            match child.next_call() {
                Err(cause) if self.starts == 0 => return Err(cause),
                Ok(first_call) if self.lead(&mut child, &first_call) => {
                    self.starts += 1;
                    self.has_started_quickly |= child.reading.time <= DEAR_START;
                    self.first_memory = child.reading.memory;
                    return Ok(child);
                }
                _ => time += child.reading.time,
            }
            if time > TIME_FOR_TRIES {
                break;
            }
        }
        Err("each child came to another, or ended after an earlier hunt".into())
    }

    /// Whether `child` can be led from its `first` call to ours. It gets the results of the earlier
    /// ones for free.
    fn lead(&self, child: &mut Process, first: &str) -> bool {
        let mut earlier = self.earlier_calls.clone();
        let mut reached = first.to_string();
        while let Some(index) = earlier.iter().position(|call| call.name == reached) {
            let result = earlier.remove(index).result;
            child.send(&Order::Return(result.map_err(|failure| failure.0)));
            reached = child.next_call().unwrap_or_default();
        }
        reached == self.call
    }

    /// The next case then gets a fresh child.
    fn dismiss(&mut self) {
        if let Some(mut child) = self.child.take() {
            self.has_ended_slowly |= child.dismiss() > DEAR_END;
        }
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
        child.send(&Order::Play(CaseText(case.clone()), rules));
        let mut heard = child.hear();
        let mut failure = match heard.report {
            Some(Report::Failed(parts)) => Failure(parts),
            Some(Report::Passed) => {
                self.slowest_game = self.slowest_game.max(Some(heard.log.slowest_game));
                self.passed.push(case.clone());
                // Small leaks may have added up.
                let is_bloated = child.reading.memory > self.first_memory + RUNAWAY_BYTES;
                self.child = (!is_bloated).then_some(child);
                return Ok(heard.log.into_played(None));
            }
            _ => child.death(&heard.printed.to_string()),
        };

        // A thread of the solver's may end the child after the last game has passed.
        heard.log.games.truncate(case.secrets().len() - 1);
        self.has_failed = true;
        self.has_failed_when_used |= !self.history().is_empty() || !heard.log.games.is_empty();
        if failure.is_fatal() {
            child.end();
            failure = failure.with_section("The game", Excerpt::of_game(&heard.log.exchanges));
        } else {
            self.child = Some(child);
        }
        let failure = failure.with_section("The solver printed", heard.printed);
        Ok(heard.log.into_played(Some(failure)))
    }

    /// A used child does for a single game that passes, which saves what the solver builds once. But
    /// some failures show only in the first game of a process, and others only after a failure.
    fn try_smaller(
        &mut self,
        case: &Case,
        purpose: &Purpose<Failure>,
    ) -> Result<Played<Failure>, String> {
        if case.games() > 1 || !self.has_failed_when_used && !self.are_dear() {
            self.dismiss();
        }
        let was_fresh = self.child.is_none();
        let played = self.play_once(case, purpose)?;
        if played.failure.is_some() && !self.are_dear() {
            self.dismiss();
            if !was_fresh {
                return self.try_smaller(case, purpose);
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
        let has_started_enough = self.are_dear() && self.starts >= FEW_STARTS;
        match purpose {
            Purpose::Shrink(_) => return self.try_smaller(case, &purpose),
            Purpose::Fresh if self.has_failed || !has_started_enough => self.dismiss(),
            Purpose::Fresh | Purpose::Search | Purpose::Observe => {}
        }
        self.play_once(case, &purpose)
    }

    fn history(&self) -> &[Case] {
        &self.passed[self.passed_before..]
    }

    fn replays(&self) -> usize {
        if self.are_dear() { 1 } else { REPLAYS }
    }
}

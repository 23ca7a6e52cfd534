//! The parent's side: it has a child play a case, and holds it to the limits.

use std::process::ExitStatus;
use std::time::Duration;

use super::process::{Event, Process};
use super::wire::{Conclusion, Extra, Order, Report};
use super::{Limits, MEMORY};
use crate::testkit::check::isolation::LONGEST_LAP;
use crate::testkit::hunt::engine::{Cost, Played};
use crate::testkit::{Case, Failure};

/// On its way to the call, a child may sleep and compute for so long.
const MOST_SLEEP_BEFORE_CALL: Duration = Duration::from_secs(2);
const MOST_TIME_BEFORE_CALL: Duration = Duration::from_secs(60);

/// What a start counts as at least, since the clock is too coarse to see a quick one.
const START_TIME: Duration = Duration::from_millis(5);

/// A game that takes so much has run away. It is twice the stack, so that endless recursion always
/// ends as a stack overflow.
const RUNAWAY_BYTES: u64 = 512 << 20;

/// A call of the kit that this thread has made before.
#[derive(Clone)]
pub struct EarlierCall {
    pub name: String,
    pub conclusion: Conclusion,
}

/// A child that has reached the call.
pub struct Child {
    process: Process,
    /// Every case that it has passed.
    pub history: Vec<Case>,
    /// What its start took, until a case has been charged with that.
    start_time: Duration,
    memory_at_start: u64,
    memory: u64,
    /// The own time of its slowest game that passed.
    pub slowest_game: Option<Duration>,
}

/// The game that is going on.
#[derive(Default)]
struct Progress {
    game: Cost,
    time: Duration,
    memory_before: u64,
    panics: Vec<String>,
    /// The first on a thread that the solver started.
    other_threads_panic: Option<Failure>,
    /// It has failed, and its report is being made.
    is_over: bool,
}

impl Progress {
    /// A thread that dies often leaves the solver to hang, or to panic with less to say.
    fn with_other_threads_panic(&self, failure: Failure) -> Failure {
        match &self.other_threads_panic {
            Some(panic) if panic.kind() != failure.kind() => {
                failure.noting(format_args!("Before that, on another thread: {panic}"))
            }
            _ => failure,
        }
    }
}

impl Child {
    /// Starts one, and leads it past the `earlier` calls to `call`. The error says why it could not.
    pub fn start(call: &str, earlier: &[EarlierCall]) -> Result<Self, String> {
        let mut process = Process::start().map_err(|error| error.to_string())?;
        let mut earlier = earlier.iter();
        let mut time = START_TIME;
        let mut asleep = Duration::ZERO;
        let mut memory = 0;
        loop {
            match process.next_event() {
                Event::Report(Report::Reached(name)) => match earlier.next() {
                    Some(passed) if passed.name == name => {
                        process.send(&Order::Return(passed.conclusion.clone()));
                    }
                    None if name == call => break,
                    _ => return Err(format!("the child came to another call, {name}")),
                },
                Event::Report(_) => {}
                Event::Ended { status, .. } => {
                    return Err(format!("the child ended before the call, with {status}"));
                }
                Event::Lap(lap) => {
                    time += lap.own_time();
                    asleep += lap.asleep;
                    memory = lap.memory;
                }
            }
            if asleep > MOST_SLEEP_BEFORE_CALL || time > MOST_TIME_BEFORE_CALL {
                return Err("the child never reached the call; the test may hold a lock".into());
            }
        }
        time += process.cpu_time_since_lap();
        Ok(Self {
            process,
            history: Vec::new(),
            start_time: time,
            memory_at_start: memory,
            memory,
            slowest_game: None,
        })
    }

    /// Whether small leaks have added up to so much that it had better be replaced.
    pub fn is_bloated(&self) -> bool {
        self.memory > self.memory_at_start + RUNAWAY_BYTES
    }

    /// After a failure, the child is of no more use.
    pub fn play(&mut self, case: &Case, extra: Extra, limits: Limits) -> Played<Failure> {
        let mut played = Played {
            games: Vec::new(),
            failure: None,
            time: std::mem::take(&mut self.start_time),
        };
        self.process.send(&Order::Play {
            case: case.clone(),
            extra,
        });
        match self.follow(case, limits, &mut played) {
            Ok(()) => self.history.push(case.clone()),
            Err(failure) => played.failure = Some(failure),
        }
        played
    }

    fn follow(
        &mut self,
        case: &Case,
        limits: Limits,
        played: &mut Played<Failure>,
    ) -> Result<(), Failure> {
        // These count only if the child does not get through them.
        for _ in case.earlier().iter().flat_map(Case::secrets) {
            self.follow_game(limits, &mut played.time)?;
        }
        let time_before = played.time;
        for _ in case.secrets() {
            let result = self.follow_game(limits, &mut played.time);
            played.games.push(result.clone().unwrap_or_default());
            result?;
            if played.games.len() == case.secrets().len() {
                played.time += self.process.cpu_time_since_lap();
            }
            limits.check_test(played.time - time_before, played.games.len())?;
        }
        Ok(())
    }

    /// Adds the game's own time to `total`.
    fn follow_game(&mut self, limits: Limits, total: &mut Duration) -> Result<Cost, Failure> {
        let mut progress = Progress {
            memory_before: self.memory,
            ..Progress::default()
        };
        loop {
            match self.process.next_event() {
                Event::Report(Report::Combo(presses)) => progress.game.presses.push(presses),
                Event::Report(Report::Panic(panic)) => progress.panics.push(panic),
                Event::Report(Report::PanicElsewhere(panic)) => {
                    progress.other_threads_panic.get_or_insert(panic.into());
                }
                Event::Report(Report::Failing) => progress.is_over = true,
                Event::Report(Report::Failed(failure)) => {
                    return Err(progress.with_other_threads_panic(failure.into()));
                }
                Event::Report(Report::Reached(_)) => {}
                Event::Report(Report::Played) => return Ok(progress.game),
                Event::Report(Report::Passed(combos)) => {
                    limits.check_game(progress.time)?;
                    self.slowest_game = self.slowest_game.max(Some(progress.time));
                    progress.game.combos = combos;
                    return Ok(progress.game);
                }
                Event::Ended { status, printed } => {
                    return Err(death(status, &progress.panics, &printed));
                }
                Event::Lap(_) if progress.is_over => {}
                Event::Lap(lap) => {
                    *total += lap.own_time();
                    // After a long lap, the child may be several games further on.
                    progress.time += lap.own_time().min(LONGEST_LAP);
                    self.memory = lap.memory;
                    if self.memory > progress.memory_before + RUNAWAY_BYTES {
                        let detail = format!("one game took over {} MB", RUNAWAY_BYTES >> 20);
                        return Err(Failure::new(MEMORY, detail));
                    }
                    let patience = limits.check_patience(progress.time);
                    patience.map_err(|hang| progress.with_other_threads_panic(hang))?;
                }
            }
        }
    }
}

/// The failure of a child that ended in the middle of a game.
fn death(status: ExitStatus, panics: &[String], printed: &[String]) -> Failure {
    let has_printed = |words| printed.iter().any(|line| line.contains(words));
    let kind = if has_printed("has overflowed its stack") {
        "stack overflow"
    } else if has_printed("memory allocation of") {
        MEMORY
    } else if status.code().is_some() {
        "exit"
    } else if is_abort(status) {
        "abort"
    } else {
        "crash"
    };
    let mut failure = Failure::new(kind, format!("the solver's process ended with {status}"));
    // A panic that cannot unwind is followed by a second, which says so.
    for panic in &panics[panics.len().saturating_sub(2)..] {
        failure = failure.noting(format_args!("Before that: {panic}"));
    }
    for line in printed {
        failure = failure.noting(format_args!("  | {line}"));
    }
    failure
}

#[cfg(unix)]
fn is_abort(status: ExitStatus) -> bool {
    std::os::unix::process::ExitStatusExt::signal(&status) == Some(libc::SIGABRT)
}

#[cfg(not(unix))]
fn is_abort(_: ExitStatus) -> bool {
    false
}

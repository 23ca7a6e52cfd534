//! From a failure that was seen once to a small case that fails every time, or to a rate.

use std::fmt;
use std::time::{Duration, Instant};

use super::{Found, Player, Problem, Purpose, Shrinker, Steps, Symptom};

/// A case is replayed this often, or for this long if that is less. The time allows for a solver
/// with a slow set-up, but not for waiting out a hang eight times.
pub const REPLAYS: usize = 8;
const REPLAY_TIME: Duration = Duration::from_secs(10);
const REPLAY_TIME_IF_LONG: Duration = Duration::from_secs(1);

/// A case that does not always fail is replayed for so many games, or for this long, to see how
/// often it does.
const COUNTED_GAMES: usize = 1000;
const COUNTING_TIME: Duration = Duration::from_secs(2);

/// The end of a hunt that found something.
pub struct Finding<P: Player> {
    /// The best case.
    pub case: P::Case,
    /// Its latest failure.
    pub failure: P::Failure,
    /// Why it may not be the smallest.
    pub doubt: Option<Doubt>,
    /// What cut the work short.
    pub error: Option<P::Error>,
}

/// Why a finding may not be the smallest. It displays as sentences for a report.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Doubt {
    /// Shrinking had used up its time.
    OutOfTime,
    /// The player gave an error.
    CutShort,
    /// A smaller case failed only once.
    Unsteady,
    /// The same case did not always get the same verdict.
    Flaky {
        /// The failures when it was replayed.
        failures: usize,
        /// The games of those replays.
        games: usize,
    },
}

impl fmt::Display for Doubt {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::OutOfTime => write!(out, "Shrinking ran out of time."),
            Self::CutShort => write!(out, "Shrinking was cut short."),
            Self::Unsteady => write!(
                out,
                "It may be flaky: a smaller case failed once, but not again."
            ),
            Self::Flaky { failures, games } => write!(
                out,
                "It is flaky: the same case did not get the same verdict each time. When this \
                 case was replayed, it failed in {failures} of {games} games."
            ),
        }
    }
}

/// Finds what the failure needs, shrinks that, and checks that the result fails again.
pub fn minimize<P: Player>(
    player: &mut P,
    problem: &impl Problem<Case = P::Case>,
    found: Found<P::Case, P::Failure>,
) -> Finding<P> {
    let suspects = problem.suspects(&found, player.history());
    let mut minimizer = Minimizer {
        player,
        case: found.case,
        failure: found.failure,
    };
    let (doubt, error) = match minimizer.run(suspects, problem.steps()) {
        Ok(doubt) => (doubt, None),
        Err(error) => (Some(Doubt::CutShort), Some(error)),
    };
    Finding {
        case: minimizer.case,
        failure: minimizer.failure,
        doubt,
        error,
    }
}

/// How often a case has the failure when it is replayed.
enum Fails {
    Always,
    Sometimes,
    /// Or it is so near a cumulative limit that it passes at times, which is no fault of the solver's.
    Never,
}

/// It holds the best case so far, so that an error loses nothing.
struct Minimizer<'a, P: Player> {
    player: &'a mut P,
    case: P::Case,
    failure: P::Failure,
}

impl<P: Player> Minimizer<'_, P> {
    /// Shrinks the first of `suspects` that always fails. If none does, the failure is flaky.
    fn run(
        &mut self,
        mut suspects: Vec<P::Case>,
        steps: impl Steps<Case = P::Case>,
    ) -> Result<Option<Doubt>, P::Error> {
        let seen = self.failure.clone();
        for (index, suspect) in suspects.iter().enumerate() {
            // To take a larger suspect is to name a cause, so one run is never enough.
            let fewest_runs = if index == 0 { 1 } else { 2 };
            match self.replay(suspect, fewest_runs)? {
                Fails::Always => return self.shrink(steps),
                Fails::Sometimes if index == 0 => break,
                Fails::Sometimes | Fails::Never => {}
            }
        }
        self.case = suspects.swap_remove(0);
        self.failure = seen;
        self.count_failures().map(Some)
    }

    /// Plays `case` in fresh processes until it passes, and keeps it as the best if it fails.
    fn replay(&mut self, case: &P::Case, fewest_runs: usize) -> Result<Fails, P::Error> {
        let started = Instant::now();
        let mut first_game = None;
        for runs in 1.. {
            let played = self.player.play(case, Purpose::Fresh)?;
            let is_cumulative = self.failure.is_cumulative();
            if !self.keep_if_alike(case, played.failure) {
                let is_chance = runs > 1 && !is_cumulative;
                return Ok(if is_chance {
                    Fails::Sometimes
                } else {
                    Fails::Never
                });
            }
            let game = played.games.len();
            if *first_game.get_or_insert(game) != game && !is_cumulative {
                return Ok(Fails::Sometimes);
            }
            let has_time = runs < self.player.replays() && started.elapsed() < self.replay_time();
            if runs >= fewest_runs && !has_time {
                break;
            }
        }
        Ok(Fails::Always)
    }

    fn replay_time(&self) -> Duration {
        if self.failure.takes_long() {
            REPLAY_TIME_IF_LONG
        } else {
            REPLAY_TIME
        }
    }

    fn shrink(&mut self, steps: impl Steps<Case = P::Case>) -> Result<Option<Doubt>, P::Error> {
        let mut shrinker = Shrinker::new(steps, self.case.clone());
        let mut trail = vec![self.case.clone()];
        let mut doubt = None;
        let started = Instant::now();
        while let Some(candidate) = shrinker.next_candidate() {
            if started.elapsed() > self.failure.shrinking_time() {
                doubt = Some(Doubt::OutOfTime);
                break;
            }
            let purpose = Purpose::Shrink(&self.failure);
            let played = self.player.play(&candidate, purpose)?;
            let fails = self.keep_if_alike(&candidate, played.failure);
            if fails {
                trail.push(candidate.clone());
            }
            shrinker.record(candidate, fails);
        }

        // That took one failure for proof, so it can have ended on a case that was only unlucky.
        while let Some(case) = trail.pop() {
            match self.replay(&case, 1)? {
                Fails::Always => return Ok(doubt),
                Fails::Sometimes => break,
                Fails::Never if self.failure.is_cumulative() => {}
                Fails::Never => doubt = Some(Doubt::Unsteady),
            }
        }
        self.count_failures().map(Some)
    }

    fn keep_if_alike(&mut self, case: &P::Case, failure: Option<P::Failure>) -> bool {
        match failure {
            Some(failure) if failure.is_like(&self.failure) => {
                self.case = case.clone();
                self.failure = failure;
                true
            }
            _ => false,
        }
    }

    /// Any failure counts here, since chance may also choose the kind.
    fn count_failures(&mut self) -> Result<Doubt, P::Error> {
        let mut failures = 0;
        let mut games = 0;
        let started = Instant::now();
        loop {
            let time = started.elapsed();
            let is_too_few = games < REPLAYS && time < self.replay_time();
            if games >= COUNTED_GAMES || time >= COUNTING_TIME && !is_too_few {
                return Ok(Doubt::Flaky { failures, games });
            }
            let played = self.player.play(&self.case, Purpose::Fresh)?;
            games += played.games.len().max(1);
            if let Some(failure) = played.failure {
                failures += 1;
                self.failure = failure;
            }
        }
    }
}

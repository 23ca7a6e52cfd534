//! Plays a problem's cases until one fails or the budget is spent.

use std::time::{Duration, Instant};

use super::{Cost, Player, Problem, Purpose};

/// A slow solution must still meet large cases, so the smallest get only this share of a budget.
const SHARE_OF_SMALLEST: f64 = 0.25;

/// When a search that finds nothing ends.
#[derive(Clone, Copy, Debug)]
pub enum Budget {
    /// After the smallest cases and one round.
    OneRound,
    /// After the case that brings it to so many games.
    Games(usize),
    /// After some time.
    Time {
        /// The time, once a round has been finished.
        usual: Duration,
        /// The time until then.
        most: Duration,
    },
}

/// What a search has played.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tried {
    /// The cases.
    pub cases: usize,
    /// The games in them.
    pub games: usize,
    /// The rounds that it finished.
    pub rounds: usize,
}

/// A failure, as a search first saw it.
#[derive(Clone, Debug)]
pub struct Found<C, F> {
    /// What was played.
    pub case: C,
    /// The number of the game that failed, from 1.
    pub game: usize,
    /// How it failed.
    pub failure: F,
}

/// Why a search is over.
pub enum Stop<P: Player> {
    /// A case failed.
    Found(Found<P::Case, P::Failure>),
    /// The budget is spent.
    Spent,
    /// The player gave no verdict.
    Error(P::Error),
}

/// A player, and the account of what it has played.
pub struct Search<'a, P> {
    player: &'a mut P,
    budget: Budget,
    started: Instant,
    /// So far.
    pub tried: Tried,
}

impl<'a, P: Player> Search<'a, P> {
    /// Starts the budget's clock.
    pub fn new(player: &'a mut P, budget: Budget) -> Self {
        Self {
            player,
            budget,
            started: Instant::now(),
            tried: Tried::default(),
        }
    }

    /// Plays the smallest cases of `problem`, and then round after round.
    pub fn run(&mut self, problem: &mut impl Problem<Case = P::Case>) -> Stop<P> {
        if let Err(stop) = problem.play_smallest(self) {
            return stop;
        }
        loop {
            if let Err(stop) = problem.play_round(self) {
                return stop;
            }
            self.tried.rounds += 1;
            if self.is_spent() {
                return Stop::Spent;
            }
        }
    }

    /// The games of `case`, if they all pass. The first case is played whatever the budget.
    pub fn play(
        &mut self,
        case: &P::Case,
        purpose: Purpose<'_, P::Failure>,
    ) -> Result<Vec<Cost>, Stop<P>> {
        if self.tried.cases > 0 && self.is_spent() {
            return Err(Stop::Spent);
        }
        self.play_for_free(case, purpose)
    }

    /// Like [`play`](Self::play), even if the budget is spent.
    pub fn play_for_free(
        &mut self,
        case: &P::Case,
        purpose: Purpose<'_, P::Failure>,
    ) -> Result<Vec<Cost>, Stop<P>> {
        let played = self.player.play(case, purpose).map_err(Stop::Error)?;
        self.tried.cases += 1;
        self.tried.games += played.games.len();
        match played.failure {
            None => Ok(played.games),
            Some(failure) => Err(Stop::Found(Found {
                case: case.clone(),
                game: played.games.len(),
                failure,
            })),
        }
    }

    /// Whether the smallest cases have some of their share left.
    pub fn has_time_for_smallest(&self) -> bool {
        !self.has_spent(SHARE_OF_SMALLEST)
    }

    /// Whether this share of the budget is gone.
    pub fn has_spent(&self, share: f64) -> bool {
        match self.budget {
            Budget::OneRound => false,
            Budget::Games(games) => self.tried.games as f64 >= games as f64 * share,
            Budget::Time { usual, .. } => self.started.elapsed() >= usual.mul_f64(share),
        }
    }

    fn is_spent(&self) -> bool {
        match self.budget {
            Budget::OneRound => self.tried.rounds > 0,
            Budget::Time { most, .. } if self.tried.rounds == 0 => self.started.elapsed() >= most,
            Budget::Games(_) | Budget::Time { .. } => self.has_spent(1.0),
        }
    }
}

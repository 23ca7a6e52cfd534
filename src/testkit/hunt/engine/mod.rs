//! The one hunt: search for a failing case, see that it fails again, and shrink it.
//!
//! It knows neither the puzzle nor what is under test. A [`Problem`] supplies cases and the steps
//! that make them simpler, and a [`Player`] plays a case and gives the verdict.

mod minimize;
mod search;
mod shrinker;

use std::time::Duration;

pub use minimize::{Doubt, Finding, REPLAYS, minimize};
pub use search::{Budget, Found, Search, Stop, Tried};
pub use shrinker::{Shrinker, Steps, stretches};

/// What is under test: a Rust function, or a program under the judge.
pub trait Player {
    /// What it plays.
    type Case: Clone;
    /// How it can fail.
    type Failure: Symptom;
    /// Why there may be no verdict.
    type Error;

    /// Plays the games of `case`, up to the first that fails.
    fn play(
        &mut self,
        case: &Self::Case,
        purpose: Purpose<'_, Self::Failure>,
    ) -> Result<Played<Self::Failure>, Self::Error>;

    /// The cases that the process of the latest failure had played before it, oldest first.
    fn history(&self) -> &[Self::Case] {
        &[]
    }

    /// How often a case must fail in a fresh process to count as always failing.
    fn replays(&self) -> usize {
        REPLAYS
    }
}

/// Why a case is played.
#[derive(Debug)]
pub enum Purpose<'a, F> {
    /// To see whether it fails. Its process may have played other cases.
    Search,
    /// The same, and to see the presses of each combo.
    Observe,
    /// To see what it does in a fresh process.
    Fresh,
    /// To see whether it has this failure too. If it has, that must hold in a fresh process.
    Shrink(&'a F),
}

/// What came of a case.
#[derive(Debug)]
pub struct Played<F> {
    /// The games that are judged, up to the one that failed.
    pub games: Vec<Cost>,
    /// The failure of the last of them.
    pub failure: Option<F>,
}

/// What one game cost.
#[derive(Clone, Debug, Default)]
pub struct Cost {
    /// The number of combos, where the problem has any.
    pub combos: usize,
    /// The presses of each, for [`Purpose::Observe`].
    pub presses: Vec<Vec<usize>>,
}

/// A failure, as far as a hunt needs to know it.
pub trait Symptom: Clone {
    /// Whether `other` looks like the same bug.
    fn is_like(&self, other: &Self) -> bool;

    /// Whether the games of a case add up to it, as they do to a time limit. Any other failure
    /// that moves from game to game between runs is a matter of chance.
    fn is_cumulative(&self) -> bool;

    /// Whether it is a matter of time, which makes each replay of it slow.
    fn takes_long(&self) -> bool;

    /// How long its shrinking may take.
    fn shrinking_time(&self) -> Duration;
}

/// What is to be solved.
pub trait Problem {
    /// One input.
    type Case: Clone;
    /// How its cases are shrunk.
    type Steps: Steps<Case = Self::Case>;

    /// Plays every case of the smallest sizes, for as long as [`Search::has_time_for_smallest`].
    fn play_smallest<P>(&mut self, search: &mut Search<P>) -> Result<(), Stop<P>>
    where
        P: Player<Case = Self::Case>;

    /// Plays new cases of every kind.
    fn play_round<P>(&mut self, search: &mut Search<P>) -> Result<(), Stop<P>>
    where
        P: Player<Case = Self::Case>;

    /// The cases that may be what the failure in `found` needs, from the least to the most.
    fn suspects<F: Symptom>(
        &self,
        found: &Found<Self::Case, F>,
        _history: &[Self::Case],
    ) -> Vec<Self::Case> {
        vec![found.case.clone()]
    }

    /// The steps that make a case simpler.
    fn steps(&self) -> Self::Steps;
}

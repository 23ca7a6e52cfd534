//! Applies a problem's steps to a failing case, until none of them gains anything.

use std::hash::Hash;
use std::ops::Range;

use rustc_hash::FxHashSet;

/// The ways to make a problem's cases simpler. They come in passes, the boldest first.
pub trait Steps {
    /// What is shrunk.
    type Case: Clone + Eq + Hash;
    /// One change to it.
    type Step: Clone;

    /// The passes after these run only when all before them have nothing left to gain.
    const QUICK_PASSES: usize;

    /// The steps of the pass with this `number`, from 0, or `None` if there is no such pass.
    fn pass(&self, number: usize, case: &Self::Case) -> Option<Vec<Self::Step>>;

    /// `None` if the result would not be valid, or `case` has shrunk past this step.
    fn apply(&self, step: &Self::Step, case: &Self::Case) -> Option<Self::Case>;

    /// Only a simpler case is tried, which is why shrinking ends.
    fn is_simpler(&self, case: &Self::Case, than: &Self::Case) -> bool;
}

/// Hands out one candidate at a time, since proptest runs the test itself.
#[derive(Clone)]
pub struct Shrinker<S: Steps> {
    /// The simplest case that is known to fail.
    pub best: S::Case,
    steps: S,
    passed: FxHashSet<S::Case>,
    next_pass: usize,
    /// What is left of the current pass. Each step applies to whatever is best by then.
    pending: std::vec::IntoIter<S::Step>,
    has_improved: bool,
}

impl<S: Steps> Shrinker<S> {
    /// Starts from a case that fails.
    pub fn new(steps: S, best: S::Case) -> Self {
        Self {
            best,
            steps,
            passed: FxHashSet::default(),
            next_pass: 0,
            pending: Default::default(),
            has_improved: false,
        }
    }

    /// Tries every candidate, and returns the best.
    pub fn run(mut self, mut still_fails: impl FnMut(&S::Case) -> bool) -> S::Case {
        while let Some(candidate) = self.next_candidate() {
            let fails = still_fails(&candidate);
            self.record(candidate, fails);
        }
        self.best
    }

    /// A case that is simpler than the best, and has not been tried.
    pub fn next_candidate(&mut self) -> Option<S::Case> {
        loop {
            for step in self.pending.by_ref() {
                if let Some(candidate) = self.steps.apply(&step, &self.best)
                    && self.steps.is_simpler(&candidate, &self.best)
                    && !self.passed.contains(&candidate)
                {
                    return Some(candidate);
                }
            }
            if self.next_pass >= S::QUICK_PASSES && self.has_improved {
                self.next_pass = 0;
                self.has_improved = false;
            }
            self.pending = self.steps.pass(self.next_pass, &self.best)?.into_iter();
            self.next_pass += 1;
        }
    }

    /// Takes the verdict on a candidate.
    pub fn record(&mut self, candidate: S::Case, fails: bool) {
        if fails {
            self.best = candidate;
            self.has_improved = true;
        } else {
            self.passed.insert(candidate);
        }
    }
}

/// Stretches of `whole`, from all of it down to length `shortest`, by halves. Each length goes
/// from the end to the start, so that deleting one stretch does not move the next.
pub fn stretches(whole: Range<usize>, shortest: usize) -> impl Iterator<Item = Range<usize>> {
    let longest = whole.len().next_power_of_two();
    let lengths = (0..usize::BITS).map(move |halvings| longest >> halvings);
    let lengths = lengths.take_while(move |&length| length >= shortest);
    lengths.flat_map(move |length| {
        let (starts, end) = (whole.clone().step_by(length), whole.end);
        starts
            .rev()
            .map(move |start| start..end.min(start + length))
    })
}

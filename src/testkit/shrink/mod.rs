//! Makes a failing case small, by steps that know the puzzle and keep every secret valid.

mod passes;
mod step;

use rustc_hash::FxHashSet;

use super::{Case, Lie, Trick};
use passes::{PASSES, QUICK_PASSES};
use step::Step;

/// The simplest case that it can reach from `case` through cases for which `still_fails`.
///
/// Simpler means fewer games, then fewer buttons, fewer attacks, fewer lies, a smaller guard, letters
/// earlier in the alphabet, and smaller lies. No case is tried twice. A predicate that runs out of
/// time can refuse everything from then on, and gets the best case so far.
pub fn shrink(case: Case, mut still_fails: impl FnMut(&Case) -> bool) -> Case {
    let mut shrinker = Shrinker::new(case);
    while let Some(candidate) = shrinker.next_candidate() {
        let fails = still_fails(&candidate);
        shrinker.record(candidate, fails);
    }
    shrinker.best
}

/// Hands out one candidate at a time, since proptest runs the test itself.
pub struct Shrinker {
    pub best: Case,
    passed: FxHashSet<Case>,
    next_pass: usize,
    /// What is left of the current pass. Each step applies to whatever is best by then.
    steps: std::vec::IntoIter<Step>,
    has_improved: bool,
}

impl Shrinker {
    pub fn new(best: Case) -> Self {
        Self {
            best,
            passed: FxHashSet::default(),
            next_pass: 0,
            steps: Default::default(),
            has_improved: false,
        }
    }

    /// Each is simpler than the best, which is why shrinking ends.
    pub fn next_candidate(&mut self) -> Option<Case> {
        loop {
            let mut candidates = self
                .steps
                .by_ref()
                .filter_map(|step| step.apply(&self.best));
            let is_worth_trying = |case: &Case| {
                complexity(case) < complexity(&self.best) && !self.passed.contains(case)
            };
            if let Some(candidate) = candidates.find(is_worth_trying) {
                return Some(candidate);
            }
            // A slow pass runs only when all before it have nothing left to gain.
            if self.next_pass >= QUICK_PASSES && self.has_improved {
                (self.next_pass, self.has_improved) = (0, false);
            }
            self.steps = passes::steps(*PASSES.get(self.next_pass)?, &self.best).into_iter();
            self.next_pass += 1;
        }
    }

    pub fn record(&mut self, candidate: Case, fails: bool) {
        if fails {
            (self.best, self.has_improved) = (candidate, true);
        } else {
            self.passed.insert(candidate);
        }
    }
}

fn complexity(case: &Case) -> impl Ord {
    let lie_size = |lie: &Lie| match lie.trick {
        Trick::Add(amount) => (lie.combo, 0, amount.unsigned_abs().into(), lie.trick),
        Trick::Say(damage) => (lie.combo, 1, damage, lie.trick),
        _ => (lie.combo, 2, 0, lie.trick),
    };
    let parts = [case].into_iter().chain(&case.earlier).map(|part| {
        let counts = (
            part.secrets().len(),
            part.size(),
            part.lies.len(),
            part.guard,
        );
        (
            counts,
            part.secrets(),
            part.lies.iter().map(lie_size).collect::<Vec<_>>(),
        )
    });
    (case.earlier.len(), parts.collect::<Vec<_>>())
}

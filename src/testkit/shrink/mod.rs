//! The puzzle's steps for shrinking, which keep every secret valid.

mod passes;
mod step;

use crate::testkit::generate::sizes::Sizes;
use crate::testkit::hunt::engine::{Shrinker, Steps};
use crate::testkit::{Case, Family, Lie, Trick};
use passes::{PASSES, QUICK_PASSES};
use step::Step;

/// The simplest case that it can reach from `case` through cases for which `still_fails`.
///
/// Simpler means fewer games, then fewer buttons, fewer attacks, fewer lies, a smaller guard, letters
/// earlier in the alphabet, and smaller lies. No case is tried twice. A predicate that runs out of
/// time can refuse everything from then on, and gets the best case so far.
pub fn shrink(case: Case, still_fails: impl FnMut(&Case) -> bool) -> Case {
    Shrinker::new(CaseSteps::FREE, case).run(still_fails)
}

/// The steps, and the limits that they keep to.
#[derive(Clone, Debug)]
pub struct CaseSteps {
    /// The solver may know no others.
    pub sizes: Sizes,
    /// The solver may have been set up for the case's guard.
    pub keeps_guard: bool,
    /// Every secret is drawn from this family.
    pub family: Option<Family>,
}

impl CaseSteps {
    /// With no limits.
    pub const FREE: Self = Self {
        sizes: Sizes::ALL,
        keeps_guard: false,
        family: None,
    };
}

impl Steps for CaseSteps {
    type Case = Case;
    type Step = Step;

    const QUICK_PASSES: usize = QUICK_PASSES;

    fn pass(&self, number: usize, case: &Case) -> Option<Vec<Step>> {
        let pass = *PASSES.get(number)?;
        Some(match self.family {
            // Any edit would leave the family.
            Some(family) if number == 0 => passes::redraw_in_family(case, family, &self.sizes),
            Some(_) => Vec::new(),
            None => passes::steps(pass, case),
        })
    }

    fn apply(&self, step: &Step, case: &Case) -> Option<Case> {
        if self.keeps_guard && matches!(step, Step::SetGuard(_)) {
            return None;
        }
        let simpler = step.apply(case, self.sizes.smallest())?;
        let fits = simpler.parts().all(|part| self.sizes.contains(part.size()));
        fits.then_some(simpler)
    }

    fn is_simpler(&self, case: &Case, than: &Case) -> bool {
        complexity(case) < complexity(than)
    }
}

/// Compares as the docs of [`shrink`] say, with the judged part before the earlier ones.
fn complexity(case: &Case) -> impl Ord {
    let parts = std::iter::once(case).chain(case.earlier());
    let parts: Vec<_> = parts.map(part_complexity).collect();
    (case.earlier().len(), parts)
}

fn part_complexity(part: &Case) -> impl Ord {
    let secrets = part.secrets();
    let lies: Vec<_> = part.lies().iter().map(lie_complexity).collect();
    let counts = (secrets.len(), part.size(), lies.len(), part.guard());
    (counts, secrets, lies)
}

fn lie_complexity(lie: &Lie) -> impl Ord + use<> {
    let (rank, amount) = match lie.trick {
        Trick::Add(amount) => (0, amount.unsigned_abs().into()),
        Trick::Say(damage) => (1, damage),
        _ => (2, 0),
    };
    (lie.combo, rank, amount, lie.trick)
}

//! One call of the kit, from the saved cases to a verdict on the caller's own solver.
//!
//! Children hunt first, since only they can outlive a crash or try a case afresh. But a child has
//! run the test again, and may have come to other data. So what it finds stands only as far as the
//! solver's [`Shape`] vouches for it, and the rest is played again here.

use std::cell::RefCell;

use super::call::{Call, Shape};
use super::children::{Children, EarlierCall};
use super::engine::{Doubt, Player, Purpose, Symptom};
use super::here::{Here, on_a_large_stack};
use super::pursuit::{End, Goal, Pursuit};
use super::saved::Folder;
use super::wire::Success;
use super::{Hunt, child, say};
use crate::solver::Guard;
use crate::testkit::check::referee::Solver;
use crate::testkit::{Case, Failure};

/// A case that has failed in some children is played here so often that, if chance was the cause,
/// it should fail so many times.
const EXPECTED_FAILURES: usize = 10;

const WHY_UNSURE: &str = "That happened in a copy of this test. The kit cannot be sure that the copy \
    had the same solver, since that is a closure or carries data. Hunt a plain function to be sure, \
    or give the case to `check`.";

thread_local! {
    /// A child must get past these to reach the next call.
    static EARLIER_CALLS: RefCell<Vec<EarlierCall>> = const { RefCell::new(Vec::new()) };
}

type Verdict = Result<Success, Failure>;

pub fn conclude(hunt: &Hunt, call: &Call, solver: &mut Solver, goal: &Goal) -> Verdict {
    if let Some(verdict) = child::reach(&call.name, solver) {
        return verdict;
    }
    let verdict = judge_and_save(hunt, call, solver, goal);
    let earlier = EarlierCall {
        name: call.name.clone(),
        result: verdict.clone(),
    };
    EARLIER_CALLS.with_borrow_mut(|calls| calls.push(earlier));
    verdict
}

fn judge_and_save(hunt: &Hunt, call: &Call, solver: &mut Solver, goal: &Goal) -> Verdict {
    let hunt = &hunt.checked_with_environment()?;
    let folder = Folder::new(hunt.folder.clone(), call.solver);
    let first = Vec::new();
    let mut pursuit = Pursuit { hunt, goal, first };
    if !matches!(goal, Goal::Shrink(_)) {
        // A case that was saved under other settings could fail a right solver.
        let (sizes, guards) = (pursuit.sizes(), [Guard::None, hunt.guard]);
        let fits = |part: &Case| sizes.contains(part.size()) && guards.contains(&part.guard());
        pursuit.first = folder.read(|case| case.parts().all(fits))?;
    }
    match judge(pursuit, call, Here { hunt, solver }) {
        Err(failure) if !hunt.is_for_our_solver => Err(folder.save(failure)),
        verdict => verdict,
    }
}

fn judge(pursuit: Pursuit, call: &Call, here: Here) -> Verdict {
    let earlier_calls = EARLIER_CALLS.with_borrow(Vec::clone);
    // The last child leaves only at the end, since it may take along a file that the solver reads.
    let mut children = Children::new(pursuit.hunt, &call.name, earlier_calls);
    match (pursuit.run(&mut children), call.shape) {
        (End::Passed(success), Shape::Function) => Ok(success),
        (End::Failed(failure, _), Shape::Function) => Err(failure),
        (End::Failed(failure, doubt), Shape::Closure) if all_agreed(doubt) => Err(failure),
        (End::Failed(failure, _), _) if failure.is_fatal() => Err(unsure(failure)),
        (End::Failed(failure, doubt), _) => confirm(pursuit, here, failure, doubt),
        (End::Passed(_), _) => pursue_here(&pursuit, here),
        (End::Lost(cause), _) => {
            say(format_args!(
                "No child came to this call: {cause}. So the solver plays only in the test's own \
                 process, which a hang or a crash ends."
            ));
            pursue_here(&pursuit, here)
        }
    }
}

/// Whether every fresh child failed the case.
fn all_agreed(doubt: Option<Doubt>) -> bool {
    !matches!(doubt, Some(Doubt::Flaky { .. } | Doubt::CutShort))
}

/// Finds out whether the children's `failure` is that of the caller's solver.
fn confirm(
    mut pursuit: Pursuit,
    mut here: Here,
    failure: Failure,
    doubt: Option<Doubt>,
) -> Verdict {
    let case = failure.case().expect("a hunt's failure has its case");
    // If only some children fail a case that never fails here, those had another solver.
    if let Some(Doubt::Flaky { failures, games }) = doubt
        && let Some(tries) = (EXPECTED_FAILURES * games).checked_div(failures)
    {
        pursuit.first.extend(vec![case.clone(); tries]);
        return pursue_here(&pursuit, here);
    }
    let Ok(played) = on_a_large_stack(|| here.play(case, Purpose::Fresh));
    match played.failure.filter(|own| own.is_like(&failure)) {
        // A child's report has more, such as what the solver printed. Times always differ.
        Some(own) if own.takes_long() || failure.detail().starts_with(own.detail()) => Err(failure),
        Some(own) => Err(own.with_case(case)),
        None => pursue_here(&pursuit, here).and(Err(unsure(failure))),
    }
}

fn pursue_here(pursuit: &Pursuit, mut here: Here) -> Verdict {
    let note = "It was shrunk in the test's own process, where no case is tried afresh.";
    match on_a_large_stack(|| pursuit.run(&mut here)) {
        End::Passed(success) => Ok(success),
        End::Failed(failure, _) => Err(failure.noting(note)),
    }
}

fn unsure(failure: Failure) -> Failure {
    failure.unconfirmed().noting(WHY_UNSURE)
}

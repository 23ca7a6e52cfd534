//! One call of the kit, from the saved cases to a verdict on the caller's own solver.
//!
//! Children hunt first, since only they can outlive a crash or try a case afresh. But a child has
//! run the test again, and may have come to other data. So the solver then plays here too:
//!
//! | The children | The verdict |
//! |---|---|
//! | Pass it, or never come | That of a hunt here, or for a function that has passed, of a sample |
//! | Find a crash, a hang or slowness | Theirs, if they agree and it comes in a fork too |
//! | Find that a function's failure needs earlier games | Theirs, if they agree |
//! | Find any other failure | Theirs, if it comes here too |
//! | Disagree, and the solver has data | That of a hunt here |
//!
//! Whatever is left is unconfirmed.

use std::cell::RefCell;
use std::path::Path;

use tempfile::TempDir;

use super::call::{Call, Form};
use super::children::{Children, EarlierCall};
use super::engine::{Doubt, Player, Purpose, Symptom};
use super::playing::Here;
use super::pursuit::{End, Goal, Pursuit};
use super::saved::Folder;
use super::scratch::scratch;
use super::wire::Success;
use super::{Hunt, child, say};
use crate::solver::Guard;
use crate::testkit::check::referee::Solver;
use crate::testkit::check::watch::stack::on_a_large_stack;
use crate::testkit::{Case, Failure};

/// A function is the same code in a child, but may read a static that the test has set. So one in
/// this many of its cases has its first game played here too. More would slow every hunt.
const SAMPLE: usize = 3;

/// A case that has failed in some children is played here so often that, if chance was the cause,
/// it should fail so many times.
const EXPECTED_FAILURES: usize = 10;

const WHY_UNSURE: &str = "That happened in a copy of this test. The kit cannot be sure that the copy \
    had the same solver: what that captures or reads may differ there, and so may its luck.";

const WHY_NOT_SLOW: &str = "A copy of this test was quick enough. Either that had another solver, or \
    this one has waited for another test.";

thread_local! {
    /// A child must get past these to reach the next call.
    static EARLIER_CALLS: RefCell<Vec<EarlierCall>> = const { RefCell::new(Vec::new()) };
}

type Verdict = Result<Success, Failure>;

pub fn conclude(hunt: &Hunt, call: &Call, solver: &mut Solver, goal: Goal) -> Verdict {
    if let Some(verdict) = child::reach(&call.name, solver) {
        return verdict;
    }
    let verdict = on_a_large_stack(|| judge_and_save(hunt, call, solver, goal));
    let earlier = EarlierCall {
        name: call.name.clone(),
        result: verdict.clone(),
    };
    EARLIER_CALLS.with_borrow_mut(|calls| calls.push(earlier));
    verdict
}

fn judge_and_save(hunt: &Hunt, call: &Call, solver: &mut Solver, goal: Goal) -> Verdict {
    let hunt = &hunt.checked_with_environment()?;
    let folder = Folder::new(hunt.folder.clone(), call.solver);
    let first = Vec::new();
    let mut pursuit = Pursuit { hunt, goal, first };
    if !matches!(pursuit.goal, Goal::Only(_)) {
        // A case that was saved under other settings could fail a right solver.
        let (sizes, guards) = (pursuit.sizes(), [Guard::None, hunt.guard]);
        let fits = |part: &Case| sizes.contains(part.size()) && guards.contains(&part.guard());
        pursuit.first = folder.read(|case| case.parts().all(fits))?;
    }
    match judge(pursuit, call, solver) {
        Err(failure) if !hunt.is_for_our_solver => Err(folder.save(failure)),
        verdict => verdict,
    }
}

fn judge(mut pursuit: Pursuit, call: &Call, solver: &mut Solver) -> Verdict {
    let hunt = pursuit.hunt;
    let scratch = scratch().ok();
    let scratch = scratch.as_ref().map(TempDir::path);
    let earlier_calls = EARLIER_CALLS.with_borrow(Vec::clone);
    // The last child leaves only at the end, since it may take along a file that the solver reads.
    let mut children = Children::new(hunt, &call.name, earlier_calls, scratch);
    let end = pursuit.run(&mut children);
    let here = Here {
        hunt,
        solver,
        was_quick_alone: matches!(end, End::Passed(_)),
    };
    match end {
        End::Passed(success) if call.form == Form::Function => {
            let sample = children.passed.iter().step_by(SAMPLE);
            pursuit.goal = Goal::Only(sample.map(|case| case.game(1)).collect());
            pursue_here(&pursuit, here).and(Ok(success))
        }
        End::Passed(_) => pursue_here(&pursuit, here),
        End::Failed(failure, doubt) => confirm(pursuit, call.form, here, failure, doubt, scratch),
        End::Lost(cause) => {
            say(format_args!(
                "No child came to this call: {cause}. So the solver plays only in the test's own \
                 process, which a hang or a crash ends."
            ));
            pursue_here(&pursuit, here)
        }
    }
}

/// Finds out whether the children's `failure` is that of the caller's solver.
#[cfg_attr(not(target_os = "linux"), allow(unused_variables))]
fn confirm(
    mut pursuit: Pursuit,
    form: Form,
    mut here: Here,
    failure: Failure,
    doubt: Option<Doubt>,
    scratch: Option<&Path>,
) -> Verdict {
    let case = failure.case().expect("a hunt's failure has its case");
    let has_data = form == Form::Data;
    let children_agree = !matches!(doubt, Some(Doubt::Flaky { .. } | Doubt::CutShort));
    if failure.is_fatal() && !children_agree {
        return Err(unsure(failure));
    }
    // Here, a crash would end the test, and other tests share the clock.
    let needs_a_fork = failure.is_fatal() || failure.takes_long();
    if needs_a_fork && children_agree {
        let is_own = cfg_select! {
            target_os = "linux" => super::fork::fails_too(here, &failure, scratch),
            // No other system's fork is fit for this, so a solver with no data is taken on trust.
            _ => !has_data,
        };
        return Err(if is_own { failure } else { unsure(failure) });
    }
    // Other tests also share the statics through which earlier games work.
    if case.games() > 1 && children_agree && form == Form::Function {
        return Err(failure);
    }
    if let Some(Doubt::Flaky {
        failures: failures @ 1..,
        games,
    }) = doubt
    {
        let tries = EXPECTED_FAILURES * games / failures;
        pursuit.first.extend(vec![case.clone(); tries]);
        let success = pursue_here(&pursuit, here)?;
        // Those that failed had other data. Without any, this process may only have been lucky.
        return if has_data {
            Ok(success)
        } else {
            Err(unsure(failure))
        };
    }
    let Ok(played) = here.play(case, Purpose::Fresh);
    match played.failure.filter(|own| own.is_like(&failure)) {
        // A child's report has more, such as what the solver printed.
        Some(own) if failure.detail().starts_with(own.detail()) => Err(failure),
        Some(own) => Err(own.with_case(case)),
        None if has_data => pursue_here(&pursuit, here).and(Err(unsure(failure))),
        None => Err(unsure(failure)),
    }
}

fn pursue_here(pursuit: &Pursuit, mut here: Here) -> Verdict {
    let note = "It was shrunk in the test's own process, where no case is tried afresh.";
    match pursuit.run(&mut here) {
        End::Passed(success) => Ok(success),
        End::Failed(failure, _) if here.was_quick_alone && failure.takes_long() => {
            Err(failure.unconfirmed().noting(WHY_NOT_SLOW))
        }
        End::Failed(failure, _) => Err(failure.noting(note)),
    }
}

fn unsure(failure: Failure) -> Failure {
    failure.unconfirmed().noting(WHY_UNSURE)
}

//! Plays every game against the correcting solver's own ledger.
//!
//! The model takes two facts from other tests: a certificate tells a right frame from a wrong one
//! unless it is lied to, and a step from a right frame goes wrong only by a lie.

use std::collections::{HashMap, HashSet};

use crate::game::{Size, most_certificate_combos};
use crate::solver::Guard;
use crate::solver::guard::correct::{cost, steps};
use crate::solver::guard::ledger::{Ledger, Task};

/// What follows `task`, if it goes well or badly.
fn after(mut ledger: Ledger, task: Task, goes_well: bool) -> (Ledger, Task) {
    let next = match task {
        Task::Step => ledger.stepped(goes_well),
        _ => ledger.certified(goes_well),
    };
    (ledger, next)
}

/// Each size that has other steps than the one before, with the most lies that it can correct.
fn distinct_sizes() -> impl Iterator<Item = (Size, usize)> {
    let mut seen = HashSet::new();
    let sizes = Size::all()
        .filter(move |&size| size.attacks() > 1 && seen.insert((size.attacks(), steps(size))));
    sizes.map(|size| {
        (
            size,
            (1..)
                .take_while(|&lies| Guard::Correct(lies).bound(size).is_ok())
                .count(),
        )
    })
}

struct Longest {
    steps: Vec<usize>,
    certificate: usize,
    known: HashMap<(Ledger, Task), usize>,
}

impl Longest {
    /// The most combos from here on, if any step or certificate may go either way.
    fn from(&mut self, ledger: Ledger, task: Task) -> usize {
        let combos = match task {
            Task::Answer | Task::GiveUp => return 0,
            Task::Step => self.steps.get(ledger.height).copied().unwrap_or(0),
            Task::Certify => self.certificate,
        };
        if let Some(&known) = self.known.get(&(ledger, task)) {
            return known;
        }
        let [well, badly] = [true, false].map(|goes_well| {
            let (ledger, next) = after(ledger, task, goes_well);
            self.from(ledger, next)
        });
        self.known.insert((ledger, task), combos + well.max(badly));
        combos + well.max(badly)
    }
}

#[test]
fn no_replies_outlast_the_bound_of_a_correcting_solver_and_some_reach_it() {
    for (size, most_lies) in distinct_sizes() {
        let certificate = most_certificate_combos(size.attacks());
        let mut longest = Longest {
            steps: steps(size),
            certificate,
            known: HashMap::new(),
        };
        for lies in 1..=most_lies {
            let combos = longest.from(Ledger::new(steps(size).len(), lies), Task::Step);
            let bound = Guard::Correct(lies).bound(size).unwrap();
            // Below two steps, a setback cannot cost all of its parts at once.
            let least = if steps(size).len() > 1 {
                bound
            } else {
                cost(size).0
            };
            assert!(
                (least..=bound).contains(&combos),
                "{size:?}, {lies} lies: {combos} of {bound}"
            );
        }
    }
}

/// Whether `lies` can make a ledger give up, or answer with a wrong frame.
fn can_be_misled(
    start: Ledger,
    steps: usize,
    lies: usize,
    seen: &mut HashSet<(Ledger, Task, usize, usize)>,
) -> bool {
    // The last two are the wrong frames on top of the stack, and the lies left.
    let mut open = vec![(start, Task::Step, 0, lies)];
    while let Some(state @ (ledger, task, wrong, lies)) = open.pop() {
        let is_wrong = wrong > 0;
        // Each way that the task can go: whether well, the wrong frames then, and the lies it takes.
        let ways = match task {
            Task::GiveUp => return true,
            Task::Answer if is_wrong || ledger.height < steps => return true,
            _ if task == Task::Answer || !seen.insert(state) => continue,
            Task::Certify if is_wrong => vec![(false, wrong - 1, 0), (true, wrong, 1)],
            Task::Certify => vec![(true, 0, 0), (false, 0, 1)],
            _ if ledger.height >= steps => vec![(true, wrong + usize::from(is_wrong), 0)],
            _ if is_wrong => vec![(true, wrong + 1, 0), (false, wrong, 0)],
            _ => vec![(true, 0, 0), (true, 1, 1), (false, 0, 1)],
        };
        for (goes_well, wrong, told) in ways {
            let (ledger, next) = after(ledger, task, goes_well);
            open.extend(
                lies.checked_sub(told)
                    .map(|left| (ledger, next, wrong, left)),
            );
        }
    }
    false
}

#[test]
fn the_lies_that_a_ledger_allows_for_never_mislead_it_and_one_more_can() {
    let mut most_lies = HashMap::new();
    for (size, lies) in distinct_sizes() {
        let most = most_lies.entry(steps(size).len()).or_insert(0);
        *most = lies.max(*most);
    }
    for (steps, most) in most_lies {
        let mut safe = HashSet::new();
        for lies in 1..=most {
            assert!(
                !can_be_misled(Ledger::new(steps, lies), steps, lies, &mut safe),
                "{steps} steps, {lies} lies"
            );
        }
        assert!(can_be_misled(
            Ledger::new(steps, 2),
            steps,
            3,
            &mut HashSet::new()
        ));
    }
}

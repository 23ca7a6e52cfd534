//! The certificate and the guards, beyond what their property draws.

use grasshopper::game::{Secret, Size, Subtask, certificate};
use grasshopper::properties::naive;
use grasshopper::solver::{Error, Guard, solve_guarded};
use grasshopper::testkit::{Case, Ending, Family, Lie, Trick, every_secret};

use crate::samples::{case, outcome};
use crate::support::{secret, size};

#[test]
#[ignore = "`cargo slow` runs it"]
fn a_certificate_holds_on_its_own_secret_and_on_no_other() {
    for size in [size(4, 1), size(10, 2), size(7, 3), size(7, 4)] {
        let secrets: Vec<(Secret, String)> = every_secret(size)
            .map(|each| (each.clone(), each.to_string()))
            .collect();
        for (claim, _) in &secrets {
            let combos = certificate(claim);
            assert_eq!(combos.len(), [0, 2, 3, 4][size.attacks() - 1]);
            for (truth, letters) in &secrets {
                let deals_one =
                    |combo: &Vec<_>| naive::damage(letters.as_bytes(), size.attacks(), combo) == 1;
                assert_eq!(
                    combos.iter().all(deals_one),
                    claim == truth,
                    "{claim} on {truth}"
                );
            }
        }
    }
}

fn at_400(guard: Guard) -> [usize; 4] {
    [1, 2, 3, 4].map(|attacks| guard.bound(size(400, attacks)).unwrap())
}

#[test]
fn the_guards_counts() {
    assert_eq!(at_400(Guard::Detect(1)), [0, 49, 78, 98]);
    assert_eq!(at_400(Guard::Detect(2)), [0, 51, 81, 102]);
    assert_eq!(at_400(Guard::Correct(0)), at_400(Guard::None));
    assert_eq!(at_400(Guard::Correct(1)), [0, 56, 89, 112]);
    assert_eq!(at_400(Guard::Correct(10)), [0, 48 + 80, 81 + 80, 102 + 100]);
    for size in Size::all() {
        assert!(Guard::Detect(1).bound(size).unwrap() <= Subtask::of(size).full_score_combos());
        assert!(Guard::Correct(12).bound(size).is_ok());
    }
}

#[test]
fn a_guard_that_cannot_fit_is_refused_before_any_combo() {
    let largest = [
        (Guard::Detect as fn(usize) -> Guard, [176, 108, 76]),
        (Guard::Correct, [44, 39, 29]),
    ];
    for (guard, largest) in largest {
        for (attacks, largest) in (2..).zip(largest) {
            assert!(guard(largest).bound(size(400, attacks)).unwrap() <= 400);
            for lies in [largest + 1, usize::MAX] {
                let error =
                    solve_guarded(400, attacks, guard(lies), |_| unreachable!()).unwrap_err();
                assert!(
                    matches!(error, Error::GuardTooLarge { most, .. } if most == largest),
                    "{error}"
                );
            }
        }
        assert_eq!(
            solve_guarded(9, 1, guard(usize::MAX), |_| unreachable!())
                .unwrap()
                .to_string(),
            "AAAAAAAAA"
        );
    }
}

#[test]
#[ignore = "`cargo slow` runs it"]
fn detecting_takes_exactly_its_rounds_more() {
    for size in Size::all().filter(|size| size.attacks() > 1) {
        let secret = Family::Random.draw(size, 0);
        let guarded = outcome(Case::from(&secret).guarded(Guard::Detect(3))).combos;
        assert_eq!(guarded, outcome(secret).combos + 3 * size.attacks());
    }
}

/// The proof prices each task at its worst. This shows that real buttons can be as bad.
#[test]
fn one_lie_can_take_the_correcting_guard_to_its_bound() {
    for attacks in 2..=4 {
        let size = size(400, attacks);
        let bound = Guard::Correct(1).bound(size).unwrap();
        let mut cases = Vec::new();
        for seed in 0..10 {
            // The first neighbour must be in the last window of the first batch.
            let rest = Family::Random.draw(size, seed).to_string();
            let secret = secret(&format!("{}{}", "A".repeat(13), &rest[13..]));
            // The dearest error is in the last full group, and only its last check finds it.
            for attack in 0..attacks as u8 {
                let lie = Lie::new(1, Trick::Set(300, attack));
                cases.push(Case::from(&secret).with_lies([lie]));
            }
        }
        let combos = |case: Case| outcome(case.guarded(Guard::Correct(1))).combos;
        assert_eq!(cases.into_iter().map(combos).max(), Some(bound), "{size}");
    }
}

#[test]
#[ignore = "`cargo slow` runs it"]
fn the_most_lies_that_fit_are_corrected_wherever_they_fall() {
    for (attacks, lies) in [(2, 44), (3, 39), (4, 29)] {
        let mut most_combos = 0;
        for (start, family) in (1..100).zip(Family::ALL.iter().cycle()) {
            let case = Case::from(family.draw(size(400, attacks), start as u64))
                .guarded(Guard::Correct(lies));
            let spread = (0..60).map(|lie| Lie::new(start + lie * (1 + start % 17), Trick::Add(1)));
            let decoy =
                (0..4).map(|attack| Lie::new(1, Trick::Set(start * 4 - attack, attack as u8)));
            let plans = [
                spread.collect(),
                decoy.collect(),
                vec![Lie::new(start, Trick::Deny(400))],
            ];
            for plan in plans {
                let outcome = outcome(case.clone().with_lies(plan));
                assert_eq!(outcome.ending, Ending::Right);
                most_combos =
                    most_combos.max(outcome.combos * usize::from(outcome.false_replies == lies));
            }
        }
        assert!(most_combos > 300, "the lies cost only {most_combos} combos");
    }
}

#[test]
fn one_lie_more_than_a_guard_allows_for_can_mislead_it_or_make_it_give_up() {
    let ending = |text| outcome(case(text)).ending;
    let misled = Ending::Misled("AABB".into());
    assert_eq!(
        ending("1 4 2 AAAB \n guard: detect 1 \n combo 1: set 2 B \n combo 1: exceed 2"),
        misled
    );
    assert_eq!(
        ending("1 4 2 AAAB \n guard: correct 1 \n combo 1: set 2 B \n combo 1: exceed 2"),
        misled
    );
    assert_eq!(
        ending(
            "1 4 2 AAAB \n guard: correct 1 \n combo 2: add 1 \n combo 3: say 0 \n combo 1: exceed 1"
        ),
        Ending::Refused("after combo 3, more than 1 of the replies must be false".into())
    );
}

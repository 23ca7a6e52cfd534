//! The certificate and the guards, beyond what their property draws.

use grasshopper::game::{Secret, Size, Subtask, certificate};
use grasshopper::properties::naive;
use grasshopper::solver::{Error, Guard, Move, Solver, solve_guarded};
use grasshopper::testkit::{Case, Ending, Family, Lie, Trick, every_secret};

use crate::samples::{case, outcome};
use crate::support::{secret, size};

#[test]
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
fn detecting_takes_exactly_its_rounds_more() {
    for size in Size::all().filter(|size| size.attacks() > 1) {
        let secret = Family::Random.draw(size, 0);
        let guarded = outcome(Case::from(&secret).guarded(Guard::Detect(3))).combos;
        assert_eq!(guarded, outcome(secret).combos + 3 * size.attacks());
    }
}

/// Plays on truthfully from `solver`, which has played so many `combos`.
fn finish(
    mut solver: Solver,
    secret: &Secret,
    mut combos: usize,
) -> (Result<Secret, Error>, usize) {
    loop {
        match solver.next_move() {
            Ok(Move::Combo(combo)) if combos <= 400 => solver.reply(secret.damage(combo).unwrap()),
            Ok(Move::Combo(_)) => panic!("it does not stop on {secret}"),
            Ok(Move::Answer(answer)) => return (Ok(answer.clone()), combos),
            Err(error) => return (Err(error), combos),
        }
        combos += 1;
    }
}

/// How many games ended otherwise than with the secret.
#[derive(Debug, Default, PartialEq, Eq)]
struct Harm {
    misled: usize,
    refused: usize,
}

impl Harm {
    /// Adds a game for each combo of the true game on `secret`, and for each of `replies_to` that
    /// combo and its damage that is false.
    fn add_single_lies(
        &mut self,
        secret: &Secret,
        guard: Guard,
        replies_to: impl Fn(&[usize], usize) -> Vec<usize>,
    ) {
        let bound = guard.bound(secret.size()).unwrap();
        let mut solver = Solver::guarded(secret.size(), guard).unwrap();
        let mut combos = 0;
        while let Ok(Move::Combo(combo)) = solver.next_move() {
            let truth = secret.damage(combo).unwrap();
            combos += 1;
            for lie in replies_to(combo, truth) {
                if lie == truth {
                    continue;
                }
                let mut lied_to = solver.clone();
                lied_to.reply(lie);
                let (result, total) = finish(lied_to, secret, combos);
                assert!(total <= bound, "{secret}, combo {combos}: say {lie}");
                match result {
                    Ok(answer) => self.misled += usize::from(answer != *secret),
                    Err(_) => self.refused += 1,
                }
            }
            solver.reply(truth);
        }
    }
}

/// The harm of all single lies that there are, on all secrets of `size`.
fn every_single_lie(size: Size, guard: Guard) -> Harm {
    let any_reply = |combo: &[usize], _| (0..=combo.len() + 1).chain([usize::MAX]).collect();
    let mut harm = Harm::default();
    for secret in every_secret(size) {
        harm.add_single_lies(&secret, guard, any_reply);
    }
    harm
}

#[test]
fn no_single_lie_misleads_a_guard_on_any_tiny_secret() {
    for (attacks, most_buttons) in [(2, 10), (3, 7), (4, 6)] {
        for size in (4..=most_buttons).map(|buttons| size(buttons, attacks)) {
            let detecting = every_single_lie(size, Guard::Detect(1));
            assert_eq!(detecting.misled, 0, "{size}");
            let correcting = every_single_lie(size, Guard::Correct(1));
            assert_eq!(correcting, Harm::default(), "{size}");
        }
        assert!(every_single_lie(size(most_buttons, attacks), Guard::None).misled > 0);
    }
}

#[test]
fn a_lie_at_any_combo_of_the_largest_games_is_corrected() {
    let some_replies = |combo: &[usize], truth| vec![0, truth - 1, truth + 42, combo.len()];
    for attacks in 2..=4 {
        let mut correcting = Harm::default();
        let mut unguarded = Harm::default();
        for family in [Family::Random, Family::RareLast, Family::LateStart] {
            let secret = family.draw(size(400, attacks), 1);
            correcting.add_single_lies(&secret, Guard::Correct(1), some_replies);
            unguarded.add_single_lies(&secret, Guard::None, some_replies);
        }
        assert_eq!(correcting, Harm::default(), "S = {attacks}");
        assert!(unguarded.misled > 100, "S = {attacks}: {unguarded:?}");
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

/// docs/guards.md quotes these.
#[test]
fn one_reply_off_by_one_usually_misleads_the_unguarded_solver() {
    let misled = [2, 3, 4].map(|attacks| {
        let games = (0..4000).map(|seed| {
            let secret = Family::Random.draw(size(400, attacks), seed);
            let combo = 1 + seed as usize / 2 % outcome(&secret).combos;
            outcome(
                Case::from(secret)
                    .with_lies([Lie::new(combo, Trick::Add([1, -1][seed as usize % 2]))]),
            )
        });
        games
            .filter(|game| matches!(game.ending, Ending::Misled(_)))
            .count()
    });
    assert_eq!(misled, [3671, 3520, 3708]);
}

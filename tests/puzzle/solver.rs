//! The solver's interface, and its errors.

use std::collections::BTreeSet;
use std::fs;

use grasshopper::game::{Secret, Size, SizeError};
use grasshopper::properties::naive;
use grasshopper::solve;
use grasshopper::solver::{Error, Move, Solver, proven_bound};
use grasshopper::testkit::{Ending, Family};

use crate::samples::outcome;
use crate::support::{in_repo, secret, size};

#[test]
fn a_size_out_of_range_is_an_error() {
    assert_eq!(solve(3, 2, |_| 1), Err(Error::Size(SizeError::Buttons(3))));
}

#[test]
#[ignore = "`cargo slow` runs it"]
fn a_rare_letter_is_found_wherever_it_hides() {
    for (common, rare) in [
        ("A", "B"),
        ("A", "BC"),
        ("A", "CB"),
        ("CA", "BD"),
        ("C", "DB"),
    ] {
        for place in 3..=400 - rare.len() {
            let mut letters = format!("A{}", common.repeat(400));
            letters.insert_str(place, rare);
            for letters in [&letters[..place + rare.len()], &letters[..400]] {
                assert_eq!(outcome(secret(letters)).ending, Ending::Right);
            }
        }
    }
}

#[test]
fn a_move_stays_until_its_reply_and_the_end_stays_for_good() {
    let secret = secret("ABCBBACAB");
    let mut solver = Solver::new(secret.size());
    for _ in 0..2 {
        let Ok(Move::Combo(combo)) = solver.next_move() else {
            panic!("the game takes two combos")
        };
        assert_eq!(solver.clone().next_move(), Ok(Move::Combo(combo)));
        solver.reply(secret.damage(combo).unwrap());
    }
    solver.reply(7);
    assert_eq!(solver.next_move(), Ok(Move::Answer(&secret)));
    assert!(format!("{solver:?}").contains(r#"replies: 2, asks: "nothing""#));
}

#[test]
#[ignore = "`cargo slow` runs it"]
fn no_constant_reply_outlasts_the_bound() {
    for size in Size::all().filter(|size| [4, 8, 12, 400].contains(&size.buttons())) {
        for reply in (0..=401).chain([usize::MAX]) {
            let mut combos = 0;
            let _ = solve(size.buttons(), size.attacks(), |_| {
                combos += 1;
                assert!(combos <= proven_bound(size), "{size:?}, always {reply}");
                reply
            });
        }
    }
}

/// The error on a controller that performs `letters`, which need not keep the promises.
fn error_on(letters: &str, attacks: usize) -> String {
    let kombo = |combo: &[usize]| naive::damage(letters.as_bytes(), attacks, combo);
    solve(letters.len(), attacks, kombo)
        .unwrap_err()
        .to_string()
}

#[test]
fn a_missing_attack_is_named() {
    let missing = |combos, attack| {
        format!("after combo {combos}, the replies leave no button for attack {attack}")
    };
    assert_eq!(error_on("AAAA", 2), missing(1, 'B'));
    assert_eq!(error_on("AAAAAAA", 3), missing(1, 'B'));
    assert_eq!(error_on("AAAAAAAA", 3), missing(2, 'B'));
    assert_eq!(error_on("ABBB", 3), missing(1, 'C'));
}

#[test]
fn an_impossible_reply_is_named_at_once() {
    let mut solver = Solver::new(size(400, 2));
    solver.reply(100);
    solver.reply(0);
    let error = solver.next_move().unwrap_err().to_string();
    assert_eq!(
        error,
        "combo 2 got the reply 0, which no secret gives at that point"
    );
}

/// The states of its table in which the solver plays a combo, on its way to the right answer.
fn states_visited(secret: &Secret, states: &mut BTreeSet<usize>) {
    let mut solver = Solver::new(secret.size());
    while let Ok(Move::Combo(combo)) = solver.next_move() {
        let shown = format!("{solver:?}");
        if let Some((_, rest)) = shown.split_once("state ") {
            let (number, _) = rest.split_once('"').unwrap();
            states.insert(number.parse().unwrap());
        }
        solver.reply(secret.damage(combo).unwrap());
    }
    assert_eq!(solver.next_move(), Ok(Move::Answer(secret)));
}

#[test]
fn real_games_visit_every_state_of_every_table() {
    for attacks in 2..=4 {
        let table = fs::read_to_string(in_repo(&format!("src/solver/tables/{attacks}.txt")));
        let states = table.unwrap().matches("state ").count();
        let mut visited = BTreeSet::new();
        let mut seed = 0;
        while visited.len() < states {
            assert!(seed < 20_000, "only {} of {states}", visited.len());
            // Short games end in the shorter cycles, and long ones meet the rare states.
            let buttons = [4 + seed % 36, 400][seed % 2];
            let secret = Family::Random.draw(size(buttons, attacks), seed as u64);
            states_visited(&secret, &mut visited);
            seed += 1;
        }
    }
}

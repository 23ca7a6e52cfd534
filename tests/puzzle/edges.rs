//! What a newcomer first tries with the types of the game and the solver.

use std::collections::HashSet;
use std::hash::Hash;

use grasshopper::game::{Fault, Secret, Simulator, Size, Subtask};
use grasshopper::solve;
use grasshopper::solver::Guard;
use grasshopper::testkit::{Case, Guarded, Lie, Trick, every_secret};
use proptest::prelude::any;

use crate::samples::sample;
use crate::support::{secret, size};

#[test]
fn a_secret_parses_from_its_letters_alone() {
    for attacks in Size::ATTACKS {
        for secret in every_secret(size(5, attacks)) {
            assert_eq!(secret.to_string().parse(), Ok(secret));
        }
    }
}

#[test]
fn letters_that_are_no_secret_get_the_cause() {
    let cause = |letters: &str| letters.parse::<Secret>().unwrap_err().to_string();
    assert_eq!(cause(""), "N is 0, but it must be from 4 to 400");
    assert_eq!(
        cause(&"A".repeat(401)),
        "N is 401, but it must be from 4 to 400"
    );
    assert_eq!(
        cause("ABCDE"),
        "button 4 is 'E', but S allows only the letters up to D"
    );
    assert_eq!(
        cause("ACCA"),
        "attack B never appears, but every attack must"
    );
}

#[test]
fn a_count_of_secrets_out_of_range_is_refused() {
    for count in [0, 101] {
        let error = format!("{count} 4 1").parse::<Case>().unwrap_err();
        let cause = format!("T is \"{count}\", but it must be from 1 to 100");
        assert_eq!(error.cause, cause);
    }
}

#[test]
fn a_secret_tells_the_attack_of_one_button() {
    let secret = secret("ACBA");
    let attacks = [0, 1, 2, 4].map(|button| secret.attack(button));
    assert_eq!(attacks, [Some(0), Some(2), Some(1), None]);
}

#[test]
fn a_guard_parses_from_what_it_displays() {
    for guard in [Guard::None, Guard::Detect(0), Guard::Correct(12)] {
        assert_eq!(guard.to_string().parse(), Ok(guard));
    }
    assert_eq!(" Detect  2\n".parse(), Ok(Guard::Detect(2)));
    for text in ["", "detect", "correct -1", "none 1", "detect 1 2"] {
        let error = text.parse::<Guard>().unwrap_err().to_string();
        assert!(error.starts_with(&format!("{text:?} is not")), "{error}");
    }
}

#[test]
fn a_size_can_be_a_constant_and_displays() {
    const LARGEST: Size = match Size::new(400, 4) {
        Ok(size) => size,
        Err(_) => panic!("it is within the limits"),
    };
    let cells = [0; LARGEST.buttons() * LARGEST.attacks()];
    assert_eq!(cells.len(), 1600);
    assert_eq!(LARGEST.to_string(), "N = 400, S = 4");
}

#[test]
fn a_trick_displays_whatever_its_attack() {
    assert_eq!(Trick::Set(7, 2).to_string(), "set 7 C");
    assert_eq!(Trick::Replace(25, 26).to_string(), "replace Z 26");
    let lie = Lie::new(1, Trick::Set(0, 200));
    assert_eq!(lie.to_string(), "combo 1: set 0 200");
}

#[test]
fn a_simulator_takes_the_solvers_answer_and_tells_its_fault() {
    let truth = secret("ABCBBA");
    let mut simulator = Simulator::new(&truth);
    let answer = solve(6, 3, |combo| simulator.play(combo).unwrap()).unwrap();
    assert_eq!(simulator.answer_secret(&answer), Ok(simulator.combos()));
    assert_eq!(simulator.fault(), None);

    let verdict = simulator.answer_secret(&secret("ABCBBB"));
    assert_eq!(verdict, Err(Fault::WrongAnswer));
    assert_eq!(simulator.fault(), Some(Fault::WrongAnswer));
}

fn count_distinct<T: Eq + Hash>(values: impl IntoIterator<Item = T>) -> usize {
    values.into_iter().collect::<HashSet<T>>().len()
}

#[test]
fn subtasks_turns_and_guarded_cases_go_in_a_set() {
    assert_eq!(count_distinct(Size::all().map(Subtask::of)), 4);

    let secret = secret("ABCBBA");
    let mut simulator = Simulator::recording(&secret);
    for combo in [[0, 1], [0, 2], [0, 1]] {
        simulator.play(&combo).unwrap();
    }
    assert_eq!(count_distinct(simulator.transcript()), 2);

    let cases = || sample(any::<Guarded>(), 3);
    assert_eq!(count_distinct(cases().chain(cases())), 3);
}

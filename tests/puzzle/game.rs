//! The rules, on the statement's example and on both sides of every limit.

use grasshopper::game::{Fault, Secret, Simulator, Size, SizeError, Subtask};
use grasshopper::properties::naive;
use grasshopper::testkit::every_secret;

use crate::support::{secret, size};

#[test]
fn the_statements_four_combos() {
    let secret = secret("ABCBBA");
    let mut simulator = Simulator::recording(&secret);
    let combos: [(&[usize], &str); 4] = [
        (&[0, 1, 2], "x.x"),
        (&[0, 0, 0], "xxx"),
        (&[5, 1, 3, 2, 2, 0], "x..xx."),
        (&[2, 2, 1], "xxx"),
    ];
    let damages = combos.map(|(combo, _)| simulator.play(combo).unwrap());
    assert_eq!(damages, [2, 3, 3, 3]);
    let recorded = simulator.transcript().iter().map(|turn| {
        let hits = turn.hits.iter().map(|&hit| if hit { 'x' } else { '.' });
        (&turn.buttons[..], hits.collect::<String>())
    });
    assert!(recorded.eq(combos.map(|(combo, hits)| (combo, hits.into()))));
    assert_eq!(simulator.answer("ABCBBA"), Ok(4));
}

#[test]
fn damage_agrees_with_the_naive_rule_on_every_short_combo() {
    for attacks in Size::ATTACKS {
        let secret = every_secret(size(4, attacks)).next().unwrap();
        for number in 0..4_usize.pow(7) {
            let combo: Vec<usize> = (0..7).map(|press| number >> (2 * press) & 3).collect();
            let expected = naive::damage(secret.to_string().as_bytes(), attacks, &combo);
            assert_eq!(secret.damage(&combo), Some(expected), "{secret} {combo:?}");
        }
    }
}

#[test]
fn with_one_attack_only_the_first_press_hits() {
    assert_eq!(secret("AAAA").damage(&[0, 1, 1, 3]), Some(1));
}

/// The outcome of `last` after `earlier` empty combos.
fn play_after(earlier: usize, last: &[usize]) -> Result<usize, String> {
    let secret = secret("ABCBBA");
    let mut simulator = Simulator::new(&secret);
    (0..earlier).for_each(|_| assert_eq!(simulator.play(&[]), Ok(0)));
    assert_eq!(simulator.combos(), earlier);
    assert!(simulator.transcript().is_empty());
    simulator.play(last).map_err(|fault| fault.to_string())
}

#[test]
fn each_limit_has_its_line_and_its_boundary() {
    let line = |text: &str| Err(text.into());
    assert_eq!(play_after(0, &[0; 400]), Ok(400));
    assert_eq!(
        play_after(0, &[0; 401]),
        line("Buton asildi (Button limit exceeded)")
    );
    assert_eq!(play_after(0, &[5]), Ok(1));
    assert_eq!(play_after(0, &[6]), line("Yanlis buton (Invalid button)"));
    assert_eq!(play_after(399, &[0]), Ok(1));
    assert_eq!(
        play_after(400, &[0]),
        line("Kombo asildi (Combo limit exceeded)")
    );
}

#[test]
fn several_faults_give_the_first_in_order() {
    assert_eq!(
        play_after(400, &[6; 401]),
        Err(Fault::ComboLimit.to_string())
    );
    assert_eq!(
        play_after(0, &[6; 401]),
        Err(Fault::ButtonLimit.to_string())
    );
}

#[test]
fn any_other_answer_is_wrong() {
    let secret = secret("ABCBBA");
    for answer in ["ABCBBB", "ABCBB", "ABCBBAA", "abcbba", "ABCBBE", ""] {
        let fault = Simulator::new(&secret).answer(answer).unwrap_err();
        assert_eq!(fault.to_string(), "Yanlis cevap (Wrong answer)");
    }
}

#[test]
fn the_first_fault_stays_the_verdict() {
    let secret = secret("ABCBBA");
    let mut simulator = Simulator::new(&secret);
    assert_eq!(simulator.play(&[6]), Err(Fault::InvalidButton));
    assert_eq!(simulator.play(&[0]), Err(Fault::InvalidButton));
    assert_eq!(simulator.answer("ABCBBA"), Err(Fault::InvalidButton));
    assert_eq!(simulator.answer("wrong"), Err(Fault::InvalidButton));
}

#[test]
fn sizes_stop_at_the_statements_limits() {
    assert_eq!(Size::new(3, 1), Err(SizeError::Buttons(3)));
    assert_eq!(Size::new(401, 1), Err(SizeError::Buttons(401)));
    assert_eq!(Size::new(4, 0), Err(SizeError::Attacks(0)));
    assert_eq!(Size::new(4, 5), Err(SizeError::Attacks(5)));
    let all: Vec<Size> = Size::all().collect();
    assert_eq!(
        (all.len(), all[0], all[1587]),
        (1588, size(4, 1), size(400, 4))
    );
}

#[test]
fn a_secret_keeps_the_promises() {
    let cause = |letters| Secret::new(size(4, 3), letters).unwrap_err().to_string();
    assert_eq!(cause("ABC"), "its length is 3, but N is 4");
    assert_eq!(
        cause("ABCD"),
        "button 3 is 'D', but S allows only the letters up to C"
    );
    assert_eq!(cause("BACC"), "button 0 is B, but it must be A");
    assert_eq!(
        cause("ACCA"),
        "attack B never appears, but every attack must"
    );
    assert_eq!(format!("{:?}", secret("ABCA")), "Secret(ABCA)");
}

#[test]
fn points_follow_the_formula() {
    for (attacks, points, full) in [(1, 1.0, 0), (2, 15.0, 50), (3, 40.0, 80), (4, 44.0, 103)] {
        let subtask = Subtask::of(size(400, attacks));
        assert_eq!(
            (subtask.max_points(), subtask.full_score_combos()),
            (points, full)
        );
        assert_eq!((subtask.points(0), subtask.points(full)), (points, points));
        assert!(subtask.points(full + 1) < points);
        assert_eq!((subtask.points(400), subtask.points(401)), (0.0, 0.0));
    }
    // Half of the spare combos earn an eighth of the points.
    assert_eq!(Subtask::of(size(4, 3)).points(240), 5.0);
}

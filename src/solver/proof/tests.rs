//! The proof holds for each design, and fails when a part of one is broken.

use super::prove;
use crate::solver::design::{Design, DigitDesign, ScoutDesign};

#[test]
fn bound_holds_for_two_attacks() {
    assert_eq!(prove(*Design::of(2)), Ok(()));
}

#[test]
fn bound_holds_for_three_attacks() {
    assert_eq!(prove(*Design::of(3)), Ok(()));
}

#[test]
fn bound_holds_for_four_attacks() {
    assert_eq!(prove(*Design::of(4)), Ok(()));
}

#[track_caller]
fn assert_refuted(design: Design, reason: &str) {
    let flaw = prove(design).unwrap_err();
    assert!(flaw.contains(reason), "{flaw}");
}

#[test]
fn a_broken_fresh_digit_is_refuted() {
    let with_digit = |values, presses| Design {
        fresh_digit: DigitDesign { values, presses },
        ..*Design::of(3)
    };
    assert_refuted(with_digit("BAC", "a(k) B(k+1) A"), "is wrong at weight");
    assert_refuted(with_digit("ABC", "a(k) B(k) A"), "is wrong at weight");
    // These scores are right, but the next digit would not start from `A`.
    assert_refuted(with_digit("BAC", "a(k) B(k)"), "is wrong at weight");
}

#[test]
#[ignore = "`cargo slow` runs it"]
fn a_broken_digit_for_half_known_buttons_is_refuted() {
    let with_only = |values, presses| Design {
        half_known_digits: vec![DigitDesign { values, presses }].leak(),
        ..*Design::of(4)
    };
    assert_refuted(with_only("DB", "a A(k+1) B A"), "is wrong at weight");
    // At weight 1 this run has no press, which the shortcut over runs cannot play.
    assert_refuted(with_only("BC", "a(k-1) a A"), "is wrong at weight 1");
    assert_refuted(with_only("AC", "a B(k) A30"), "a combo has");
    assert_refuted(with_only("AC", "a B(k) A"), "too much doubt");
}

/// The fields of a state in the table.
const NAME: usize = 0;
const PROBE: usize = 2;
const LINKS: usize = 3;

/// The design for so many `attacks`, with `text` in one field of one state of its table.
fn with_field(attacks: usize, state: usize, field: usize, text: &str) -> Design {
    let design = Design::of(attacks);
    let line = design.table.lines().nth(state).unwrap();
    let mut fields: Vec<&str> = line.split(" | ").collect();
    fields[field] = text;
    Design {
        table: design.table.replacen(line, &fields.join(" | "), 1).leak(),
        ..*design
    }
}

#[test]
fn a_broken_probe_is_refuted() {
    assert_refuted(with_field(4, 2, PROBE, "a"), "state 2 loses a row");
    assert_refuted(with_field(3, 0, PROBE, "a b c"), "loses a row");
    assert_refuted(with_field(2, 1, PROBE, "a A18"), "401 presses");
    assert_refuted(with_field(2, 1, PROBE, "a B"), "presses a B");
    assert_refuted(
        with_field(2, 1, PROBE, "a1O"),
        "line 2 of the table: \"a1O\" is no run",
    );
}

#[test]
fn a_broken_link_is_refuted() {
    assert_refuted(with_field(2, 0, LINKS, "2a 2a 2a"), "state 2 loses a row");
    assert_refuted(with_field(2, 0, LINKS, "2z . ."), "\"2z\" is no number");
    assert_refuted(with_field(2, 1, LINKS, ". ."), "wrong number of links");
    assert_refuted(
        with_field(2, 1, NAME, "state 2"),
        "line 2 of the table: it is neither",
    );
}

fn with_scout(attacks: usize, change: impl FnOnce(&mut ScoutDesign)) -> Design {
    let mut design = *Design::of(attacks);
    change(design.scout.as_mut().unwrap());
    design
}

#[test]
#[ignore = "`cargo slow` runs it"]
fn a_broken_scout_is_refuted() {
    let longer = with_scout(3, |scout| {
        scout.presses = format!("{} A2", scout.presses).leak();
    });
    assert_refuted(longer, "401 presses");

    let wider = with_scout(3, |scout| scout.window = 7);
    assert_refuted(wider, "too much doubt");

    let weaker = with_scout(3, |scout| {
        scout.presses = scout.presses.replace("e45", "e44").leak();
    });
    assert_refuted(weaker, "loses a row");

    let without_a_follow_up = with_scout(4, |scout| scout.follow_ups = &scout.follow_ups[2..]);
    assert_refuted(without_a_follow_up, "names no neighbour");
}

#[test]
fn a_worse_choice_of_cycles_is_refuted() {
    let mut without_the_short_cycle = *Design::of(2);
    without_the_short_cycle.cycles = &without_the_short_cycle.cycles[..1];
    assert_refuted(without_the_short_cycle, "bounds differ");

    let mut overstated = *Design::of(3);
    let mut cycles = overstated.cycles.to_vec();
    cycles[0].buttons += 1;
    overstated.cycles = cycles.leak();
    assert_refuted(overstated, "has Cost { combos: 3, buttons: 16 }");
}

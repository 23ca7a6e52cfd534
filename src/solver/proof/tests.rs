//! The proof holds for each design, and fails when a part of one is broken.

use super::prove;
use crate::solver::design::Design;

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
fn assert_refuted(attacks: usize, change: impl FnOnce(&mut Design), reason: &str) {
    let mut design = *Design::of(attacks);
    change(&mut design);
    let flaw = prove(design).unwrap_err();
    assert!(flaw.contains(reason), "{flaw}");
}

/// Rewrites one field of one state of the table.
fn set_field(design: &mut Design, state: usize, field: usize, change: impl Fn(&str) -> String) {
    let line = design.table.lines().nth(state).unwrap();
    let mut fields: Vec<String> = line.split(" | ").map(String::from).collect();
    fields[field] = change(&fields[field]);
    design.table = design.table.replacen(line, &fields.join(" | "), 1).leak();
}

#[test]
fn a_broken_digit_is_refuted() {
    let wrong = "is wrong at weight";
    assert_refuted(
        3,
        |design| design.digits = &[("BAC", "a(k) B(k+1) A")],
        wrong,
    );
    assert_refuted(3, |design| design.digits = &[("ABC", "a(k) B(k) A")], wrong);
    // These scores are right, but the next digit would not start from `A`.
    assert_refuted(3, |design| design.digits = &[("BAC", "a(k) B(k)")], wrong);
    let with_bit =
        |bit| move |design: &mut Design| design.digits = vec![design.digits[0], bit].leak();
    assert_refuted(4, with_bit(("DB", "a A(k+1) B A")), wrong);
    assert_refuted(4, with_bit(("AC", "a B(k) A30")), "a combo has");
    assert_refuted(4, with_bit(("AC", "a B(k) A")), "too much doubt");
}

#[test]
fn a_broken_probe_is_refuted() {
    let with_probe = |state, probe: &'static str| {
        move |design: &mut Design| set_field(design, state, 2, |_| probe.into())
    };
    assert_refuted(4, with_probe(2, "a"), "state 2 loses a row");
    assert_refuted(3, with_probe(0, "a b c"), "loses a row");
    assert_refuted(2, with_probe(1, "a A18"), "401 presses");
    assert_refuted(2, with_probe(1, "a B"), "presses a B");
    assert_refuted(
        2,
        with_probe(1, "a1O"),
        "line 2 of the table: \"a1O\" is no run",
    );
}

#[test]
fn a_broken_link_is_refuted() {
    let with_links = |state, links: &'static str| {
        move |design: &mut Design| set_field(design, state, 3, |_| links.into())
    };
    assert_refuted(2, with_links(0, "2a 2a 2a"), "state 2 loses a row");
    assert_refuted(2, with_links(0, "2z . ."), "\"2z\" is no number");
    assert_refuted(2, with_links(1, ". ."), "wrong number of links");
    let renumbered = |design: &mut Design| set_field(design, 1, 0, |_| "state 2".into());
    assert_refuted(2, renumbered, "line 2 of the table: it is neither");
}

#[test]
fn a_broken_scout_is_refuted() {
    let longer = |design: &mut Design| design.scout = format!("{} A2", design.scout).leak();
    assert_refuted(3, longer, "401 presses");
    assert_refuted(3, |design| design.window = 7, "too much doubt");
    let weaker = |design: &mut Design| design.scout = design.scout.replace("e45", "e44").leak();
    assert_refuted(3, weaker, "loses a row");
    assert_refuted(
        4,
        |design| design.follow_ups = &design.follow_ups[2..],
        "names no neighbour",
    );
}

#[test]
fn a_worse_plan_is_refuted() {
    assert_refuted(
        2,
        |design| design.cycles = &design.cycles[..1],
        "bounds differ",
    );
    let overstated = |design: &mut Design| {
        let mut cycles = design.cycles.to_vec();
        cycles[0].buttons += 1;
        design.cycles = cycles.leak();
    };
    assert_refuted(3, overstated, "has the combos and buttons (3, 16)");
}

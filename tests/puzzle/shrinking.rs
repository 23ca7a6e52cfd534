//! The shrinker, on predicates whose smallest case is known.

use grasshopper::testkit::Case;
use grasshopper::testkit::Family;
use grasshopper::testkit::Trick;
use grasshopper::testkit::generate::generate;
use grasshopper::testkit::generate::rng;
use grasshopper::testkit::shrink;

use crate::samples::ending;
use crate::support::size;

fn large(scenarios: usize, lies: &str) -> Case {
    let test = generate(&[Family::Random], size(400, 4), scenarios, &mut rng(0));
    Case::parse(format!("{test}\n{lies}").as_bytes()).unwrap()
}

#[track_caller]
fn shrunk(case: Case, fails: impl Fn(&Case) -> bool) -> String {
    assert!(fails(&case));
    shrink(case, fails).to_string()
}

fn any_secret(has_bug: impl Fn(&str) -> bool) -> impl Fn(&Case) -> bool {
    move |case| case.secrets().iter().any(|each| has_bug(&each.to_string()))
}

#[test]
fn a_failure_on_everything_shrinks_to_the_smallest_test() {
    assert_eq!(
        shrunk(large(100, "combo 9: say 4"), |_| true),
        "1 4 1\nAAAA"
    );
}

#[test]
fn a_size_that_a_bug_needs_is_kept_exactly() {
    let expected = |buttons| format!("1 {buttons} 1\n{}", "A".repeat(buttons));
    assert_eq!(
        shrunk(large(7, ""), any_secret(|s| s.len() >= 257)),
        expected(257)
    );
    assert_eq!(
        shrunk(large(7, ""), any_secret(|s| s.len() % 37 == 30)),
        expected(30)
    );
}

#[test]
fn letters_that_a_bug_needs_are_kept_and_the_rest_go() {
    assert_eq!(
        shrunk(large(7, ""), any_secret(|s| s.contains("CCB"))),
        "1 4 3\nACCB"
    );
    assert_eq!(
        shrunk(large(7, ""), any_secret(|s| s.contains("DAD"))),
        "1 6 4\nADADBC"
    );
}

#[test]
fn a_bug_between_scenarios_keeps_two() {
    let differ = |case: &Case| case.secrets().windows(2).any(|pair| pair[0] != pair[1]);
    assert_eq!(shrunk(large(100, ""), differ), "2 4 2\nAAAB\nAABA");
}

#[test]
fn lies_get_fewer_earlier_and_smaller() {
    let case = large(
        1,
        "combo 3: set 70 C\ncombo 50: say 70000\ncombo 60: add -90",
    );
    let says_much = |case: &Case| {
        case.lies()
            .iter()
            .any(|lie| matches!(lie.trick, Trick::Say(401..)))
    };
    assert_eq!(
        shrunk(case.clone(), says_much),
        "1 4 1\nAAAA\ncombo 1: say 401"
    );
    let takes_much = |case: &Case| {
        case.lies()
            .iter()
            .any(|lie| matches!(lie.trick, Trick::Add(..-6)))
    };
    assert_eq!(shrunk(case, takes_much), "1 4 1\nAAAA\ncombo 1: add -7");
}

#[test]
fn a_real_ending_survives_shrinking() {
    let misled = |case: &Case| ending(case) == "misled";
    let small = shrunk(large(1, "combo 80: add 1"), misled);
    assert_eq!(small, "1 4 2\nABAB\ncombo 1: add 1");
}

#[test]
fn a_guard_and_an_earlier_game_shrink_too() {
    let case = large(1, "guard: correct 12\ncombo 9: deny 400")
        .after(large(3, ""))
        .after(large(2, ""));
    let fails = |case: &Case| {
        let denies = case
            .lies()
            .iter()
            .any(|lie| matches!(lie.trick, Trick::Deny(2..)));
        denies
            && case.guard().lies() > 2
            && case.earlier().iter().any(|each| each.size().attacks() > 1)
    };
    assert_eq!(
        shrunk(case, fails),
        "1 4 2\nAAAB\n\n1 4 1\nAAAA\nguard: correct 3\ncombo 1: deny 2"
    );
}

/// A child and a saved file get a case as text.
#[test]
fn every_candidate_is_the_case_that_its_text_says() {
    let case = large(1, "").after(large(3, ""));
    let needs_an_earlier_word = |case: &Case| {
        assert_eq!(case.to_string().parse().as_ref(), Ok(case));
        let has_word = any_secret(|letters| letters.contains("CCB"));
        case.earlier().iter().any(has_word)
    };
    assert_eq!(
        shrunk(case, needs_an_earlier_word),
        "1 4 3\nACCB\n\n1 4 1\nAAAA"
    );
}

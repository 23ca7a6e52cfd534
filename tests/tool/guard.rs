//! `--detect` and `--correct`.

use std::fs;

use crate::run::grasshopper;
use crate::support::assert_shows;
use crate::support::in_repo;

#[test]
fn bounds_gives_a_guards_counts() {
    let row = |guard| {
        grasshopper(&["bounds", "-s", "4", guard, "1"], "")
            .exits(0)
            .to_string()
    };
    assert!(row("--detect").ends_with("400  4      98        93         103\n"));
    assert!(row("--correct").ends_with("400  4     112        93         103\n"));
    grasshopper(&["bounds", "--detect", "1", "--correct", "1"], "")
        .says("cannot be used with")
        .exits(2);
}

#[test]
fn a_guard_that_cannot_fit_is_refused_with_the_largest_that_does() {
    let refusal = "a guard for 50 lies does not fit in 400 combos; the most that fits is 29";
    for call in [&["bounds"][..], &["bounds", "--all"], &["solve"]] {
        let run = grasshopper(&[call, &["--correct", "50"]].concat(), "1 400 4\n");
        assert_eq!(run.says(refusal).exits(2), "");
    }
}

#[test]
fn solve_is_misled_by_a_lie_unless_it_is_guarded() {
    // The secret is `AAAB`, whose first reply would be 379.
    assert!(
        grasshopper(&["solve"], "1 4 2\n382\n")
            .exits(0)
            .ends_with("! AABA\n")
    );
    let detecting = grasshopper(&["solve", "--detect", "1"], "1 4 2\n382\n2\n");
    assert!(
        !detecting
            .says("combo 2 tests the answer")
            .exits(2)
            .contains('!')
    );
    let correcting = grasshopper(&["solve", "--correct", "1"], "1 4 2\n382\n2\n379\n");
    assert!(correcting.exits(0).ends_with("! AAAB\n"));
}

#[test]
fn the_manual_shows_one_lie_fooling_the_solver_then_caught_then_corrected() {
    let case = fs::read(in_repo("examples/one_lie.in")).unwrap();
    let mut shown = String::new();
    for (options, status) in [("", 1), (" --detect 1", 1), (" --correct 1", 0)] {
        let call = format!("grade{options}");
        let run = grasshopper(&Vec::from_iter(call.split(' ')), &case);
        let (stdout, stderr) = (run.exits(status), &run.stderr);
        shown += &format!("$ grasshopper grade examples/one_lie.in{options}\n{stdout}{stderr}");
    }
    assert_shows("docs/solver.md", &shown);
}

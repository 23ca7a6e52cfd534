//! Case files with lies, and the guards against them.

use super::{json, words};
use crate::run::{Run, grasshopper};

const CASE: &str = "1 4 2\nAAAB\ncombo 1: add 3\n";

fn run(call: &str, case: &str) -> Run {
    grasshopper(&words(call), case)
}

#[test]
fn a_trace_has_the_false_reply_beside_the_true_one() {
    let honest = run("grade --trace", "1 4 2 AAAB");
    let line = honest.stderr.lines().nth(1).unwrap();
    let damage: usize = line.split_whitespace().nth(3).unwrap().parse().unwrap();
    let misled = run("grade --trace", CASE);
    misled.says(&format!("{line}, but the reply was {}\n", damage + 3));
    assert_eq!(misled.exits(1), "Yanlis cevap (Wrong answer)\n");
    assert!(!misled.stderr.contains("warning"));
}

#[test]
fn a_guard_comes_from_an_option_or_else_from_the_file() {
    assert_eq!(run("grade --detect 1", CASE).exits(1), "Runtime error\n");
    let guarded = CASE.replace("combo", "guard: correct 1\ncombo");
    assert_eq!(
        run("grade --correct 1", CASE).exits(0),
        run("grade", &guarded).exits(0)
    );
    assert_eq!(
        run("grade --detect 1", &guarded).exits(1),
        "Runtime error\n"
    );
}

#[cfg(target_os = "linux")]
#[test]
fn any_solution_is_told_the_lies_in_every_scenario() {
    let script = "read t; for i in 1 2; do echo '? 1 0'; read d; [ $d = 4 ] && echo '! AAAB'; done";
    let case = "2 4 2 AAAB AAAB\ncombo 1: add 3";
    assert_eq!(
        grasshopper(&["grade", "--", "sh", "-c", script], case).exits(0),
        "1\n1\n"
    );
}

#[test]
fn a_lie_that_changes_nothing_gets_a_warning() {
    let idle = run("grade", &CASE.replace("add 3", "set 3 B"));
    idle.says("\"combo 1: set 3 B\" made no reply false")
        .exits(0);
    let told_once = run("grade", "2 4 2 AAAB ABAA\ncombo 1: set 3 B");
    assert!(!told_once.stderr.contains("warning"), "{told_once:?}");
}

#[test]
#[ignore = "`cargo slow` runs it"]
fn detecting_one_lie_keeps_full_score_and_a_replay_keeps_its_guard() {
    assert_eq!(
        json(run("score --json --detect 1", "").exits(0))["total"],
        100.0
    );
    let costly = run("score --correct 2", "");
    costly
        .says(" grade --correct 2\n")
        .says(" --max-combos full --correct 2\n")
        .exits(0);
}

#[test]
fn what_cannot_be_played_is_a_bad_call() {
    for (call, case, cause) in [
        ("grade --detect 1 -- true", CASE, "only the built-in solver"),
        (
            "score --correct 1 --solution a.py",
            "",
            "only the built-in solver",
        ),
        ("hunt --correct 400", "", "at N = "),
        ("score --detect 400", "", "at N = "),
        ("grade", &CASE.repeat(2), "several tests"),
    ] {
        assert_eq!(run(call, case).says(cause).exits(2), "", "{call}");
    }
}

/// In quadratic time this would pass the deadline of a run.
#[test]
#[ignore = "`cargo slow` runs it"]
fn as_many_lies_as_a_file_holds_each_get_their_warning() {
    let secrets = "AAAB ".repeat(100);
    let lies: String = (5..55_005)
        .map(|combo| format!("combo {combo}: add 1\n"))
        .collect();
    let idle = run("grade", &format!("100 4 2 {secrets}\n{lies}"));
    assert_eq!(idle.stderr.lines().count(), 55_000);
    assert_eq!(idle.exits(0), "1\n".repeat(100));
}

//! Another program as the solution. `tests/slow/judge` has the languages and the limits.

use std::fs;

use crate::run::{Run, command, grasshopper};

/// It plays one combo, and answers `AAAA` whatever the reply.
const GUESSER: &str = "read t n s
    for scenario in $(seq $t); do echo '? 2 0 1'; read damage; echo '! AAAA'; done";

#[test]
fn grade_gives_each_scenario_its_count_or_its_verdict() {
    let solve = env!("CARGO_BIN_EXE_grasshopper");
    let test = "2 4 2 AAAB ABAB";
    let right = grasshopper(&["grade", "--time-limit", "60", "--", solve, "solve"], test);
    assert_eq!(right.exits(0), grasshopper(&["grade"], test).exits(0));

    let wrong = grasshopper(&["grade", "--", "sh", "-c", GUESSER], "1 4 2 AAAB");
    wrong.says("button 3 is wrong: expected B, given A");
    assert_eq!(wrong.exits(1), "Yanlis cevap (Wrong answer)\n");
}

#[test]
fn hunt_saves_the_smallest_case_that_fails() {
    let folder = tempfile::tempdir().unwrap();
    let mut hunt = command(&["hunt", "--", "sh", "-c", GUESSER]);
    let run = Run::of(hunt.current_dir(&folder), "");
    assert!(
        run.exits(1).contains(" grade failing.in -- sh -c "),
        "{run:?}"
    );
    let saved = fs::read_to_string(folder.path().join("failing.in")).unwrap();
    assert_eq!(saved, "1 4 2\nAAAB\n");
}

//! `score` and `export`. `tests/slow` has classes of source files, and builds what is exported.

use std::fs;

use crate::run::{Run, command, grasshopper, words};

#[test]
fn with_no_solution_score_says_whose_points_they_are() {
    let run = grasshopper(&words("score --problem islands"), "");
    assert!(run.stdout.contains("the points of the built-in solver"));
    assert!(run.exits(0).ends_with("total     100.00     100\n"));
}

#[cfg(target_os = "linux")]
#[test]
fn score_gives_a_program_the_points_of_the_subtasks_that_it_solves() {
    let all_a = "read t n s; yes \"! $(printf \"%${n}s\" | tr ' ' A)\" | head -n $t";
    let mut score = command(&words("score --json --time-limit 60 -- sh -c"));
    let run = Run::of(score.arg(all_a), "");
    run.says("S = 2, test 1 (N = 4)")
        .says("To replay it: echo 1 4 2 ");
    assert_eq!(crate::run::json(run.exits(1))["total"], 1.0);
}

#[test]
fn export_writes_the_handout_and_keeps_the_users_files() {
    let folder = tempfile::tempdir().unwrap();
    let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    fs::write(folder.path().join("solution.cpp"), "mine").unwrap();
    let run = Run::of(command(&["export"]).arg(folder.path()), "");
    assert!(run.exits(0).starts_with("Wrote 365 of 366 files"));
    assert_eq!(read("solution.cpp"), "mine");
    let first_test = grasshopper(&words("gen -s 2 --suite 1"), "");
    assert_eq!(read("tests/subtask2/01-small-n4.in"), first_test.exits(0));
}

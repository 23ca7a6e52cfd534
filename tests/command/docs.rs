//! What the docs show is what the command prints.

use std::fs;

use crate::run::grasshopper;
use crate::support::in_repo;

#[track_caller]
pub fn assert_shows(page: &str, text: &str) {
    let found = fs::read_to_string(in_repo(page)).unwrap();
    assert!(found.contains(text), "{page} should show:\n{text}");
}

#[test]
fn the_worked_example_is_the_solvers_own_game() {
    let run = grasshopper(&["grade", "--trace"], "1 6 3\nABCBBA\n");
    assert_eq!(run.exits(0), "2\n");
    assert_shows("docs/solver.md", &run.stderr);
    assert_shows("README.md", &run.stderr);
}

#[test]
fn the_table_of_counts_is_current() {
    assert_shows("docs/solver.md", grasshopper(&["bounds"], "").exits(0));
}

//! `hunt --worst`.

use std::fs;

use tempfile::TempDir;

use crate::run::{Run, command};

fn run_in(folder: &TempDir, call: &str) -> Run {
    let words: Vec<&str> = call.split(' ').collect();
    Run::of(command(&words).current_dir(folder.path()), "")
}

/// The count in a line such as "S = 2: the count is 47 at N = 400, …".
fn count(report: &str, attacks: usize) -> &str {
    let (_, rest) = report
        .split_once(&format!("S = {attacks}: the count is "))
        .unwrap();
    rest.split(' ').next().unwrap()
}

#[test]
fn each_subtask_has_a_saved_secret_that_costs_what_is_said() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("worst-s2.in"), "mine").unwrap();
    let run = run_in(&folder, "hunt --worst --seconds 0.6");
    let report = run.exits(0);
    assert_eq!(report.matches("no proof").count(), 4);
    assert!(
        report.contains("would leave 44.00 of 44 points"),
        "{report}"
    );
    for (attacks, file) in (1..).zip(["worst-s1", "worst-s2-2", "worst-s3", "worst-s4"]) {
        let graded = run_in(&folder, &format!("grade {file}.in"));
        assert_eq!(graded.exits(0).trim(), count(report, attacks));
    }
    assert_eq!(
        fs::read(folder.path().join("worst-s2.in")).unwrap(),
        b"mine"
    );
}

#[test]
fn out_gets_the_one_case_and_a_wrong_answer_is_an_ordinary_failure() {
    let folder = TempDir::new().unwrap();
    let run = run_in(&folder, "hunt --worst -s 3 --seconds 0.2 --out a.in");
    let graded = run_in(&folder, "grade a.in");
    assert_eq!(graded.exits(0).trim(), count(run.exits(0), 3));

    let failed = run_in(&folder, "hunt --worst --out a.in -- false");
    assert!(failed.exits(1).starts_with("Found a failure"), "{failed:?}");
    assert_eq!(
        fs::read(folder.path().join("a.in")).unwrap(),
        b"1 4 1\nAAAA\n"
    );
}

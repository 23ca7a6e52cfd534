//! The three solutions in `examples/`.

use std::fs;

use super::{Folder, WRONG};
use crate::run::json;
use crate::support::assert_shows;
use crate::support::in_repo;

fn with_example(name: &str) -> Folder {
    let path = format!("examples/{name}");
    Folder::with(&[(&path, &fs::read_to_string(in_repo(&path)).unwrap())])
}

fn total(name: &str, status: i32) -> f64 {
    let call = format!("score --json --time-limit 60 --solution examples/{name}");
    json(with_example(name).run(&call, "").exits(status))["total"]
        .as_f64()
        .unwrap()
}

#[test]
fn the_full_score_example_scores_100() {
    assert_eq!(total("full_score.cpp", 0), 100.0);
}

/// The whole suite would take it a minute.
#[test]
fn the_python_example_is_right_and_reads_three_buttons_a_combo() {
    let folder = with_example("protocol.py");
    for (attacks, worst) in [(1, 0), (2, 133), (3, 171), (4, 171)] {
        let test = folder
            .run(&format!("gen -n 400 -s {attacks} -t 14"), "")
            .stdout;
        let run = folder.run(
            "grade --time-limit 60 --solution examples/protocol.py",
            &test,
        );
        let counts = run.exits(0).lines().map(|count| count.parse().unwrap());
        assert_eq!(counts.max(), Some::<usize>(worst));
    }
}

#[test]
fn the_buggy_example_earns_only_the_first_point() {
    assert_eq!(total("buggy.cpp", 1), 1.0);
}

#[test]
fn the_manuals_hunt_finds_the_bug_and_its_command_replays_it() {
    let folder = with_example("buggy.cpp");
    let hunt = folder.run("hunt --seconds 100 --solution examples/buggy.cpp", "");
    let (report, replay) = hunt.exits(1).trim_end().rsplit_once('\n').unwrap();
    assert_eq!(folder.read("failing.in"), "1 10 2\nAAAAAAAAAB\n");
    let (_, from_the_case_on) = report.split_once('\n').unwrap();
    assert_shows("docs/judge.md", from_the_case_on);
    assert_eq!(folder.shell(replay).exits(1).trim_end(), WRONG);
}

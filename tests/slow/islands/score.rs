//! Points for the exercise, for one solution and for a class.

use std::fs;

use grasshopper::exercise::FairGrid;
use grasshopper::exercise::suite::{SMALLEST_SIDE, groups};
use grasshopper::flood::{self, Connectivity};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use tempfile::TempDir;

use super::WRONG;
use crate::run::{Run, command, grasshopper, json, words};
use crate::support::{assert_shows, in_repo};

const SCORE: &str = "score --problem islands --time-limit 60";

fn score(solution: &str, options: &str) -> Run {
    let mut score = command(&words(&format!("{SCORE} {options} --solution")));
    Run::of(score.arg(in_repo(solution)), "")
}

fn points(score: &Value) -> Value {
    let groups = score["subtasks"].as_array().unwrap().iter();
    groups.map(|group| group["points"].clone()).collect()
}

#[test]
fn two_frames_for_a_square_earn_full_points_unless_the_grids_are_made_larger() {
    let solution = "tests/solutions/islands/two_frames.py";
    assert_eq!(json(score(solution, "--json").exits(0))["total"], 100.0);
    let larger = score(solution, "--json --max-side 31");
    larger.says("stack overflow").says("--max-side lowers");
    assert_eq!(
        points(&json(larger.exits(1))),
        json!([25.0, 25.0, 25.0, 0.0])
    );
}

#[test]
fn each_planted_fault_costs_points() {
    let source = in_repo("tests/solutions/islands/faulty.cpp");
    let folder = TempDir::new().unwrap();
    let program = folder.path().join("faulty");
    let mut build = assert_cmd::Command::new("g++");
    Run::of(build.arg(&source).arg("-o").arg(&program), "").exits(0);
    let with_bug = |bug: &str| {
        let mut score = command(&words(&format!("{SCORE} --json --")));
        json(&Run::of(score.arg(&program).env("BUG", bug), "").stdout)
    };

    assert_eq!(with_bug("none")["total"], 100.0);
    assert_eq!(points(&with_bug("any-land")), json!([25.0, 25.0, 0.0, 0.0]));
    for after in fs::read_to_string(source).unwrap().split("bug(\"").skip(1) {
        let (bug, _) = after.split_once('"').unwrap();
        assert!(with_bug(bug)["total"].as_f64().unwrap() < 100.0, "{bug}");
    }
}

#[test]
fn a_constant_answer_earns_nothing_and_each_loss_replays() {
    let mut score = command(&words(&format!("{SCORE} --json --seed 7 --max-side 40 --")));
    let run = Run::of(score.args(["echo", "2", "5"]), "");
    let score = json(run.exits(1));
    assert_eq!(score["total"], 0.0);
    for group in score["subtasks"].as_array().unwrap() {
        let mut shell = assert_cmd::Command::new("sh");
        let replayed = Run::of(shell.args(["-c", group["replay"].as_str().unwrap()]), "");
        assert_eq!(replayed.exits(1), WRONG);
        run.says(&replayed.stderr);
    }
}

#[test]
fn a_class_is_marked_as_for_the_puzzle() {
    let folder = TempDir::new().unwrap();
    let class = folder.path().join("class");
    fs::create_dir(&class).unwrap();
    fs::copy(
        in_repo("tests/solutions/islands/union_find.c"),
        class.join("Ada.c"),
    )
    .unwrap();
    fs::copy(in_repo("examples/islands_buggy.cpp"), class.join("Bo.cpp")).unwrap();
    fs::write(class.join("Cy.c"), "int main(").unwrap();
    let mut score = command(&words(&format!(
        "{SCORE} --csv --feedback out --solution class"
    )));
    let run = Run::of(score.current_dir(&folder), "");

    let starts = [
        r#""pupil","solution","single","apart","touching","large","total","verdict","single seconds","#,
        r#""Ada","class/Ada.c",25.00,25.00,25.00,25.00,100.00,"OK","#,
        r#""Bo","class/Bo.cpp",0.00,0.00,0.00,0.00,0.00,"single: Yanlis cevap"#,
        r#""Cy","class/Cy.c",,,,,0.00,"Does not compile",,,,,1"#,
    ];
    assert_eq!(run.exits(1).lines().count(), starts.len());
    for (line, start) in run.stdout.lines().zip(starts) {
        assert!(line.starts_with(start), "{line}");
    }
    let feedback = |name| fs::read_to_string(folder.path().join("out").join(name)).unwrap();
    assert!(feedback("Ada.txt").contains("prints words"));
    assert!(feedback("Bo.txt").contains("The brackets mark island 1"));
    assert!(feedback("Cy.txt").contains("grasshopper score --problem islands --solution Cy.c"));
}

#[test]
fn the_groups_are_as_the_manual_says_for_any_side() {
    for max_side in [SMALLEST_SIDE, 5, 22, 30, 31] {
        let [single, apart, touching, large] = &groups(max_side, None)[..] else {
            panic!("there are four groups");
        };
        for group in [single, apart, touching, large] {
            assert_shows("docs/islands.md", &format!("| `{}` |", group.name));
            assert_eq!(group.grids.len(), 25);
            let limit = if group.name == "large" {
                max_side
            } else {
                max_side.min(8)
            };
            let sides = group.grids.iter().map(|it| it.rows().max(it.columns()));
            assert!(sides.max().unwrap() <= limit);
        }
        assert!(single.grids.iter().all(|grid| grid.islands() == 1));
        assert!(apart.grids.iter().all(|grid| grid.islands() > 1));
        assert!(
            apart
                .grids
                .iter()
                .all(|grid| pieces_of_land(grid) == grid.islands())
        );
        assert!(
            touching
                .grids
                .iter()
                .all(|grid| pieces_of_land(grid) < grid.islands())
        );
        let areas = large.grids.iter().map(|grid| grid.largest().area);
        assert_eq!(areas.max().unwrap() > 480, max_side > 30);
    }
    let too_small = grasshopper(&words("score --problem islands --max-side 3"), "");
    too_small.says("at least 4").exits(2);
}

/// Marks and replay commands depend on every grid.
#[test]
fn the_suite_stays_the_same() {
    let grids = groups(30, None).into_iter().flat_map(|group| group.grids);
    let text: String = grids.map(|grid| format!("{grid:?}")).collect();
    assert_eq!(Sha256::digest(text)[..4], [32, 197, 108, 103]);
}

/// In 8 directions, whatever their numbers.
fn pieces_of_land(grid: &FairGrid) -> u32 {
    let land: Vec<bool> = grid.cells().iter().map(|&cell| cell != 0).collect();
    let shape = [grid.rows(), grid.columns()];
    let pieces = flood::islands(&land, &shape, Connectivity::Full, &[false]);
    pieces.unwrap().iter().count() as u32
}

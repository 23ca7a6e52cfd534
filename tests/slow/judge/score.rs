//! `score`: earned points, commands that replay a loss, and doubts about a score.

use std::fs;

use serde_json::{Value, json};

use super::{Folder, WRONG};
use crate::run::Run;
use crate::run::json;
use crate::support::in_repo;

pub const SCORE: &str = "score --time-limit 60";

/// Right with one attack, and wrong at once with more.
pub const ALL_A: &str = "#include <stdio.h>
    int main() {
        int t, n;
        if (scanf(\"%d %d\", &t, &n) != 2) return 1;
        while (t--) { printf(\"! \"); for (int i = 0; i < n; ++i) putchar('A'); puts(\"\"); }
    }";

fn changed(solution: &str, right: &str, wrong: &str) -> Folder {
    let source = fs::read_to_string(in_repo(solution)).unwrap();
    assert!(source.contains(right));
    Folder::with(&[("a.cpp", &source.replace(right, wrong))])
}

pub fn column(score: &Value, field: &str) -> Value {
    let subtasks = score["subtasks"].as_array().unwrap().iter();
    subtasks.map(|each| each[field].clone()).collect()
}

fn replay(folder: &Folder, score: &Value, attacks: usize) -> Run {
    let mut subtasks = score["subtasks"].as_array().unwrap().iter();
    let subtask = subtasks.find(|each| each["attacks"] == attacks).unwrap();
    folder.shell(subtask["replay"].as_str().unwrap())
}

#[test]
fn a_count_that_few_places_of_the_neighbour_reach_costs_points_and_replays() {
    let folder = changed("examples/full_score.cpp", " 8)", " 20)");
    let run = folder.run(&format!("{SCORE} -s 4 --json --solution a.cpp"), "");
    let score = json(
        run.says("its count is 104, and full score needs 103")
            .exits(0),
    );
    assert_eq!(column(&score, "max_combos"), json!([104]));
    assert_eq!(replay(&folder, &score, 4).exits(0), "104\n");
    assert!(!run.stderr.contains("note:"), "{run:?}");
}

#[test]
fn a_lost_last_block_costs_each_subtask_that_has_blocks() {
    let folder = changed(
        "tests/solutions/bisection.cpp",
        "first < count",
        "first < count - 1",
    );
    let run = folder.run(&format!("{SCORE} --json --solution a.cpp"), "");
    let score = json(run.exits(1));
    assert_eq!(column(&score, "points"), json!([1.0, 0.0, 0.0, 0.0]));
    assert_eq!(score["subtasks"][0]["replay"], Value::Null);
    for attacks in 2..=4 {
        run.says(score["subtasks"][attacks - 1]["replay"].as_str().unwrap());
        assert_eq!(replay(&folder, &score, attacks).exits(1).trim_end(), WRONG);
    }
}

#[test]
fn a_failure_that_needs_earlier_scenarios_replays_its_whole_test() {
    let folder = Folder::with(&[
        (
            "a.sh",
            "read t n s; yes '! AAAA' | head -n 1; yes '! A' | head -n $((t - 1))",
        ),
        ("my tests/-two.in", "2 4 1 aaaa aaaa"),
    ]);
    for (own, origin) in [
        (&[][..], "gen -s 1 --suite 1"),
        (&["--test", "my tests/-two.in"], "cat "),
    ] {
        let mut score = folder.command("score --json");
        let run = Run::of(score.args(own).args(["--", "sh", "a.sh"]), "");
        let score = json(run.says(origin).exits(1));
        assert!(
            replay(&folder, &score, 1)
                .exits(1)
                .starts_with(&format!("0\n{WRONG}\n"))
        );
    }
}

#[test]
fn the_users_own_tests_count() {
    let source = ALL_A.replace("return 1;", "return 1; n -= n == 77;");
    let test = format!("1 77 1 {}", "A".repeat(77));
    let folder = Folder::with(&[("a.c", &source), ("case.in", &test), ("bad.in", "1 77")]);
    let total = |tests| {
        json(
            folder
                .run(&format!("{SCORE} --json{tests} --solution a.c"), "")
                .exits(1),
        )["total"]
            .clone()
    };
    assert_eq!([total(""), total(" --test case.in")], [1.0, 0.0]);
    let bad = folder.run("score --test case.in bad.in", "");
    assert_eq!(bad.says("bad.in: line 1: S is missing").exits(2), "");
}

/// Right with one attack. It runs `each` before each answer.
fn one_attack_script(each: &str) -> String {
    format!(
        "read t n s; answer=$(printf \"%${{n}}s\" | tr ' ' A)
         while [ $t -gt 0 ]; do {each}; echo \"! $answer\"; t=$((t - 1)); done"
    )
}

#[test]
fn full_points_in_one_subtask_name_the_hunt_that_tests_harder() {
    let folder = Folder::with(&[("a.sh", &one_attack_script(":")), ("two.in", "1 4 2 AAAB")]);
    let run = folder.run(&format!("{SCORE} -s 1 --test two.in -- sh a.sh"), "");
    let table = "S  worst count  full score  points  out of  verdict
1            0           0    1.00       1  OK
total                         1.00       1
";
    assert_eq!(run.exits(0), table);
    run.says("two.in is left out, since it has S = 2")
        .says(" hunt --worst -s 1 --time-limit 60 -- sh a.sh\n");
    assert_eq!(run.stderr.lines().count(), 2, "{run:?}");
}

#[test]
fn the_table_tells_too_many_combos_from_a_failure() {
    let script = one_attack_script("[ $t = 1 ] && echo '? 0' && read d");
    let run = Folder::with(&[("a.sh", &script)]).run(&format!("{SCORE} -- sh a.sh"), "");
    let rows: Vec<&str> = run.exits(1).lines().collect();
    assert_eq!(
        rows[1],
        "1            1           0    0.99       1  OK: right answers, but too many combos"
    );
    assert_eq!(
        rows[2],
        format!("2            -          50    0.00      15  {WRONG}")
    );
    assert!(!run.stderr.contains("note:"), "{run:?}");
}

#[test]
fn a_count_that_changes_on_a_replay_gets_a_note() {
    // Only the first process plays a combo.
    let script = one_attack_script("[ -e ran ] || { : > ran; echo '? 0'; read d; }");
    let run = Folder::with(&[("a.sh", &script)]).run(&format!("{SCORE} -s 1 -- sh a.sh"), "");
    run.says("test 1 (N = 4), scenario 1: its count was 1, but on a replay it was 0")
        .exits(0);
}

#[test]
fn a_learnt_suite_gets_a_note_and_a_seed_defeats_it() {
    // It counts its starts, and answers with the secrets of that test of the fixed suite.
    let script = "read t n s; read start < starts; echo $((start + 1)) > starts
                  [ -e $start ] || start=1; tail -n +2 $start | sed 's/^/! /'";
    let folder = Folder::with(&[("a.sh", script), ("starts", "1")]);
    folder.run("export out", "").exits(0);
    let mut exported: Vec<_> = fs::read_dir(folder.path("out/tests/subtask2"))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .collect();
    exported.sort();
    for (index, test) in exported.iter().enumerate() {
        fs::rename(test, folder.path(&(index + 1).to_string())).unwrap();
    }
    let learnt = folder.run(&format!("{SCORE} -s 2 --json -- sh a.sh"), "");
    learnt.says("S = 2: the costliest count, 0, is below the counting bound of");
    assert_eq!(json(learnt.exits(0))["total"], 15.0);

    folder.write("starts", "1");
    let seeded = folder.run(&format!("{SCORE} -s 2 --seed 7 --json -- sh a.sh"), "");
    assert_eq!(json(seeded.exits(1))["total"], 0.0);
}

#[test]
fn a_replay_of_a_whole_test_keeps_its_seed() {
    // It fails in another way when it has one scenario, so only the whole test replays it.
    let folder = Folder::with(&[("a.sh", "read t n s; [ $t = 1 ] || echo '! A'")]);
    let run = folder.run(&format!("{SCORE} -s 2 --seed 7 --json -- sh a.sh"), "");
    let score = json(run.says("gen -s 2 --suite 1 --seed 7 | ").exits(1));
    let replayed = replay(&folder, &score, 2);
    let (_, failure) = run
        .stderr
        .lines()
        .next()
        .unwrap()
        .split_once("), ")
        .unwrap();
    assert_eq!(replayed.stderr.lines().next(), Some(failure));

    let test = |seed: &str| folder.run(&format!("gen -s 2 --suite 30{seed}"), "").stdout;
    assert_eq!(test(" --seed 7"), test(" --seed 7"));
    assert_ne!(test(" --seed 7"), test(" --seed 8"));
    assert_ne!(test(" --seed 0"), test(""));
}

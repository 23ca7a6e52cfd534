//! `score`: earned points, commands that replay a loss, and several solutions at once.

use std::ffi::OsStr;
use std::fs;
use std::os::unix::ffi::OsStrExt;

use serde_json::{Value, json};

use super::{Folder, WRONG};
use crate::needs::needs;
use crate::puzzle::json;
use crate::run::Run;
use crate::support::in_repo;

const SCORE: &str = "score --time-limit 60";

/// Right with one attack, and wrong at once with more.
const ALL_A: &str = "#include <stdio.h>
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

fn column(score: &Value, field: &str) -> Value {
    let subtasks = score["subtasks"].as_array().unwrap().iter();
    subtasks.map(|each| each[field].clone()).collect()
}

fn replay(folder: &Folder, score: &Value, attacks: usize) -> Run {
    folder.shell(score["subtasks"][attacks - 1]["replay"].as_str().unwrap())
}

#[test]
fn a_count_that_few_places_of_the_neighbour_reach_costs_points_and_replays() {
    needs!("g++");
    let folder = changed("examples/full_score.cpp", " 8)", " 20)");
    let run = folder.run(&format!("{SCORE} --json --solution a.cpp"), "");
    let score = json(
        run.says("its count is 104, and full score needs 103")
            .exits(0),
    );
    assert_eq!(score["subtasks"][3]["max_combos"], 104);
    assert_eq!(replay(&folder, &score, 4).exits(0), "104\n");
    assert_eq!(score["subtasks"][2]["replay"], Value::Null);
}

#[test]
fn a_lost_last_block_costs_each_subtask_that_has_blocks() {
    needs!("g++");
    let folder = changed(
        "tests/solutions/bisection.cpp",
        "first < count",
        "first < count - 1",
    );
    let run = folder.run(&format!("{SCORE} --json --solution a.cpp"), "");
    let score = json(run.exits(1));
    assert_eq!(column(&score, "points"), json!([1.0, 0.0, 0.0, 0.0]));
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
    needs!("gcc");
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

#[test]
fn a_class_gets_a_row_each() {
    needs!("gcc", "python3");
    let folder = Folder::with(&[
        ("class/b.c", "int main() { return undeclared; }"),
        ("class/a.c", ALL_A),
        ("class/notes.txt", ""),
        ("class/._a.c", ""),
        ("late.py", "exit(1)"),
    ]);
    let run = folder.run(&format!("{SCORE} --solution class late.py"), "");
    let table = format!(
        "solution    S = 1   S = 2   S = 3   S = 4   total  verdict
class/a.c    1.00    0.00    0.00    0.00    1.00  S = 2: {WRONG}
class/b.c       -       -       -       -    0.00  Does not compile
late.py      0.00    0.00    0.00    0.00    0.00  S = 1: Runtime error
"
    );
    run.says("undeclared")
        .says("left out, as not source files: class/notes.txt\n");
    assert_eq!(run.exits(1), table);

    let class = json(
        folder
            .run(&format!("{SCORE} --json --solution class"), "")
            .exits(1),
    );
    let [first, second] = &class["solutions"].as_array().unwrap()[..] else {
        panic!("{class}");
    };
    assert_eq!(
        (&first["solution"], &first["total"]),
        (&json!("class/a.c"), &json!(1.0))
    );
    assert_eq!(column(first, "points"), json!([1.0, 0.0, 0.0, 0.0]));
    assert!(second["error"].as_str().unwrap().contains("undeclared"));
}

#[test]
fn a_missing_compiler_is_no_mark_of_zero() {
    needs!("python3");
    let folder = Folder::with(&[("a.rs", ""), ("b.py", "exit(1)")]);
    let mut score = folder.command("score --json --solution a.rs b.py");
    let run = Run::of(score.env("RUSTC", "no-such-compiler"), "");
    let rows = &json(run.says("1 of 2 could not be judged").exits(3))["solutions"];
    assert_eq!(
        [&rows[0]["total"], &rows[1]["total"]],
        [&Value::Null, &json!(0.0)]
    );
}

#[test]
fn a_path_with_nothing_to_score_is_a_bad_call() {
    let folder = Folder::with(&[("b.py", "exit(1)"), ("empty/a.txt", "")]);
    folder
        .run("score --solution empty", "")
        .says("it has no file in C++")
        .exits(2);
    folder
        .run("score --solution b.py gone.py", "")
        .says("gone.py")
        .exits(2);
}

#[test]
fn odd_file_names_stay_text() {
    needs!("python3");
    let folder = Folder::with(&[]);
    let names = [&b"$(touch ran) 'a'.py"[..], b"b\x1b[2J\n%s.py", b"c\xFF.py"];
    for name in names {
        fs::write(folder.path("").join(OsStr::from_bytes(name)), "exit(7)").unwrap();
    }
    let run = folder.run("score --solution .", "");
    assert_eq!(run.exits(1).lines().count(), 1 + names.len());
    assert!(!run.stdout.contains('\x1b') && !run.stderr.contains('\x1b'));
    let replays = run
        .stderr
        .lines()
        .filter_map(|line| line.strip_prefix("  To replay it: "));
    let statuses = replays
        .step_by(4)
        .map(|replay| folder.shell(replay).says("status 7").status);
    assert_eq!(Vec::from_iter(statuses), [1; 3]);
    assert!(!folder.path("ran").exists());
}

//! The command with its built-in solver, run as a process.

mod input;
mod lies;
mod solve;

use std::process::{Command, Stdio};

use serde_json::{Value, json};

use crate::run::grasshopper;
use crate::run::{json, words};
use crate::support::in_repo;

fn output(line: &str) -> String {
    grasshopper(&words(line), "").exits(0).into()
}

#[test]
fn help_and_version() {
    assert!(output("--help").contains("Exit status"));
    assert_eq!(
        output("--version"),
        concat!("grasshopper ", env!("CARGO_PKG_VERSION"), "\n")
    );
}

#[test]
fn a_bad_call_exits_2() {
    for call in [
        "fly",
        "gen -n 3 -s 2",
        "gen -n 4 -s 5",
        "gen -n 4 -s 2 -t 101",
        "gen -n 4 -s 2 --family odd",
        "bounds -n 401",
        "bounds --all -n 5",
        "grade --max-combos many",
        "score --time-limit nan",
        "score --sanitize",
        "score --solution a.cpp -- b",
        "hunt --seconds 0",
    ] {
        assert_eq!(
            grasshopper(&words(call), "").says("error").exits(2),
            "",
            "{call}"
        );
    }
}

#[test]
fn grade_prints_only_the_graders_lines() {
    let run = grasshopper(
        &["grade", in_repo("examples/statement.in").to_str().unwrap()],
        "",
    );
    assert_eq!((run.exits(0), &*run.stderr), ("1\n", ""));
}

#[test]
fn grade_plays_the_largest_test_within_the_bound() {
    let run = grasshopper(&["grade"], output("gen -n 400 -s 4 -t 100"));
    let counts: Vec<usize> = run
        .exits(0)
        .lines()
        .map(|line| line.parse().unwrap())
        .collect();
    assert_eq!((counts.len(), counts.iter().max()), (100, Some(&94)));
}

#[test]
fn grade_can_hold_a_solution_to_fewer_combos() {
    let grade = |most| grasshopper(&["grade", "--max-combos", most], "1 9 3 ABCBBACAB");
    assert_eq!(grade("2").exits(0), "2\n");
    assert_eq!(grade("full").exits(0), "2\n");
    let over = grade("1");
    over.says("its count is 2 and --max-combos is 1");
    assert_eq!(over.exits(1), "Kombo asildi (Combo limit exceeded)\n");
}

#[test]
fn a_trace_fits_a_screen() {
    let run = grasshopper(&["grade", "--trace"], output("gen -n 60 -s 4"));
    assert!(
        run.stderr.lines().all(|line| line.chars().count() <= 100),
        "{}",
        run.stderr
    );
    assert_eq!(
        format!("{}\n", run.stderr.matches("  combo ").count()),
        run.exits(0)
    );
}

#[test]
fn gen_gives_the_same_bytes_for_a_seed() {
    let expected = "7 24 4
AAAACCACCCCCACAACACCCADB
AAAAAAAAAAAAAAABBBDDABAC
ADACABCCBDBDACAABDDCDABD
ABCABDDABBCABDDABBCABDDA
AAAAAACCCCCCCCCCCCDCCABC
ACCBCCDCCCCCCCCCCCCCCCCC
ADBBCBCBBBBCCBCBBBCCBBBC
";
    assert_eq!(output("gen -n 24 -s 4 -t 7 --seed 1"), expected);
    assert_ne!(output("gen -n 24 -s 4 -t 7 --seed 2"), expected);
}

#[test]
fn gen_keeps_to_the_family_asked_for() {
    for letters in output("gen -n 50 -s 4 -t 100 --family rare-last")
        .lines()
        .skip(1)
    {
        let common = "BCD"
            .chars()
            .filter(|&letter| letters[..47].contains(letter));
        assert!(common.count() <= 2, "{letters}");
    }
}

#[test]
#[ignore = "`cargo slow` runs it"]
fn the_built_in_solver_scores_100() {
    let score = json(&output("score --json"));
    assert_eq!(score["total"], 100.0);
    let subtasks = score["subtasks"].as_array().unwrap().iter();
    let fields = subtasks.map(|each| json!([each["attacks"], each["max_combos"], each["points"]]));
    let expected = json!([[1, 0, 1.0], [2, 47, 15.0], [3, 75, 40.0], [4, 94, 44.0]]);
    assert_eq!(Value::from_iter(fields), expected);
    assert!(output("score").ends_with("100.00     100\n"));
}

#[test]
fn bounds_as_json() {
    let one = json!([{"buttons": 11, "attacks": 4, "proven": 4, "counting": 3}]);
    assert_eq!(json(&output("bounds -n 11 -s 4 --json")), one);
    assert_eq!(
        json(&output("bounds --all --json"))
            .as_array()
            .unwrap()
            .len(),
        397 * 4
    );
}

/// Runs `call` with its output going to `stdout`.
fn with_stdout(call: &str, stdout: impl Into<Stdio>) -> (Option<i32>, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_grasshopper"));
    let stdin = std::fs::File::open(in_repo("examples/statement.in")).unwrap();
    let run = command
        .args(words(call))
        .stdin(stdin)
        .stdout(stdout)
        .output()
        .unwrap();
    (run.status.code(), String::from_utf8(run.stderr).unwrap())
}

#[cfg(unix)]
#[test]
fn a_closed_pipe_is_quiet() {
    for call in [
        "gen -n 400 -s 4 -t 100",
        "bounds --all",
        "grade",
        "score -s 1",
        "solve",
    ] {
        // Unlike a dropped end of a pipe, this stays closed while another test forks.
        let (closed, _peer) = std::os::unix::net::UnixStream::pair().unwrap();
        closed.shutdown(std::net::Shutdown::Write).unwrap();
        let (status, stderr) = with_stdout(call, std::os::fd::OwnedFd::from(closed));
        assert_eq!((status, &*stderr), (Some(0), ""), "{call}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_exits_3() {
    let (status, stderr) = with_stdout("bounds", std::fs::File::create("/dev/full").unwrap());
    assert_eq!(status, Some(3));
    assert!(
        stderr.contains("cannot write to standard output"),
        "{stderr}"
    );
}

//! What `export` hands out.

mod kattis;
mod rules;
mod steps;

use std::collections::BTreeSet;
use std::fs;
use std::thread;

use super::{Folder, WRONG};
use crate::run::Run;

const COMPILE: &str = "g++ -std=c++11 -Wall -Wextra -Werror";
const BUILD: &str = "grader.cpp solution.cpp -o solution";

/// A new folder, after this call in it.
fn exported(call: &str) -> Folder {
    let folder = Folder::with(&[]);
    folder.run(call, "").exits(0);
    folder
}

fn compile(folder: &Folder, arguments: &str) {
    folder.shell(&format!("{COMPILE} {arguments}")).exits(0);
}

/// The paths of all files, hidden ones too.
fn files_in(folder: &Folder) -> BTreeSet<String> {
    let found = folder.shell("find . -type f");
    found.exits(0).lines().map(String::from).collect()
}

#[test]
fn the_printed_command_plays_the_skeleton_and_the_tests_are_the_suite() {
    let folder = Folder::with(&[]);
    let export = folder.run("export out", "");
    let play = export.exits(0).lines().last().unwrap();
    let played = folder.shell(&format!("cd out && {play}"));
    assert!(played.exits(0).lines().all(|line| line == "0"));
    assert!(!played.stdout.is_empty());

    for attacks in 1..=4 {
        let listed = fs::read_dir(folder.path(&format!("out/tests/subtask{attacks}"))).unwrap();
        let mut files: Vec<_> = listed.map(|entry| entry.unwrap().path()).collect();
        files.sort();
        let suite = |number| folder.run(&format!("gen -s {attacks} --suite {number}"), "");
        for number in [1, 10, files.len()] {
            let exported = fs::read_to_string(&files[number - 1]).unwrap();
            assert_eq!(suite(number).exits(0), exported);
        }
        suite(files.len() + 1).says("must be from 1 to").exits(2);
    }
}

#[test]
fn nothing_is_overwritten() {
    let mine = ["solution.cpp", "tests/subtask1/01-small-n4.in"];
    let folder = Folder::with(&mine.map(|name| (name, "mine")));
    std::os::unix::fs::symlink("elsewhere", folder.path("cekirge.h")).unwrap();
    let first = folder.run("export .", "");
    first.says("kept your ./solution.cpp").exits(0);
    let again = folder.run("export .", "");
    assert!(again.exits(0).starts_with("Wrote 0 of "));
    assert_eq!(again.stderr, first.stderr);
    assert_eq!(mine.map(|name| folder.read(name)), ["mine"; 2]);
    assert!(folder.path("grader.cpp").exists() && !folder.path("elsewhere").exists());
    folder
        .run("export solution.cpp", "")
        .says("not a folder")
        .exits(2);
}

#[test]
fn exports_at_once_write_each_file_once() {
    let folder = Folder::with(&[]);
    let runs = thread::scope(|scope| {
        let started = [(); 3].map(|()| scope.spawn(|| folder.run("export .", "")));
        started.map(|export| export.join().unwrap())
    });
    let mut written = 0;
    for run in &runs {
        let count = run.exits(0).split(' ').nth(1).unwrap();
        written += count.parse::<usize>().unwrap();
        assert_eq!(run.stderr, "");
    }
    assert_eq!(written, 366);
    assert_eq!(files_in(&folder).len(), 366);
}

#[test]
fn a_write_that_fails_leaves_no_draft_and_can_be_run_again() {
    let grid = "0 ".repeat(2000);
    for (call, files) in [("export .", 366), ("fill grid --at 0,0 --with 1 -o out", 1)] {
        let folder = Folder::with(&[("grid", &grid)]);
        let program = env!("CARGO_BIN_EXE_grasshopper");
        let stopped = folder.shell(&format!("ulimit -f 1; '{program}' {call}"));
        stopped.says("File too large").exits(3);
        let is_hidden = |path: &String| path.contains("/.");
        assert!(!files_in(&folder).iter().any(is_hidden), "{stopped:#?}");

        // A call that was killed would have left such a draft.
        folder.write(".tmp-grasshopper-killed", "half");
        folder.run(call, "").exits(0);
        assert_eq!(files_in(&folder).len(), 2 + files);
    }
}

#[test]
fn an_escape_in_a_files_name_is_shown_as_text() {
    let folder = Folder::with(&[("grid", "0 1"), ("bad\x1bc", "0 1\n0\n")]);
    for call in [
        "grade missing\x1bc",
        "grade bad\x1bc",
        "islands missing\x1bc",
        "fill bad\x1bc --at 0,0 --with 1",
        "fill grid --at 0,0 --with 1 -o missing\x1bc/out",
        "export bad\x1bc",
        "export bad\x1bc/out",
    ] {
        let run = folder.run(call, "");
        assert!(!run.says("\\u{1b}c").stderr.contains('\x1b'), "{run:#?}");
    }
}

#[test]
fn the_skeleton_is_right_up_to_three_attacks_and_its_commands_work() {
    let folder = exported("export .");
    let skeleton = folder.read("solution.cpp");
    let commands: Vec<&str> = skeleton
        .lines()
        .filter_map(|line| line.strip_prefix("//     "))
        .collect();
    let [build, play, score] = commands[..] else {
        panic!("{commands:?}");
    };
    assert_eq!(folder.shell(&format!("{build} && {play}")).exits(0), "5\n");
    assert_eq!(score, "grasshopper score --solution solution.cpp");

    for (attacks, count) in [(1, "0"), (2, "399"), (3, "399")] {
        let test = format!("tests/subtask{attacks}/*-largest-*");
        let run = folder.shell(&format!("cat {test} | ./solution"));
        assert_eq!(run.exits(0), format!("{count}\n").repeat(100));
    }
}

#[test]
fn the_grader_reads_a_test_as_the_judge_does() {
    let folder = exported("export .");
    compile(&folder, BUILD);
    let grade = |test: &[u8]| Run::of(&mut folder.program(folder.path("solution")), test);
    let saved = grade("\u{FEFF}2\t4 2\r\n\r\nabaa  \rAAAB".as_bytes());
    assert_eq!(saved.exits(0), "3\n3\n");
    let wrong = grade(b"1 4 4 ABCD");
    wrong.says("scenario 1: button 2 is wrong: expected C, given A\n");
    assert_eq!(wrong.exits(0), format!("{WRONG}\n"));
    for (test, cause) in [
        (&b"\xFF\xFE1\0"[..], "UTF-16"),
        (b"", "T must be"),
        (b"1 401 2", "N must be"),
        (b"1 4 5", "S must be"),
        (b"2 4 2 ABAA", "secret 2 is missing"),
        (b"1 4 2 ABA", "must have N letters"),
        (b"1 4 2 ABCA", "may have only AB"),
        (b"1 4 2 BAAA", "must start with A"),
        (b"1 4 2 AAAA", "must have each of AB"),
        (b"1 4 2 ABAA ABAA", "more than T secrets"),
    ] {
        assert_eq!(grade(test).says(cause).exits(2), "");
    }
}

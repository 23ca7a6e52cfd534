//! The folder in which a solution runs.

use std::fs;

use super::{Folder, ONE, assert_lines};
use crate::run::Run;

/// Each answers only if it finds no `input.txt` and no `log.txt`, and then writes a `log.txt`. The
/// first process crashes after that, so a second one is started.
const C: &str = r#"#include <stdio.h>
    int main() {
        if (fopen("input.txt", "r") || fopen("log.txt", "r")) return 0;
        fopen("log.txt", "w");
        if (getchar() == '2') return 1;
        puts("! AAAA");
    }"#;
const PYTHON: &str = "import os
if os.listdir(): exit(0)
open('log.txt', 'w')
if input()[0] == '2': exit(1)
print('! AAAA')";

#[test]
fn each_process_of_a_source_file_has_an_empty_folder_which_is_removed() {
    for (file, source) in [("a.c", C), ("a.py", PYTHON)] {
        let folder = Folder::with(&[(file, source), ("log.txt", "mine"), ("input.txt", "mine")]);
        fs::create_dir(folder.path("temp")).unwrap();
        let mut grade = folder.command(&format!("grade --time-limit 60 --solution {file}"));
        let run = Run::of(grade.env("TMPDIR", "temp"), "2 4 1 AAAA AAAA");
        assert_lines(&run, &["Runtime error", "0"]);
        assert_eq!(folder.read("log.txt"), "mine");
        assert_eq!(fs::read_dir(folder.path("temp")).unwrap().count(), 0);
    }
}

#[test]
fn the_folder_of_a_python_file_is_not_the_users_either() {
    let source = "import os
os.chdir(os.path.dirname(__file__))
open('log.txt', 'w')
print('! AAAA')";
    let folder = Folder::with(&[("a.py", source), ("log.txt", "mine")]);
    assert_lines(
        &folder.run("grade --time-limit 60 --solution a.py", ONE),
        &["0"],
    );
    assert_eq!(folder.read("log.txt"), "mine");
}

#[test]
fn a_solution_to_the_islands_exercise_has_one_too() {
    let source = "open('log.txt', 'w')\nprint(1, 1)";
    let folder = Folder::with(&[("a.py", source), ("log.txt", "mine")]);
    let call = "grade --problem islands --time-limit 60 --solution a.py";
    assert_eq!(folder.run(call, "1 1 2\n1 0\n").exits(0), "OK\n");
    assert_eq!(folder.read("log.txt"), "mine");
}

#[test]
fn an_executable_or_a_command_keeps_the_callers_folder() {
    let folder = Folder::with(&[("run", "#!/bin/sh\ncat answer"), ("answer", "! AAAA")]);
    folder.shell("chmod +x run").exits(0);
    for call in ["grade --solution run", "grade -- cat answer"] {
        assert_lines(&folder.run(call, ONE), &["0"]);
    }
}

//! `score` on several solutions, and on a class's hand-ins.

mod feedback;
mod spreadsheet;

use std::ffi::OsStr;
use std::fs;
use std::os::unix::ffi::OsStrExt;

use serde_json::{Value, json};

use super::score::{ALL_A, SCORE, column};
use super::{Folder, WRONG};
use crate::run::{Run, json};

/// Python that fails at once.
const CRASH: &str = "exit(7)";
const CRASHED: &str = "0.00|S = 1: Runtime error";

/// Python that is right with one attack.
const RIGHT: &str = "t, n, s = map(int, input().split())\nfor _ in range(t): print('!', 'A' * n)";

/// Scores the folder `class`, with one attack.
fn mark(folder: &Folder, options: &str) -> Run {
    folder.run_quick_build(&format!("{SCORE} -s 1 {options} --solution class"), "")
}

/// The pupil, the solution, the total and the verdict of each row, with `|` between them.
fn rows(csv: &str) -> Vec<String> {
    let mut reader = csv::Reader::from_reader(csv.as_bytes());
    let records = reader.records().map(Result::unwrap);
    let rows = records.map(|row| [&row[0], &row[1], &row[3], &row[4]].join("|"));
    rows.collect()
}

#[test]
fn a_class_gets_a_row_each() {
    let folder = Folder::with(&[
        ("class/b.c", "int main() { return undeclared; }"),
        ("class/李.c", ALL_A),
        ("class/._a.c", ""),
        ("late.py", CRASH),
    ]);
    let run = folder.run(&format!("{SCORE} --solution class late.py"), "");
    // Times vary, and lie in these columns.
    let without_times = |line: &str| {
        let verdict = line.rfind("  ").unwrap();
        format!("{}{}\n", &line[..verdict - 21], &line[verdict..])
    };
    let table = format!(
        "\
solution      S = 1    S = 2    S = 3    S = 4    total           combos  verdict
class/b.c         -        -        -        -     0.00          -/-/-/-  Does not compile
class/李.c     1.00     0.00     0.00     0.00     1.00          0/-/-/-  S = 2: {WRONG}
late.py        0.00     0.00     0.00     0.00     0.00          -/-/-/-  S = 1: Runtime error
"
    );
    run.says("undeclared");
    assert_eq!(
        run.exits(1).lines().map(without_times).collect::<String>(),
        table
    );
    assert!(run.stderr.ends_with("\n3 pupils: 3 judged, 0 not judged\n"));

    let run = folder.run(&format!("{SCORE} --json --solution class"), "");
    let class = json(run.exits(1));
    let [broken, scored] = &class["solutions"].as_array().unwrap()[..] else {
        panic!("{class}");
    };
    assert_eq!(scored["solution"], "class/李.c");
    assert_eq!(column(scored, "points"), json!([1.0, 0.0, 0.0, 0.0]));
    assert!(broken["error"].as_str().unwrap().contains("undeclared"));
}

#[test]
fn every_source_is_judged_and_the_best_is_the_mark() {
    let folder = Folder::with(&[
        ("class/Ada/main.py", RIGHT),
        ("class/Ada/test.py", "from unittest import TestCase, main"),
        ("class/Ada/a.py", CRASH),
        ("class/Bo.c", ALL_A),
        ("class/Bo.py", CRASH),
    ]);
    let expected = ["Ada|class/Ada/main.py|1.00|OK", "Bo|class/Bo.c|1.00|OK"];
    assert_eq!(rows(mark(&folder, "--csv").exits(0)), expected);

    let class = json(mark(&folder, "--json").exits(0));
    let files = class["solutions"].as_array().unwrap().iter();
    let bests: Value = files.map(|file| file["best"].clone()).collect();
    assert_eq!(bests, json!([false, true, false, true, false]));
    assert_eq!([&class["pupils"], &class["judged"]], [2, 2]);
}

#[test]
fn the_unchanged_handout_is_no_attempt_and_no_pupil() {
    let folder = Folder::with(&[("class/Ada/mine.py", CRASH)]);
    folder.run("export class", "").exits(0);
    let skeleton = folder.read("class/solution.cpp");
    let from_windows = format!("\u{FEFF}{}", skeleton.replace('\n', "\r\n"));
    folder.write("class/Ada/solution.cpp", &from_windows);
    folder.write("class/Ada/grader.cpp", &folder.read("class/grader.cpp"));
    folder.write("class/Bo/solution.cpp", &skeleton);
    folder.write("class/Bo/mine.cpp", &skeleton.replace("olumsuz", "olumsus"));
    folder.write("class/Cy.cpp", &skeleton);
    folder.write(
        "class/Di/solution.cpp",
        &skeleton.replace("S == 1", "S < 2"),
    );

    let run = mark(&folder, "--csv --feedback out");
    let expected = [
        &format!("Ada|class/Ada/mine.py|{CRASHED}"),
        "Bo|class/Bo/mine.cpp|0.00|Does not compile",
        "Cy|class/Cy.cpp||Not judged: it has no source but the handout's, unchanged",
        "Di|class/Di/solution.cpp|1.00|OK",
    ];
    assert_eq!(rows(run.exits(2)), expected);
    assert!(folder.read("out/Bo.txt").contains("olumsuz_cekirge"));
}

#[test]
fn whatever_cannot_be_judged_has_a_row_that_says_why() {
    let folder = Folder::with(&[
        ("class/Ada L_1/deep/src/a.py", CRASH),
        ("class/Ada L_1/deep/build/CMakeFiles/id.py", RIGHT),
        ("class/Ada L_1/deep/__MACOSX/a.py", RIGHT),
        ("class/Ada L_1/more.rar", ""),
        ("class/Bo/solution.cpp.txt", ""),
        ("class/Cy/.DS_Store", ""),
        ("class/Di.pdf", ""),
        ("class/Ed.cpp", ""),
        ("class/eve.zip", ""),
        ("class/__MACOSX/Ada L_1/a.py", CRASH),
    ]);
    let archive = "Not judged: it is an archive; unpack it, and keep only its files";
    let no_source = "Not judged: it has no file in C++";
    let expected = [
        format!("Ada L_1|class/Ada L_1/deep/src/a.py|{CRASHED}"),
        format!("Ada L_1|class/Ada L_1/more.rar||{archive}"),
        "Bo|class/Bo/solution.cpp.txt||Not judged: its name ends in .txt".into(),
        format!("Cy|class/Cy||{no_source}"),
        format!("Di|class/Di.pdf||{no_source}"),
        "Ed|class/Ed.cpp|0.00|Does not compile: The file is empty".into(),
        format!("eve|class/eve.zip||{archive}"),
    ];
    let run = mark(&folder, "--csv");
    let found = rows(run.exits(2));
    assert_eq!(found.len(), expected.len(), "{found:#?}");
    for (row, start) in found.iter().zip(&expected) {
        assert!(row.starts_with(start), "{row}");
    }
    assert!(run.stderr.ends_with("\n6 pupils: 2 judged, 4 not judged\n"));
}

#[test]
fn a_top_folder_is_the_class() {
    for second in ["class/hw/1/Bo/a.py", "class/hw/1/Bo.py"] {
        let first = "class/hw/1/Ada.py";
        let folder = Folder::with(&[(first, CRASH), (second, CRASH)]);
        let run = mark(&folder, "--csv");
        let expected = [
            format!("Ada|{first}|{CRASHED}"),
            format!("Bo|{second}|{CRASHED}"),
        ];
        assert_eq!(
            rows(run.says("class/hw/1 is the only folder").exits(1)),
            expected
        );
    }
}

#[test]
fn named_files_of_one_name_are_separate_pupils() {
    let folder = Folder::with(&[("a/main.py", CRASH), ("b/main.py", CRASH)]);
    let run = folder.run(
        "score -s 1 --csv --feedback out --solution a/main.py b/main.py",
        "",
    );
    assert_eq!(rows(run.says("out/main-2.txt").exits(1)).len(), 2);
}

#[test]
fn the_runs_own_output_is_no_pupil() {
    let folder = Folder::with(&[("a.py", CRASH)]);
    let judge = shlex::try_quote(env!("CARGO_BIN_EXE_grasshopper")).unwrap();
    let script = format!("{judge} score -s 1 --csv --feedback out --solution . > marks.csv");
    for _ in 0..2 {
        folder.shell(&script).says("1 pupil: 1 judged").exits(1);
    }
}

#[test]
fn a_missing_or_broken_compiler_is_no_mark_of_zero() {
    let folder = Folder::with(&[
        ("class/Ada/a.c", ALL_A),
        ("class/Ada/gen.py", CRASH),
        ("class/Bo/a.c", ALL_A),
        ("class/Bo/b.py", RIGHT),
    ]);
    for compiler in ["no-such-compiler", "false"] {
        let mut score = folder.command(&format!("{SCORE} -s 1 --csv --solution class"));
        let run = Run::of(score.env("CC", compiler), "");
        let found = rows(run.says("2 pupils: 1 judged, 1 not judged").exits(3));
        let [ada, bo, bos_other] = &found[..] else {
            panic!("{found:#?}");
        };
        assert!(ada.starts_with("Ada|class/Ada/a.c||Not judged: "), "{ada}");
        assert_eq!(bo, "Bo|class/Bo/b.py|1.00|OK");
        assert!(bos_other.starts_with("Bo|class/Bo/a.c||Not judged: "));
    }
}

#[test]
fn a_path_with_nothing_to_score_is_a_bad_call() {
    let folder = Folder::with(&[("b.py", CRASH), ("class/.hidden", "")]);
    mark(&folder, "--csv")
        .says("it has no file in C++")
        .exits(2);
    let run = folder.run("score --solution b.py gone.py", "");
    run.says("gone.py").exits(2);
}

#[test]
fn odd_file_names_stay_text() {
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
    let statuses = replays.map(|replay| folder.shell(replay).says("status 7").status);
    assert_eq!(statuses.collect::<Vec<_>>(), [1; 3]);
    assert!(!folder.path("ran").exists());
}

#[test]
fn a_java_solution_in_two_files_is_told_the_cause() {
    let main = "public class Main { public static void main(String[] args) { Solver.solve(); } }";
    let part = "public class Solver { static void solve() {} }";
    let folder = Folder::with(&[
        ("class/Ada/Main.java", main),
        ("class/Ada/Solver.java", part),
        ("class/Bo.py", CRASH),
    ]);
    let run = mark(&folder, "--csv");
    let found = rows(run.says("A solution is one file").exits(1));
    assert_eq!(found[0], "Ada|class/Ada/Main.java|0.00|Does not compile");
}

#[test]
fn a_row_is_written_before_the_next_solution_runs() {
    let folder = Folder::with(&[("a", "exit 7"), ("b", "cp out seen; exit 7")]);
    let judge = shlex::try_quote(env!("CARGO_BIN_EXE_grasshopper")).unwrap();
    for format in ["", "--csv"] {
        let script = format!("chmod +x a b; {judge} score -s 1 {format} --solution a b > out");
        folder.shell(&script).exits(1);
        assert_eq!(folder.read("seen").lines().count(), 2);
        assert_eq!(folder.read("out").lines().count(), 3);
    }
}

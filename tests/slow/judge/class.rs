//! `score` on several solutions, and on a class's hand-ins.

use std::ffi::OsStr;
use std::fs;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use serde_json::{Value, json};

use super::score::{ALL_A, SCORE, column};
use super::{Folder, WRONG};
use crate::run::Run;
use crate::run::json;

/// Scores `class` with a compiler that copies its source, so that a shell script can stand for C++.
fn score_scripts(folder: &Folder, options: &str) -> Run {
    let compiler = r##"for word; do
        case $last in -o|-MF) out=$word;; esac
        case $word in *.cpp|*.o) [ "$last" = -o ] || source=$word;; esac
        last=$word
    done
    [ -z "$out" ] || { { echo '#!/bin/sh'; cat "$source"; } > "$out"; chmod +x "$out"; }"##;
    folder.write("cxx.sh", compiler);
    let mut score = folder.command(&format!("{SCORE} {options} --solution class"));
    Run::of(score.env("CXX", "sh cxx.sh"), "")
}

/// A solution for [`score_scripts`].
const CRASH: &str = "exit 7 # main";

#[test]
fn a_class_gets_a_row_each() {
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
        .says("left out, as not solutions: class/notes.txt\n");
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
fn each_pupils_folder_gets_its_rows_and_litter_gets_none() {
    let folder = Folder::with(&[
        ("class/Ada L_1/deep/src/a.cpp", CRASH),
        ("class/Ada L_1/deep/build/CMakeFiles/id.cpp", CRASH),
        ("class/Ada L_1/deep/__MACOSX/a.cpp", CRASH),
        ("class/Bo_2/solution.cpp.txt", CRASH),
        ("class/Bo_2/grader.cpp", "main kombo"),
        ("class/Cy_3/solution.cpp", CRASH),
        ("class/Cy_3/grader.cpp", "main kombo"),
        ("class/Cy_3/cekirge.h", ""),
        ("class/Cy_3/helpers.cpp", "int gcd();"),
        ("class/Di_4/v1.cpp", CRASH),
        ("class/Di_4/v2.cpp", CRASH),
        ("class/Ed_5/hw.zip", ""),
        ("class/Flo_6/.DS_Store", ""),
        ("class/__MACOSX/Ada L_1/a.cpp", CRASH),
        ("class/李小龙_7/a.cpp", CRASH),
    ]);
    let run = score_scripts(&folder, "-s 3");
    let table = "\
solution                       S = 3   total  verdict
class/Ada L_1/deep/src/a.cpp    0.00    0.00  S = 3: Runtime error
class/Bo_2                         -       -  Not judged: solution.cpp.txt: its name ends in .txt; rename it to solution.cpp
class/Cy_3/solution.cpp         0.00    0.00  S = 3: Runtime error
class/Di_4/v1.cpp               0.00    0.00  S = 3: Runtime error
class/Di_4/v2.cpp               0.00    0.00  S = 3: Runtime error
class/Ed_5                         -       -  Not judged: hw.zip: it is an archive; unpack it first
class/Flo_6                        -       -  Not judged: the folder has no files
class/李小龙_7/a.cpp            0.00    0.00  S = 3: Runtime error
";
    assert_eq!(run.says("3 of 8 could not be judged").exits(2), table);
}

#[test]
fn beside_loose_solutions_the_handout_gets_no_row() {
    let folder = Folder::with(&[
        ("class/a.cpp", CRASH),
        ("class/grader.cpp", "main kombo"),
        ("class/tests/1.in", ""),
    ]);
    let run = score_scripts(&folder, "-s 1");
    run.says("as not solutions: class/grader.cpp, class/tests\n");
    assert_eq!(run.exits(1).lines().count(), 2);
}

#[test]
fn a_java_solution_in_two_files_gets_one_row_that_names_the_cause() {
    let main = "public class Main { public static void main(String[] args) { Solver.solve(); } }";
    let folder = Folder::with(&[
        ("class/Ada/Main.java", main),
        (
            "class/Ada/Solver.java",
            "public class Solver { static void solve() {} }",
        ),
    ]);
    let run = folder.run("score -s 1 --csv --solution class", "");
    let table = "pupil,solution,S = 1,total,verdict
Ada,class/Ada/Main.java,,0.00,\"Does not compile: a solution is one file, so Solver.java is not built with it\"
";
    assert_eq!(run.says("A solution is one file").exits(1), table);
}

#[test]
fn a_python_module_gets_no_row_of_its_own() {
    let folder = Folder::with(&[
        ("class/Ada/a.py", "import tools\nb = exit(1)"),
        ("class/Ada/b.py", "a = exit(1)"),
        ("class/Ada/tools.py", ""),
    ]);
    let class = json(
        folder
            .run("score -s 1 --json --solution class", "")
            .exits(1),
    );
    let rows = class["solutions"].as_array().unwrap().iter();
    let names: Value = rows
        .map(|row| json!([row["pupil"], row["solution"]]))
        .collect();
    assert_eq!(
        names,
        json!([["Ada", "class/Ada/a.py"], ["Ada", "class/Ada/b.py"]])
    );
}

#[test]
fn in_csv_a_name_stays_text() {
    let names = ["+1", "-1", "=1+1", "@a", "O\"Neil, Pat"];
    let folder = Folder::with(&[]);
    for name in names {
        folder.write(&format!("class/{name}/a.cpp"), CRASH);
    }
    let run = score_scripts(&folder, "-s 2 --csv");
    let mut reader = csv::Reader::from_reader(run.exits(1).as_bytes());
    assert_eq!(
        reader.headers().unwrap(),
        vec!["pupil", "solution", "S = 2", "total", "verdict"]
    );
    let pupils: Vec<String> = reader.records().map(|row| row.unwrap()[0].into()).collect();
    assert_eq!(pupils, ["'+1", "'-1", "'=1+1", "'@a", "O\"Neil, Pat"]);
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

#[test]
fn feedback_has_each_kind_of_failure_once_and_overwrites_nothing() {
    let by_attacks = "read t n s; [ $s = 3 ] && echo '! A'; exit 7 # main";
    let folder = Folder::with(&[
        ("class/Ada/src/a.cpp", by_attacks),
        ("class/Ada/gcd.cpp", ""),
        ("class/Bo/a.cpp", CRASH),
        ("class/notes/Bo.txt", "the coach's own"),
    ]);
    let run = score_scripts(&folder, "--feedback class/notes");
    assert_eq!(run.exits(1).lines().count(), 3);
    assert_eq!(run.stderr, "");
    assert_eq!(folder.read("class/notes/Bo.txt"), "the coach's own");
    assert!(
        folder
            .read("class/notes/Bo-2.txt")
            .starts_with("Feedback for Bo\n")
    );

    let text = folder.read("class/notes/Ada.txt");
    assert!(text.contains("gcd.cpp is no whole solution"), "{text}");
    assert!(
        text.contains("total                         0.00     100"),
        "{text}"
    );
    assert_eq!(text.matches("exited with status 7").count(), 1, "{text}");
    assert_eq!(text.matches(" is wrong: ").count(), 1, "{text}");
    assert!(
        !text.contains("class/") && !text.contains("cxx.sh"),
        "{text}"
    );
}

#[test]
fn the_command_in_feedback_replays_on_the_pupils_own_machine() {
    // It fails only in the second scenario of the coach's own test.
    let source = ALL_A.replace(
        "while (t--) {",
        "while (t--) { if (n == 77 && !t) return 7;",
    );
    let source = source.replace("return 1;", "return 1; if (t == 1) n += n == 77;");
    let test = format!("2 77 1 {0} {0}", "A".repeat(77));
    let coach = Folder::with(&[("class/Ada/my try.c", &source), ("own.in", &test)]);
    let call = format!("{SCORE} -s 1 --test own.in --feedback out --solution class");
    coach.run(&call, "").exits(1);
    let text = coach.read("out/Ada.txt");
    let (_, replay) = text.split_once("To replay the whole test: ").unwrap();

    let pupil = Folder::with(&[("my try.c", &source)]);
    let installed = Path::new(env!("CARGO_BIN_EXE_grasshopper"))
        .parent()
        .unwrap();
    let installed = shlex::try_quote(installed.to_str().unwrap()).unwrap();
    let script = format!("PATH={installed}:$PATH; {}", replay.lines().next().unwrap());
    assert_eq!(pupil.shell(&script).exits(1), "0\nRuntime error\n");
}

#[test]
fn a_feedback_folder_that_cannot_be_made_fails_before_any_marking() {
    let folder = Folder::with(&[("class/Ada/a.cpp", CRASH), ("taken", "")]);
    let run = score_scripts(&folder, "--feedback taken");
    assert_eq!(run.says("cannot write feedback into taken").exits(3), "");
}

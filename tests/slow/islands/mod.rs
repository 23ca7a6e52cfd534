//! The islands exercise, as the judge marks it.

mod grids;
mod score;

use std::fs;
use std::io::{self, Write};
use std::time::Instant;

use tempfile::TempDir;

use crate::run::{Run, command, grasshopper};
use crate::support::assert_shows;
use crate::support::in_repo;

const EXAMPLE: &str = "2 4 4\n0 0 0 1\n0 0 1 1\n0 0 0 2\n2 2 2 2\n";
const WRONG: &str = "Yanlis cevap (Wrong answer)\n";

/// A hunt, and the case that it saved.
struct Hunted {
    run: Run,
    case: String,
}

fn hunt(solution: &str, options: &[&str], bug: &str) -> Hunted {
    let folder = TempDir::new().unwrap();
    let mut hunt = command(&["hunt", "--problem", "islands", "--solution"]);
    hunt.arg(in_repo(solution)).args(options);
    let run = Run::of(hunt.current_dir(folder.path()).env("BUG", bug), "");
    let case = fs::read_to_string(folder.path().join("failing.in")).unwrap_or_default();
    Hunted { run, case }
}

fn grade_script(script: &str, options: &[&str], grid: &str) -> Run {
    let call = [
        &["grade", "--problem", "islands"],
        options,
        &["--", "sh", "-c", script],
    ];
    grasshopper(&call.concat(), grid)
}

/// The solution passes a short hunt, in the layout that these words name.
#[track_caller]
fn passes(file: &str, layout: &str) -> Run {
    let options = ["--seconds", "0.5", "--time-limit", "60"];
    let Hunted { run, .. } = hunt(&format!("tests/solutions/islands/{file}"), &options, "");
    assert!(run.exits(0).starts_with("No failure in "), "{run:?}");
    assert!(run.stdout.contains(layout), "{run:?}");
    run
}

#[test]
fn right_scripts_pass_in_the_layout_that_they_read() {
    assert_eq!(passes("leader.sh", "on a line above").stderr, "");
    passes("tally.sh", "on two lines");
    passes("sorted.rs", "on a line above");
}

#[test]
fn right_c_and_cpp_pass_with_a_note_on_their_words() {
    passes("count.cpp", "on a line above").says("prints words");
    passes("union_find.c", "on a line above").says("prints words");
}

#[test]
fn right_python_passes_in_the_layout_that_it_reads() {
    passes("recursive.py", "on two lines");
    passes("one_line.py", "on one line");
    passes("three_lines.py", "on three lines");
}

#[test]
fn right_java_passes() {
    passes("Eight.java", "on a line above");
}

#[test]
fn plain_recursion_passes_the_usual_sides_and_is_named_beyond_them() {
    let grade = |side: usize| {
        let solution = in_repo("tests/solutions/islands/recursive.py");
        let mut grade = command(&["grade", "--problem", "islands", "--max-side", "40"]);
        grade
            .args(["--time-limit", "60", "--solution"])
            .arg(solution);
        Run::of(
            &mut grade,
            format!("1 {side} {side} {}", "1 ".repeat(side * side)),
        )
    };
    assert_eq!(grade(30).exits(0), "OK\n");
    let too_deep = grade(40);
    too_deep.says("stack").says("--max-side");
    assert_eq!(too_deep.exits(1), "Runtime error\n");
}

#[test]
fn the_manuals_bug_is_found_drawn_saved_and_replayed() {
    let solution = "examples/islands_buggy.cpp";
    let Hunted { run, case } = hunt(solution, &["--seconds", "100", "--time-limit", "60"], "");
    assert_eq!(case, "1 2 3\n1 0 1\n1 1 1\n");
    let (_, report) = run.exits(1).split_once("The smallest").unwrap();
    assert_shows(
        "docs/islands.md",
        report.split_once("\nSaved as").unwrap().0,
    );

    let mut grade = command(&["grade", "--problem", "islands", "--solution"]);
    let graded = Run::of(grade.arg(in_repo(solution)), &case);
    assert_eq!(graded.says("[1] . [1]").exits(1), WRONG);
    assert_eq!(grasshopper(&["islands"], &case).exits(0), "1 5\n");
}

#[test]
fn any_tie_spacing_or_words_are_right_and_nothing_else_is() {
    let tie = "3 1 5 2 0 3 0 1";
    for output in [
        "1 1",
        "3\\n1\\n\\n",
        "Island: 2 Area: 1",
        "island-2, area-01",
        "(2,1)",
        "2. ada: 1.",
        // In Windows-1254, "En büyük ada ç2 ş-1".
        "En b\\374y\\374k ada \\3472 \\376-1",
        "\\033[1;32m2 1\\033[0m",
        "\\033[H\\033[2J\\033[3J2 1",
    ] {
        let run = grade_script(&format!("printf '{output}'"), &[], tie);
        assert_eq!(run.exits(0), "OK\n", "{output}");
    }
    let long_prompt = "Enter a cell: ".repeat(9) + "7 8";
    let many = "0 ".repeat(60) + "2 1";
    for (output, cause) in [
        ("0 1", "the answer is \"1 1\" or \"2 1\" or \"3 1\""),
        ("2 2", "it printed \"2 2\""),
        ("2 -1", "it printed \"2 -1\""),
        ("4294967297 1", "it printed"),
        ("2 1 1", "3 numbers instead of 2: 2 1 1,"),
        ("21", "only one number, 21,"),
        ("2.1", "only one number, 2.1,"),
        ("\\033[2;1H", "it printed nothing"),
        (&long_prompt, "whose numbers are 7 8,"),
        (
            &many,
            "62 numbers instead of 2: 0 0 0 0 0 0 0 0 0 0 … 0 0 0 0 0 0 0 0 2 1,",
        ),
        ("", "it printed nothing"),
        ("2 1\\0", "bytes that are no text"),
    ] {
        let run = grade_script(&format!("printf '{output}'"), &[], tie);
        assert_eq!(run.says(cause).exits(1), WRONG, "{output}");
    }
}

#[test]
fn the_verdicts_are_the_judges_own() {
    let crash = grade_script("echo 2 5; exit 3", &[], EXAMPLE);
    assert_eq!(crash.exits(1), "Runtime error\n");
    grade_script("yes", &["--time-limit", "60"], EXAMPLE)
        .says("limit of 1 MB")
        .exits(1);
    let json = grade_script("echo 2 5", &["--json"], EXAMPLE);
    assert!(json.exits(0).contains("\"verdict\": \"OK\""));
}

#[test]
fn a_wrong_solution_keeps_the_layout_in_which_it_answers() {
    let script = "read n; read l c; [ \"$c\" ] && [ \"$n\" -gt 0 ] && echo 9 9";
    grade_script(script, &[], EXAMPLE)
        .says("it printed \"9 9\"")
        .exits(1);
}

#[test]
fn an_unfair_grid_is_refused_with_its_cause() {
    let too_wide = format!("1 1 31 {}", "1 ".repeat(31));
    for (grid, cause) in [
        ("1 1 2 0 0", "all water"),
        ("3 1 4 1 0 3 3", "island 2 has no cell"),
        ("2 1 2 1 1", "island 2 has no cell"),
        ("1 2 2 1 0 0 1", "its cell at 1,1 is not joined"),
        ("5000000000 1 1 5000000000", "island 1 has no cell"),
        ("1 1 2 1", "too few cells"),
        (&too_wide, "--max-side"),
    ] {
        grade_script("echo 1 1", &[], grid).says(cause).exits(2);
    }
    grade_script("echo 1 31", &["--max-side", "31"], &too_wide).exits(0);
}

#[test]
fn gen_writes_fair_grids_that_stay_the_same() {
    let generated = |seed| {
        grasshopper(
            &[
                "gen",
                "--problem",
                "islands",
                "--max-side",
                "4",
                "--seed",
                seed,
            ],
            "",
        )
    };
    assert_eq!(generated("7").exits(0), "2 2 1\n2\n1\n");
    assert_ne!(generated("7").stdout, generated("8").stdout);
    let graded = grasshopper(&["grade", "--problem", "islands"], generated("8").stdout);
    assert_eq!(graded.exits(0), "OK\n");
}

#[test]
fn a_solution_that_is_judged_as_the_puzzles_is_told_of_the_option() {
    // They wait, print no message, and crash.
    for file in ["count.cpp", "one_line.py", "recursive.py"] {
        let mut grade = command(&["grade", "--solution"]);
        grade.arg(in_repo("tests/solutions/islands").join(file));
        let run = Run::of(&mut grade, "1 4 1 AAAA");
        run.says("--problem islands").exits(1);
    }
    let crash = ["grade", "--", "sh", "-c", "echo '? 0'; exit 3"];
    let run = grasshopper(&crash, "1 4 1 AAAA");
    assert!(!run.says("status 3").stderr.contains("islands"));
    grasshopper(&["grade"], EXAMPLE)
        .says("--problem islands")
        .exits(2);
}

#[test]
fn the_options_of_one_problem_are_refused_for_the_other() {
    for call in [
        "hunt -s 2",
        "hunt --worst",
        "grade --trace",
        "gen -n 5",
        "score -s 2",
        "score --test a.in",
        "hunt --detect 1",
    ] {
        let call = format!("{call} --problem islands");
        let words: Vec<&str> = call.split(' ').collect();
        grasshopper(&words, EXAMPLE)
            .says("belongs to the puzzle")
            .exits(2);
    }
    grasshopper(&["hunt", "--max-side", "5"], "")
        .says("needs --problem islands")
        .exits(2);
    grasshopper(&["gen", "--problem", "grasshopper"], "").exits(2);
}

#[test]
#[ignore = "it measures how long each hunt takes"]
fn faulty_islands_table() {
    let source = fs::read_to_string(in_repo("tests/solutions/islands/faulty.cpp")).unwrap();
    for after in source.split("bug(\"").skip(1) {
        let (bug, _) = after.split_once('"').unwrap();
        let started = Instant::now();
        let Hunted { run, case } = hunt("tests/solutions/islands/faulty.cpp", &[], bug);
        run.exits(1);
        let seconds = started.elapsed().as_secs_f64();
        let header: Vec<&str> = case.split_whitespace().take(3).collect();
        let [islands, rows, columns] = header[..] else {
            panic!("{run:?}");
        };
        let row = format!("| `{bug}` | {seconds:.1} s | {rows} × {columns}, n = {islands} |\n");
        io::stdout().write_all(row.as_bytes()).unwrap();
    }
}

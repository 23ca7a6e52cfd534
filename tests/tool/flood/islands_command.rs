//! `grasshopper islands` on text.

use super::{lines, run};

const EXERCISE: &str = "2 4 4 / 0 0 0 1 / 0 0 1 1 / 0 0 0 2 / 2 2 2 2";

#[test]
fn touching_islands_stay_apart_however_the_input_is_laid_out() {
    let from_windows = format!("\u{feff}{}", EXERCISE.replace(" / ", ",\r\n\r\n"));
    for input in [EXERCISE, &EXERCISE.replace(" / ", " "), &from_windows] {
        let run = run("islands", input);
        assert_eq!((run.exits(0), run.stderr.as_str()), ("2 5\n", ""));
    }
}

#[test]
fn islands_are_reported_by_the_rules() {
    for (grid, options, report) in [
        ("1 1 0 1 1 0 2 2 2", "", "2 3"),
        ("1 1 0 1 1 0 2 2 2", "--by-label", "1 4"),
        ("1 1 0 1 1", "--all", "1 2 0 0 0 1 / 1 2 0 3 0 4"),
        (
            "1 0 1 0 1",
            "--all --connectivity 8",
            "1 1 0 0 0 0 / 1 1 0 2 0 2 / 1 1 0 4 0 4",
        ),
        ("1", "", "1 1"),
        ("0 0 / 0 0", "", "0 0"),
        ("2 2 1 1", "", "1 2"),
        ("-1 -1 -2", "", "-2 1"),
        ("255 255 256 256 256", "", "256 3"),
        ("65536 65536 1", "", "65536 2"),
        ("2147483648 2147483648 1", "", "2147483648 2"),
        ("-2147483649 -2147483649 1", "", "-2147483649 2"),
        ("1 0 / 0 1", "--connectivity 8", "1 2"),
        ("1 2 0 1 -1 300", "--count", "4"),
        ("1 2 0 1 -1 300", "--count --by-label", "3"),
        ("1 2 0 1 -1 300", "--count --one-kind", "3"),
        ("1 2 0 1 -1 300", "--count --one-kind --min-area 2", "1"),
        ("1 2 0 1 -1 300", "--one-kind --water 300", "1 4"),
        (
            "ab.c / .b~~",
            "--one-kind --all",
            "1 3 0 0 1 1 / 1 1 0 3 0 3",
        ),
        ("0 0", "--count", "0"),
        (
            "3 2 1 / 3 0 0",
            "--all",
            "3 2 0 0 1 0 / 1 1 0 2 0 2 / 2 1 0 1 0 1",
        ),
        (
            "0 2 1 / 1 0 0",
            "--all --by-label",
            "1 2 0 0 1 2 / 2 1 0 1 0 1",
        ),
    ] {
        let run = run(&format!("islands --grid {options}"), grid);
        assert_eq!(run.exits(0), lines(report), "{grid} with {options}");
        assert_eq!(run.stderr, "");
    }
    assert_eq!(run("islands --grid --all", "0 -1").exits(0), "");
}

#[test]
fn every_other_cell_of_512_squared_makes_65536_islands() {
    let two_rows = format!("{} / {} / ", "1 0 ".repeat(256), "0 ".repeat(512));
    let run = run("islands --grid --all", &two_rows.repeat(256));
    assert_eq!(run.exits(0).lines().count(), 65_536);
    assert!(run.stdout.ends_with("\n1 1 510 510 510 510\n"));
}

#[test]
fn a_number_in_pieces_earns_a_note_in_the_exercise() {
    let input = "2 1 9 / 1 1 0 1 1 0 2 2 2";
    let pieces = run("islands", input);
    assert_eq!(
        pieces
            .says("number 1 lies in 2 pieces.")
            .says("--by-label")
            .exits(0),
        "2 3\n"
    );
    let summed = run("islands --by-label", input);
    assert_eq!((summed.exits(0), summed.stderr.as_str()), ("1 4\n", ""));
    run("islands", "2 1 4 / 1 2 1 2").says("1 other number is split too");
}

#[test]
fn swapped_sides_are_followed_only_if_confirmed() {
    let swapped = "2 3 2 / 1 0 2 / 1 0 2";
    run("islands", swapped)
        .says("the header has 3 × 2, and the lines 2 × 3")
        .says("use --header exercise")
        .exits(2);
    assert_eq!(run("islands --header exercise", swapped).exits(0), "1 1\n");
    assert_eq!(run("islands", "2 2 3 / 1 0 2 / 1 0 2").stderr, "");
}

#[test]
fn a_bad_exercise_names_the_place_and_the_cause() {
    for (input, message) in [
        ("", "line 1: the input ends before the island count n"),
        ("1 / 1", "line 2: the input ends before the column count"),
        (
            "1 0 4",
            "line 1: the row count is 0, but must be at least 1",
        ),
        (
            "1 2 2 / 1 1 / 1",
            "line 3: too few cells: the header says 2 × 2 = 4, but the input has 3",
        ),
        (
            "1 1 2 / 1 1 / 0",
            "line 3: too many cells: the header says 1 × 2 = 2",
        ),
        (
            "1 2 2 / 1 1 / 0 2",
            "line 3: the island number 2 at 1,1 is outside 0 to n = 1",
        ),
        (
            "1 1 1 / -1",
            "line 2: the island number -1 at 0,0 is outside",
        ),
        (
            "1 1 2 / 1 x",
            "line 2: cell 2 is \"x\", which is not an integer",
        ),
        ("1 16384 16385", "more than the limit of 268435456 cells"),
        (
            "1 4294967296 4294967296",
            "more than the limit of 268435456 cells",
        ),
        ("1 16384 16384", "too few cells"),
        ("0 0 1 / 0 1 1", "use --grid"),
    ] {
        assert_eq!(run("islands", input).says(message).exits(2), "");
    }
}

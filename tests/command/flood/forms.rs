//! The forms in which people meet the problem, and reading back what `fill` writes.

use std::fs;

use super::{lines, run, run_on};
use crate::run::grasshopper;
use crate::support::assert_shows;
use crate::support::in_repo;

#[test]
fn a_grid_in_brackets_is_read_and_printed_back() {
    for (grid, filled) in [
        ("[[0,0,1],[0,1,1]]", "[[7,7,1],[7,1,1]]"),
        ("[[0, 0, 1], [0, 1, 1]]", "[[7, 7, 1], [7, 1, 1]]"),
        ("[[0,0,1], /  [0,1,1]]", "[[7,7,1], /  [7,1,1]]"),
        ("[0, 0, 1] / [0, 1, 1]", "[7, 7, 1] / [7, 1, 1]"),
        ("[[0 0 1] /  [0 1 1]]", "[[7 7 1] /  [7 1 1]]"),
        ("[[ 0.  0.  1.] /  [ 0.  1.  1.]]", "[[7 7 1] /  [7 1 1]]"),
        (
            "array([[0, 0, 1], /        [0, 1, 1]], dtype=uint8)",
            "array([[7, 7, 1], /        [7, 1, 1]], dtype=uint8)",
        ),
        (
            r#"grid = [ /   ["0","0","1"], /   ["0","1","1"], / ]"#,
            r#"grid = [ /   ["7","7","1"], /   ["7","1","1"], / ]"#,
        ),
        (
            "[['0', '0', '1'], ['0', '1', '1']]",
            "[['7', '7', '1'], ['7', '1', '1']]",
        ),
        (r#"["001", "011"]"#, r#"["771", "711"]"#),
        ("[[., ., 1], [., 1, 1]]", "[[7, 7, 1], [7, 1, 1]]"),
        (
            "Input: image = [[0,0,1],[0,1,1]], sr = 1, sc = 1",
            "Input: image = [[7,7,1],[7,1,1]], sr = 1, sc = 1",
        ),
        (
            r#"{"grid": [[0, 0, 1], [0, 1, 1]]}"#,
            r#"{"grid": [[7, 7, 1], [7, 1, 1]]}"#,
        ),
        (
            "[ /  [ /   0, /   0, /   1 /  ], /  [ /   0, /   1, /   1 /  ] / ]",
            "[ /  [ /   7, /   7, /   1 /  ], /  [ /   7, /   1, /   1 /  ] / ]",
        ),
    ] {
        let fill = run("fill --at 0,0 --with 7", grid);
        assert_eq!(fill.exits(0), lines(filled));
        assert_eq!(fill.stderr, "area 3\n", "{grid}");
        for line in ["islands --all", "islands --grid --all"] {
            assert_eq!(run(line, grid).exits(0), "1 3 0 1 1 2\n", "{grid}");
        }
    }
    let escaped = run(r#"fill --at 0,0 --with ""#, r#"[["\\","\u2588"]]"#);
    assert_eq!(escaped.exits(0), lines(r#"[["\"","█"]]"#));
    // Here they are cells.
    assert_eq!(run("islands --grid", "[].. / []..").exits(0), "[ 2\n");
}

#[test]
fn faulty_brackets_name_the_place_and_the_cause() {
    for (grid, message) in [
        (
            "[[1,0], / [1]]",
            "line 2: row 2 has length 1, but the first has length 2",
        ),
        ("[[1,0], / [1,1]", "line 2: a bracket is not closed"),
        ("[[1,,0]]", "in row 1, cell 2 is empty"),
        ("[[[1,0]]]", "a grid has only two dimensions"),
        ("[[1,0],1]", "row 2 does not begin as the first does"),
        ("[[1 1 ... 0 0]]", "cell 3 is \"...\""),
        ("[[True, False]]", "cell 1 is \"True\""),
        ("[[1,0]] / 0 1", "line 2: \"0 1\" follows the last row"),
        ("[[1,0]] / [[0,1]]", "follows the last row"),
    ] {
        assert_eq!(run("islands", grid).says(message).exits(2), "");
    }
}

#[test]
fn a_first_line_is_a_row_unless_it_cannot_be() {
    let ten_rows = "0000000010".to_owned() + &" / 1111111111".repeat(10);
    for (grid, report) in [
        ("02 / 11 / 10", "1 3 1 0 2 1 / 2 1 0 1 0 1"),
        (&ten_rows, "1 101 0 0 10 9"),
        (
            "S   E / #   # / #####",
            "# 7 1 0 2 4 / space 6 0 1 1 3 / E 1 0 4 0 4 / S 1 0 0 0 0",
        ),
    ] {
        let run = run("islands --chars --all", grid);
        assert_eq!(run.exits(0), lines(report));
        assert_eq!(run.stderr, "");
    }
}

#[test]
fn a_header_above_an_index_is_no_row() {
    let run = run("islands --index --all", ",0,1 / 0,1,1 / 1,0,1");
    assert_eq!(run.says("are labels").exits(0), "1 3 0 0 1 1\n");
}

#[test]
fn the_size_may_have_two_lines() {
    let grid = "5 / 5 / 1 1 0 0 0 / 0 1 1 0 0 / 0 0 1 0 1 / 1 0 0 0 1 / 0 1 0 1 1";
    let islands = run("islands --grid", grid);
    assert_eq!((islands.exits(0), &*islands.stderr), ("1 5\n", ""));
    let fill = run("fill --at 0,0 --with 7", "2 / 3 / 1 1 0 / 0 1 1");
    assert_eq!(fill.exits(0), lines("2 / 3 / 7 7 0 / 0 7 7"));
}

#[test]
fn fill_takes_the_exercises_format() {
    let example = fs::read_to_string(in_repo("examples/islands.txt")).unwrap();
    let fill = run("fill --at 3,0 --with 9", &example);
    let painted = lines("2 4 4 / 0 0 0 1 / 0 0 1 1 / 0 0 0 9 / 9 9 9 9");
    assert_eq!((fill.exits(0), &*fill.stderr), (&*painted, "area 5\n"));
    let call = "$ grasshopper fill examples/islands.txt --at 3,0 --with 9";
    assert_shows("docs/flood.md", &format!("{call}\n{painted}area 5"));

    for (grid, filled) in [
        ("1 / 2 2 / 1 0 / 0 1", "1 / 2 2 / 9 0 / 0 1"),
        ("1 2 2 / 1 0 0 1", "1 2 2 / 9 0 / 0 1"),
    ] {
        assert_eq!(run("fill --at 0,0 --with 9", grid).exits(0), lines(filled));
    }
}

#[test]
fn each_note_names_an_option_that_gives_the_other_reading() {
    for (grid, taken, option, other) in [
        ("123 / 456", "7 / 456", "--chars", "723 / 456"),
        ("1 2 / 1 0", "7 2 / 7 0", "--header size", "1 2 / 7 0"),
        (
            "1 1 3 / 0 1 1",
            "7 7 3 / 0 7 7",
            "--header exercise",
            "1 1 3 / 7 1 1",
        ),
        ("1 1 2 0 1", "7 7 2 0 1", "--header exercise", "1 1 2 / 7 1"),
        (
            "0,1,2 / 1,1,0",
            "7 1 2 / 1 1 0",
            "--header title",
            "0,1,2 / 7 7 0",
        ),
        (
            "1,5 / 2,5 / 3,6",
            "7 5 / 2 5 / 3 6",
            "--index",
            "1 7 / 2 7 / 3 6",
        ),
        ("a,b / 1,0", "7 0", "--header none", "7,b / 1,0"),
        ("# # / # #", "7 7 / 7 7", "--separators no", "7 # / 7 #"),
        (
            "#  # / #  .",
            "7  # / 7  .",
            "--separators yes",
            "7  7 / 7  .",
        ),
        (" #. /  ..", "7. / ..", "--separators no", "7#. / 7.."),
        (
            "#~ /    / #~",
            "7~ /    / #~",
            "--separators yes",
            "7~ / 7~",
        ),
        (
            "2 2 / # 1 / 1 #",
            "2 2 / 7 1 / 1 #",
            "--header none",
            "7 7 / # 1 / 1 #",
        ),
        (
            r#"["12","34"]"#,
            r#"["72","34"]"#,
            "--numbers",
            r#"["7","34"]"#,
        ),
    ] {
        let guessed = run("fill --at 0,0 --with 7", grid);
        assert_eq!(
            guessed.says(&format!("use {option}")).exits(0),
            lines(taken)
        );
        let told = run(&format!("fill --at 0,0 --with 7 {option}"), grid);
        assert_eq!(told.exits(0), lines(other), "{grid}");
    }
}

#[test]
fn what_fill_writes_reads_back() {
    for (grid, value, written, islands) in [
        ("X,O / X,X", "0", "0,O / 0,0", "O 1 0 1 0 1"),
        ("a,a / 0,0", "x", "x,x / 0,0", "x 2 0 0 0 1"),
        (
            "X,O / X,.",
            " ",
            " ,O /  ,.",
            "space 2 0 0 1 0 / O 1 0 1 0 1",
        ),
        ("X. / XX", " ", " . /   ", "space 3 0 0 1 1"),
        // A margin would swallow these spaces.
        ("#.. / #..", " ", r#"" .." / " ..""#, "space 2 0 0 1 0"),
        ("# . / # .", " ", r#"" " "." / " " ".""#, "space 2 0 0 1 0"),
    ] {
        let fill = grasshopper(&["fill", "--at", "0,0", "--with", value], lines(grid));
        assert_eq!(fill.exits(0), lines(written));
        let again = run_on("islands --grid --all", fill.stdout.as_bytes());
        assert_eq!(again.exits(0), lines(islands), "{grid}");
    }
    let mask = run("fill --at 0,0 --mask -", "##. / #..");
    assert_eq!(
        run_on("islands --grid", mask.exits(0).as_bytes()).exits(0),
        "1 3\n"
    );
}

//! Both commands on text as people and their programs save it.

use super::{lines, run};
use crate::support::assert_shows;
use crate::support::in_repo;

/// Standard output and standard error of a fill that changes nothing, so that it shows what was read.
#[track_caller]
fn as_read(grid: &str, options: &str) -> (String, String) {
    let run = run(
        &format!("fill --at 0,0 --with 9 --target 9 {options}"),
        grid,
    );
    let notes = run.stderr.lines().filter(|line| !line.starts_with("area"));
    (run.exits(0).into(), notes.collect())
}

#[test]
fn rows_of_characters_are_islands() {
    for (grid, options, report) in [
        ("0110 / 0110 / 0000", "--grid", "1 4"),
        ("#..# / #..# / ..##", "--grid", "# 4"),
        ("3 4 / #..# / #..# / ..##", "--grid", "# 4"),
        ("4 3 / #..# / #..# / ..##", "--grid", "# 4"),
        ("3 4 / 1 0 0 1 / 1 0 0 1 / 0 0 1 1", "--grid", "1 4"),
        ("3 4 / # . . # / # . . # / . . # #", "--grid", "# 4"),
        ("3 3 / 111 / 101 / 111", "--grid", "1 8"),
        ("3 3 / #.# / ... / #.#", "--chars", "# 1"),
        ("3 / 011 / 101 / 111", "--grid", "1 7"),
        ("111 / 101 / 111", "--chars", "1 8"),
        (
            "11111111111111111110 / 11111111111111111110",
            "--grid",
            "1 38",
        ),
        ("\"0110\", / \"0110\",", "--grid", "1 4"),
        ("11110 / 11010 / 10001", "--grid", "1 8"),
        ("#  .  # / #  #  #", "--grid", "# 5"),
        ("#|.|# / #|#|#", "--grid", "# 5"),
        ("|#|.|#| / |#|#|#|", "--grid", "# 5"),
        ("#, ., # / #, #, #", "--grid", "# 5"),
        ("#, ., # / #, #, #", "--chars", "# 5"),
        (r##""#",".","#" / "#","#","#""##, "--grid", "# 5"),
        (r##""#",".","#" / "#","#","#""##, "--chars", "# 5"),
        (r##""#.#" / "#..""##, "--grid", "# 2"),
        ("100000000\t2 / 1\t\t2", "--grid", "2 2"),
        ("11110 / 11010 / 10001", "--numbers", "10001 1"),
        ("  #..#  /   #..#\t", "--separators yes", "# 2"),
        ("~~~ / ~0. / ~~~", "--grid", "0 0"),
        ("S S / 0 1", "--chars", "S 2"),
        ("bbaa", "--grid", "a 2"),
        ("BM.. / BB..", "--grid", "B 3"),
        ("█░░ / ██░", "--grid --water ░", "█ 3"),
        ("#..# / #..# / ..##", "--grid --water #", ". 6"),
        ("WWL / ,,L", "--chars --water W,", "L 2"),
        ("##### / #   # / ## ##", "--grid --water #", "space 4"),
        (
            " ## / ## ",
            "--grid --all",
            "# 4 0 0 1 2 / space 1 0 0 0 0 / space 1 1 2 1 2",
        ),
        ("0 0 7 7 7 -2 -2 -2 -1 -1 -1", "--grid --water -2,7", "0 2"),
    ] {
        let run = run(&format!("islands {options}"), grid);
        assert_eq!(
            (run.exits(0), &*run.stderr),
            (&*lines(report), ""),
            "{grid}"
        );
    }
}

#[test]
fn a_filled_grid_comes_back_in_its_own_form() {
    for (grid, options, filled) in [
        (
            "0110 / 0110 / 0000",
            "--at 0,0 --with 7",
            "7117 / 7117 / 7777",
        ),
        ("2 3 / #.. / ..#", "--at 0,1 --with é", "2 3 / #éé / éé#"),
        (
            "2 3 / # . . / . # #",
            "--at 0,1 --with -",
            "2 3 / # - - / . # #",
        ),
        (
            "2 3 / 1 0 0 / 0 1 1",
            "--at 0,1 --with 12",
            "2 3 / 1 12 12 / 0 1 1",
        ),
        ("a.#.b", "--at 0,0 --with o --border #", "oo#.b"),
        ("1239", "--chars --at 0,0 --with 0 --tolerance 2", "0009"),
    ] {
        assert_eq!(
            run(&format!("fill {options}"), grid).exits(0),
            lines(filled)
        );
    }
    run("fill --at 0,0 --with 10", "0110")
        .says("takes one character")
        .exits(2);
}

#[test]
fn these_are_read_without_a_word() {
    for (grid, read) in [
        ("0.000e+00 1.000e+00 / -1.0 2.50E1", "0 1 / -1 25"),
        ("1. 1e3 1200e-2 -0.0 0e999", "1 1000 12 0 0"),
        (
            "9007199254740993.0 -9.223372036854775808e18",
            "9007199254740993 -9223372036854775808",
        ),
        ("\t1\t0 / \t / \t0\t1", "1 0 / 0 1"),
        ("1\t\t0 / 0\t\t1\t", "1 0 / 0 1"),
        ("\t1 0 / \t / 0 1", "1 0 / 0 1"),
        (",, / 1,0, / 0,1, / ,, / ,,", "1 0 / 0 1"),
        ("1|0 / 0|1", "1 0 / 0 1"),
        ("5 / 10 / 200", "5 / 10 / 200"),
        ("-1 / 05", "-1 / 5"),
        ("3 1 / 1 / 0 / 1", "3 1 / 1 / 0 / 1"),
    ] {
        let (found, notes) = as_read(grid, "");
        assert_eq!(found, lines(read), "{grid}");
        assert_eq!(notes, "", "{grid}");
    }
}

#[test]
fn what_is_left_out_or_in_doubt_earns_a_note() {
    for (grid, read, note) in [
        ("123 / 456", "123 / 456", "use --chars"),
        ("2 / 11 / 10", "2 / 11 / 10", "use --chars"),
        (
            "2 2 / 1 0 / 0 1",
            "2 2 / 1 0 / 0 1",
            "line 1: this is read as a row, but looks like the grid's size",
        ),
        (
            "0,1,2 / 1,1,0",
            "0 1 2 / 1 1 0",
            "line 1: this is read as a row, but looks like a header",
        ),
        (
            "0,7 / 1,7 / 2,7",
            "0 7 / 1 7 / 2 7",
            "looks like row numbers",
        ),
        ("1,0;2,0", "1 0 2 0", "decimal comma"),
        (",0,1 / 0,1,1 / 1,0,1", "1 1 / 0 1", "are labels"),
        ("\t0\t1 / 0\t1\t1 / 1\t0\t1", "1 1 / 0 1", "are labels"),
        ("   a  b / 0  1  1 / 1  0  1", "1 1 / 0 1", "are labels"),
        (",0,1 / 3,1,1 / 7,0,1", "1 1 / 0 1", "are labels"),
        (",0,1 / top,1,1 / low,0,1", "1 1 / 0 1", "are labels"),
        (
            "\"\",\"V1\",\"V2\" / \"1\",1,1 / \"2\",0,1",
            "1 1 / 0 1",
            "are labels",
        ),
        (
            "sep=; / 1;1 / 0;1",
            "1 1 / 0 1",
            "line 1: \"sep=;\" is for spreadsheets",
        ),
        (
            "Survey 2024,, / ,, / 1,1,0",
            "1 1 0",
            "line 1: \"Survey 2024,,\" looks like a title",
        ),
        (
            "Pond / by the mill / 1 1 / 0 1",
            "1 1 / 0 1",
            "line 2: \"by the mill\"",
        ),
        (
            "1 O 1 / 0 0 1",
            "1 O 1 / 0 0 1",
            "line 1: \"O\" is no number",
        ),
        ("0 1 / x 1", "0 1 / x 1", "line 2: \"x\" is no number"),
        ("1,5 0,0 / 2,5 0,0", "1 5 0 0 / 2 5 0 0", "decimal comma"),
        ("1101 / 110 / 1001", "1101 / 110 / 1001", "use --chars"),
        (
            "Map 1 / ##### / #...#",
            "##### / #...#",
            "use --header none",
        ),
        (
            "Level / ##### / #...#",
            "Level / ##### / #...#",
            "use --header title",
        ),
        (
            "0,1,2 / #,.,# / .,.,#",
            "0,1,2 / #,.,# / .,.,#",
            "use --header title",
        ),
        ("a,b / 1,1 / 0,1", "1 1 / 0 1", "a title"),
        ("# made 2024 / 1 1 0", "1 1 0", "a title"),
        ("Map 1 / 2 3 / #.. / ..#", "2 3 / #.. / ..#", "a title"),
        ("depth / 5 / 10", "5 / 10", "a title"),
    ] {
        let (found, notes) = as_read(grid, "");
        assert_eq!(found, lines(read), "{grid}");
        assert!(notes.contains(note), "{grid}: {notes}");
    }
    for title in ["sep=;", "Example 1"] {
        let run = run("islands", &format!("{title} / 1;1;2 / 1;1"));
        assert_eq!(run.says("is left out").exits(0), "1 2\n");
    }
}

#[test]
fn a_slip_is_refused_and_never_read_as_another_form() {
    for (grid, message) in [
        (
            "0.5 1",
            "line 1: cell 1 is \"0.5\", which is not an integer",
        ),
        (
            "0.5 / 1.5",
            "not an integer (if each character is a cell, use --chars)",
        ),
        ("1 1.00000000000000001", "not an integer"),
        ("1 1e-30", "not an integer"),
        ("1 1e19", "does not fit in 64 bits"),
        ("1 1e2000000000", "does not fit in 64 bits"),
        ("1\t\t / \t1\t / \t\t1", "line 2: cell 1 is empty"),
        ("1\t\t1 / 1\t1\t", "line 1: cell 2 is empty"),
        ("\t1\t2 / 0\t1\t", "line 1: cell 1 is empty"),
        ("1,1 / , / 1,1", "line 2: cell 1 is empty"),
        ("1\t1 / \t / 1\t1", "line 2: cell 1 is empty"),
        (",0,1 / 1,1,1 / 1,0,1", "line 1: cell 1 is empty"),
        (",1,1 / 0,1,1 / 1,0,1", "line 1: cell 1 is empty"),
        ("10 O 1 / 0 0 1", "line 1: cell 2 is \"O\""),
        ("nan,nan / 0,1", "line 1: cell 1 is \"nan\""),
        ("1 0x1 1 / 0 0 1 1", "line 1: cell 2 is \"0x1\""),
        ("TRUE,FALSE / FALSE,TRUE", "line 1: cell 1 is \"TRUE\""),
        ("10 / 200 / x", "line 3: cell 1 is \"x\""),
        ("0110 / 011 / 0000", "line 2: this row has length 3"),
        ("AAAA / BBBB / CCC", "line 3: this row has length 3"),
        ("S..#. / #..# / #..E", "line 2: this row has length 4"),
        (
            "3 4 / #..# / #..#",
            "line 1: 3 4 is not the size of the 2 × 4 grid",
        ),
        (
            "3 3 / 1 0 1 / 0 0 1",
            "nor is line 1 the size of the 2 × 3 grid",
        ),
        ("#.\u{7} / #..", "line 1: cell 3 is the control character"),
    ] {
        assert_eq!(
            run("islands --grid", grid).says(message).exits(2),
            "",
            "{grid}"
        );
    }
}

#[test]
fn too_many_cells_are_refused_from_the_count_of_rows() {
    let grid = "#".repeat(1 << 15) + &" / #".repeat(1 << 13);
    run("islands --grid", &grid)
        .says("8193 rows of 32768 columns are more than the limit")
        .exits(2);
}

#[test]
fn the_manual_shows_what_the_contest_example_gives() {
    let grid = std::fs::read_to_string(in_repo("examples/contest.txt")).unwrap();
    for (command, options) in [
        ("islands", "--grid"),
        ("islands", "--grid --water '#'"),
        ("fill", "--at 0,2 --with o"),
    ] {
        let run = run(&format!("{command} {}", options.replace('\'', "")), &grid);
        let call = format!("$ grasshopper {command} examples/contest.txt {options}");
        assert_shows(
            "docs/flood.md",
            &format!("{call}\n{}{}", run.exits(0), run.stderr),
        );
    }
}

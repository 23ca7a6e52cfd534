//! `grasshopper fill` on text grids.

use std::fs;

use super::{lines, run};
use crate::run::grasshopper;

#[test]
fn grids_are_filled_by_the_rules() {
    for (grid, options, filled, area) in [
        (
            "1 1 1 / 1 0 1 / 1 1 1",
            "--at 0,0 --with 1",
            "1 1 1 / 1 0 1 / 1 1 1",
            8,
        ),
        ("1 0 1", "--at 0,0 --with 2", "2 0 1", 1),
        (
            "10 12 14 20",
            "--at 0,0 --with 11 --tolerance 5",
            "11 11 11 20",
            3,
        ),
        (
            "10 12 14 20",
            "--at 0,0 --with 10 --tolerance 5",
            "10 10 10 20",
            3,
        ),
        ("0 5 0 9", "--at 0,0 --with 5 --border 9", "5 5 5 9", 3),
        (
            "0 5 8 0",
            "--at 0,0 --with 3 --border 9 --tolerance 1",
            "3 3 8 0",
            2,
        ),
        ("1 0 / 0 1", "--at 1,1 --with 2", "1 0 / 0 2", 1),
        (
            "0 1 / 1 0",
            "--at 0,1 --with 2 --connectivity 8",
            "0 2 / 2 0",
            2,
        ),
        ("0 -1 0", "--at 0,0 --with 3 --tolerance 5", "3 -1 0", 1),
        ("0 -1 0", "--at 0,0 --with 3 --border 9", "3 -1 0", 1),
        ("-1 -1 0", "--at 0,0 --with 3", "-1 -1 0", 0),
        ("-1 -1 0", "--at 0,0 --with 3 --target -1", "-1 -1 0", 0),
        ("9 0", "--at 0,0 --with 3 --border 9", "9 0", 0),
        ("1 2 2", "--at 0,0 --with 3 --target 2", "1 2 2", 0),
        (
            "1 3 0",
            "--at 0,0 --with -7 --target 2 --tolerance 1",
            "-7 -7 0",
            2,
        ),
    ] {
        let run = run(&format!("fill {options}"), grid);
        assert_eq!(run.exits(0), lines(filled), "{grid} with {options}");
        assert_eq!(
            run.stderr,
            format!("area {area}\n"),
            "{grid} with {options}"
        );
    }
}

#[test]
fn a_bad_call_names_the_cause() {
    for (options, message) in [
        ("--at -1,0 --with 1", "-1,0 is outside the 2 × 3 grid"),
        ("--at 0,-1 --with 1", "0,-1 is outside the 2 × 3 grid"),
        ("--at 2,0 --with 1", "2,0 is outside the 2 × 3 grid"),
        ("--at 0,3 --with 1", "0,3 is outside the 2 × 3 grid"),
        ("--at 0 --with 1", "a row and a column"),
        (
            "--at 0,0 --with #fff",
            "--with \"#fff\": a text grid takes an integer",
        ),
        ("--at 0,0 --with 1 --tolerance -1", "--tolerance"),
        (
            "--at 0,0 --with 1 --connectivity 6",
            "possible values: 4, 8",
        ),
        (
            "--at 0,0 --with 1 --border 2 --target 0",
            "cannot be used with",
        ),
        ("--with 1", "--at <ROW,COL>"),
        ("--at 0,0", "--with <VALUE>"),
    ] {
        assert_eq!(
            run(&format!("fill {options}"), "0 0 0 / 0 0 0")
                .says(message)
                .exits(2),
            ""
        );
    }
}

#[test]
fn the_output_may_be_the_input_and_survives_a_failure() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("grid.csv");
    let path = file.to_str().unwrap();
    let fill = |at: &str, out: &str| {
        grasshopper(&["fill", path, "--at", at, "--with", "2", "-o", out], "")
    };
    fs::write(path, "1,0\n").unwrap();

    fill("5,5", path).exits(2);
    fill("0,0", &format!("{path}/nowhere"))
        .says("cannot write")
        .exits(3);
    assert_eq!(fill("0,0", "-").exits(0), "2,0\n");
    assert_eq!(fs::read_to_string(path).unwrap(), "1,0\n");

    assert_eq!(fill("0,0", path).exits(0), "");
    assert_eq!(fs::read_to_string(path).unwrap(), "2,0\n");
}

//! Both commands on text. `tests/flood/text.rs` has the forms themselves.

use std::fs;

use super::{lines, run, run_on};
use crate::support::{assert_shows, in_repo};

#[test]
fn the_manual_shows_what_its_examples_give() {
    for (command, file, options) in [
        ("islands", "contest", " --grid"),
        ("islands", "contest", " --grid --water '#'"),
        ("islands", "islands", ""),
        ("fill", "contest", " --at 0,2 --with o"),
        ("fill", "rooms", " --at 0,0 --with 3"),
    ] {
        let file = format!("examples/{file}.txt");
        let line = format!("{command} {}", options.replace('\'', ""));
        let run = run_on(&line, &fs::read(in_repo(&file)).unwrap());
        let shown = format!(
            "$ grasshopper {command} {file}{options}\n{}{}",
            run.exits(0),
            run.stderr
        );
        assert_shows("docs/flood.md", &shown);
    }
}

#[test]
fn a_text_with_two_readings_needs_an_option() {
    let table = "0,1,2,3 / 1,1,0,0 / 0,1,0,1 / 0,0,0,1";
    let refusal = run("islands --grid", table);
    assert_eq!(refusal.exits(2), "");
    assert_shows(
        "docs/flood.md",
        &refusal.stderr.replace("standard input", "map.csv"),
    );
    assert_eq!(run("fill --at 0,0 --with 7", table).exits(2), "");
    for (options, report) in [("--header title", "1 3\n"), ("--header none", "1 4\n")] {
        let told = run(&format!("islands {options}"), table);
        assert_eq!((told.exits(0), &*told.stderr), (report, ""));
    }
}

#[test]
fn each_kind_of_cell_has_its_own_values() {
    for (grid, options, report) in [
        ("~~~ / ~0. / ~~~", "--grid", "0 0"),
        ("BM.. / BB..", "--grid", "B 3"),
        ("█░░ / ██░", "--grid --water ░", "█ 3"),
        ("WWL / ,,L", "--chars --water W,", "L 2"),
        ("##### / #   # / ## ##", "--grid --water #", "space 4"),
        ("0 0 7 7 7 -2 -2 -2 -1 -1 -1", "--grid --water -2,7", "0 2"),
        ("0,#,.,# / 1,#,.,. / 2,.,.,.", "--chars --index", "# 2"),
        ("# # / # #", "--separators yes", "# 4"),
        ("[[0,0,1],[0,1,1]]", "", "1 3"),
    ] {
        let run = run(&format!("islands {options}"), grid);
        assert_eq!(
            (run.exits(0), &*run.stderr),
            (&*lines(report), ""),
            "{grid}"
        );
    }
    for (grid, options, filled) in [
        ("a.#.b", "--with é --border #", "éé#.b"),
        ("1239", "--chars --with 0 --tolerance 2", "0009"),
    ] {
        assert_eq!(
            run(&format!("fill --at 0,0 {options}"), grid).exits(0),
            lines(filled)
        );
    }
    run("fill --at 0,0 --with 10", "0110")
        .says("takes one character")
        .exits(2);
}

#[test]
fn a_mask_has_the_form_of_its_grid() {
    assert_eq!(
        run("fill --at 0,0 --mask -", "##. / #..").exits(0),
        lines("110 / 100")
    );
    assert_eq!(
        run("fill --at 0,0 --mask -", "a;b / 5;6").exits(0),
        lines("a;b / 1;0")
    );
}

#[test]
fn a_nul_names_its_line() {
    for line in ["islands", "islands --grid"] {
        run(line, "BM / ..\0")
            .says("line 2: this has a NUL")
            .exits(2);
    }
}

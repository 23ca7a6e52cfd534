//! A few short hunts. A child is its test started again.

use grasshopper::testkit::{Hunt, Kombo};

use super::right;
use crate::samples::case;
use crate::support::assert_shows;

#[test]
fn our_own_solver_passes_and_a_closure_counts_its_games() {
    let folder = tempfile::tempdir().unwrap();
    let mut counted = 0;
    let counting = |n, s, kombo: Kombo| {
        counted += 1;
        right(n, s, kombo)
    };
    let hunt = Hunt::new().buttons(4..=20).games(200).folder(folder.path());
    let games = hunt.run(counting).unwrap();
    assert!(games >= 200 && counted == games, "{counted} of {games}");
}

#[test]
#[allow(clippy::print_stdout)]
fn an_exit_is_shrunk_and_saved_with_its_game_and_its_output() {
    fn exits(n: usize, s: usize, kombo: Kombo) -> String {
        println!("N is {n}");
        kombo(&[0, 0]);
        let answer = right(n, s, kombo);
        if answer.contains("CCB") {
            std::process::exit(0);
        }
        answer
    }
    let folder = tempfile::tempdir().unwrap();
    let failure = Hunt::new().folder(folder.path()).run(exits).unwrap_err();
    assert_eq!(failure.kind(), "exit");
    assert_eq!(failure.case(), Some(&case("1 4 3 ACCB")));
    let report = failure.to_string();
    assert!(
        report.contains("The game:\n  combo 1: 0×2 → 2\n"),
        "{report}"
    );
    assert!(
        report.contains("The solver printed:\n  N is 4\n\n"),
        "{report}"
    );
    let saved = std::fs::read_to_string(folder.path().join("case-1.txt"));
    assert_eq!(saved.unwrap(), "1 4 3\nACCB\n");
}

#[test]
fn the_manual_shows_a_real_report_and_a_fuzz_target_that_compiles() {
    fn spoils_a_word(n: usize, s: usize, kombo: Kombo) -> String {
        right(n, s, kombo).replace("ABBAC", "ABBAA")
    }
    let folder = tempfile::tempdir().unwrap();
    let hunt = Hunt::new().folder(folder.path());
    let report = hunt.run(spoils_a_word).unwrap_err().to_string();
    let report = report.replace(folder.path().to_str().unwrap(), "…");
    assert_shows("docs/testing.md", &report.replace('\\', "/"));
    let target = include_str!("../../../fuzz/examples/own_solver.rs");
    assert_shows("docs/testing.md", target);
}

//! What the docs show is what the command prints.

use std::fs;

use grasshopper::unstable::targets::naive;

use crate::run::grasshopper;
use crate::support::{in_repo, secret};

#[track_caller]
pub fn assert_shows(page: &str, text: &str) {
    let found = fs::read_to_string(in_repo(page)).unwrap();
    assert!(found.contains(text), "{page} should show:\n{text}");
}

#[test]
fn the_worked_cycle_is_the_solvers_own_and_its_sums_are_right() {
    let secret = secret("ABBABAAABBABABBBAB");
    let run = grasshopper(&["grade", "--trace"], format!("1 18 2 {secret}"));
    assert_shows("docs/solver.md", &run.stderr);

    // A probe follows the first `A` and the ladder's 381 presses.
    let mut played = Vec::new();
    let kombo = |combo: &[usize]| {
        played
            .push_mut((
                [&[0], &combo[382..]].concat(),
                secret.damage(combo).unwrap(),
            ))
            .1
    };
    grasshopper::solve(18, 2, kombo).unwrap();
    let score = |row: &str, combo: usize| {
        naive::damage(format!("A{row}").as_bytes(), 2, &played[combo].0) - 1
    };
    let mut sums = String::from("row  probe 1  probe 2\n");
    for row in ["AAA", "AAB", "ABA", "ABB", "BAA", "BAB", "BBA", "BBB"] {
        if score(row, 0) % 3 == (played[0].1 - 1) % 3 {
            sums += &format!("{row}  {:7}  {:7}\n", score(row, 0), score(row, 1));
        }
    }
    for (combo, (_, damage)) in played.iter().enumerate() {
        let (number, probe) = (combo + 1, score("BBA", combo));
        let ladder = (damage - 1 - probe) / 3;
        sums +=
            &format!("ladder {number}: ({damage} - 1 - {probe}) / 3 = {ladder} = {ladder:07b}\n");
    }
    assert_shows("docs/solver.md", &sums);
}

#[test]
fn the_table_of_counts_is_current() {
    assert_shows("docs/solver.md", grasshopper(&["bounds"], "").exits(0));
}

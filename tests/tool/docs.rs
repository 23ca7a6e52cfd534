//! What the docs show is what the command prints.

use grasshopper::game::{Size, counting_bound};
use grasshopper::properties::naive;
use grasshopper::solver::{Guard, proven_bound};

use crate::run::grasshopper;
use crate::support::{assert_shows, secret, size};

#[test]
fn the_worked_cycle_is_the_solvers_own_and_its_sums_are_right() {
    let secret = secret("ABBABAAABBABABBBAB");
    let run = grasshopper(&["grade", "--trace"], format!("1 18 2 {secret}"));
    assert_shows("docs/solver.md", &run.stderr);

    let mut probes = Vec::new();
    let mut damages = Vec::new();
    grasshopper::solve(18, 2, |combo| {
        // A probe follows the first `A` and the ladder's 381 presses.
        probes.push([&[0], &combo[382..]].concat());
        let damage = secret.damage(combo).unwrap();
        damages.push(damage);
        damage
    })
    .unwrap();
    let score = |row: &str, combo: usize| {
        naive::damage(format!("A{row}").as_bytes(), 2, &probes[combo]) - 1
    };
    let mut sums = String::from("row  probe 1  probe 2\n");
    for row in ["AAA", "AAB", "ABA", "ABB", "BAA", "BAB", "BBA", "BBB"] {
        if score(row, 0) % 3 == (damages[0] - 1) % 3 {
            sums += &format!("{row}  {:7}  {:7}\n", score(row, 0), score(row, 1));
        }
    }
    for (combo, damage) in damages.iter().enumerate() {
        let number = combo + 1;
        let probe = score("BBA", combo);
        let ladder = (damage - 1 - probe) / 3;
        sums +=
            &format!("ladder {number}: ({damage} - 1 - {probe}) / 3 = {ladder} = {ladder:07b}\n");
    }
    assert_shows("docs/solver.md", &sums);
}

#[test]
fn the_worked_digit_is_the_solvers_own_and_its_hits_are_right() {
    // Buttons 0 and 1 are the anchors, and `a` stands for button 2.
    let runs = [(2, 5), (0, 1), (1, 7), (2, 1), (1, 6), (0, 1)];
    let digit: Vec<usize> = runs
        .iter()
        .flat_map(|&(button, presses)| vec![button; presses])
        .collect();

    let secret = secret(&format!("AB{}CD", "A".repeat(50)));
    let mut is_played = false;
    grasshopper::solve(54, 4, |combo| {
        is_played |= combo.windows(digit.len()).any(|presses| {
            let unknown = presses[0];
            let as_digit = presses
                .iter()
                .map(|&each| if each == unknown { 2 } else { each });
            as_digit.eq(digit.iter().copied())
        });
        secret.damage(combo).unwrap()
    })
    .unwrap();
    assert!(is_played);

    let mut table = String::new();
    for attack in ["B", "A", "C", "D"] {
        let combo = [&[0], &digit[..]].concat();
        let hits = naive::hits(format!("AB{attack}").as_bytes(), 4, &combo);
        let mut hits = hits[1..].iter();
        let mut score = 0;
        table += &format!("| `{attack}` |");
        for (_, presses) in runs {
            let run_hits = hits.by_ref().take(presses).filter(|&&hit| hit).count();
            table += &format!(" {run_hits} |");
            score += run_hits;
        }
        table += &format!(" {score} = 2 + {} × 6 |\n", score / 6);
    }
    assert_shows("docs/solver.md", &table);
}

/// A row of a table with a column for each `S` from 2, at `N = 400`.
fn row(name: &str, cell: impl Fn(Size) -> usize) -> String {
    let [two, three, four] = [2, 3, 4].map(|attacks| cell(size(400, attacks)));
    format!("| {name} | {two} | {three} | {four} |\n")
}

#[test]
fn the_tables_of_counts_are_current() {
    assert_shows("docs/solver.md", &row("The solver, at worst", proven_bound));
    assert_shows("docs/solver.md", &row("The counting bound", counting_bound));
    for (name, guard, per_lie) in [
        ("--detect 1", Guard::Detect(1), 1),
        ("--correct 1", Guard::Correct(1), 2),
    ] {
        let ours = row(&format!("`{name}`"), |size| guard.bound(size).unwrap());
        let least = row("Any solver needs", |size| counting_bound(size) + per_lie);
        assert_shows("docs/solver.md", &(ours + &least));
    }
}

#[test]
fn the_oracle_of_replies_is_shown_whole() {
    let source = include_str!("../../src/properties/replies.rs");
    let start = source.find("pub fn check").unwrap();
    let (oracle, _) = source[start..].split_once("\n}\n").unwrap();
    assert_shows("docs/testing.md", &format!("{oracle}\n}}\n```"));
}

//! The figures of `docs/steps.md`.

use std::fs;

use grasshopper::game::{Secret, Size, Subtask};

use super::{Folder, WRONG, compile, exported};
use crate::support::assert_shows;
use crate::support::{in_repo, size};

const PAGE: &str = "docs/steps.md";

/// A share of the suite, since all of it takes seconds for each step. The small tests have each
/// remainder of a block of eight, and the largest has a worst case of every step.
const TESTS: &str = "0?-small-* 1[0-4]-small-* *-largest-*";

/// The most combos that `./step` takes, unless it gives a wrong answer.
fn worst_count(folder: &Folder, attacks: usize) -> Option<usize> {
    let script = format!(
        "cd tests/subtask{attacks}; for test in {TESTS}; do ../../step < $test || exit; done"
    );
    let run = folder.shell(&script);
    let verdicts = run.exits(0);
    if verdicts.contains(WRONG) {
        return None;
    }
    verdicts.lines().map(|count| count.parse().unwrap()).max()
}

#[test]
fn each_step_has_the_counts_and_the_points_that_the_page_gives() {
    let folder = exported("export .");
    compile(&folder, "-c grader.cpp");

    let mut steps = 0;
    for entry in fs::read_dir(in_repo("examples/steps")).unwrap() {
        let path = entry.unwrap().path();
        fs::copy(&path, folder.path("step.cpp")).unwrap();
        compile(&folder, "grader.o step.cpp -o step");

        let mut points = 0.0;
        let mut counts = Vec::new();
        for attacks in Size::ATTACKS {
            match worst_count(&folder, attacks) {
                Some(count) => {
                    points += Subtask::of(size(4, attacks)).points(count);
                    counts.push(count.to_string());
                }
                None => counts.push("wrong".into()),
            }
        }
        let name = path.file_name().unwrap().display();
        let counts = counts[1..].join(" / ");
        assert_shows(PAGE, &format!("{name}): **{points:.2}**, with {counts}."));
        steps += 1;
    }
    let page = fs::read_to_string(in_repo(PAGE)).unwrap();
    assert_eq!(steps, page.matches("](../examples/steps/").count());
}

/// A sum of the page's, such as `2k + 1` or `k-1`.
fn evaluate(formula: &str, k: i32) -> usize {
    let formula = formula.replace(' ', "");
    let value = match formula.split_once('k') {
        Some((factor, rest)) => factor.parse().unwrap_or(1) * k + rest.parse().unwrap_or(0),
        None => formula.parse().unwrap(),
    };
    value as usize
}

/// The loss of an `A` and then `presses`, such as `x(k) B(k) A`, if `x` has this attack.
fn loss(presses: &str, attacks: usize, attack: usize, k: i32) -> usize {
    // Each attack is on the button of its own number.
    let letters = format!("{:A<4}", &"ABCD"[..attacks]);
    let secret = Secret::new(size(4, attacks), &letters).unwrap();
    let mut combo = vec![0];
    for run in presses.split(' ') {
        let (name, count) = run.split_once('(').unwrap_or((run, "1"));
        let button = "AB".find(name).unwrap_or(attack);
        combo.extend(vec![button; evaluate(count.trim_end_matches(')'), k)]);
    }
    combo.len() - secret.damage(&combo).unwrap()
}

#[test]
fn each_digit_loses_what_the_page_says() {
    let page = fs::read_to_string(in_repo(PAGE)).unwrap();
    let mut digits = 0;
    for line in page.lines() {
        let cells: Vec<&str> = line.split('|').map(str::trim).collect();
        let ["", presses, attacks, a, b, c, d, ""] = cells[..] else {
            continue;
        };
        let Ok(attacks) = attacks.parse() else {
            continue;
        };
        for (attack, formula) in [a, b, c, d].into_iter().enumerate() {
            if formula.is_empty() {
                continue;
            }
            for k in [2, 3, 64] {
                let found = loss(presses.trim_matches('`'), attacks, attack, k);
                assert_eq!(found, evaluate(formula, k), "{line}, with k = {k}");
            }
        }
        digits += 1;
    }
    assert_eq!(digits, 12);
}

//! A solver with a bug, and the test kit finding its smallest failure.
//!
//! `cargo run --example faulty_solver`

use std::io::{self, Write};

use grasshopper::testkit::{Hunt, Kombo};

/// Right, except that a "tidy-up" spoils its answer whenever that holds the word `ABBAC`.
fn mine(buttons: usize, attacks: usize, kombo: Kombo) -> String {
    let answer = grasshopper::solve(buttons, attacks, kombo).expect("the replies are true");
    answer.to_string().replace("ABBAC", "ABBAA")
}

/// In a test, `testkit::hunt(mine).unwrap()` does this, and saves the case in your crate.
fn report() -> String {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/target/faulty_solver");
    match Hunt::new().folder(folder).run(mine) {
        Err(failure) => failure.to_string(),
        Ok(games) => format!("no failure in {games} games\n"),
    }
}

fn main() -> io::Result<()> {
    io::stdout().write_all(report().as_bytes())
}

#[test]
fn it_prints_the_smallest_failure_as_the_guide_shows() {
    let report = report();
    let (start, rest) = report.split_once(env!("CARGO_MANIFEST_DIR")).unwrap();
    let (_, end) = rest.split_once("case-").unwrap();
    let shortened = format!("{start}…/case-{end}");
    assert!(shortened.ends_with("1 5 3\nABBAC\n"), "{report}");
    assert!(include_str!("../docs/testkit.md").contains(&shortened));
}

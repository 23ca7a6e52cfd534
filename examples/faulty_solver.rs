//! A solver with a bug, and the test kit finding its smallest failure.
//!
//! `cargo run --example faulty_solver --features proptest`

use std::io::{self, Write};

use grasshopper::game::Secret;
use grasshopper::testkit;
use proptest::prelude::any;
use proptest::test_runner::{Config, RngSeed, TestError, TestRunner};

/// Right, except that a "tidy-up" spoils its answer whenever that holds the word `ABBAC`.
fn mine(buttons: usize, attacks: usize, kombo: &mut dyn FnMut(&[usize]) -> usize) -> String {
    let answer = grasshopper::solve(buttons, attacks, kombo).expect("the replies are true");
    answer.to_string().replace("ABBAC", "ABBAA")
}

/// In a test, `proptest!` does this for you.
fn report() -> String {
    let config = Config {
        rng_seed: RngSeed::Fixed(0),
        failure_persistence: None,
        ..Config::default()
    };
    let result = TestRunner::new(config).run(&any::<Secret>(), |secret| {
        testkit::check(mine, &secret)?;
        Ok(())
    });
    match result {
        Err(TestError::Fail(failure, _)) => failure.to_string(),
        other => format!("no failure: {other:?}\n"),
    }
}

fn main() -> io::Result<()> {
    io::stdout().write_all(report().as_bytes())
}

#[test]
fn it_prints_the_smallest_failure_as_the_guide_shows() {
    let expected =
        "wrong answer: button 4 is C, but the answer has 'A'\n\nThe case:\n1 5 3\nABBAC\n";
    assert_eq!(report(), expected);
    assert!(include_str!("../docs/testkit.md").contains(expected));
}

//! Cases to test with, and names for how their games end.

use grasshopper::properties::simulator::{self, Script};
use grasshopper::properties::solver::check;
use grasshopper::testkit::{Case, Ending, Outcome};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

/// What a fuzzer starts from.
pub fn bytes() -> impl Strategy<Value = Vec<u8>> {
    vec(any::<u8>(), 0..48)
}

/// `count` values of `strategy`, always the same.
pub fn sample<S: Strategy>(strategy: S, count: usize) -> impl Iterator<Item = S::Value> {
    let mut runner = TestRunner::deterministic();
    (0..count).map(move |_| strategy.new_tree(&mut runner).unwrap().current())
}

pub fn case(text: &str) -> Case {
    Case::parse(text.as_bytes()).unwrap()
}

/// Our solver's game on the first secret of `case`, which must pass.
#[track_caller]
pub fn outcome(case: impl Into<Case>) -> Outcome {
    check(case).unwrap().swap_remove(0)
}

/// A name for how the game of `case` ends.
pub fn ending(case: &Case) -> &'static str {
    let refusals = [
        ("which no secret gives", "impossible-reply"),
        ("the later replies imply", "contradiction"),
        ("no button for attack", "missing-attack"),
        ("tests the answer", "failed-certificate"),
        ("of the replies must be false", "too-many-lies"),
    ];
    match outcome(case).ending {
        Ending::Right => "right",
        Ending::Refused(why) => {
            refusals
                .iter()
                .find(|(words, _)| why.contains(words))
                .unwrap()
                .1
        }
        _ => "misled",
    }
}

pub const UNGUARDED_ENDINGS: [&str; 5] = [
    "contradiction",
    "impossible-reply",
    "misled",
    "missing-attack",
    "right",
];

/// A script's verdict, with every count as "count".
pub fn verdict_kind(bytes: &[u8]) -> String {
    let verdict = simulator::check(&Script::decode(bytes));
    verdict.parse::<usize>().map_or(verdict, |_| "count".into())
}

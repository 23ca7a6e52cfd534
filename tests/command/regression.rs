//! `cargo replay` and `cargo shrink`.

use crate::run::grasshopper;
use crate::support::in_repo;

#[test]
fn the_replay_and_shrink_commands_read_cases_and_artifacts() {
    let case = "1 4 2\nAABA\ncombo 1: add 1\n";
    assert_eq!(
        grasshopper(&["replay", "lying"], case).exits(0),
        "It passes.\n"
    );
    let seed = in_repo("fuzz/seeds/honest/s4-n400-random");
    grasshopper(&["replay", "honest", seed.to_str().unwrap()], "").exits(0);
    let bad_lie = grasshopper(&["replay", "lying"], "1 4 2\nAABA\n\ncombo 1: set 4 A");
    bad_lie.says("line 4: \"combo 1: set 4 A\" is not").exits(2);
    grasshopper(&["shrink", "lying"], case)
        .says("nothing to shrink")
        .exits(2);
}

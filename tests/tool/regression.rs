//! `cargo replay` and `cargo shrink`.

use crate::run::grasshopper;
use crate::support::in_repo;

#[test]
fn the_replay_and_shrink_commands_read_cases_and_artifacts() {
    let case = "1 4 2\nAABA\ncombo 1: add 1\n";
    let run = grasshopper(
        &["replay", "lying"],
        "1 4 2 AAAB\ncombo 1: add 3\ncombo 5: add 1",
    );
    assert_eq!(
        run.stderr,
        "warning: \"combo 5: add 1\" made no reply false\n"
    );
    assert_eq!(
        run.exits(0),
        "1 4 2\nAAAB\ncombo 1: add 3\ncombo 5: add 1\n\n\
         After 1 combo with 1 false reply, the solver is misled to AABA.\nIt passes.\n"
    );
    let script = grasshopper(&["replay", "simulator"], "");
    assert_eq!(script.exits(0), "secret ABDC\nanswer ABDC\n\nIt passes.\n");
    let too_large = grasshopper(&["replay", "mislead"], "1 4 2 AAAB\nguard: detect 200");
    too_large.says("the most that fits is 199").exits(2);
    let seed = in_repo("fuzz/corpus/ambush/seed-s2-misreading-and-repair");
    grasshopper(&["replay", "ambush", seed.to_str().unwrap()], "").exits(0);
    let bad_lie = grasshopper(&["replay", "lying"], "1 4 2\nAABA\n\ncombo 1: set 4 A");
    bad_lie.says("line 4: \"combo 1: set 4 A\" is not").exits(2);
    grasshopper(&["shrink", "lying"], case)
        .says("nothing to shrink")
        .exits(2);
}

//! What the README shows is what the command prints. `.ci/walk` follows its planted bug.

use grasshopper::game::{Size, Subtask, counting_bound};
use grasshopper::solver::Guard;

use crate::run::{Run, command, words};
use crate::support::assert_shows;
use crate::support::{in_repo, size};

#[test]
fn its_table_of_counts_is_current() {
    let row = |count: &dyn Fn(Size) -> String| {
        let cells = [2, 3, 4].map(|attacks| count(size(400, attacks)));
        assert_shows("README.md", &format!("| {} |", cells.join(" | ")));
    };
    row(&|size| Subtask::of(size).full_score_combos().to_string());
    row(&|size| format!("**{}**", Guard::None.bound(size).unwrap()));
    row(&|size| counting_bound(size).to_string());
    for guard in [Guard::Detect(1), Guard::Correct(1)] {
        row(&|size| guard.bound(size).unwrap().to_string());
    }
}

#[test]
fn its_commands_solve_the_statements_example_and_find_an_island() {
    for (call, printed) in [
        ("grade examples/statement.in", "1\n"),
        ("islands examples/contest.txt --grid", "# 4\n"),
    ] {
        assert_shows("README.md", call);
        let run = Run::of(command(&words(call)).current_dir(in_repo("")), "");
        assert_eq!(run.exits(0), printed);
    }
}

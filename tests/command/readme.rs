//! What the README shows is what the command prints.

use grasshopper::game::{Size, Subtask, counting_bound};
use grasshopper::solver::Guard;

use crate::run::grasshopper;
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
fn its_bug_can_be_planted_and_its_case_passes_without_it() {
    let planted_over = "self.ahead.is_empty()";
    assert_shows("README.md", planted_over);
    assert_shows("src/solver/opener.rs", planted_over);
    let readme = std::fs::read_to_string(in_repo("README.md")).unwrap();
    let (_, after) = readme.rsplit_once("The case:\n").unwrap();
    let (case, _) = after.split_once("\n\n").unwrap();
    grasshopper(&["replay", "honest"], case).exits(0);
}

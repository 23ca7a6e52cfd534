//! Replays every seed and regression, with no need for cargo-fuzz.

use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;

use grasshopper::targets::Target;
use grasshopper::targets::{honest, parsers};
use grasshopper::testkit::Case;

use crate::generators::{ENDINGS, ending, verdict_kind};
use crate::support::in_repo;

fn entries(folder: &str) -> Vec<PathBuf> {
    let entries = fs::read_dir(in_repo(folder)).unwrap();
    entries.map(|entry| entry.unwrap().path()).collect()
}

/// Runs each file in each of the subfolders of `root`, on the target that the subfolder names.
fn replay_all(root: &str) {
    let mut failures = Vec::new();
    for folder in entries(root) {
        let target = Target::ALL
            .into_iter()
            .find(|target| folder.ends_with(target.name));
        let target = target.unwrap_or_else(|| panic!("{folder:?} is named for no target"));
        for path in entries(&format!("{root}/{}", target.name)) {
            let result = target.run_stored(&fs::read(&path).unwrap(), Target::is_text(&path));
            let result = result.unwrap_or_else(|malformed| Err(malformed.to_string()));
            failures.extend(
                result
                    .err()
                    .map(|report| format!("{}: {report}", path.display())),
            );
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn every_regression_passes() {
    replay_all("tests/regressions");
}

#[test]
fn every_seed_passes() {
    replay_all("fuzz/seeds");
}

fn seeds(target: Target) -> impl Iterator<Item = Vec<u8>> {
    let paths = entries(&format!("fuzz/seeds/{}", target.name));
    paths.into_iter().map(|path| fs::read(path).unwrap())
}

#[test]
fn honest_seeds_reach_every_phase_and_the_largest_size() {
    let mut reached = BTreeSet::new();
    for case in seeds(Target::HONEST).map(|bytes| Case::decode(&bytes, false)) {
        let size = case.test.size();
        let mut phases = honest::check(&case.test.secrets()[0]).unwrap().phases();
        phases.extend((size.buttons() == 400).then(|| "400".into()));
        reached.extend(
            phases
                .iter()
                .map(|phase| format!("{}:{phase}", size.attacks())),
        );
    }
    assert_eq!(
        Vec::from_iter(reached).join(" "),
        "1:400 2:400 2:Narrow 2:Wide 3:400 3:FollowUp 3:Narrow 3:Scout 3:Wide \
         4:400 4:FollowUp 4:Narrow 4:NarrowWithHalf 4:Scout 4:Wide"
    );
}

#[test]
fn lying_seeds_reach_every_ending() {
    let endings = seeds(Target::LYING).map(|bytes| ending(&Case::decode(&bytes, true)));
    assert_eq!(BTreeSet::from_iter(endings), ENDINGS.into());
}

#[test]
fn simulator_seeds_reach_all_five_kinds_of_line() {
    let kinds = seeds(Target::SIMULATOR).map(|bytes| verdict_kind(&bytes));
    assert_eq!(BTreeSet::from_iter(kinds).len(), 5);
}

#[test]
fn parser_seeds_get_through_every_reader() {
    let depths: Vec<_> = seeds(Target::PARSERS)
        .map(|bytes| parsers::check(&bytes).unwrap())
        .collect();
    assert!(depths.iter().any(|depth| depth.is_test));
    assert!(depths.iter().any(|depth| depth.is_case && !depth.is_test));
    assert!(depths.iter().any(|depth| depth.messages > 1));
    assert!(depths.iter().any(|depth| depth.is_whole_game));
}

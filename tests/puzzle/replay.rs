//! Replays every seed and regression, with no need for cargo-fuzz.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use grasshopper::game::Secret;
use grasshopper::properties::{Target, parsers, solver};
use grasshopper::solver::{Guard, Move, Solver};
use grasshopper::testkit::{Case, Guarded, replay};

use crate::samples::{UNGUARDED_ENDINGS, ending, outcome, verdict_kind};
use crate::support::in_repo;

fn entries(folder: PathBuf) -> impl Iterator<Item = PathBuf> {
    fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path())
}

/// Runs each file in each of the subfolders of `root`, on the target that the subfolder names.
fn replay_all(root: &str) {
    let check = |case: &Case| solver::check(case);
    for folder in entries(in_repo(root)) {
        let target = Target::ALL
            .into_iter()
            .find(|target| folder.ends_with(target.name));
        let target = target.unwrap_or_else(|| panic!("{folder:?} is named for no target"));
        match target.name {
            "honest" => drop(replay::<Secret>(folder, check).unwrap()),
            "lying" => drop(replay::<Case>(folder, check).unwrap()),
            "mislead" => drop(replay::<Guarded>(folder, check).unwrap()),
            _ => entries(folder).for_each(|path| replay_file(target, &path)),
        }
    }
}

/// For a target that has no input type for [`replay`].
fn replay_file(target: Target, path: &Path) {
    let stored = fs::read(path).unwrap();
    let result = match target.case(&stored, Target::is_text(path)).unwrap() {
        Some(case) => target.run_case(case).map(drop),
        None => target.run_bytes(&stored),
    };
    result.unwrap_or_else(|report| panic!("{}: {report}", path.display()));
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
    entries(in_repo("fuzz/seeds").join(target.name)).map(|path| fs::read(path).unwrap())
}

fn seed_cases(target: Target) -> impl Iterator<Item = Case> {
    seeds(target).map(move |bytes| target.case(&bytes, false).unwrap().unwrap())
}

#[test]
fn honest_seeds_reach_every_kind_of_combo_and_the_largest_size() {
    let mut reached = BTreeSet::new();
    for case in seed_cases(Target::HONEST) {
        let (secret, attacks) = (&case.secrets()[0], case.size().attacks());
        let (mut solver, mut shown) = (
            Solver::new(case.size()),
            format!("\"{}\"", case.size().buttons()),
        );
        while let Ok(Move::Combo(combo)) = solver.next_move() {
            shown += &format!("{solver:?}");
            solver.reply(secret.damage(combo).unwrap());
        }
        // Each cycle starts at the state of its own number.
        let cycles = ["state 0", "state 1", "state 2"]
            .into_iter()
            .take(if attacks == 4 { 3 } else { 2 });
        let kinds = ["400", "scout", "follow-up", "half-known"]
            .into_iter()
            .chain(cycles);
        reached.extend(
            kinds
                .filter(|kind| shown.contains(&format!("{kind:?}")))
                .map(|kind| format!("{attacks}:{kind}")),
        );
    }
    assert_eq!(
        Vec::from_iter(reached).join(", "),
        "1:400, 2:400, 2:state 0, 2:state 1, 3:400, 3:scout, 3:state 0, 3:state 1, \
         4:400, 4:follow-up, 4:half-known, 4:scout, 4:state 0, 4:state 1, 4:state 2"
    );
}

#[test]
fn lying_seeds_reach_every_ending_for_each_number_of_attacks() {
    let endings: BTreeSet<_> = seed_cases(Target::LYING)
        .map(|case| (case.size().attacks(), ending(&case)))
        .collect();
    let wanted = (2..=4).flat_map(|attacks| UNGUARDED_ENDINGS.map(|ending| (attacks, ending)));
    let missing: Vec<_> = wanted.filter(|each| !endings.contains(each)).collect();
    assert_eq!(missing, []);
}

#[test]
fn mislead_seeds_have_each_guard_catch_a_lie_for_each_number_of_attacks() {
    let lied_to = seed_cases(Target::MISLEAD).filter(|case| outcome(case).false_replies > 0);
    let reached = lied_to.map(|case| {
        (
            case.size().attacks(),
            matches!(case.guard(), Guard::Correct(_)),
            ending(&case),
        )
    });
    let endings = [
        (false, "failed-certificate"),
        (true, "right"),
        (true, "too-many-lies"),
    ];
    let reached: BTreeSet<_> = reached.collect();
    for attacks in 2..=4 {
        for (corrects, ending) in endings {
            let wanted = (attacks, corrects, ending);
            assert!(reached.contains(&wanted), "no seed reaches {wanted:?}");
        }
    }
}

#[test]
fn ambush_seeds_tell_two_lies_and_its_regressions_all_of_theirs() {
    for case in seed_cases(Target::AMBUSH) {
        assert_eq!(outcome(&case).false_replies, 2, "{case}");
    }
    for path in entries(in_repo("tests/regressions/ambush")) {
        let case = Case::parse(&fs::read(&path).unwrap()).unwrap();
        let game = outcome(&case);
        assert!(game.false_replies > 0, "{}", path.display());
        assert_eq!(game.untold_lies, [], "{}", path.display());
    }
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

#[test]
fn the_lying_regressions_reach_what_they_are_kept_for() {
    for (name, combos, expected) in [
        (
            "cycle-on-a-solved-window-passes-the-bound",
            2,
            "missing-attack",
        ),
        ("follow-up-on-a-padded-window", 2, "impossible-reply"),
        ("opener-forgets-a-correlation-of-four", 4, "contradiction"),
        ("padding-is-read-as-another-attack", 1, "contradiction"),
    ] {
        let file = fs::read(in_repo(&format!("tests/regressions/lying/{name}.txt"))).unwrap();
        let case = Case::parse(&file).unwrap();
        assert_eq!(
            (outcome(&case).combos, ending(&case)),
            (combos, expected),
            "{name}"
        );
    }
}

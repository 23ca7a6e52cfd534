//! Replays every seed and regression, with no need for cargo-fuzz.

use std::collections::BTreeSet;
use std::fs;
use std::panic::catch_unwind;
use std::path::{Path, PathBuf};

use grasshopper::properties::{TARGETS, Target, parsers, solver};
use grasshopper::solver::{Guard, Move, Solver};
use grasshopper::testkit::Case;

use crate::samples::{UNGUARDED_ENDINGS, ending, outcome, verdict_kind};
use crate::support::{self, in_repo};

/// Without those whose names start with a dot, such as `.gitkeep` and `.DS_Store`.
fn entries(folder: PathBuf) -> impl Iterator<Item = PathBuf> {
    let all = fs::read_dir(folder).unwrap().map(Result::unwrap);
    let shown = all.filter(|entry| !entry.file_name().to_string_lossy().starts_with('.'));
    shown.map(|entry| entry.path())
}

fn replay(target: Target, path: &Path) {
    let place = path.display();
    let bytes = fs::read(path).unwrap();
    let case = target.case(path, &bytes);
    // The kit plays the earlier games that a case may need, and shows the game that fails.
    if let Some(case) = case.unwrap_or_else(|error| panic!("{place}: {error}")) {
        solver::check(case).unwrap_or_else(|failure| panic!("{place}: {failure}"));
    }
    let checked = catch_unwind(|| target.check(path, &bytes).unwrap());
    assert!(checked.is_ok(), "{place} fails");
}

#[test]
fn every_regression_passes() {
    for folder in entries(in_repo("tests/regressions")) {
        let name = folder.file_name().unwrap().to_string_lossy();
        let target = Target::named(&name).unwrap_or_else(|| panic!("{name} is no target"));
        entries(folder).for_each(|path| replay(target, &path));
    }
}

#[test]
fn every_seed_passes() {
    for target in TARGETS {
        for path in support::seeds(target.name) {
            replay(target, &path);
        }
    }
}

#[test]
fn every_fuzz_target_is_listed() {
    let files = entries(in_repo("fuzz/fuzz_targets"));
    let names = files.map(|path| path.file_stem().unwrap().to_string_lossy().into_owned());
    let listed = TARGETS.map(|target| target.name.to_string());
    assert_eq!(BTreeSet::from_iter(names), BTreeSet::from(listed));
}

fn seeds(target: &str) -> impl Iterator<Item = Vec<u8>> {
    let paths = support::seeds(target).into_iter();
    paths.map(|path| fs::read(path).unwrap())
}

fn seed_cases(name: &str) -> impl Iterator<Item = Case> {
    let target = Target::named(name).unwrap();
    seeds(name).map(move |bytes| target.case(Path::new("seed"), &bytes).unwrap().unwrap())
}

#[test]
fn honest_seeds_reach_every_kind_of_combo_and_the_largest_size() {
    let mut reached = BTreeSet::new();
    for case in seed_cases("honest") {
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
    let endings: BTreeSet<_> = seed_cases("lying")
        .map(|case| (case.size().attacks(), ending(&case)))
        .collect();
    let wanted = (2..=4).flat_map(|attacks| UNGUARDED_ENDINGS.map(|ending| (attacks, ending)));
    let missing: Vec<_> = wanted.filter(|each| !endings.contains(each)).collect();
    assert_eq!(missing, []);
}

#[test]
fn mislead_seeds_have_each_guard_catch_a_lie_for_each_number_of_attacks() {
    let lied_to = seed_cases("mislead").filter(|case| outcome(case).false_replies > 0);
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
    for case in seed_cases("ambush") {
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
    let kinds = seeds("simulator").map(|bytes| verdict_kind(&bytes));
    assert_eq!(BTreeSet::from_iter(kinds).len(), 5);
}

#[test]
fn parser_seeds_get_through_every_reader() {
    let depths: Vec<_> = seeds("parsers")
        .map(|bytes| parsers::check(&bytes))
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

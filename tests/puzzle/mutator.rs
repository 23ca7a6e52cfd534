//! The fuzzer's mutator, and inputs that are case files.

use std::collections::BTreeSet;
use std::ops::RangeFrom;

use arbitrary::{Arbitrary, Unstructured};
use grasshopper::game::Secret;
use grasshopper::solver::Guard;
use grasshopper::testkit::{Case, Family, Guarded, mutate};
use proptest::collection::vec;
use proptest::prelude::{any, prop_assert, prop_assert_eq, prop_oneof, proptest};
use proptest::strategy::Strategy;

use crate::samples::case;
use crate::support::{scaled, secret, size};

type Mutator = fn(&mut [u8], usize, usize, u32) -> usize;

const MUTATORS: [Mutator; 3] = [mutate::<Secret>, mutate::<Case>, mutate::<Guarded>];

/// Calls `mutator` as libFuzzer does.
fn mutant(mutator: Mutator, input: &[u8], max_size: usize, seed: u32) -> Vec<u8> {
    let mut data = input.to_vec();
    data.resize(input.len().max(max_size), 0);
    let size = mutator(&mut data, input.len(), max_size, seed);
    data.truncate(size);
    data
}

/// So many mutants, each of the one before.
fn lineage(mutator: Mutator, count: u32) -> Vec<Case> {
    let mut input = Vec::new();
    let mut cases = Vec::new();
    for seed in 0..count {
        input = mutant(mutator, &input, 4096, seed);
        cases.push(Case::parse(&input).unwrap());
    }
    cases
}

/// What a fuzz target that takes a `T` gets.
fn input<T: for<'a> Arbitrary<'a>>(bytes: &[u8]) -> Option<T> {
    T::arbitrary_take_rest(Unstructured::new(bytes)).ok()
}

/// Random bytes, and case files with numbers of any size.
fn any_input() -> impl Strategy<Value = Vec<u8>> {
    let with_numbers = |(case, combo, lies): (Case, usize, usize)| {
        let extreme = format!(
            "combo {combo}: say {lies}\ncombo {}: add -32768",
            usize::MAX
        );
        format!("{case}\n{extreme}\nguard: correct {lies}").into_bytes()
    };
    prop_oneof![
        vec(any::<u8>(), 0..60),
        any::<Guarded>().prop_map(|case| case.to_string().into_bytes()),
        any::<(Case, usize, usize)>().prop_map(with_numbers),
    ]
}

proptest! {
    #![proptest_config(scaled(300))]

    #[test]
    fn it_stays_within_its_limits_whatever_it_is_given(
        bytes in any_input(),
        size in prop_oneof![0..600_usize, any::<usize>()],
        max_size in prop_oneof![0..16_usize, 0..600_usize, any::<usize>()],
        seed: u32,
    ) {
        for mutator in MUTATORS {
            let new_size = mutator(&mut bytes.clone(), size, max_size, seed);
            prop_assert!(new_size <= max_size.min(bytes.len()));
        }
    }

    #[test]
    fn with_room_it_writes_a_case_file(bytes in any_input(), seed: u32) {
        for mutator in MUTATORS {
            let text = String::from_utf8(mutant(mutator, &bytes, 4096, seed))?;
            prop_assert_eq!(format!("{}\n", text.parse::<Case>()?), text);
        }
    }
}

#[test]
fn an_input_that_is_a_case_file_is_that_case() {
    let text = "2 4 2\nAAAB\nABAB\nguard: detect 1\ncombo 1: add 1\n";
    assert_eq!(input(text.as_bytes()), Some(case(text)));
    assert_eq!(*input::<Guarded>(text.as_bytes()).unwrap(), case(text));
    assert_eq!(input(text.as_bytes()), Some(secret("ABAB")));
}

#[test]
fn each_type_gets_all_the_lies_and_guards_that_it_takes_and_no_others() {
    let [secrets, lying, guarded] = MUTATORS.map(|mutator| lineage(mutator, 3000));
    let guards = |cases: &[Case]| BTreeSet::from_iter(cases.iter().map(Case::guard));
    let most_lies = |cases: &[Case]| cases.iter().map(|case| case.lies().len()).max();
    assert_eq!(guards(&secrets), [Guard::None].into());
    assert_eq!(most_lies(&secrets), Some(0));
    assert_eq!(guards(&lying), [Guard::None].into());
    assert!(most_lies(&lying) > Some(4));
    let allowances = [1, 2, 3, 5, 12].into_iter();
    let expected = allowances.flat_map(|lies| [Guard::Detect(lies), Guard::Correct(lies)]);
    assert_eq!(guards(&guarded), expected.collect());

    let attacks = BTreeSet::from_iter(secrets.iter().map(|case| case.size().attacks()));
    assert_eq!(attacks, [1, 2, 3, 4].into());
    for buttons in [4, 400] {
        assert!(secrets.iter().any(|case| case.size().buttons() == buttons));
    }
}

#[test]
fn most_mutants_keep_a_stretch_that_a_branch_may_need() {
    let parent = Family::Random.draw(size(100, 4), 0).to_string();
    let text = format!("1 100 4\n{parent}\n");
    let keeps = |seed: &u32| {
        let child = mutant(mutate::<Secret>, text.as_bytes(), 4096, *seed);
        assert_ne!(child, text.as_bytes());
        String::from_utf8(child).unwrap().contains(&parent[20..32])
    };
    let kept = (0..1000).filter(keeps).count();
    assert!((600..950).contains(&kept), "{kept}");
}

/// One step of `cargo fuzz tmin`: 51 runs of five mutations each, which are all told the old size.
fn shorter_failure(
    mutator: Mutator,
    best: &[u8],
    seeds: &mut RangeFrom<u32>,
    fails: &impl Fn(&Case) -> bool,
) -> Option<Vec<u8>> {
    for _ in 0..51 {
        let mut data = best.to_vec();
        for seed in seeds.take(5) {
            let size = mutator(&mut data, best.len(), best.len() - 1, seed);
            if input(&data[..size]).is_some_and(|case| fails(&case)) {
                return Some(data[..size].to_vec());
            }
        }
    }
    None
}

fn minimized(mutator: Mutator, start: &Case, fails: impl Fn(&Case) -> bool) -> String {
    let mut best = format!("{start}\n").into_bytes();
    let mut seeds = 0..;
    while let Some(shorter) = shorter_failure(mutator, &best, &mut seeds, &fails) {
        best = shorter;
    }
    String::from_utf8(best).unwrap()
}

#[test]
fn a_failure_that_needs_a_remainder_loses_whole_blocks() {
    let fails = |case: &Case| {
        let letters = case.secrets()[0].to_string();
        letters.len() % 10 == 3 && letters.ends_with("AAB")
    };
    let start = Case::from(secret(&format!("{}B", "A".repeat(22))));
    let shrinks = |run: &u32| {
        let seeds = &mut (run * 1000..);
        shorter_failure(
            mutate::<Secret>,
            format!("{start}\n").as_bytes(),
            seeds,
            &fails,
        )
        .is_some()
    };
    let runs = (0..20).filter(shrinks).count();
    assert!(runs >= 18, "only {runs} of 20");
}

#[test]
fn asking_for_shorter_inputs_minimizes_a_failure_as_text() {
    let large = Case::from(Family::Random.draw(size(400, 3), 1));
    let has_word = |case: &Case| case.secrets()[0].to_string().contains("ABBAC");
    assert!(has_word(&large));
    let small = minimized(mutate::<Secret>, &large, has_word);
    assert_eq!(small, "1 5 3\nABBAC\n");

    // Shorter bytes would fail too, but are no case file.
    let smallest = case(&minimized(mutate::<Secret>, &large, |_| true));
    assert_eq!(smallest.size().buttons(), 4);

    let lies = "guard: correct 12\ncombo 30: add 17\ncombo 44: deny 400\ncombo 9: set 200 B";
    let denies = |case: &Case| case.to_string().contains("deny");
    let small = minimized(
        mutate::<Guarded>,
        &case(&format!("{large}\n{lies}")),
        denies,
    );
    let small = case(&small);
    assert_eq!((small.size().buttons(), small.lies().len()), (4, 1));
}

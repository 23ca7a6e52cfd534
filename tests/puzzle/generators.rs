//! The generators reach what they are meant to, and stored inputs keep their meaning.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use arbitrary::Unstructured;
use grasshopper::game::Secret;
use grasshopper::properties::Target;
use grasshopper::properties::flood;
use grasshopper::properties::simulator::Script;
use grasshopper::solver::Guard;
use grasshopper::testkit::{Case, Guarded, Trick};
use proptest::prelude::any;
use sha2::{Digest, Sha512};

use crate::samples::{UNGUARDED_ENDINGS, bytes, ending, outcome, sample, verdict_kind};

fn decode(name: &str, bytes: &[u8]) -> Case {
    let target = Target::named(name).unwrap();
    target.case(Path::new("bytes"), bytes).unwrap().unwrap()
}

/// A name, and whether a secret's letters have that shape.
type Shape<'a> = (&'a str, &'a dyn Fn(&String) -> bool);

#[track_caller]
fn assert_has_the_hard_shapes(cases: impl Iterator<Item = Case>) {
    let secrets: Vec<String> = cases.map(|case| case.secrets()[0].to_string()).collect();
    let large = || {
        secrets
            .iter()
            .filter(|letters| letters.len() >= 300 && letters.contains('D'))
    };
    let first_neighbour = |letters: &str| letters.find(['B', 'D']).unwrap();
    let shapes: [Shape; 6] = [
        ("no neighbour until the end", &|s| {
            first_neighbour(s) == s.len() - 2
        }),
        ("a neighbour midway", &|s| {
            (100..200).contains(&first_neighbour(s))
        }),
        ("neighbours only at the start", &|s| {
            !s[4..].contains(['B', 'D'])
        }),
        ("long runs of A and C", &|s| {
            s.contains(&"A".repeat(50)) && s.contains(&"C".repeat(50))
        }),
        ("a short period", &|s| {
            (2..=12).any(|p| s[p..250] != s[p + 1..251] && s[p..250] == s[2 * p..250 + p])
        }),
        ("every letter common", &|s| {
            "ABCD".chars().all(|letter| s.matches(letter).count() > 50)
        }),
    ];
    for (name, has_shape) in shapes {
        let count = large().filter(|letters| has_shape(letters)).count();
        assert!(count >= 5, "only {count} secrets have {name}");
    }
    for buttons in [4, 400] {
        assert!(
            secrets.iter().any(|letters| letters.len() == buttons),
            "N is never {buttons}"
        );
    }
}

#[test]
fn proptest_draws_the_hard_shapes() {
    assert_has_the_hard_shapes(sample(any::<Secret>(), 4000).map(Case::from));
}

#[test]
fn proptest_meets_the_largest_size_of_each_subtask_in_its_usual_256_cases() {
    let sizes = sample(any::<Secret>(), 256).map(|secret| secret.size());
    let largest = sizes
        .filter(|size| size.buttons() == 400)
        .map(|size| size.attacks());
    assert!(BTreeSet::from_iter(largest).is_superset(&[2, 3, 4].into()));
}

#[test]
fn eight_fuzz_bytes_reach_the_hard_shapes() {
    assert_has_the_hard_shapes(
        sample(any::<[u8; 8]>(), 4000).map(|bytes| decode("honest", &bytes)),
    );
}

#[test]
fn a_secret_leaves_bytes_for_the_values_after_it() {
    let bytes: Vec<u8> = (0..20).collect();
    let (secret, next): (Secret, u8) = Unstructured::new(&bytes).arbitrary().unwrap();
    assert_eq!((secret.into(), next), (decode("honest", &bytes[1..9]), 9));
}

#[test]
fn lies_end_in_each_error_and_in_consistent_wrong_answers() {
    let from_fuzzer = sample(bytes(), 2000).map(|bytes| decode("lying", &bytes));
    for cases in [
        sample(any::<Case>(), 2000).collect::<Vec<_>>(),
        from_fuzzer.collect(),
    ] {
        let endings: Vec<&str> = cases.iter().map(ending).collect();
        for name in UNGUARDED_ENDINGS {
            let count = endings.iter().filter(|&&ending| ending == name).count();
            assert!(count >= 20, "only {count} games end as {name}");
        }
    }
}

#[test]
#[ignore = "`cargo slow` runs it"]
fn each_guard_meets_each_liar_at_the_very_limit_of_its_lies_and_past_it() {
    let mut met = BTreeMap::new();
    for case in sample(any::<Guarded>(), 4000) {
        let (game, allowed) = (outcome(&case), case.guard().lies());
        for lie in case
            .lies()
            .iter()
            .filter(|lie| !game.untold_lies.contains(lie))
        {
            let liar = match lie.trick {
                Trick::Set(..) => "a nearby secret",
                Trick::Vouch(_) => "a false pass",
                Trick::Deny(_) => "a false alarm",
                _ => continue,
            };
            let corrects = matches!(case.guard(), Guard::Correct(_));
            if game.false_replies >= allowed.max(2) {
                *met.entry((corrects, liar, game.false_replies > allowed))
                    .or_insert(0) += 1;
            }
        }
    }
    assert_eq!(met.len(), 2 * 3 * 2, "{met:?}");
}

#[test]
fn scripts_end_in_all_five_kinds_of_line() {
    let kinds: BTreeSet<_> = sample(bytes(), 2000)
        .map(|bytes| verdict_kind(&bytes))
        .collect();
    assert_eq!(kinds.len(), 5, "{kinds:?}");
}

/// Seeds and regressions are stored as bytes. If this fails, they no longer test what they did.
#[test]
fn stored_bytes_keep_their_meaning() {
    let bytes =
        b"\x00\x08\x00\x02\x07\x00\x00\x00\x05\x83\x0d\x03\x00\x00\x02\xfe\x00\x01\x0f\x02\x00\x41";
    let decoded = [
        decode("honest", bytes).to_string(),
        decode("lying", bytes).to_string(),
        Script::decode(bytes).to_string(),
        flood::Case::from_bytes(
            b"\x01\x00\x02\x00\x01\x01\x02\x01\x04\x01\x03\x00\x01\x05\x00\x02\x01\x06\x01\x05\x01",
        )
        .to_string(),
    ];
    assert_eq!(
        decoded,
        [
            "1 12 4\nACBABCAAABAD",
            "1 12 4\nACCDDAAADBAA\ncombo 4: add -1\ncombo 1: add -2\ncombo 2: say 2",
            "secret ACCDDCAADBAA\nplay 1×:\nplay 1×: 12×2 8×1\nplay 3×:\nanswer ACCDDCAADBAAA",
            "shape [2, 3], start [1, 2], Full connectivity\n\
             Near { target: Some(3), tolerance: None }, walls and water [128], new colour 2\n\
             1 254 1\n254 1 1\n"
        ]
    );
}

/// The same promise for every branch of the decoders, which one readable example cannot reach.
#[test]
fn a_thousand_inputs_keep_their_meaning() {
    let mut decoded = Sha512::new();
    for number in 0..1000_u16 {
        let bytes = Sha512::digest(number.to_le_bytes());
        decoded.update(decode("honest", &bytes).to_string());
        decoded.update(decode("lying", &bytes).to_string());
        decoded.update(Script::decode(&bytes).to_string());
        decoded.update(flood::Case::from_bytes(&bytes).to_string());
    }
    assert_eq!(
        decoded.finalize()[..8],
        [252, 40, 162, 133, 114, 219, 104, 149]
    );
}

#[test]
fn a_thousand_inputs_of_mislead_keep_their_meaning() {
    let inputs = (0..1000_u16).map(|number| Sha512::digest(number.to_le_bytes()));
    let decoded: String = inputs
        .map(|bytes| decode("mislead", &bytes).to_string())
        .collect();
    assert_eq!(
        Sha512::digest(decoded)[..8],
        [223, 59, 140, 80, 164, 171, 249, 89]
    );
}

//! The generators reach what they are meant to, and stored inputs keep their meaning.

use std::collections::BTreeSet;

use grasshopper::flood::checks as flood;
use grasshopper::solver::Error;
use grasshopper::targets::lying::{self, Ending};
use grasshopper::targets::simulator::Script;
use grasshopper::testkit::Case;
use grasshopper::testkit::draw::{mutate, rng};
use proptest::test_runner::{TestError, TestRunner};
use sha2::{Digest, Sha512};

use crate::strategies::{bytes, honest_case, lying_case, sample};
use crate::support::{secret, seeded};

/// A name, and whether a secret's letters have that shape.
type Shape<'a> = (&'a str, &'a dyn Fn(&String) -> bool);

#[track_caller]
fn assert_has_the_hard_shapes(cases: impl Iterator<Item = Case>) {
    let secrets: Vec<String> = cases
        .map(|case| case.test.secrets()[0].to_string())
        .collect();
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
    assert_has_the_hard_shapes(sample(honest_case(), 4000));
}

#[test]
fn eight_fuzz_bytes_reach_the_hard_shapes() {
    let decode = |bytes: [u8; 8]| Case::decode(&bytes, false);
    assert_has_the_hard_shapes(sample(proptest::prelude::any::<[u8; 8]>(), 4000).map(decode));
}

#[test]
fn proptest_shrinks_to_the_fewest_buttons_that_fail() {
    let result = TestRunner::new(seeded(100)).run(&honest_case(), |case| {
        proptest::prop_assert!(case.test.size().buttons() < 17);
        Ok(())
    });
    let Err(TestError::Fail(_, smallest)) = result else {
        panic!("{result:?}")
    };
    assert_eq!(smallest.test.size(), crate::support::size(17, 1));
}

/// A name for how the game of `case` ends.
pub fn ending(case: &Case) -> &'static str {
    match lying::check(&case.test.secrets()[0], &case.lies).unwrap() {
        Ending::Right => "right",
        Ending::Misled => "misled",
        Ending::Refused(Error::ImpossibleReply { .. }) => "impossible-reply",
        Ending::Refused(Error::Contradiction { .. }) => "contradiction",
        Ending::Refused(Error::MissingAttack { .. }) => "missing-attack",
        Ending::Refused(other) => panic!("{other}"),
    }
}

pub const ENDINGS: [&str; 5] = [
    "contradiction",
    "impossible-reply",
    "misled",
    "missing-attack",
    "right",
];

#[test]
fn lies_end_in_each_error_and_in_consistent_wrong_answers() {
    let from_fuzzer = sample(bytes(), 2000).map(|bytes| Case::decode(&bytes, true));
    for cases in [
        sample(lying_case(), 2000).collect::<Vec<_>>(),
        from_fuzzer.collect(),
    ] {
        let endings: Vec<&str> = cases.iter().map(ending).collect();
        for name in ENDINGS {
            let count = endings.iter().filter(|&&ending| ending == name).count();
            assert!(count >= 20, "only {count} games end as {name}");
        }
    }
}

/// A script's verdict, with every count as "count".
pub fn verdict_kind(bytes: &[u8]) -> String {
    let verdict = Script::decode(bytes).check().unwrap();
    verdict.parse::<usize>().map_or(verdict, |_| "count".into())
}

#[test]
fn scripts_end_in_all_five_kinds_of_line() {
    let kinds: BTreeSet<_> = sample(bytes(), 2000)
        .map(|bytes| verdict_kind(&bytes))
        .collect();
    assert_eq!(kinds.len(), 5, "{kinds:?}");
}

#[test]
fn mutants_differ_and_most_stay_close() {
    let (parent, mut rng) = (secret(&"ABCD".repeat(100)), rng(0));
    let distance = |_| {
        let mutant = mutate(&parent, &mut rng).to_string();
        mutant
            .bytes()
            .zip(parent.to_string().bytes())
            .filter(|(new, old)| new != old)
            .count()
    };
    let mut distances: Vec<usize> = (0..100).map(distance).collect();
    distances.sort_unstable();
    assert!(
        (1..20).contains(&distances[50]) && distances[99] > 50,
        "{distances:?}"
    );
}

/// Seeds and regressions are stored as bytes. If this fails, they no longer test what they did.
#[test]
fn stored_bytes_keep_their_meaning() {
    let bytes =
        b"\x00\x08\x00\x02\x07\x00\x00\x00\x05\x83\x0d\x03\x00\x00\x02\xfe\x00\x01\x0f\x02\x00\x41";
    let decoded = [
        Case::decode(bytes, false).to_string(),
        Case::decode(bytes, true).to_string(),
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
        decoded.update(Case::decode(&bytes, false).to_string());
        decoded.update(Case::decode(&bytes, true).to_string());
        decoded.update(Script::decode(&bytes).to_string());
        decoded.update(flood::Case::from_bytes(&bytes).to_string());
    }
    assert_eq!(
        decoded.finalize()[..8],
        [252, 40, 162, 133, 114, 219, 104, 149]
    );
}

//! What the suite promises, read back from its secrets.

use std::collections::{BTreeSet, HashSet};

use grasshopper::game::Size;
use sha2::{Digest, Sha256};

use super::subtask;

fn secrets(attacks: usize) -> Vec<String> {
    let tests = subtask(attacks);
    let secrets = tests.iter().flat_map(|each| each.test.secrets());
    secrets.map(ToString::to_string).collect()
}

#[test]
fn it_has_small_sizes_every_remainder_and_the_powers_of_two() {
    for attacks in Size::ATTACKS {
        let sizes: BTreeSet<usize> = secrets(attacks).iter().map(String::len).collect();
        let around = [8, 16, 32, 64, 128, 256].map(|power| power - 1..=power + 2);
        for buttons in around.into_iter().flatten().chain(4..=40).chain([400]) {
            assert!(sizes.contains(&buttons), "S = {attacks}, N = {buttons}");
        }
        for block in 1..=20 {
            let remainders: HashSet<usize> = sizes.range(380..).map(|size| size % block).collect();
            assert_eq!(remainders.len(), block);
        }
    }
}

#[test]
fn the_first_neighbour_of_either_kind_is_at_every_button() {
    for (attacks, neighbours) in [(2, "B"), (3, "BC"), (4, "BD")] {
        let largest = secrets(attacks).into_iter().filter(|it| it.len() == 400);
        let found: HashSet<(usize, char)> = largest
            .filter_map(|it| {
                it.char_indices()
                    .find(|(_, letter)| neighbours.contains(*letter))
            })
            .collect();
        // The other neighbour needs a button after it.
        assert_eq!(found.len(), (400 - neighbours.len()) * neighbours.len());
    }
}

#[test]
fn the_last_neighbour_is_at_every_button() {
    for (attacks, neighbours) in [(3, ['B', 'C']), (4, ['B', 'D'])] {
        let largest = secrets(attacks).into_iter().filter(|it| it.len() == 400);
        let found: BTreeSet<usize> = largest.filter_map(|it| it.rfind(neighbours)).collect();
        assert_eq!(found, (2..400).collect());
    }
}

#[test]
fn no_secret_repeats_where_there_is_another() {
    for attacks in 2..=4 {
        let all = secrets(attacks);
        let distinct: HashSet<&String> = all.iter().collect();
        assert_eq!(distinct.len(), all.len());
    }
}

#[test]
fn every_test_has_a_second_scenario_and_one_is_as_large_as_can_be() {
    for attacks in Size::ATTACKS {
        let mut has_largest = false;
        for each in subtask(attacks) {
            let scenarios = each.test.secrets().len();
            assert!(scenarios > 1);
            has_largest |= scenarios == 100 && each.test.size().buttons() == 400;
        }
        assert!(has_largest);
    }
}

/// Scores are compared from day to day, and exported tests are kept.
#[test]
fn it_stays_fixed() {
    let tests = Size::ATTACKS
        .flat_map(subtask)
        .map(|each| format!("{}\n", each.test));
    let digest = Sha256::digest(tests.collect::<String>());
    assert_eq!(
        u64::from_be_bytes(digest[..8].try_into().unwrap()),
        7185022514535490585
    );
}

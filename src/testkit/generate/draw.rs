//! Valid secrets by construction: all of them, or the nearest to any letters.

use crate::game::test_file::Test;
use crate::game::{Secret, Size};
use crate::testkit::Family;
use crate::testkit::generate::{Choices, Rng};

/// A test that takes `families` in turn, from a random one.
pub fn generate(families: &[Family], size: Size, scenarios: usize, rng: &mut Rng) -> Test {
    let in_turn = families.iter().cycle();
    let families = in_turn.skip(rng.below(families.len()));
    let secrets = families.map(|family| family.secret(size, rng));
    Test::new(secrets.take(scenarios).collect())
}

/// Every secret of `size`, in alphabetical order.
///
/// ```
/// use grasshopper::game::Size;
/// use grasshopper::testkit::{check, every_secret};
///
/// for secret in every_secret(Size::new(6, 3)?) {
///     check(|n, s, kombo| grasshopper::solve(n, s, kombo), &secret)?;
/// }
/// assert_eq!(every_secret(Size::new(4, 4)?).count(), 6);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn every_secret(size: Size) -> impl Iterator<Item = Secret> {
    let last = size.attacks() as u8 - 1;
    let next = move |attacks: &Vec<u8>| {
        let button = (1..attacks.len()).rfind(|&button| attacks[button] < last)?;
        let mut next = attacks.clone();
        next[button] += 1;
        next[button + 1..].fill(0);
        Some(next)
    };
    std::iter::successors(Some(vec![0; size.buttons()]), next)
        .filter_map(move |attacks| Secret::from_attacks(size, attacks).ok())
}

/// Makes `attacks` a secret by setting button 0 to `A` and moving missing attacks in at the end.
pub(crate) fn repair(size: Size, attacks: Vec<u8>) -> Secret {
    let in_order: Vec<u8> = (0..size.attacks() as u8).collect();
    repair_at(size, attacks, &in_order, (1..size.buttons()).rev())
}

/// Gives each attack in `order` that is missing the next of `buttons` that can be spared.
pub(crate) fn repair_at(
    size: Size,
    mut attacks: Vec<u8>,
    order: &[u8],
    mut buttons: impl Iterator<Item = usize>,
) -> Secret {
    attacks[0] = 0;
    for &attack in order {
        if !attacks.contains(&attack) {
            let shared = |attack| {
                attacks
                    .iter()
                    .filter(|&&each| each == attack)
                    .nth(1)
                    .is_some()
            };
            let spare = buttons.find(|&button| shared(attacks[button]));
            attacks[spare.expect("there are at least as many buttons as attacks")] = attack;
        }
    }
    Secret::from_attacks(size, attacks).expect("every promise was just kept")
}

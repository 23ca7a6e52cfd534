//! How many combos the game itself demands, whoever plays it.

use num_bigint::BigUint;

use super::{MAX_PRESSES, Size};

/// The fewest combos that any solver needs at worst: `⌈log₄₀₀(valid secrets)⌉`, computed exactly.
///
/// A combo that is not empty deals 1 to 400 damage, so `q` combos tell at most `400^q` secrets
/// apart.
pub fn counting_bound(size: Size) -> usize {
    let secrets = count_secrets(size);
    let mut told_apart = BigUint::from(1_u8);
    let mut combos = 0;
    while told_apart < secrets {
        told_apart *= MAX_PRESSES;
        combos += 1;
    }
    combos
}

fn count_secrets(size: Size) -> BigUint {
    // `ways[m]` counts the starts of a secret in which `m` attacks have not appeared yet.
    let attacks = size.attacks();
    let mut ways = vec![BigUint::ZERO; attacks + 1];
    ways[attacks - 1] += 1_u8;
    for _ in 1..size.buttons() {
        for missing in 0..attacks {
            // The next button has one of the attacks that are still missing, or one that is not.
            let by_new_attack = &ways[missing + 1] * (missing + 1);
            ways[missing] *= attacks - missing;
            ways[missing] += by_new_attack;
        }
    }
    ways.swap_remove(0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn secrets_are_counted_as_by_inclusion_and_exclusion() {
        let size = Size::new(400, 4).unwrap();
        let strings = |letters: u8| BigUint::from(letters).pow(399);
        let expected = strings(4) + strings(2) * 3_u8 - strings(3) * 3_u8 - strings(1);
        assert_eq!(count_secrets(size), expected);
        assert_eq!(count_secrets(Size::new(4, 4).unwrap()), 6_u8.into());
    }
}

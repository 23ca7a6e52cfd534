//! How many combos this solver needs at worst, and how many any solver needs.

use num_bigint::BigUint;

use crate::game::{MAX_PRESSES, Size};

/// For each `S`, and each count of combos from 0, the most buttons that so many always read.
/// An entry of 3 means none, since `N` is at least 4.
///
/// The proof recomputes this, and prints the new table if they differ.
const REACH: [&[u16]; 4] = [
    &[400],
    &[
        3, 9, 18, 26, 35, 43, 52, 60, 69, 77, 86, 94, 103, 111, 120, 128, 137, 145, 154, 162, 171,
        179, 188, 196, 205, 213, 222, 230, 239, 247, 256, 264, 273, 281, 290, 298, 307, 315, 324,
        332, 341, 349, 358, 366, 375, 383, 392, 400,
    ],
    &[
        3, 3, 8, 13, 18, 24, 29, 34, 40, 45, 51, 56, 61, 67, 72, 77, 83, 88, 94, 99, 104, 110, 115,
        120, 126, 131, 137, 142, 147, 153, 158, 163, 169, 174, 180, 185, 190, 196, 201, 206, 212,
        217, 223, 228, 233, 239, 244, 249, 255, 260, 266, 271, 276, 282, 287, 292, 298, 303, 309,
        314, 319, 325, 330, 335, 341, 346, 352, 357, 362, 368, 373, 378, 384, 389, 395, 400,
    ],
    &[
        3, 3, 3, 7, 10, 17, 21, 26, 30, 34, 39, 42, 47, 51, 56, 60, 64, 68, 73, 77, 81, 85, 90, 94,
        98, 102, 107, 111, 115, 119, 124, 128, 132, 136, 141, 145, 149, 153, 158, 162, 166, 170,
        175, 179, 183, 187, 192, 196, 200, 204, 209, 213, 217, 221, 226, 230, 234, 238, 243, 247,
        251, 255, 260, 264, 268, 272, 277, 281, 285, 289, 294, 298, 302, 306, 311, 315, 319, 323,
        328, 332, 336, 340, 345, 349, 353, 357, 362, 366, 370, 374, 379, 383, 387, 391, 396, 400,
    ],
];

/// The most combos that the solver plays at this size, whatever the replies.
///
/// ```
/// use grasshopper::game::Size;
/// use grasshopper::solver::{counting_bound, proven_bound};
///
/// let size = Size::new(400, 2)?;
/// assert_eq!((proven_bound(size), counting_bound(size)), (47, 47));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn proven_bound(size: Size) -> usize {
    REACH[size.attacks() - 1].partition_point(|&reach| usize::from(reach) < size.buttons())
}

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

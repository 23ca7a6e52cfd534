//! How many combos this solver needs at worst.

use crate::game::Size;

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
/// use grasshopper::game::{Size, counting_bound};
/// use grasshopper::solver::proven_bound;
///
/// let size = Size::new(400, 2)?;
/// assert_eq!((proven_bound(size), counting_bound(size)), (47, 47));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn proven_bound(size: Size) -> usize {
    REACH[size.attacks() - 1].partition_point(|&reach| usize::from(reach) < size.buttons())
}

//! How many combos this solver needs at worst.
//!
//! At `N = 400` that is one above the counting bound for three and four attacks, and whether the gap
//! can be closed is open. A *bit* here is a factor of two in the number of secrets.
//!
//! | `S` | Replies that the average combo must use | A ladder and a probe use | Bits to spare then |
//! |---|--:|--:|--:|
//! | 3 | 373.8 | 378 | 1.21 |
//! | 4 | 382.9 | 384 | 0.40 |
//!
//! - The easy arguments for a higher bound fail. One combo can give all 400 replies. The worst reply
//!   to our scouts wastes 1.13 and 2.57 bits, and the counting bound has 7.2 and 5.9 to spare.
//! - Four attacks need an opener that wastes under 0.4 bits, or combos that use more than 384 replies
//!   evenly.
//! - For three the arithmetic fits, with a scout that leaves three rows and a side game that never
//!   ends and keeps up to 70 rows. No such scout or probes are known, and the table would need
//!   thousands of states.

use crate::game::Size;

/// For each `S`, and each count of combos from 0, the most buttons that so many always read.
/// An entry of 3 means none, since `N` is at least 4.
///
/// The proof recomputes this, and prints the new table if they differ. After a change, draw the
/// manual's plot again, with matplotlib installed:
///
/// ```sh
/// cargo run -q -- bounds --all --json | python3 scripts/plot_bounds.py docs/bounds.svg
/// ```
const REACH: [&[u16]; 4] = [
    &[400],
    &[
        3, 9, 18, 26, 35, 43, 52, 60, 69, 77, 86, 94, 103, 111, 120, 128, 137, 145, 154, 162, 171,
        179, 188, 196, 205, 213, 222, 230, 239, 247, 256, 264, 273, 281, 290, 298, 307, 315, 324,
        332, 341, 349, 358, 366, 375, 383, 392, 400,
    ],
    &[
        3, 3, 9, 15, 21, 27, 32, 37, 43, 48, 53, 59, 64, 69, 75, 80, 85, 91, 96, 101, 107, 112,
        117, 123, 128, 133, 139, 144, 149, 155, 160, 165, 171, 176, 181, 187, 192, 197, 203, 208,
        213, 219, 224, 229, 235, 240, 245, 251, 256, 261, 267, 272, 277, 283, 288, 293, 299, 304,
        309, 315, 320, 325, 331, 336, 341, 347, 352, 357, 363, 368, 373, 379, 384, 389, 395, 400,
    ],
    &[
        3, 3, 3, 8, 11, 17, 21, 26, 31, 34, 40, 42, 48, 51, 57, 61, 65, 70, 74, 78, 82, 87, 91, 95,
        100, 104, 108, 112, 117, 121, 125, 130, 134, 138, 142, 147, 151, 155, 160, 164, 168, 172,
        177, 181, 185, 190, 194, 198, 202, 207, 211, 215, 220, 224, 228, 232, 237, 241, 245, 250,
        254, 258, 262, 267, 271, 275, 280, 284, 288, 292, 297, 301, 305, 310, 314, 318, 322, 327,
        331, 335, 340, 344, 348, 352, 357, 361, 365, 370, 374, 378, 382, 387, 391, 395, 400,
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

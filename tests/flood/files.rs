//! The readers, against any bytes.

use grasshopper::flood::files::check::check_bytes;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::support::png_file::{KINDS, PngFile};
use crate::support::seeded;

const SCRAPS: &[&str] = &[
    "0", "1", "1 ", "2 ", "-", " ", ",", ";", "\t", "\n", "\r", "\"", "x",
];

proptest! {
    #![proptest_config(seeded(1200))]

    #[test]
    fn text_that_is_read_survives_saving(
        pieces in vec(select(SCRAPS), 0..12),
    ) {
        check_bytes(pieces.concat().as_bytes()).map_err(TestCaseError::fail)?;
    }

    #[test]
    fn a_png_survives_saving_and_damage(
        (kind, depth) in select(&KINDS[..]),
        samples in vec(any::<u8>(), 80),
        has_transparency: bool,
        (place, flip) in any::<(Index, u8)>(),
    ) {
        let mut png = PngFile::blank(kind, depth, [2, 5]);
        png.samples.iter_mut().zip(samples).for_each(|(byte, random)| *byte = random);
        png.transparency = png.transparency_for_black().filter(|_| has_transparency);
        let mut file = png.encode();
        check_bytes(&file).map_err(TestCaseError::fail)?;
        *place.get_mut(&mut file) ^= flip;
        check_bytes(&file).map_err(TestCaseError::fail)?;
    }
}

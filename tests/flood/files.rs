//! The readers, against any bytes.

use std::cell::Cell;

use grasshopper::formats::grids::rows::{self, Options};
use grasshopper::properties::grids::{Outcome, Sample, check_file, check_sample};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::TestRunner;

use crate::support::png_file::{KINDS, PngFile};
use crate::support::{seeded, seeds};

const SCRAPS: &[&str] = &[
    "0", "1", "1 ", "2 ", "-", " ", ",", ";", "\t", "\n", "\r", "\"", "x", "#", ".", "e", "\n",
    "[", "]", "|", "110\n",
];

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn text_that_is_read_survives_saving(
        pieces in vec(select(SCRAPS), 0..20),
    ) {
        check_file(pieces.concat().as_bytes()).map_err(TestCaseError::fail)?;
    }

    /// Fewer columns could be a size or packed digits, and fewer rows the exercise on one line.
    #[test]
    fn plain_integers_are_read_as_themselves(
        columns in 4_usize..7,
        cells in vec(prop_oneof![4 => -1_i64..4, 1 => 10_i64..120, 1 => any::<i64>()], 12..30),
    ) {
        let words: Vec<_> = cells.iter().map(i64::to_string).collect();
        let text: String = words.chunks_exact(columns).map(|row| row.join(" ") + "\n").collect();
        let grid = rows::read(&text, Options::default())?.grid;
        prop_assert_eq!(grid.columns, columns);
        prop_assert_eq!(grid.cells, &cells[..cells.len() / columns * columns]);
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
        check_file(&file).map_err(TestCaseError::fail)?;
        *place.get_mut(&mut file) ^= flip;
        check_file(&file).map_err(TestCaseError::fail)?;
    }
}

#[test]
fn a_grid_in_any_form_reads_back_or_is_refused() {
    let samples = vec(any::<u8>(), 40).prop_map(|bytes| Sample::from_bytes(&bytes));
    let config = seeded(2000);
    let cases = config.cases;
    let read_back = Cell::new(0);
    let result = TestRunner::new(config).run(&samples, |sample| {
        let outcome = check_sample(&sample).map_err(TestCaseError::fail)?;
        read_back.update(|count| count + u32::from(outcome == Outcome::Same));
        Ok(())
    });
    result.unwrap();
    // A reader that refused everything would pass so far.
    assert!(read_back.get() > cases / 3 * 2, "{read_back:?} of {cases}");
}

#[test]
fn damage_gets_past_the_checksums() {
    let file = PngFile::blank(png::ColorType::Indexed, 2, [2, 5]).encode();
    let palette = file.windows(4).position(|name| name == b"PLTE").unwrap() + 4;
    // Any bytes make a palette, so only the checksum could turn these away.
    for place in palette..palette + 12 {
        let mut damaged = file.clone();
        damaged[place] ^= 0x55;
        assert_eq!(check_file(&damaged), Ok(true));
    }
}

#[test]
fn each_seed_gets_through_a_reader() {
    for path in seeds("grids") {
        let accepted = check_file(&std::fs::read(&path).unwrap());
        assert_eq!(accepted, Ok(true), "{}", path.display());
    }
}

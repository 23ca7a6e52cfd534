//! The readers, against any bytes.

use std::cell::RefCell;
use std::collections::BTreeMap;

use grasshopper::properties::grids::{
    Reading, Sample, check_bytes, check_sample, readers_that_accept,
};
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
    #![proptest_config(seeded(1200))]

    #[test]
    fn text_that_is_read_survives_saving(
        pieces in vec(select(SCRAPS), 0..20),
    ) {
        check_bytes(pieces.concat().as_bytes()).map_err(TestCaseError::fail)?;
    }

    #[test]
    fn plain_integers_are_read_as_themselves(
        columns in 1_usize..4,
        cells in vec(prop_oneof![4 => -1_i64..4, 1 => 10_i64..120, 1 => any::<i64>()], 3..10),
    ) {
        let words: Vec<_> = cells.iter().map(i64::to_string).collect();
        let text: String = words.chunks_exact(columns).map(|row| row.join(" ") + "\n").collect();
        readers_that_accept(text.as_bytes()).map_err(TestCaseError::fail)?;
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
        readers_that_accept(&file).map_err(TestCaseError::fail)?;
        *place.get_mut(&mut file) ^= flip;
        readers_that_accept(&file).map_err(TestCaseError::fail)?;
    }
}

#[test]
fn no_grid_becomes_another_in_silence() {
    let readings = RefCell::new(BTreeMap::<Reading, u32>::new());
    let samples = vec(any::<u8>(), 34).prop_map(|bytes| Sample::from_bytes(&bytes));
    let config = seeded(3000);
    let cases = config.cases;
    let outcome = TestRunner::new(config).run(&samples, |sample| {
        let reading = check_sample(&sample).map_err(TestCaseError::fail)?;
        *readings.borrow_mut().entry(reading).or_default() += 1;
        Ok(())
    });
    outcome.unwrap();
    // A reader that refused or doubted everything would pass so far.
    let readings = readings.into_inner();
    assert!(readings[&Reading::Same] > cases / 100 * 88, "{readings:?}");
}

#[test]
fn damage_gets_past_the_checksums() {
    let file = PngFile::blank(png::ColorType::Indexed, 2, [2, 5]).encode();
    let palette = file.windows(4).position(|name| name == b"PLTE").unwrap() + 4;
    // Any bytes make a palette, so only the checksum could turn these away.
    for place in palette..palette + 12 {
        let mut damaged = file.clone();
        damaged[place] ^= 0x55;
        assert_eq!(readers_that_accept(&damaged), Ok(vec!["picture"]));
    }
}

#[test]
fn each_seed_gets_through_a_reader() {
    for path in seeds("grids") {
        let readers = readers_that_accept(&std::fs::read(&path).unwrap()).unwrap();
        assert!(!readers.is_empty(), "{}", path.display());
    }
}

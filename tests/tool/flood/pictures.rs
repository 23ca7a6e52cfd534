//! Both commands on PNG files.

use std::collections::BTreeSet;

use png::ColorType::{Grayscale, GrayscaleAlpha, Indexed, Rgb, Rgba};

use super::{run_on, run_to_file};
use crate::support::png_file::{KINDS, PngFile, see};

const ORANGE: [u16; 4] = [0xFFFF, 0x8888, 0, 0xFFFF];

fn fill(png: &PngFile, options: &str) -> Vec<u8> {
    let (run, file) = run_to_file(&format!("fill --at 0,0 {options} -o"), &png.encode());
    assert_eq!(run.exits(0), "");
    file.unwrap()
}

#[test]
fn every_kind_keeps_its_colours_outside_the_region() {
    for (kind, depth) in KINDS {
        for has_transparency in [false, true] {
            let mut png = PngFile::blank(kind, depth, [3, 11]);
            // The first row is the region, the second a fence, and the third has all sorts.
            let row_bytes = png.samples.len() / 3;
            png.samples[row_bytes..].fill(0xFF);
            for (byte, i) in png.samples[2 * row_bytes..].iter_mut().zip(0_u8..) {
                *byte = i.wrapping_mul(37);
            }
            png.transparency = png.transparency_for_black().filter(|_| has_transparency);

            let mut expected = see(&png.encode()).pixels;
            expected[..11].fill(ORANGE);
            let filled = see(&fill(&png, "--with #ff8800"));
            assert_eq!(
                filled.pixels, expected,
                "{kind:?} {depth} {has_transparency}"
            );
        }
    }
}

#[test]
fn an_image_widens_only_as_far_as_the_new_colour_needs() {
    let every_index: Vec<u8> = (0..=255).chain([0]).collect();
    for (kind, depth, samples, colour, expected) in [
        (Grayscale, 8, &[1, 2][..], "#777777", (Grayscale, 8)),
        (Grayscale, 8, &[1, 2], "200", (Grayscale, 8)),
        (Grayscale, 8, &[1, 2], "#77777780", (GrayscaleAlpha, 8)),
        (Grayscale, 8, &[1, 2], "#f80", (Rgb, 8)),
        (Grayscale, 8, &[1, 2], "#f808", (Rgba, 8)),
        (Grayscale, 1, &[1], "#fff", (Grayscale, 1)),
        (Grayscale, 1, &[1], "#777", (Grayscale, 4)),
        (Grayscale, 16, &[0, 1], "#f80", (Rgb, 16)),
        (Rgb, 8, &[1, 2, 3], "#777", (Rgb, 8)),
        (Rgb, 8, &[1, 2, 3], "#123456789abc", (Rgb, 16)),
        (Rgba, 8, &[1, 2, 3, 4], "#f80", (Rgba, 8)),
        (Indexed, 1, &[1], "#010000", (Indexed, 1)),
        (Indexed, 1, &[2], "#f808", (Indexed, 2)),
        (Indexed, 8, &every_index[..256], "#f80", (Indexed, 8)),
        (Indexed, 8, &every_index, "#f80", (Rgb, 8)),
        (Indexed, 8, &every_index, "#f808", (Rgba, 8)),
    ] {
        let filled = fill(
            &PngFile::row(kind, depth, samples),
            &format!("--with {colour}"),
        );
        assert_eq!(
            see(&filled).kind,
            expected,
            "{kind:?} {depth} with {colour}"
        );
    }
}

#[test]
fn painting_with_the_transparent_colour_is_still_opaque() {
    let mut png = PngFile::row(Grayscale, 8, &[9, 0]);
    png.transparency = png.transparency_for_black();
    assert_eq!(
        see(&fill(&png, "--with #000")).pixels,
        [[0, 0, 0, 0xFFFF], [0; 4]]
    );
}

#[test]
fn options_count_in_the_levels_of_the_image() {
    let rgb = PngFile::row(Rgb, 8, &[10, 10, 10, 15, 5, 10, 10, 10, 16, 255, 0, 0]);
    let deep = PngFile::row(Grayscale, 16, &[1, 0, 1, 5, 1, 6]);
    for (png, options, area) in [
        (&rgb, "--tolerance 5", 2),
        (&rgb, "--tolerance 70000", 4),
        (&rgb, "--border #f00", 3),
        (&rgb, "--target 10", 1),
        (&rgb, "--target #0a0a0b", 0),
        (&deep, "--tolerance 5", 2),
        (&deep, "--border 261", 1),
    ] {
        let pixels = see(&fill(png, &format!("--with #f80 {options}"))).pixels;
        assert_eq!(
            pixels.iter().filter(|&&pixel| pixel == ORANGE).count(),
            area,
            "{options}"
        );
    }
}

#[test]
fn metadata_is_kept_while_it_stays_true() {
    let mut png = PngFile::row(Grayscale, 8, &[1, 2]);
    png.extra_chunks = vec![
        (*b"gAMA", 45_455_u32.to_be_bytes().into()),
        (*b"iCCP", b"grey\0\0".into()),
        (*b"tEXt", b"Title\0Pond".into()),
        (*b"bKGD", vec![0, 1]),
    ];
    let kept = |options| {
        let file = fill(&png, options);
        [b"gAMA", b"iCCP", b"Pond", b"bKGD"].map(|name| file.windows(4).any(|bytes| bytes == name))
    };
    assert_eq!(kept("--with #777"), [true, true, true, false]);
    assert_eq!(kept("--with #f80"), [true, false, true, false]);
}

#[test]
fn chunks_stay_on_their_side_of_the_pixels() {
    let mut png = PngFile::row(Grayscale, 8, &[1, 2]);
    png.extra_chunks = vec![
        (*b"cLLI", vec![0; 8]),
        (*b"sCAL", b"\x011\x001".into()),
        (*b"befo", vec![1]),
    ];
    png.late_chunks = vec![(*b"afte", vec![2])];
    let file = fill(&png, "--with #f80");
    let places = [b"cLLI", b"sCAL", b"befo", b"IDAT", b"afte", b"IEND"]
        .map(|name| file.windows(4).position(|bytes| bytes == name).unwrap());
    assert!(places.is_sorted(), "{places:?}");
    assert_eq!(see(&file).pixels[0], ORANGE);
}

#[test]
fn an_index_past_the_palette_is_opaque_black() {
    let mut png = PngFile::row(Indexed, 8, &[0, 7]);
    png.palette = vec![9, 9, 9];
    assert_eq!(
        see(&fill(&png, "--with #f80")).pixels,
        [ORANGE, [0, 0, 0, 0xFFFF]]
    );
}

#[test]
fn a_large_picture_stays_exact_and_small_whether_it_repeats_or_not() {
    let grain = |i: usize| (i.wrapping_mul(i).wrapping_mul(0x9E37_79B9) >> 20) as u8 % 4;
    for period in [100, usize::MAX] {
        let mut png = PngFile::blank(Grayscale, 8, [512, 512]);
        png.samples = (0..512 * 512).map(|i| grain(i % period)).collect();
        let (before, after) = (png.encode(), fill(&png, "--with 9 --target 9"));
        assert!(see(&after).pixels == see(&before).pixels);
        assert!(after.len() < 2 * before.len(), "{period}: {}", after.len());
    }
}

/// The start of a PNG whose header claims `side` × `side` pixels.
fn header_only(side: u32) -> Vec<u8> {
    let mut file = Vec::new();
    drop(png::Encoder::new(&mut file, side, side).write_header());
    file
}

#[test]
fn a_bad_png_names_the_place_and_the_cause_and_writes_nothing() {
    let good = PngFile::row(Grayscale, 8, &[1, 2]).encode();
    let mut bad_checksum = good.clone();
    bad_checksum[30] ^= 1;
    let mut short_palette = PngFile::row(Indexed, 8, &[0, 1]);
    short_palette.palette.truncate(4);
    let mut animated = PngFile::row(Grayscale, 8, &[1, 2]);
    animated
        .extra_chunks
        .push((*b"acTL", vec![0, 0, 0, 2, 0, 0, 0, 0]));

    for (file, message) in [
        (
            good[..44].to_vec(),
            "byte 44, in PNG chunk IDAT: the file is cut short",
        ),
        (good[..good.len() - 12].to_vec(), "the file is cut short"),
        (bad_checksum, "in PNG chunk IHDR: CRC error"),
        (short_palette.encode(), "ends within a colour"),
        (animated.encode(), "an animated PNG is not supported"),
        (
            header_only(16_385),
            "more than the limit of 268435456 cells",
        ),
        (
            header_only(16_384),
            "too short for 16384 rows of 16384 pixels",
        ),
    ] {
        for line in ["fill --at 0,0 --with #fff -o", "islands --grid --picture"] {
            let (run, written) = run_to_file(line, &file);
            assert_eq!((run.says(message).exits(2), written), ("", None));
        }
    }
}

#[test]
fn a_bad_call_on_a_png_names_the_cause() {
    let png = PngFile::row(Rgb, 8, &[7, 7, 7, 1, 2, 3]).encode();
    for (line, message) in [
        ("fill --at 0,0 --with #fff", "a PNG needs -o"),
        ("fill --at 0,0 --with 256 -o -", "a grey from 0 to 255"),
        (
            "fill --at 0,0 --with #ff880 -o -",
            "a colour such as '#ff8800'",
        ),
        ("islands --chars", "--chars is for text"),
    ] {
        assert_eq!(run_on(line, &png).says(message).exits(2), "");
    }
}

#[test]
fn grey_levels_are_island_numbers() {
    for (png, report) in [
        (PngFile::row(Grayscale, 8, &[0, 0, 0, 7, 7, 9]), "7 2\n"),
        (PngFile::row(Grayscale, 16, &[1, 1, 1, 2, 1, 2]), "258 2\n"),
        (PngFile::row(Grayscale, 1, &[0b0111_0000]), "255 3\n"),
        (
            PngFile::row(GrayscaleAlpha, 8, &[5, 0, 5, 0, 6, 255]),
            "6 1\n",
        ),
    ] {
        assert_eq!(run_on("islands --grid", &png.encode()).exits(0), report);
    }
}

#[test]
fn a_picture_gives_each_island_its_own_colour() {
    let cell_colours = |options: &str, grid: &str, columns: usize| {
        let (run, file) = run_to_file(
            &format!("islands --grid {options} --picture"),
            grid.as_bytes(),
        );
        run.exits(0);
        let seen = see(&file.unwrap());
        assert!(seen.columns >= 512, "too small to see");
        let first_row = seen.pixels[..seen.columns].iter().copied();
        first_row
            .step_by(seen.columns / columns)
            .collect::<Vec<_>>()
    };
    let distinct = |colours: &[_]| BTreeSet::from_iter(colours).len();

    let colours = cell_colours("", "0 -1 1 1 2 1", 6);
    assert_eq!(colours[..2], [[0xFFFF; 4], [0, 0, 0, 0xFFFF]]);
    assert_eq!((colours[2] == colours[3], distinct(&colours)), (true, 5));
    assert_eq!(distinct(&cell_colours("--by-label", "0 -1 1 1 2 1", 6)), 4);
    assert_eq!(
        distinct(&cell_colours("", &"1 2 ".repeat(1000), 2000)),
        2000
    );
}

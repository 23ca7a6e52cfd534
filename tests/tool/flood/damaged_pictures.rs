//! Pictures with faults or oddities, and what is said about their pixels: orientation and profile.

use std::fs;
use std::io::Cursor;

use exif::{Field, In, Tag, Value};
use png::ColorType::Grayscale;
use png::{Decoder, Encoder, Info};

use super::{jpeg, lines, run_on, run_to_file};
use crate::support::in_repo;
use crate::support::png_file::{PngFile, see};

const SQUARES: &str = "1 64 0 0 7 7 / 1 64 8 16 15 23";
const FIND_SQUARES: &str = "islands --threshold 9 --all";

/// A JPEG `file` with a segment put in at its start.
fn with_segment(file: &[u8], marker: u8, body: &[u8]) -> Vec<u8> {
    let length = (body.len() as u16 + 2).to_be_bytes();
    [&file[..2], &[0xFF, marker], &length, body, &file[2..]].concat()
}

fn places_of(marker: u8, file: &[u8]) -> Vec<usize> {
    let is_marker = |&place: &usize| file[place..].starts_with(&[0xFF, marker]);
    (0..file.len()).filter(is_marker).collect()
}

fn exif(orientation: u8) -> Vec<u8> {
    let start = b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0";
    [&start[..], &[orientation], &[0; 6]].concat()
}

fn info_of(png: Option<Vec<u8>>) -> Info<'static> {
    let reader = Decoder::new(Cursor::new(png.unwrap())).read_info().unwrap();
    reader.info().clone()
}

#[test]
fn the_first_exif_block_turns_a_photo() {
    let block = |orientation| [&b"Exif\0\0"[..], &exif(orientation)].concat();
    for (first, second, size) in [(1, 6, (24, 16)), (6, 1, (16, 24))] {
        let file = with_segment(&jpeg("grey"), 0xE1, &block(second));
        let file = with_segment(&file, 0xE1, &block(first));
        let (_, mask) = run_to_file("fill --at 0,0 --mask", &file);
        assert_eq!(info_of(mask).size(), size);
    }
}

#[test]
fn a_jpeg_that_has_every_pixel_is_read_with_a_note() {
    let whole = jpeg("grey");
    let frame = places_of(0xC0, &whole)[0];
    let padded = [&whole[..frame], &[0, 0], &whole[frame..]].concat();
    let without_end = [&whole[..whole.len() - 2], &[0; 50]].concat();
    for file in [padded, without_end] {
        let run = run_on(FIND_SQUARES, &file);
        assert_eq!(run.says("read all the same").exits(0), lines(SQUARES));
    }
}

#[test]
fn a_progressive_jpeg_that_lacks_scans_is_not_read_in_silence() {
    let whole = jpeg("progressive");
    assert_eq!(run_on(FIND_SQUARES, &whole).stderr, "");
    let scans = places_of(0xDA, &whole);
    for &cut in &scans[1..] {
        let ended = [&whole[..cut], &[0xFF, 0xD9]].concat();
        run_on(FIND_SQUARES, &ended)
            .says("lacks its last scans")
            .exits(0);
        run_on(FIND_SQUARES, &whole[..cut])
            .says("cut short")
            .exits(2);
    }
}

#[test]
fn a_rare_kind_of_jpeg_is_read_or_its_kind_is_named() {
    let file = |name| fs::read(in_repo(&format!("tests/tool/flood/files/{name}.jpg"))).unwrap();
    let sampled = run_on(FIND_SQUARES, &file("sampled-3x1"));
    sampled
        .says("Horizontal sample is not a power of two")
        .exits(2);
    let arithmetic = run_on(FIND_SQUARES, &file("arithmetic"));
    assert_eq!(arithmetic.exits(0), lines(SQUARES));
    // 512 × 512 pixels in 128 bytes, which Huffman codes could not reach.
    let small = file("arithmetic-512");
    assert_eq!(run_on(FIND_SQUARES, &small).exits(0), "1 64 0 0 7 7\n");
    run_on(FIND_SQUARES, &small[..small.len() - 4])
        .says("cut short")
        .exits(2);
}

#[test]
fn a_fill_of_a_jpeg_names_the_tolerance_that_it_lacks() {
    let (exact, _) = run_to_file("fill --at 0,0 --mask", &jpeg("grey"));
    exact.says("--tolerance").exits(0);
    let (tolerant, _) = run_to_file("fill --at 0,0 --tolerance 9 --mask", &jpeg("grey"));
    assert_eq!(tolerant.stderr, "area 64\n");
}

#[test]
fn no_thumbnail_shows_what_was_painted_over() {
    const SECRET: &[u8] = b"the unedited picture";
    let field = |tag, value| Field {
        tag,
        ifd_num: In::PRIMARY,
        value,
    };
    let artist = field(Tag::Artist, Value::Ascii(vec![b"Ada".into()]));
    let makers_note = field(Tag::MakerNote, Value::Undefined(SECRET.into(), 0));
    let mut writer = exif::experimental::Writer::new();
    writer.push_field(&artist);
    writer.push_field(&makers_note);
    writer.set_jpeg(SECRET, In::THUMBNAIL);
    let mut block = Cursor::new(Vec::new());
    writer.write(&mut block, true).unwrap();

    let xmp = |content: &[u8]| [b"XML:com.adobe.xmp\0\0\0\0\0<rdf:RDF>", content].concat();
    let mut png = PngFile::row(Grayscale, 8, &[1, 2]);
    png.extra_chunks = vec![
        (*b"eXIf", block.into_inner()),
        (*b"tEXt", [b"Raw profile type exif\0", SECRET].concat()),
        (*b"iTXt", xmp(&[b"<xmp:Thumbnails>", SECRET].concat())),
        (*b"iTXt", xmp(b"<dc:rights>")),
    ];
    let (_, file) = run_to_file("fill --at 0,0 --with 9 -o", &png.encode());
    let has = |text: &[u8]| {
        file.as_ref()
            .unwrap()
            .windows(text.len())
            .any(|bytes| bytes == text)
    };
    assert!(!has(SECRET) && has(b"<dc:rights>"));
    let block = info_of(file).exif_metadata.unwrap();
    let kept = exif::Reader::new().read_raw(block.into()).unwrap();
    let artist = kept.get_field(Tag::Artist, In::PRIMARY).unwrap();
    assert_eq!(artist.display_value().to_string(), "\"Ada\"");
}

#[test]
fn the_bits_of_a_key_above_its_depth_do_not_count() {
    for (depth, samples, key) in [
        (2, &[0b0101_1001][..], [0, 0xF1]),
        (8, &[1, 1, 2, 1], [7, 1]),
    ] {
        let mut png = PngFile::row(Grayscale, depth, samples);
        png.transparency = Some(key.into());
        let count = run_on("islands --count", &png.encode());
        assert_eq!(count.exits(0), "1\n");
        let (_, file) = run_to_file("fill --at 0,2 --with 255 -o", &png.encode());
        let alphas: Vec<u16> = see(&file.unwrap())
            .pixels
            .iter()
            .map(|pixel| pixel[3])
            .collect();
        assert_eq!(alphas, [0, 0, 0xFFFF, 0]);
    }
}

#[test]
fn a_turned_png_keeps_its_positions_and_all_outputs_lie_alike() {
    let mut png = PngFile::row(Grayscale, 8, &[1, 1, 2]);
    png.extra_chunks = vec![(*b"eXIf", exif(6))];
    for line in [
        "fill --at 0,2 --with 9 -o",
        "fill --at 0,2 --mask",
        "islands --picture",
    ] {
        let (run, file) = run_to_file(line, &png.encode());
        run.says("a viewer turns both").exits(0);
        let blocks = file
            .as_ref()
            .unwrap()
            .windows(4)
            .filter(|name| name == b"eXIf");
        assert_eq!(blocks.count(), 1);
        let info = info_of(file);
        assert_eq!(info.width, 3 * info.height);
        assert_eq!(info.exif_metadata.as_deref(), Some(&exif(6)[..]), "{line}");
    }
}

#[test]
fn a_profile_is_kept_exactly_when_it_fits_the_output() {
    for space in [b"GRAY", b"RGB ", b"CMYK"] {
        let profile = [&[0; 16][..], space, &[0; 108]].concat();
        let segment = [&b"ICC_PROFILE\0\x01\x01"[..], &profile].concat();
        let grey_jpeg = with_segment(&jpeg("grey"), 0xE2, &segment);

        let mut grey_png = Vec::new();
        let mut info = Info::with_size(1, 1);
        info.icc_profile = Some(profile.clone().into());
        let encoder = Encoder::with_info(&mut grey_png, info).unwrap();
        encoder
            .write_header()
            .unwrap()
            .write_image_data(&[0])
            .unwrap();

        for input in [grey_jpeg, grey_png] {
            for (colour, fitting) in [("#777", b"GRAY"), ("#f80", b"RGB ")] {
                let (_, file) = run_to_file(&format!("fill --at 0,0 --with {colour} -o"), &input);
                let is_grey = see(file.as_ref().unwrap()).kind.0 == Grayscale;
                assert_eq!(is_grey, fitting == b"GRAY");
                let expected = (space == fitting).then_some(&profile[..]);
                assert_eq!(info_of(file).icc_profile.as_deref(), expected);
            }
        }
    }
}

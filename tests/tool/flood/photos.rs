//! Counting objects and removing backgrounds, and the JPEG files in which they often come.

use png::ColorType::{Grayscale, GrayscaleAlpha, Rgb, Rgba};
use serde_json::{Value, json};

use super::{jpeg, lines, run, run_on, run_to_file};
use crate::support::png_file::{PngFile, see};

#[test]
fn every_kind_of_jpeg_is_read() {
    for name in ["grey", "progressive", "cmyk"] {
        let run = run_on("islands --threshold 9 --all", &jpeg(name));
        assert_eq!(
            run.exits(0),
            lines("1 64 0 0 7 7 / 1 64 8 16 15 23"),
            "{name}"
        );
    }
    let line = "fill --at 15,23 --tolerance 30 --with #f00 -o";
    let (run, file) = run_to_file(line, &jpeg("progressive"));
    run.says("area 64").exits(0);
    let pixels = see(&file.unwrap()).pixels;
    assert_eq!(pixels[16 * 24 - 1], [0xFFFF, 0, 0, 0xFFFF]);
    assert_eq!(pixels[0].map(|channel| channel >> 12), [15, 15, 0, 15]);
}

#[test]
fn a_photo_is_the_way_up_that_its_exif_says_and_keeps_its_profile() {
    let mut file = jpeg("turned");
    let tag = file
        .windows(4)
        .position(|bytes| bytes == [1, 0x12, 0, 3])
        .unwrap();
    let corners = [
        "0 0 7 7",
        "0 16 7 23",
        "8 16 15 23",
        "8 0 15 7",
        "0 0 7 7",
        "0 8 7 15",
        "16 8 23 15",
        "16 0 23 7",
    ];
    for (orientation, yellow) in (1..).zip(corners) {
        file[tag + 9] = orientation;
        let run = run_on("islands --threshold 128 --all", &file);
        assert_eq!(run.exits(0), format!("1 64 {yellow}\n"), "{orientation}");
    }
    let png = run_to_file("fill --at 0,0 --with #f00 -o", &file)
        .1
        .unwrap();
    let reader = png::Decoder::new(std::io::Cursor::new(png))
        .read_info()
        .unwrap();
    assert_eq!(reader.info().size(), (16, 24));
    assert_eq!(
        reader.info().icc_profile.as_deref(),
        Some(&b"a stand-in for a profile"[..])
    );
}

#[test]
fn a_bad_jpeg_or_another_kind_of_file_is_named() {
    let grey = jpeg("grey");
    let of_side = |side: u16| {
        let mut file = grey.clone();
        let frame = file
            .windows(2)
            .position(|bytes| bytes == [0xFF, 0xC0])
            .unwrap();
        file[frame + 5..][..4].copy_from_slice(&side.to_be_bytes().repeat(2));
        file
    };
    let sheet = [&b"PK\x03\x04"[..], &[0; 26], b"xl/workbook.xml"].concat();
    for (file, message) in [
        (
            &grey[..grey.len() - 6],
            "of the JPEG: the file is cut short",
        ),
        (&grey[..30], "of the JPEG: "),
        (&of_side(16_385), "more than the limit"),
        (&of_side(16_384), "too short for 16384 rows"),
        (b"GIF89a\x01\0\x01\0\x80\0\0", "GIF files are not read"),
        (b"BM:\0\0\0\0\0\0\x006\0\0\0", "BMP files are not read"),
        (b"II*\0\x08\0\0\0\x0a\0\0\x01", "TIF files are not read"),
        (b"RIFF\x1a\0\0\0WEBPVP8L", "WEBP files are not read"),
        (&sheet, "XLSX files are not read"),
    ] {
        for line in ["islands", "islands --grid", "fill --at 0,0 --with 1 -o -"] {
            assert_eq!(run_on(line, file).says(message).exits(2), "");
        }
    }
}

#[test]
fn land_in_a_picture_is_a_colour_or_a_side_of_the_threshold() {
    let grey = PngFile::row(Grayscale, 8, &[10, 12, 200, 210, 220, 11, 230]);
    let deep = PngFile::row(Grayscale, 16, &[1, 0, 1, 1, 200, 0]);
    // Pure red has brightness 76, and so has this green.
    let rgb = PngFile::row(Rgb, 8, &[255, 0, 0, 0, 130, 0, 0, 130, 0, 0, 0, 0, 0, 0, 1]);
    let deep_rgb = PngFile::row(Rgb, 16, &[0, 1, 0, 2, 0, 3]);
    let cut_out = PngFile::row(
        GrayscaleAlpha,
        8,
        &[0, 0, 0, 0, 0, 0, 0, 0, 150, 9, 250, 9, 0, 0],
    );
    let inked = PngFile::row(GrayscaleAlpha, 8, &[9, 0, 9, 0, 9, 0, 0, 255]);
    for (png, options, report, note) in [
        (
            &grey,
            "--threshold auto --all",
            "1 3 0 2 0 4 / 1 1 0 6 0 6",
            "threshold 12\n",
        ),
        (
            &grey,
            "--threshold auto --all --min-area 3",
            "1 3 0 2 0 4",
            "threshold 12\n",
        ),
        (&grey, "--threshold 200", "1 2", ""),
        (&grey, "--threshold 200 --invert", "1 3", ""),
        (&deep, "--threshold 256", "1 2", ""),
        (
            &rgb,
            "--all",
            "#008200 2 0 1 0 2 / #000001 1 0 4 0 4 / #ff0000 1 0 0 0 0",
            "",
        ),
        (&rgb, "--water #008200,#000001", "#000000 1", ""),
        (&rgb, "--threshold 75", "1 3", ""),
        (&rgb, "--threshold 76", "0 0", ""),
        (&deep_rgb, "", "#000100020003 1", ""),
        (
            &cut_out,
            "--threshold auto --invert --all",
            "1 1 0 4 0 4",
            "threshold 150\n",
        ),
        (&inked, "--water 255", "0 1", ""),
        (&inked, "--water #0000", "0 1", ""),
    ] {
        let run = run_on(&format!("islands {options}"), &png.encode());
        assert_eq!(
            (run.exits(0), &*run.stderr),
            (&*lines(report), note),
            "{options}"
        );
    }
    run_on("islands --threshold 256", &grey.encode())
        .says("a level from 0 to 255")
        .exits(2);
    let noise = PngFile::row(Grayscale, 8, &[1, 2].repeat(600));
    run_on("islands", &noise.encode())
        .says("use --threshold auto")
        .exits(0);
}

#[test]
fn a_threshold_on_text_leaves_walls_alone() {
    for (grid, options, report) in [
        ("-9 -8 -1 40 41 42", "auto", "1 3"),
        ("-9 -8 -1 40 41 42", "auto --invert", "1 2"),
        ("-9 -8 -1 40 41 42", "-9", "1 3"),
        ("0123456", "4", "1 2"),
        ("100000 100001 / 100000 100050", "auto", "1 1"),
        ("-100050 -100001 -100000", "auto", "1 2"),
        ("7 7", "auto", "1 2"),
        ("-1 -1", "auto", "0 0"),
    ] {
        assert_eq!(
            run(&format!("islands --grid --threshold {options}"), grid).exits(0),
            lines(report)
        );
    }
    run("islands --grid --threshold auto", "0 70000")
        .says("give a level")
        .exits(2);
}

#[test]
fn json_has_the_count_and_each_island() {
    let report = |options: &str, grid| -> Value {
        serde_json::from_str(run(&format!("islands --grid --json {options}"), grid).exits(0))
            .unwrap()
    };
    let island = |id: u8,
                  number: Value,
                  area: u8,
                  [top, left, bottom, right]: [u8; 4],
                  [row, column]: [f64; 2]| {
        json!({
            "id": id,
            "number": number,
            "area": area,
            "box": {"top": top, "left": left, "bottom": bottom, "right": right},
            "centroid": {"row": row, "column": column},
        })
    };
    let islands = [
        island(2, json!("\\"), 4, [0, 1, 1, 3], [0.75, 2.25]),
        island(1, json!(7), 1, [0, 0, 0, 0], [0.0, 0.0]),
    ];
    assert_eq!(
        report("", r"7..\ / .\\\"),
        json!({"count": 2, "islands": islands})
    );
    let twins = report("", "5 0 5");
    assert_eq!(
        [&twins["islands"][0]["id"], &twins["islands"][1]["id"]],
        [1, 2]
    );
    let sum = island(1, json!(5), 4, [0, 0, 0, 4], [0.0, 1.75]);
    assert_eq!(
        report("--by-label", "5 5 5 0 5"),
        json!({"count": 1, "islands": [sum]})
    );
    assert_eq!(
        report("--min-area 2", "5 0 5"),
        json!({"count": 0, "islands": []})
    );
}

#[test]
fn a_fill_starts_from_several_cells_or_from_the_edges() {
    let pond = "0 0 7 0 / 0 7 0 7 / 0 7 7 0";
    for (options, output, area) in [
        ("--edges --with 1", "1 1 7 1 / 1 7 0 7 / 1 7 7 1", 6),
        (
            "--edges --target 7 --with 1",
            "0 0 1 0 / 0 1 0 1 / 0 1 1 0",
            5,
        ),
        (
            "--at 1,2 --at 1,1 --at 2,1 --with 1",
            "0 0 7 0 / 0 1 1 7 / 0 1 1 0",
            4,
        ),
        (
            "--edges --at 1,2 --mask -",
            "1 1 0 1 / 1 0 1 0 / 1 0 0 1",
            7,
        ),
    ] {
        let run = run(&format!("fill {options}"), pond);
        assert_eq!(run.says(&format!("area {area}\n")).exits(0), lines(output));
    }
    run("fill --at 0,0 --at 3,0 --with 1", pond)
        .says("3,0 is outside")
        .exits(2);
}

#[test]
fn a_background_becomes_transparent_and_its_mask_white() {
    // Wider than the blocks in which pixels are converted.
    let mut png = PngFile::blank(Rgb, 8, [3, 3000]);
    png.samples.fill(250);
    png.samples[3 * 4500..][..3].copy_from_slice(&[1, 2, 3]);
    let written = |option: &str| {
        let (run, file) = run_to_file(&format!("fill --edges {option}"), &png.encode());
        run.says("area 8999").exits(0);
        see(&file.unwrap())
    };
    let all_but_one = |rest, one| {
        let mut pixels = vec![rest; 9000];
        pixels[4500] = one;
        pixels
    };
    assert!(written("--with #0000 -o").pixels == all_but_one([0; 4], [257, 514, 771, 0xFFFF]));
    let mask = written("--mask");
    assert_eq!(mask.kind, (Grayscale, 8));
    assert!(mask.pixels == all_but_one([0xFFFF; 4], [0, 0, 0, 0xFFFF]));
}

#[test]
fn soft_outlines_hold_and_hidden_colours_do_not_count() {
    let outline = PngFile::row(Grayscale, 8, &[255, 180, 40, 180, 255]);
    let hidden = PngFile::row(
        Rgba,
        8,
        &[9, 9, 9, 0, 200, 0, 0, 0, 255, 255, 255, 3, 9, 9, 9, 255],
    );
    for (png, options, area) in [
        (&outline, "--border 0", 5),
        (&outline, "--border 0 --tolerance 39", 5),
        (&outline, "--border 0 --tolerance 40", 2),
        (&outline, "--border #203040 --tolerance 24", 2),
        (&outline, "--border #203040 --tolerance 23", 5),
        (&hidden, "", 2),
        (&hidden, "--target #0000", 2),
        (&hidden, "--tolerance 3", 3),
    ] {
        let (run, file) = run_to_file(
            &format!("fill --at 0,0 --with 7 {options} -o"),
            &png.encode(),
        );
        assert_eq!(run.stderr, format!("area {area}\n"), "{options}");
        assert_eq!(see(&file.unwrap()).kind, see(&png.encode()).kind);
    }
}

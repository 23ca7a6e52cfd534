//! Inputs at the limits of the stack, the memory and the readers.

use grasshopper::flood::Fill;
use grasshopper::formats::grids::rows::{self, Options};
use png::ColorType;

use crate::run::{grasshopper, words};
use crate::support::png_file::PngFile;

#[test]
fn a_corridor_through_4096_squared_needs_no_deep_stack() {
    const SIDE: usize = 4096;
    let is_open =
        |line: usize, place| line.is_multiple_of(2) || place == [SIDE - 1, 0][line / 2 % 2];
    let walk = move || {
        for is_upright in [false, true] {
            let cell = |i| match is_upright {
                false => u8::from(is_open(i / SIDE, i % SIDE)),
                true => u8::from(is_open(i % SIDE, i / SIDE)),
            };
            let mut cells: Vec<u8> = (0..SIDE * SIDE).map(cell).collect();
            let region = Fill::new(&[SIDE, SIDE], &[0, 0])
                .paint(&mut cells, 2)
                .unwrap();
            assert_eq!(region.area(), (SIDE + 1) * SIDE / 2);
            assert!((0..).zip(cells).all(|(i, painted)| painted == 2 * cell(i)));
        }
    };
    let small_stack = std::thread::Builder::new().stack_size(128 << 10);
    small_stack.spawn(walk).unwrap().join().unwrap();
}

#[test]
fn a_row_of_over_64_megabytes_is_within_the_limit() {
    let png = PngFile::blank(ColorType::Rgba, 16, [1, 8_388_609]);
    let run = grasshopper(&words("fill --at 0,0 --mask -"), png.encode());
    run.says("area 8388609").exits(0);
}

#[test]
fn too_many_cells_are_refused_from_the_count_of_rows() {
    let text = ("#".repeat(16_384) + "\n").repeat(16_385);
    let refusal = rows::read(&text, Options::default())
        .map(drop)
        .unwrap_err()
        .to_string();
    assert!(
        refusal.contains("16385 rows of 16384 columns are more than the limit"),
        "{refusal}"
    );
}

#[cfg(target_os = "linux")]
#[test]
fn running_out_of_memory_is_an_error_and_no_abort() {
    let folder = tempfile::tempdir().unwrap();
    let script = "ulimit -v 200000; \"$0\" islands --picture out.png";
    let mut shell = assert_cmd::Command::new("sh");
    shell
        .args(["-c", script, env!("CARGO_BIN_EXE_grasshopper")])
        .current_dir(&folder);
    let png = PngFile::blank(ColorType::Grayscale, 1, [8192, 8192]);
    let run = crate::run::Run::of(&mut shell, png.encode());
    assert_eq!(run.says("memory allocation of").exits(3), "");
    assert_eq!(std::fs::read_dir(&folder).unwrap().count(), 0);
}

//! The peak memory of a fill in place and of islands, on the grids that need the most.

#![allow(clippy::print_stdout)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use grasshopper::flood::{Connectivity, Fill, islands};

static IN_USE: AtomicUsize = AtomicUsize::new(0);
static PEAK: AtomicUsize = AtomicUsize::new(0);

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[allow(unsafe_code)]
// SAFETY: every call goes unchanged to the system's allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        PEAK.fetch_max(
            IN_USE.fetch_add(layout.size(), Relaxed) + layout.size(),
            Relaxed,
        );
        // SAFETY: the caller has met the same conditions.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        IN_USE.fetch_sub(layout.size(), Relaxed);
        // SAFETY: the caller has met the same conditions.
        unsafe { System.dealloc(pointer, layout) }
    }
}

/// The most bytes that `job` holds at once.
fn peak_of(job: impl FnOnce()) -> usize {
    let before = IN_USE.load(Relaxed);
    PEAK.store(before, Relaxed);
    job();
    PEAK.load(Relaxed) - before
}

/// The most over both connectivities, on a grid with a hole in every `spacing` cells.
fn bytes_per_cell(shape: &[usize], spacing: usize) -> f64 {
    let count = shape.iter().product();
    let mut peak = 0;
    for connectivity in [Connectivity::Face, Connectivity::Full] {
        let cells: Vec<u8> = (1..=count).map(|n| u8::from(n % spacing != 0)).collect();
        let fill = Fill::new(shape, &vec![0; shape.len()]).connectivity(connectivity);
        // With a tolerance, even a plain region goes to the search by tiles.
        for fill in [fill.clone(), fill.tolerance(0)] {
            let mut cells = cells.clone();
            let paint = || assert!(fill.paint(&mut cells, 2).unwrap().area() > count / 2);
            peak = peak.max(peak_of(paint));
        }
    }
    peak as f64 / count as f64
}

const SIDE: usize = 3163;

/// The number of islands, and the most bytes that finding them takes.
fn chessboard_islands(dark: u8, square_width: usize) -> (usize, usize) {
    let colour = |cell| [1, dark][(cell / SIDE + cell % SIDE / square_width) % 2];
    let cells: Vec<u8> = (0..SIDE * SIDE).map(colour).collect();
    let mut count = 0;
    let bytes = peak_of(|| {
        count = islands(&cells, &[SIDE; 2], Connectivity::Face, &[0])
            .unwrap()
            .len()
    });
    (count, bytes)
}

fn main() {
    println!("| Shape | Bytes per cell |\n|---|--:|");
    for shape in [
        &[4096, 4096][..],
        &[32, 1 << 19],
        &[1 << 18, 65],
        &[31, 1 << 19],
        &[1 << 23, 2],
        &[256, 256, 256],
        &[64, 64, 64, 64],
    ] {
        let most = bytes_per_cell(shape, 101).max(bytes_per_cell(shape, usize::MAX));
        let sides: Vec<_> = shape.iter().map(usize::to_string).collect();
        println!("| {} | {most:.2} |", sides.join(" × "));
        assert!(most <= 1.0, "a fill must need at most a byte per cell");
    }

    println!("\n| Chessboard of 3163² | Islands | MB |\n|---|--:|--:|");
    for (name, dark, square_width) in [
        ("Land and water", 0, 1),
        ("Two kinds of land", 2, 1),
        ("Two kinds, in squares two cells wide", 2, 2),
    ] {
        let (count, bytes) = chessboard_islands(dark, square_width);
        println!("| {name} | {count} | {} |", bytes / 1_000_000);
        assert!(
            bytes <= 4 * SIDE * SIDE + 22 * count,
            "an island must take under 22 bytes"
        );
        if square_width == 1 {
            assert!(
                bytes <= 5 * SIDE * SIDE + 2 * count,
                "an island of one cell must take no record"
            );
        }
    }
}

//! The peak working memory of a fill in place, on the shapes that need the most.

#![allow(clippy::print_stdout)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use grasshopper::flood::{Connectivity, Fill};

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

/// The most over both connectivities, on a grid with a hole in every `spacing` cells.
fn bytes_per_cell(shape: &[usize], spacing: usize) -> f64 {
    let count = shape.iter().product();
    let mut peak = 0;
    for connectivity in [Connectivity::Face, Connectivity::Full] {
        let mut cells: Vec<u8> = (1..=count).map(|n| u8::from(n % spacing != 0)).collect();
        let before = IN_USE.load(Relaxed);
        PEAK.store(before, Relaxed);
        let fill = Fill::new(shape, &vec![0; shape.len()]).connectivity(connectivity);
        assert!(fill.paint(&mut cells, 2).unwrap().area() > count / 2);
        peak = peak.max(PEAK.load(Relaxed) - before);
    }
    peak as f64 / count as f64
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
}

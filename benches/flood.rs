//! Fill and islands on six byte grids. `benches/flood_peers.py` times other libraries on the same.
//!
//! The groups `fill` and `islands` use 4096 × 4096 cells. `FLOOD_SIDE` chooses another side, which
//! is then added to the group's name.

use std::cell::LazyCell;
use std::hint::black_box;
use std::time::Duration;

use criterion::measurement::WallTime;
use criterion::{BatchSize, BenchmarkGroup, Criterion, SamplingMode, Throughput};
use grasshopper::flood::{Connectivity, Fill, islands};

const USUAL_SIDE: usize = 4096;

struct Pattern {
    name: &'static str,
    connectivity: Connectivity,
    is_land: fn(row: usize, column: usize, side: usize) -> bool,
    /// The area that a fill from 0,0 covers and the number of islands, as OpenCV finds them.
    expected: fn(side: usize) -> (usize, usize),
}

const PATTERNS: [Pattern; 6] = [
    Pattern {
        name: "open",
        connectivity: Connectivity::Face,
        is_land: |_, _, _| true,
        expected: |side| (side * side, 1),
    },
    Pattern {
        name: "serpentine",
        connectivity: Connectivity::Face,
        is_land: serpentine,
        expected: half_and_a_bit,
    },
    Pattern {
        name: "serpentine-vertical",
        connectivity: Connectivity::Face,
        is_land: |row, column, side| serpentine(column, row, side),
        expected: half_and_a_bit,
    },
    Pattern {
        name: "comb",
        connectivity: Connectivity::Face,
        is_land: |row, column, _| row == 0 || column % 2 == 0,
        expected: half_and_a_bit,
    },
    Pattern {
        name: "percolation",
        connectivity: Connectivity::Face,
        is_land: |row, column, side| row == 0 || splitmix64(row * side + column) % 100 < 65,
        expected: |side| match side {
            1024 => (646_196, 14_874),
            4096 => (10_368_280, 235_013),
            16384 => (165_819_714, 3_751_137),
            _ => panic!("FLOOD_SIDE must be 1024, 4096 or 16384"),
        },
    },
    Pattern {
        name: "checker",
        connectivity: Connectivity::Full,
        is_land: |row, column, _| (row + column) % 2 == 0,
        expected: |side| (side * side / 2, 1),
    },
];

/// Every other row, joined at alternate ends.
fn serpentine(row: usize, column: usize, side: usize) -> bool {
    match row % 4 {
        1 => column == side - 1,
        3 => column == 0,
        _ => true,
    }
}

/// One island of every other line, with one cell from each line between.
fn half_and_a_bit(side: usize) -> (usize, usize) {
    ((side + 1) * side / 2, 1)
}

/// Output number `index` of SplitMix64 from the seed 0.
fn splitmix64(index: usize) -> u64 {
    let mut z = (index as u64 + 1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    for (shift, factor) in [(30, 0xBF58_476D_1CE4_E5B9), (27, 0x94D0_49BB_1331_11EB)] {
        z = (z ^ (z >> shift)).wrapping_mul(factor);
    }
    z ^ (z >> 31)
}

impl Pattern {
    /// The cells, made on first use so that a filtered run skips the other grids.
    fn grid(&self, side: usize) -> LazyCell<Vec<u8>, impl FnOnce() -> Vec<u8>> {
        let cell = move |index| u8::from((self.is_land)(index / side, index % side, side));
        LazyCell::new(move || (0..side * side).map(cell).collect())
    }
}

fn group<'a>(criterion: &'a mut Criterion, job: &str, side: usize) -> BenchmarkGroup<'a, WallTime> {
    let mut group = criterion.benchmark_group(match side {
        USUAL_SIDE => job.into(),
        _ => format!("{job}-{side}"),
    });
    group.sampling_mode(SamplingMode::Flat);
    group.throughput(Throughput::Elements((side * side) as u64));
    group
}

fn bench_fill(criterion: &mut Criterion, side: usize) {
    let mut group = group(criterion, "fill", side);
    for pattern in &PATTERNS {
        let (grid, (area, _)) = (pattern.grid(side), (pattern.expected)(side));
        let fill = |cells: &mut Vec<u8>| {
            let fill = Fill::new(&[side, side], &[0, 0]).connectivity(pattern.connectivity);
            assert_eq!(fill.paint(black_box(cells), 2).unwrap().area(), area);
        };
        group.bench_function(pattern.name, |bencher| {
            bencher.iter_batched_ref(|| grid.to_vec(), fill, BatchSize::PerIteration);
        });
    }
}

fn bench_islands(criterion: &mut Criterion, side: usize) {
    let mut group = group(criterion, "islands", side);
    for pattern in &PATTERNS {
        let (grid, (_, count)) = (pattern.grid(side), (pattern.expected)(side));
        group.bench_function(pattern.name, |bencher| {
            let cells = grid.as_slice();
            bencher.iter(|| {
                let found = islands(black_box(cells), &[side, side], pattern.connectivity, &[0]);
                assert_eq!(black_box(found).unwrap().len(), count);
            });
        });
    }
}

/// A fill of 10 × 10 cells, whose time should not depend on the side.
fn bench_small_fill(criterion: &mut Criterion, side: usize) {
    let mut group = group(criterion, "small-fill", side);
    group.throughput(Throughput::Elements(100));
    let (middle, mut cells) = (side / 2, vec![0_u8; side * side]);
    for row in middle..middle + 10 {
        cells[row * side + middle..][..10].fill(1);
    }
    group.bench_function("square", |bencher| {
        bencher.iter(|| {
            // Swapping between two colours leaves nothing to reset.
            let other = 3 - cells[middle * side + middle];
            let region = Fill::new(&[side, side], &[middle, middle]).paint(&mut cells, other);
            assert_eq!(region.unwrap().area(), 100);
        });
    });
}

fn main() {
    let side = std::env::var("FLOOD_SIDE").map_or(USUAL_SIDE, |side| {
        side.parse().expect("FLOOD_SIDE must be a number")
    });
    let mut criterion = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_secs(1))
        .configure_from_args();
    bench_fill(&mut criterion, side);
    bench_islands(&mut criterion, side);
    bench_small_fill(&mut criterion, side);
    criterion.final_summary();
}

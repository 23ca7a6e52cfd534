//! A picture of the islands.

use std::iter::repeat_n;

use grasshopper::flood::files::picture::Picture;
use grasshopper::flood::files::picture::colour::{self, Colour, OPAQUE};
use grasshopper::flood::files::{Grid, WALL};

/// Cells are enlarged until the picture's longer side and each cell have this many pixels…
const LEAST_SIDE: usize = 512;
const LEAST_CELL: usize = 4;
/// …unless the picture would then have more pixels than this.
const MOST_PIXELS: usize = 4096 * 4096;

/// Draws water white, walls black, and the island labelled `i + 1` in colour number `owners[i]`.
pub fn draw(grid: &Grid, labels: &[u32], owners: &[usize]) -> Picture {
    let scale = scale(grid.shape());
    let colour_of = |(&cell, &label): (&i64, &u32)| match label {
        0 if cell == WALL => colour::grey(0),
        0 => colour::grey(u16::MAX),
        _ => nth_colour(owners[label as usize - 1]),
    };
    let columns = grid.columns * scale;
    let mut cells = Vec::with_capacity(labels.len() * scale * scale);
    for (row, labels) in grid
        .cells
        .chunks(grid.columns)
        .zip(labels.chunks(grid.columns))
    {
        let colours = row.iter().zip(labels).map(colour_of);
        cells.extend(colours.flat_map(|colour| repeat_n(colour, scale)));
        for _ in 1..scale {
            cells.extend_from_within(cells.len() - columns..);
        }
    }
    Picture::new(Grid { columns, cells })
}

fn scale([rows, columns]: [usize; 2]) -> usize {
    let wanted = LEAST_SIDE.div_ceil(rows.max(columns)).max(LEAST_CELL);
    wanted.min((MOST_PIXELS / (rows * columns)).isqrt()).max(1)
}

/// Colours that are never near white or black, and differ most when their numbers are close.
fn nth_colour(n: usize) -> Colour {
    // Each channel steps round a circle of its own prime length. So no colour comes back before
    // 199 × 197 × 193 others, over seven million.
    const DARKEST: usize = 25;
    let channel = |length: usize, step: usize, first: usize| {
        (DARKEST + (first + n % length * step) % length) as u16 * colour::step(8)
    };
    [
        channel(199, 163, 10),
        channel(197, 132, 100),
        channel(193, 106, 185),
        OPAQUE,
    ]
}

//! A picture of the islands.

use grasshopper::unstable::grids::Grid;
use grasshopper::unstable::grids::picture::{Layout, Picture, Pixels};

use super::land::Cell;

/// Cells are enlarged until the picture's longer side and each cell have this many pixels…
const LEAST_SIDE: usize = 512;
const LEAST_CELL: usize = 4;
/// …unless the picture would then have more pixels than this.
const MOST_PIXELS: usize = 4096 * 4096;

/// Draws water white, walls black, and the island labelled `i + 1` in colour number `owners[i]`, or
/// else `i`.
pub fn draw<T: Cell>(
    grid: &Grid<T>,
    wall: Option<i64>,
    labels: &[u32],
    owners: Option<Vec<usize>>,
) -> Picture {
    let scale = scale(grid.shape());
    let colour_of = |cell: T, label: u32| match (label as usize).checked_sub(1) {
        None if Some(cell.into()) == wall => [0; 3],
        None => [u8::MAX; 3],
        Some(index) => nth_colour(owners.as_ref().map_or(index, |owners| owners[index])),
    };
    let columns = grid.columns * scale;
    let mut pixels = Vec::with_capacity(labels.len() * scale * scale);
    for (row, labels) in grid
        .cells
        .chunks(grid.columns)
        .zip(labels.chunks(grid.columns))
    {
        let mut column = 0;
        for run in labels.chunk_by(|&label, &next| label == next && (label > 0 || wall.is_none())) {
            pixels.extend(std::iter::repeat_n(
                colour_of(row[column], run[0]),
                run.len() * scale,
            ));
            column += run.len();
        }
        for _ in 1..scale {
            pixels.extend_from_within(pixels.len() - columns..);
        }
    }
    let (layout, bytes) = (Layout::RGB, pixels.into_flattened());
    Picture::with_palette(Pixels {
        layout,
        columns,
        bytes,
    })
}

fn scale([rows, columns]: [usize; 2]) -> usize {
    let wanted = LEAST_SIDE.div_ceil(rows.max(columns)).max(LEAST_CELL);
    wanted.min((MOST_PIXELS / (rows * columns)).isqrt()).max(1)
}

/// Colours that are never near white or black, and differ most when their numbers are close.
fn nth_colour(n: usize) -> [u8; 3] {
    // Each channel steps round a circle of its own prime length. So no colour comes back before
    // 199 × 197 × 193 others, over seven million.
    const DARKEST: usize = 25;
    let channel = |length: usize, step: usize, first: usize| {
        (DARKEST + (first + n % length * step) % length) as u8
    };
    [
        channel(199, 163, 10),
        channel(197, 132, 100),
        channel(193, 106, 185),
    ]
}

//! A picture of the islands.

use grasshopper::formats::grids::Grid;
use grasshopper::formats::picture::{Layout, Picture, Pixels};

use super::cells::Cell;

/// Cells are enlarged until the picture's longer side and each cell have this many pixels…
const LEAST_SIDE: usize = 512;
const LEAST_CELL: usize = 4;
/// …unless the picture would then have more pixels than this.
const MOST_PIXELS: usize = 4096 * 4096;

const BLACK: [u8; 3] = [0; 3];
const WHITE: [u8; 3] = [u8::MAX; 3];

/// Draws water white and walls black. Each island has a colour of its own, unless `colours` gives
/// the number of each one's colour.
pub fn draw<T: Cell>(
    grid: &Grid<T>,
    wall: Option<i64>,
    labels: &[u32],
    colours: Option<Vec<usize>>,
) -> Picture {
    let colour_of = |cell: T, label: u32| {
        if label == 0 {
            let is_wall = Some(cell.into()) == wall;
            return if is_wall { BLACK } else { WHITE };
        }
        let island = label as usize - 1;
        match &colours {
            Some(colours) => nth_colour(colours[island]),
            None => nth_colour(island),
        }
    };
    // Walls and water share the label 0.
    let look_alike = |&label: &u32, &next: &u32| label == next && (label > 0 || wall.is_none());

    let scale = scale(grid.shape());
    let columns = grid.columns * scale;
    let mut pixels = Vec::with_capacity(labels.len() * scale * scale);
    let rows = grid.cells.chunks(grid.columns);
    for (row, row_labels) in rows.zip(labels.chunks(grid.columns)) {
        let mut column = 0;
        for run in row_labels.chunk_by(look_alike) {
            let colour = colour_of(row[column], run[0]);
            pixels.extend(std::iter::repeat_n(colour, run.len() * scale));
            column += run.len();
        }
        for _ in 1..scale {
            pixels.extend_from_within(pixels.len() - columns..);
        }
    }
    Picture::with_palette(Pixels {
        layout: Layout::RGB,
        columns,
        bytes: pixels.into_flattened(),
    })
}

/// The side of a cell, in pixels.
fn scale([rows, columns]: [usize; 2]) -> usize {
    let wanted = LEAST_SIDE.div_ceil(rows.max(columns)).max(LEAST_CELL);
    let affordable = (MOST_PIXELS / (rows * columns)).isqrt();
    wanted.min(affordable).max(1)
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

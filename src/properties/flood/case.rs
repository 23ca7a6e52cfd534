//! One grid with one call, and the only way from bytes to them.

use std::fmt::{self, Debug, Display};

use super::Extras;
use crate::flood::Connectivity;
use crate::testkit::generate::tape::Tape;

/// The lengths of a vector, a word, and two and three tiles.
const BOUNDARIES: [usize; 6] = [8, 16, 32, 64, 128, 192];
/// Near each other and near the ends of a byte, for the sake of tolerances.
const VALUES: [u8; 8] = [0, 1, 2, 3, 127, 128, 254, 255];
/// Enough for three tiles by two, and small enough for the oracle.
const MAX_CELLS: usize = 26_000;
/// Cases that need no tiles stay smaller, since their cells have more neighbours.
const MAX_CELLS_BEYOND_A_PLANE: usize = 3_000;

/// A valid call of fill, and of islands.
#[derive(Clone)]
#[allow(missing_docs)]
pub struct Case {
    pub shape: Vec<usize>,
    pub cells: Vec<u8>,
    pub start: Vec<usize>,
    pub connectivity: Connectivity,
    pub rule: Rule,
    /// The fill's walls, and the islands' water.
    pub walls: Vec<u8>,
    pub colour: u8,
    pub extras: Extras,
}

/// Which values a fill admits.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs)]
pub enum Rule {
    Near {
        target: Option<u8>,
        tolerance: Option<u8>,
    },
    Border(u8),
}

impl Case {
    /// Any bytes make a case, and fewer or smaller bytes make a simpler one. Stored inputs depend
    /// on the decoding, so it must not change.
    pub fn from_bytes(bytes: &[u8]) -> Self {
        let input = &mut Tape(bytes);
        let shape = shape(input);
        let start = shape.iter().map(|&len| input.below(len)).collect();
        let connectivity = input.choose(&[Connectivity::Face, Connectivity::Full]);
        let rule = match input.below(8) {
            0..=3 => Rule::Near {
                target: None,
                tolerance: None,
            },
            4..=6 => Rule::Near {
                target: maybe_value(input),
                tolerance: maybe_value(input),
            },
            _ => Rule::Border(value(input)),
        };
        let walls = [maybe_value(input), maybe_value(input)]
            .into_iter()
            .flatten()
            .collect();
        let colour = value(input);
        let cells = cells(input, &shape);
        Self {
            extras: Extras::from_bytes(bytes, &shape),
            shape,
            cells,
            start,
            connectivity,
            rule,
            walls,
            colour,
        }
    }
}

fn value(input: &mut Tape) -> u8 {
    input.choose(&VALUES)
}

pub fn maybe_value(input: &mut Tape) -> Option<u8> {
    (input.byte() % 2 == 1).then(|| value(input))
}

fn shape(input: &mut Tape) -> Vec<usize> {
    let dimensions = input.choose(&[1, 2, 2, 2, 3, 4]);
    let mut room = if dimensions > 2 {
        MAX_CELLS_BEYOND_A_PLANE
    } else {
        MAX_CELLS
    };
    let mut shape = Vec::new();
    for _ in 0..dimensions {
        let len = match input.below(8) {
            0 => input.within(1..=4),
            1 | 2 if dimensions > 2 => input.within(2..=6),
            1 => input.within(1..=200),
            2 => input.within(1..=1200),
            3 | 4 if dimensions > 2 => input.within(2..=9),
            _ => input.choose(&BOUNDARIES) + input.within(0..=2) - 1,
        };
        shape.insert(0, len.min(room));
        room /= shape[0];
    }
    shape
}

/// A flat grid with strokes drawn on it, so that a few bytes make noise, corridors or open space.
fn cells(input: &mut Tape, shape: &[usize]) -> Vec<u8> {
    const MAX_STROKES: usize = 64;
    let (count, width) = (shape.iter().product(), shape[shape.len() - 1]);
    let mut cells = vec![value(input); count];
    for _ in 0..MAX_STROKES {
        if input.is_empty() {
            break;
        }
        let (ink, first) = (value(input), input.below(count));
        let step = match input.below(8) {
            0 => 1,
            1 | 2 => width,
            3 => width + 1,
            4 => width.max(2) - 1,
            5 => 2,
            _ => {
                speckle(&mut cells[first / 2..], ink, input.byte(), input.byte());
                continue;
            }
        };
        let length = input.within(1..=count.div_ceil(step));
        cells[first..]
            .iter_mut()
            .step_by(step)
            .take(length)
            .for_each(|cell| *cell = ink);
    }
    cells
}

/// Inks `density` in every 512 cells, at random.
fn speckle(cells: &mut [u8], ink: u8, density: u8, seed: u8) {
    let mut state = u64::from(seed);
    for cell in cells {
        state = state
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1_442_695_040_888_963_407);
        if state >> 55 < u64::from(density) {
            *cell = ink;
        }
    }
}

impl Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self {
            shape,
            start,
            connectivity,
            rule,
            walls,
            colour,
            cells,
            extras: _,
        } = self;
        writeln!(
            f,
            "shape {shape:?}, start {start:?}, {connectivity:?} connectivity"
        )?;
        writeln!(
            f,
            "{rule:?}, walls and water {walls:?}, new colour {colour}"
        )?;
        for row in cells.chunks(shape[shape.len() - 1]) {
            let row: Vec<_> = row.iter().map(u8::to_string).collect();
            writeln!(f, "{}", row.join(" "))?;
        }
        Ok(())
    }
}

/// The extras, then the call and the grid as `Display` draws them.
impl Debug for Case {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Extras {
            variant,
            operation,
            additions,
            least_area,
        } = &self.extras;
        writeln!(f, "{operation:?} on {variant:?}, least area {least_area}")?;
        writeln!(f, "{additions:?}")?;
        write!(f, "{self}")
    }
}

//! From the options of `fill` to the cells that it reaches.

use grasshopper::flood::{Connectivity, Fill, Tolerance};
use grasshopper::formats::picture::colour::Colour;
use grasshopper::formats::picture::{Pixel, PixelTask};

use crate::commands::exit::{Error, Result};

/// A start as the user gave it, which may lie far outside the grid.
#[derive(Clone, Copy)]
pub struct Position {
    pub row: i128,
    pub column: i128,
}

/// The values that decide which cells are admitted.
pub struct Criteria<T> {
    pub target: Option<T>,
    pub border: Option<T>,
    pub tolerance: Option<T>,
    pub wall: Option<T>,
}

/// The fill that the user asked for.
pub struct Request<'a, T> {
    pub shape: [usize; 2],
    pub starts: &'a [Position],
    pub from_edges: bool,
    pub connectivity: Connectivity,
    pub criteria: Criteria<T>,
}

/// The cells that a fill reached.
pub struct Mask {
    pub inside: Vec<bool>,
    pub area: usize,
}

impl<T: Copy> Request<'_, T> {
    /// `to_cell` turns the user's values into the type of `cells`.
    pub fn find_in<Cell: PartialEq + Tolerance>(
        &self,
        cells: &[Cell],
        to_cell: fn(T) -> Cell,
    ) -> Result<Mask> {
        let criteria = &self.criteria;
        let mut fill = self.plain_fill()?.connectivity(self.connectivity);
        fill = match (criteria.border, criteria.tolerance) {
            (Some(border), Some(distance)) => {
                fill.border_within(to_cell(border), to_cell(distance))
            }
            (Some(border), None) => fill.border(to_cell(border)),
            (None, Some(distance)) => fill.tolerance(to_cell(distance)),
            (None, None) => fill,
        };
        if let Some(target) = criteria.target {
            fill = fill.target(to_cell(target));
        }
        if let Some(wall) = criteria.wall {
            fill = fill.wall(to_cell(wall));
        }
        let (inside, region) = fill.mask(cells).map_err(Error::bad_input)?;
        let area = region.area();
        Ok(Mask { inside, area })
    }

    /// A fill with all the starts, and no other option.
    fn plain_fill<Cell: PartialEq>(&self) -> Result<Fill<Cell>> {
        let mut starts = self.starts.iter();
        let mut fill = if self.from_edges {
            Fill::from_edges(&self.shape)
        } else {
            let first = starts.next().expect("--at or --edges is required");
            Fill::new(&self.shape, &first.within(self.shape)?)
        };
        for start in starts {
            fill = fill.also_from(&start.within(self.shape)?);
        }
        Ok(fill)
    }
}

impl PixelTask for Request<'_, Colour> {
    type Output = Result<Mask>;

    fn run<P: Pixel>(self, pixels: &[P]) -> Result<Mask> {
        self.find_in(pixels, P::of)
    }
}

impl Position {
    fn within(self, [rows, columns]: [usize; 2]) -> Result<[usize; 2]> {
        let Self { row, column } = self;
        match (usize::try_from(row), usize::try_from(column)) {
            (Ok(row), Ok(column)) if row < rows && column < columns => Ok([row, column]),
            _ => Err(Error::bad_input(format_args!(
                "--at {row},{column} is outside the {rows} × {columns} grid, \
                 whose rows are 0 to {} and columns 0 to {}",
                rows - 1,
                columns - 1
            ))),
        }
    }
}

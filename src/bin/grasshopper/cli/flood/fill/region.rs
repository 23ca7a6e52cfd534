//! From the options of `fill` to the cells that it reaches.

use grasshopper::flood::{Fill, Tolerance};
use grasshopper::unstable::grids::picture::colour::Colour;
use grasshopper::unstable::grids::picture::{Job, Pixel};

use super::Args;
use crate::cli::exit::{Error, Result};

/// The values that decide which cells are admitted.
pub struct Rule<T> {
    pub target: Option<T>,
    pub border: Option<T>,
    pub tolerance: Option<T>,
    pub wall: Option<T>,
}

/// A search of a grid of this `shape`.
pub struct Search<'a, T> {
    pub args: &'a Args,
    pub shape: [usize; 2],
    pub rule: Rule<T>,
}

/// Whether each cell is in the region, and how many are.
pub type Found = (Vec<bool>, usize);

impl<T: Copy> Search<'_, T> {
    pub fn among<Cell: PartialEq + Tolerance>(
        &self,
        cells: &[Cell],
        cell: fn(T) -> Cell,
    ) -> Result<Found> {
        let Rule {
            target,
            border,
            tolerance,
            wall,
        } = self.rule;
        let mut fill = self.starts()?.connectivity(self.args.connectivity.into());
        fill = match (border.map(cell), tolerance.map(cell)) {
            (Some(border), Some(tolerance)) => fill.border_within(border, tolerance),
            (Some(border), None) => fill.border(border),
            (None, Some(tolerance)) => fill.tolerance(tolerance),
            (None, None) => fill,
        };
        fill = target.map(cell).into_iter().fold(fill, Fill::target);
        fill = wall.map(cell).into_iter().fold(fill, Fill::wall);
        let (mask, region) = fill.mask(cells).map_err(Error::bad_input)?;
        Ok((mask, region.area()))
    }

    fn starts<Cell: PartialEq>(&self) -> Result<Fill<Cell>> {
        let mut fill = self.args.edges.then(|| Fill::from_edges(&self.shape));
        for &at in &self.args.at {
            let start = inside(at, self.shape)?;
            fill = Some(match fill {
                Some(fill) => fill.also_from(&start),
                None => Fill::new(&self.shape, &start),
            });
        }
        Ok(fill.expect("--at or --edges is required"))
    }
}

impl Job for Search<'_, Colour> {
    type Output = Result<Found>;

    fn run<P: Pixel>(self, pixels: &[P]) -> Result<Found> {
        self.among(pixels, P::of)
    }
}

fn inside([row, column]: [i128; 2], [rows, columns]: [usize; 2]) -> Result<[usize; 2]> {
    match (row.try_into(), column.try_into()) {
        (Ok(row), Ok(column)) if row < rows && column < columns => Ok([row, column]),
        _ => Err(Error::bad_input(format_args!(
            "--at {row},{column} is outside the {rows} × {columns} grid, \
             whose rows are 0 to {} and columns 0 to {}",
            rows - 1,
            columns - 1
        ))),
    }
}

//! Compares every path of `flood` with a breadth-first oracle, on cases decoded from bytes.

mod case;
mod oracle;

use std::fmt::Debug;

pub use case::{Case, Rule};
pub use oracle::Piece;

use crate::flood::{Fill, Simd, Tolerance, islands_using};

/// Checks `case` with each instruction set, on each kind of cell that takes a path of its own.
// Its many copies of `flood` are slow to compile. Inline, they stay out of the other fuzz targets.
#[inline]
pub fn check(case: &Case) -> Result<(), String> {
    let (region, islands) = (oracle::fill(case), oracle::islands(case));
    for simd in Simd::available() {
        let trial = Trial {
            case,
            simd,
            region: &region,
            islands: &islands,
        };
        trial.run("bytes", |value| value)?;
        trial.run("signed words", i32::from)?;
        trial.run("pixels", |value| [0, value, value])?;
        trial.run("owned cells", Owned)?;
    }
    Ok(())
}

/// The oracle's answer for the fill of `case`.
pub fn expected_region(case: &Case) -> Piece {
    oracle::fill(case)
}

/// A cell with a destructor, which keeps it off the vector paths.
#[derive(Clone, Debug, PartialEq)]
struct Owned(u8);

impl Drop for Owned {
    fn drop(&mut self) {}
}

impl Tolerance for Owned {
    fn is_within(&self, target: &Self, tolerance: &Self) -> bool {
        self.0.is_within(&target.0, &tolerance.0)
    }
}

struct Trial<'a> {
    case: &'a Case,
    simd: Simd,
    region: &'a Piece,
    islands: &'a [Piece],
}

impl Trial<'_> {
    /// `cell` must keep values apart, and turn a distance into a tolerance that admits the same.
    fn run<T>(&self, kind: &str, cell: fn(u8) -> T) -> Result<(), String>
    where
        T: Clone + Debug + PartialEq + Tolerance,
    {
        let cells: Vec<T> = self.case.cells.iter().copied().map(cell).collect();
        let result = self
            .fill(&cells, cell)
            .and_then(|()| self.label(&cells, cell));
        result.map_err(|fault| format!("on {kind}, {:?}: {fault}", self.simd))
    }

    fn fill<T>(&self, cells: &[T], cell: fn(u8) -> T) -> Result<(), String>
    where
        T: Clone + Debug + PartialEq + Tolerance,
    {
        let case = self.case;
        let mut fill = Fill::new(&case.shape, &case.start)
            .connectivity(case.connectivity)
            .using(self.simd);
        match case.rule {
            Rule::Border(border) => fill = fill.border(cell(border)),
            Rule::Near { target, tolerance } => {
                fill = target.map(cell).into_iter().fold(fill, Fill::target);
                fill = tolerance.map(cell).into_iter().fold(fill, Fill::tolerance);
            }
        }
        fill = case.walls.iter().copied().map(cell).fold(fill, Fill::wall);

        let (mut expected_mask, mut expected_cells) = (vec![false; cells.len()], cells.to_vec());
        for &index in &self.region.cells {
            (expected_mask[index], expected_cells[index]) = (true, cell(case.colour));
        }
        let mut painted = cells.to_vec();
        let paint_region = fill
            .paint(&mut painted, cell(case.colour))
            .map_err(|e| e.to_string())?;
        let (mask, mask_region) = fill.mask(cells).map_err(|e| e.to_string())?;

        same_cells("the painted grid", &painted, &expected_cells)?;
        same_cells("the mask", &mask, &expected_mask)?;
        for region in [paint_region, mask_region] {
            same("the area", region.area(), self.region.cells.len())?;
            same(
                "the bounding box",
                region.bounds(),
                self.region.bounds.as_deref(),
            )?;
        }
        Ok(())
    }

    fn label<T: Clone + Debug + PartialEq>(
        &self,
        cells: &[T],
        cell: fn(u8) -> T,
    ) -> Result<(), String> {
        let case = self.case;
        let water: Vec<T> = case.walls.iter().copied().map(cell).collect();
        let found = islands_using(self.simd, cells, &case.shape, case.connectivity, &water)
            .map_err(|e| e.to_string())?;

        let mut expected_labels = vec![0; cells.len()];
        for (piece, label) in self.islands.iter().zip(1..) {
            piece
                .cells
                .iter()
                .for_each(|&index| expected_labels[index] = label);
        }
        same_cells("the labels", found.labels(), &expected_labels)?;
        same("the number of islands", found.len(), self.islands.len())?;
        for ((island, piece), label) in found.iter().zip(self.islands).zip(1..) {
            same(
                "an island's label, value, area and box",
                (
                    island.label(),
                    island.value(),
                    island.area(),
                    Some(island.bounds()),
                ),
                (
                    label,
                    &cells[piece.cells[0]],
                    piece.cells.len(),
                    piece.bounds.as_deref(),
                ),
            )?;
        }
        Ok(())
    }
}

fn same<T: Debug + PartialEq>(what: &str, found: T, expected: T) -> Result<(), String> {
    if found == expected {
        return Ok(());
    }
    Err(format!("{what}: found {found:?}, expected {expected:?}"))
}

fn same_cells<T: Debug + PartialEq>(what: &str, found: &[T], expected: &[T]) -> Result<(), String> {
    match found.iter().zip(expected).position(|(a, b)| a != b) {
        Some(index) => same(
            &format!("{what} at index {index}"),
            &found[index],
            &expected[index],
        ),
        None => same(
            &format!("the length of {what}"),
            found.len(),
            expected.len(),
        ),
    }
}

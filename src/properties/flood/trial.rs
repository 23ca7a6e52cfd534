//! Makes a case's calls on one variant, and compares each result with the oracle's.

use std::fmt::Debug;
use std::ops::Range;

use super::oracle::{self, Oracle};
use super::{Additions, Case, Cell, Operation, Piece, Rule, Variant};
use crate::flood::{Error, Fill, Islands, Region, Simd, Tolerance, islands_using, otsu_threshold};

type Verdict = Result<(), String>;

/// A case with the oracle's answers.
pub struct Expected<'a> {
    case: &'a Case,
    answers: Answers,
}

enum Answers {
    Fills(Vec<(Additions, Piece)>),
    Islands(Vec<Piece>),
}

impl<'a> Expected<'a> {
    pub fn of(case: &'a Case, operation: Operation) -> Self {
        let oracle = Oracle::new(case);
        let answers = match operation {
            Operation::Fill => {
                let mut calls = vec![Additions::default(), case.extras.additions.clone()];
                calls.dedup();
                let with_answer = |call: Additions| (call.clone(), oracle.fill(&call));
                Answers::Fills(calls.into_iter().map(with_answer).collect())
            }
            Operation::Islands => Answers::Islands(oracle.islands()),
        };
        Self { case, answers }
    }

    #[cfg_attr(fuzzing, inline)]
    pub fn check(&self, variant: Variant) -> Verdict {
        let simd = match variant.is_portable {
            true => Simd::Portable,
            false => Simd::best(),
        };
        let verdict = match variant.cell {
            Cell::U8 => self.run(simd, |value| value),
            Cell::U16 => self.run(simd, |value| u16::from(value) * 0x101),
            Cell::I32 => self.run(simd, i32::from),
            Cell::U64 => self.run(simd, |value| u64::from(value) << 40),
            Cell::Owned => self.run(simd, Owned),
            Cell::Rgb { channel } => self.run(simd, |value| {
                let mut pixel = [0; 3];
                pixel[channel] = value;
                pixel
            }),
        };
        verdict.map_err(|fault| format!("on {:?}, {simd:?}: {fault}", variant.cell))
    }

    /// `cell` must keep values apart, and turn a distance into a tolerance that admits the same.
    fn run<T>(&self, simd: Simd, cell: impl Fn(u8) -> T + Copy) -> Verdict
    where
        T: Clone + Debug + PartialEq + Tolerance,
    {
        let case = self.case;
        let cells: Vec<T> = case.cells.iter().copied().map(cell).collect();
        match &self.answers {
            Answers::Fills(fills) => fills.iter().try_for_each(|(additions, region)| {
                let fill = build_fill(case, additions, cell).using(simd);
                same_fill(&fill, &cells, cell(case.colour), region)
                    .and_then(|()| same_runs(fill.runs(&cells), &case.shape, region))
                    .map_err(|fault| format!("{fault}, with {additions:?}"))
            }),
            Answers::Islands(islands) => {
                let water: Vec<T> = case.walls.iter().copied().map(cell).collect();
                self.label(simd, &cells, &water, islands)?;
                self.threshold()
            }
        }
    }

    fn label<T>(&self, simd: Simd, cells: &[T], water: &[T], islands: &[Piece]) -> Verdict
    where
        T: Clone + Debug + PartialEq,
    {
        let case = self.case;
        let mut found = islands_using(simd, cells, &case.shape, case.connectivity, water)
            .map_err(|error| error.to_string())?;
        let mut pieces: Vec<&Piece> = islands.iter().collect();
        same_islands(&found, cells, &pieces)?;
        let least_area = case.extras.least_area;
        if least_area > 0 {
            found.drop_smaller_than(least_area);
            pieces.retain(|piece| piece.cells.len() >= least_area);
            same_islands(&found, cells, &pieces)
                .map_err(|fault| format!("{fault}, with a least area of {least_area}"))?;
        }
        Ok(())
    }

    fn threshold(&self) -> Verdict {
        let cells = &self.case.cells;
        let step = cells.len().div_ceil(40);
        let sample: Vec<u8> = cells.iter().copied().step_by(step).collect();
        let expected = oracle::otsu_threshold(&sample).into();
        same("Otsu's threshold", otsu_threshold(sample), expected)
    }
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

pub fn build_fill<T: PartialEq + Tolerance>(
    case: &Case,
    additions: &Additions,
    cell: impl Fn(u8) -> T + Copy,
) -> Fill<T> {
    let mut fill = match additions.from_edges {
        true => Fill::from_edges(&case.shape),
        false => Fill::new(&case.shape, &case.start),
    };
    for start in &additions.more_starts {
        fill = fill.also_from(start);
    }
    fill = match (case.rule, additions.border_tolerance) {
        (Rule::Border(border), None) => fill.border(cell(border)),
        (Rule::Border(border), Some(distance)) => fill.border_within(cell(border), cell(distance)),
        (Rule::Near { target, tolerance }, _) => {
            if let Some(target) = target {
                fill = fill.target(cell(target));
            }
            if let Some(tolerance) = tolerance {
                fill = fill.tolerance(cell(tolerance));
            }
            fill
        }
    };
    let walls = case.walls.iter().copied().map(cell);
    walls.fold(fill, Fill::wall).connectivity(case.connectivity)
}

fn same_fill<T>(fill: &Fill<T>, cells: &[T], colour: T, expected: &Piece) -> Verdict
where
    T: Clone + Debug + PartialEq,
{
    let (mut expected_mask, mut expected_cells) = (vec![false; cells.len()], cells.to_vec());
    for &index in &expected.cells {
        (expected_mask[index], expected_cells[index]) = (true, colour.clone());
    }
    let mut painted = cells.to_vec();
    let paint_region = fill
        .paint(&mut painted, colour)
        .map_err(|e| e.to_string())?;
    let (mask, mask_region) = fill.mask(cells).map_err(|e| e.to_string())?;

    same_cells("the painted grid", &painted, &expected_cells)?;
    same_cells("the mask", &mask, &expected_mask)?;
    for region in [paint_region, mask_region] {
        same("the area", region.area(), expected.cells.len())?;
        same("the box", region.bounds(), expected.bounds.as_deref())?;
    }
    Ok(())
}

fn same_runs(
    found: Result<(Vec<Range<usize>>, Region), Error>,
    shape: &[usize],
    expected: &Piece,
) -> Verdict {
    let (runs, region) = found.map_err(|error| error.to_string())?;
    let columns = shape[shape.len() - 1];
    let mut cells = expected.cells.clone();
    cells.sort_unstable();
    let expected_runs: Vec<Range<usize>> = cells
        .chunk_by(|&cell, &next| cell + 1 == next && next % columns != 0)
        .map(|run| run[0]..run[0] + run.len())
        .collect();
    same_cells("the runs", &runs, &expected_runs)?;
    same("the area of the runs", region.area(), cells.len())?;
    same(
        "the box of the runs",
        region.bounds(),
        expected.bounds.as_deref(),
    )
}

fn same_islands<T: Debug + PartialEq>(
    found: &Islands<T>,
    cells: &[T],
    pieces: &[&Piece],
) -> Verdict {
    let mut expected_labels = vec![0; cells.len()];
    for (piece, label) in pieces.iter().zip(1..) {
        for &index in &piece.cells {
            expected_labels[index] = label;
        }
    }
    same_cells("the labels", found.labels(), &expected_labels)?;
    same("the number of islands", found.len(), pieces.len())?;
    for ((island, piece), label) in found.iter().zip(pieces).zip(1..) {
        let bounds = piece.bounds.as_deref().unwrap_or_default();
        same("an island's label", island.label(), label)?;
        same("an island's value", island.value(), &cells[piece.cells[0]])?;
        same("an island's area", island.area(), piece.cells.len())?;
        same("an island's box", island.bounds(), bounds)?;
        same(
            "an island's centroid",
            island.centroid(),
            &piece.centroid[..],
        )?;
        for axis in 0..=bounds.len() {
            same("an extent", island.extent(axis), bounds.get(axis).cloned())?;
        }
    }
    Ok(())
}

fn same<T: Debug + PartialEq>(what: &str, found: T, expected: T) -> Verdict {
    if found == expected {
        return Ok(());
    }
    Err(format!("{what}: found {found:?}, expected {expected:?}"))
}

fn same_cells<T: Debug + PartialEq>(what: &str, found: &[T], expected: &[T]) -> Verdict {
    if found == expected {
        return Ok(());
    }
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

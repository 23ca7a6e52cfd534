//! Labelling every island, and measuring each.

use std::ops::Range;

use super::bounds::Surveyor;
use super::layout::Layout;
use super::runs::{self, Runs};
use super::simd::Simd;
use super::word::{WORD, first_cells, positions};
use super::{Connectivity, Error, huge_pages};

/// Finds every island: each connected region of one value that is not among `water`.
///
/// Islands of different values stay apart even where they touch, and a value that lies in several
/// pieces makes several islands.
///
/// ```
/// use grasshopper::flood::{Connectivity, islands};
///
/// let cells = [
///     0, 0, 0, 1,
///     0, 0, 1, 1,
///     0, 0, 0, 2,
///     2, 2, 2, 2,
/// ];
/// let found = islands(&cells, &[4, 4], Connectivity::Face, &[0])?;
/// let largest = found.iter().max_by_key(|island| island.area()).unwrap();
///
/// assert_eq!((*largest.value(), largest.area()), (2, 5));
/// assert_eq!(largest.bounds(), [2..4, 0..4]);
/// assert_eq!(found.labels()[15], largest.label());
/// # Ok::<(), grasshopper::flood::Error>(())
/// ```
///
/// # Errors
///
/// If the grid is empty, the shape does not match `cells`, or there are over `u32::MAX` cells.
pub fn islands<T: PartialEq + Clone>(
    cells: &[T],
    shape: &[usize],
    connectivity: Connectivity,
    water: &[T],
) -> Result<Islands<T>, Error> {
    islands_using(Simd::best(), cells, shape, connectivity, water)
}

pub fn islands_using<T: PartialEq + Clone>(
    simd: Simd,
    cells: &[T],
    shape: &[usize],
    connectivity: Connectivity,
    water: &[T],
) -> Result<Islands<T>, Error> {
    let layout = Layout::new(shape, cells.len())?;
    u32::try_from(cells.len()).map_err(|_| Error::TooManyCells)?;

    // There are never more runs than cells, so one buffer holds in turn each run's parent, each
    // run's label and each cell's label.
    let mut labels = huge_pages::zeros(cells.len());
    let words = simd.run(
        #[inline(always)]
        |simd| runs::connect(simd, cells, &layout, connectivity, water, &mut labels),
    );
    let run_count = words.last().map_or(0, |runs| runs.numbers().end);
    let island_count = runs::number_islands(&mut labels[..run_count]);
    let (tallies, bounds) = label_cells(simd, &layout, &words, island_count, &mut labels);

    let entry = |tally: Tally| (cells[tally.cell as usize].clone(), tally.area);
    Ok(Islands {
        labels,
        values_and_areas: tallies.into_iter().map(entry).collect(),
        bounds,
        dimensions: shape.len(),
    })
}

#[derive(Clone, Copy, Default)]
struct Tally {
    area: u32,
    /// Any one of the island's cells.
    cell: u32,
}

/// Spreads the runs' labels over their cells, and returns each island's tally and bounding box.
fn label_cells(
    simd: Simd,
    layout: &Layout,
    words: &[Runs],
    island_count: usize,
    labels: &mut [u32],
) -> (Vec<Tally>, Vec<Range<usize>>) {
    let mut surveyor = Surveyor::new(layout);
    let mut tallies = vec![Tally::default(); island_count];
    let empty_boxes = surveyor.empty_box().into_iter().cycle();
    let mut bounds = Vec::with_capacity(island_count * layout.dimensions);
    bounds.extend(empty_boxes.take(island_count * layout.dimensions));

    simd.run(
        #[inline(always)]
        |simd| {
            // Going backwards overwrites only the labels of runs that are done with.
            for (word, runs) in words.iter().enumerate().rev() {
                let mut cell_labels = [0; WORD];
                for_each_stretch(
                    runs,
                    &labels[runs.numbers()],
                    #[inline(always)]
                    |label, bits| {
                        simd.paint(&mut cell_labels, bits, &label);
                        let island = label as usize - 1;
                        tallies[island].area += bits.count_ones();
                        tallies[island].cell = (word * WORD) as u32 + bits.trailing_zeros();
                        surveyor.include(
                            &mut bounds[island * layout.dimensions..],
                            word * WORD,
                            bits,
                        );
                    },
                );
                let rest = &mut labels[word * WORD..];
                match rest.first_chunk_mut() {
                    Some(whole_word) => *whole_word = cell_labels,
                    None => rest.copy_from_slice(&cell_labels[..rest.len()]),
                }
            }
        },
    );
    (tallies, bounds)
}

/// Calls `visit` with the label and the cells of each stretch of consecutive runs of one island.
#[inline(always)]
fn for_each_stretch(runs: &Runs, run_labels: &[u32], mut visit: impl FnMut(u32, u64)) {
    let Some(&(mut current)) = run_labels.first() else {
        return;
    };
    let mut land = runs.land;
    let is_mixed = run_labels
        .iter()
        .fold(false, |mixed, &label| mixed | (label != current));
    if is_mixed {
        for (start, &label) in positions(runs.starts).zip(run_labels) {
            if label != current {
                visit(current, land & first_cells(start));
                land &= !first_cells(start);
                current = label;
            }
        }
    }
    visit(current, land);
}

/// The islands of a grid, as found by [`islands`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Islands<T> {
    labels: Vec<u32>,
    values_and_areas: Vec<(T, u32)>,
    /// Every island's bounding box, end to end.
    bounds: Vec<Range<usize>>,
    dimensions: usize,
}

impl<T> Islands<T> {
    /// A label for every cell: 0 for water, then 1, 2, 3 and so on, in reading order.
    pub fn labels(&self) -> &[u32] {
        &self.labels
    }

    /// Gives up the [`labels`](Self::labels) without copying them.
    pub fn into_labels(self) -> Vec<u32> {
        self.labels
    }

    /// The number of islands.
    pub fn len(&self) -> usize {
        self.values_and_areas.len()
    }

    /// Whether the grid is all water.
    pub fn is_empty(&self) -> bool {
        self.values_and_areas.is_empty()
    }

    /// The island with this label, if there is one.
    pub fn get(&self, label: u32) -> Option<Island<'_, T>> {
        let index = (label as usize).checked_sub(1)?;
        (index < self.len()).then(|| self.island(index))
    }

    /// Every island, in the order of their labels.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Island<'_, T>> + DoubleEndedIterator {
        (0..self.len()).map(|index| self.island(index))
    }

    fn island(&self, index: usize) -> Island<'_, T> {
        let (value, area) = &self.values_and_areas[index];
        Island {
            label: index as u32 + 1,
            value,
            area: *area as usize,
            bounds: &self.bounds[index * self.dimensions..][..self.dimensions],
        }
    }
}

/// One of the [`Islands`] of a grid.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Island<'a, T> {
    label: u32,
    value: &'a T,
    area: usize,
    bounds: &'a [Range<usize>],
}

impl<'a, T> Island<'a, T> {
    /// What [`Islands::labels`] holds for its cells.
    pub fn label(&self) -> u32 {
        self.label
    }

    /// What the grid holds in its cells: the island's number.
    pub fn value(&self) -> &'a T {
        self.value
    }

    /// The number of its cells.
    pub fn area(&self) -> usize {
        self.area
    }

    /// Its bounding box, as a half-open range on each axis.
    pub fn bounds(&self) -> &'a [Range<usize>] {
        self.bounds
    }
}

//! Labelling every island, and measuring each.

mod axis;
mod candidates;
mod centroids;
mod directory;
mod forest;
mod found;
mod labels;
mod links;
mod measures;
mod ranked;
mod records;
mod runs;
mod touches;

pub use found::{Island, IslandIter, Islands};

use self::directory::Directory;
use super::layout::Layout;
use super::simd::Simd;
use super::word::WORD;
use super::{Connectivity, Error, huge_pages};

/// With fewer cells than this for each island, it pays to look for those that need no record.
const CROWDED: usize = 4;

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
    let mut labels = huge_pages::zeros(layout.words() * WORD);
    let words = links::connect(simd, cells, &layout, connectivity, water, &mut labels);
    let run_count = words.last().map_or(0, runs::Runs::after);
    let island_count = forest::number_trees(&mut labels[..run_count as usize]);

    let mut candidates = Vec::new();
    let mut directory = None;
    if island_count > cells.len() / CROWDED {
        candidates = candidates::find(simd, cells, &layout, connectivity, &words);
        directory = Some(Directory::new(
            simd,
            &words,
            &candidates,
            &labels,
            island_count,
        ));
    }
    let plan = labels::Plan {
        layout: &layout,
        words: &words,
        candidates: &candidates,
        recorded: directory.as_ref().map(|directory| &directory.recorded),
    };
    let records = plan.spread_and_measure(simd, island_count, &mut labels);
    drop((words, candidates));
    labels.truncate(cells.len());

    let measures = measures::Measures::new(shape, &layout, directory, records);
    let values = measures.map_first_cells(|cell| cells[cell].clone());
    Ok(Islands::new(labels, values, measures))
}

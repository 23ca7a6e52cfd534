//! The paint bucket and its options.

mod bounds;
mod brush;
mod predicate;
mod region;
mod rule;
mod runs;
mod search;
mod spans;
mod starts;

use std::ops::Range;

use smallvec::SmallVec;

pub use predicate::PredicateFill;
pub use region::Region;

use super::layout::Layout;
use super::simd::Simd;
use super::{Connectivity, Error, Tolerance};
use brush::Brush;
use rule::{Distance, Rule};
use search::{Lines, Reached, Starts};
use starts::{edge_cells, index_of};

/// A number for each axis.
type Coordinates = SmallVec<[usize; 2]>;

/// Unlike `from_slice`, this makes no call for a plane, which a tiny fill would feel.
#[inline]
fn coordinates(numbers: &[usize]) -> Coordinates {
    match *numbers {
        [row, column] => Coordinates::from_buf([row, column]),
        _ => Coordinates::from_slice(numbers),
    }
}

/// A flood fill: where it starts and which cells it may enter.
///
/// By default it enters the cells that equal the start cell, across faces only. Membership is
/// decided on the cells as they were before the fill. If the start itself is not admitted, the
/// region is empty.
///
/// Beyond a few kilobytes, it needs less than one byte a cell of working memory. It looks only at
/// cells near the region, so a small fill in a huge grid is quick.
///
/// ```
/// use grasshopper::flood::{Connectivity, Fill};
///
/// // The bytes of a 2 × 2 RGB image, seen as pixels without a copy.
/// let mut bytes: Vec<u8> = vec![200, 0, 0, 0, 0, 0, 0, 0, 0, 205, 3, 0];
/// let (pixels, _) = bytes.as_chunks_mut::<3>();
///
/// let region = Fill::new(&[2, 2], &[0, 0])
///     .connectivity(Connectivity::Full)
///     .tolerance([5; 3])
///     .paint(pixels, [1, 2, 3])?;
///
/// assert_eq!(region.area(), 2);
/// assert_eq!(bytes, [1, 2, 3, 0, 0, 0, 0, 0, 0, 1, 2, 3]);
/// # Ok::<(), grasshopper::flood::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use = "nothing is filled until `paint`, `mask` or `runs` is called"]
pub struct Fill<T> {
    shape: Coordinates,
    /// With none, the fill starts at every edge cell.
    start: Option<Coordinates>,
    more_starts: Vec<Coordinates>,
    connectivity: Connectivity,
    rule: Rule<T>,
    simd: Simd,
}

impl<T: PartialEq> Fill<T> {
    /// A fill of a grid of this `shape`, from the cell with the coordinates `start`.
    #[inline]
    pub fn new(shape: &[usize], start: &[usize]) -> Self {
        Self::starting(shape, Some(coordinates(start)))
    }

    /// A fill from every cell that is first or last on some axis, as for removing a background.
    ///
    /// They all have one target: the colour of the grid's first cell, unless another is given.
    ///
    /// ```
    /// # use grasshopper::flood::Fill;
    /// let mut cells = [0, 5, 0, 5, 0];
    /// Fill::from_edges(&[5]).paint(&mut cells, 9)?;
    /// assert_eq!(cells, [9, 5, 0, 5, 9]);
    /// # Ok::<(), grasshopper::flood::Error>(())
    /// ```
    pub fn from_edges(shape: &[usize]) -> Self {
        Self::starting(shape, None)
    }

    #[inline]
    fn starting(shape: &[usize], start: Option<Coordinates>) -> Self {
        Self {
            shape: coordinates(shape),
            start,
            more_starts: Vec::new(),
            connectivity: Connectivity::Face,
            rule: Rule {
                target: None,
                tolerance: None,
                border: None,
                walls: Vec::new(),
            },
            simd: Simd::best(),
        }
    }

    /// Adds what a fill from `start` would reach. With no target, each start has its own colour.
    ///
    /// ```
    /// # use grasshopper::flood::Fill;
    /// let mut cells = [1, 1, 2, 3, 3, 1];
    /// Fill::new(&[6], &[0]).also_from(&[4]).paint(&mut cells, 9)?;
    /// assert_eq!(cells, [9, 9, 2, 9, 9, 1]);
    /// # Ok::<(), grasshopper::flood::Error>(())
    /// ```
    pub fn also_from(mut self, start: &[usize]) -> Self {
        self.more_starts.push(coordinates(start));
        self
    }

    /// Sets which cells are neighbours.
    pub fn connectivity(mut self, connectivity: Connectivity) -> Self {
        self.connectivity = connectivity;
        self
    }

    /// Admits the cells of this colour, in place of the start cell's.
    pub fn target(mut self, colour: T) -> Self {
        self.rule.target = Some(colour);
        self
    }

    /// Admits the cells within `distance` of the target, inclusive. A negative one admits none.
    pub fn tolerance(mut self, distance: T) -> Self
    where
        T: Tolerance,
    {
        self.rule.tolerance = Some(Distance::new(distance));
        self
    }

    /// Admits every cell that is not of this colour. It excludes a target and a tolerance.
    ///
    /// ```
    /// # use grasshopper::flood::Fill;
    /// let mut cells = [0, 5, 0, 9, 0];
    /// Fill::new(&[5], &[0]).border(9).paint(&mut cells, 5)?;
    /// assert_eq!(cells, [5, 5, 5, 9, 0]);
    /// # Ok::<(), grasshopper::flood::Error>(())
    /// ```
    pub fn border(mut self, colour: T) -> Self {
        self.rule.border = Some((colour, None));
        self
    }

    /// As [`border`](Self::border), but cells within `distance` of `colour` are border too. That
    /// stops the fill at an anti-aliased outline.
    ///
    /// ```
    /// # use grasshopper::flood::Fill;
    /// let mut cells = [255, 200, 30, 255];
    /// Fill::new(&[4], &[0]).border_within(0, 40).paint(&mut cells, 99)?;
    /// assert_eq!(cells, [99, 99, 30, 255]);
    /// # Ok::<(), grasshopper::flood::Error>(())
    /// ```
    pub fn border_within(mut self, colour: T, distance: T) -> Self
    where
        T: Tolerance,
    {
        self.rule.border = Some((colour, Some(Distance::new(distance))));
        self
    }

    /// Adds a colour that is never filled or crossed, whatever the other options admit.
    pub fn wall(mut self, colour: T) -> Self {
        self.rule.walls.push(colour);
        self
    }

    /// Admits the cells for which `predicate` holds. It excludes a target, a tolerance and a border,
    /// and is the last option to be given.
    ///
    /// `predicate` may be asked about any cell near the region, more than once and in any order.
    ///
    /// ```
    /// # use grasshopper::flood::Fill;
    /// let heights = [3, 1, 4, 9, 2];
    /// let sea_level = 5;
    /// let flood = Fill::new(&[5], &[0]).admitting(|&height| height < sea_level);
    /// let (mask, _) = flood.mask(&heights)?;
    /// assert_eq!(mask, [true, true, true, false, false]);
    /// # Ok::<(), grasshopper::flood::Error>(())
    /// ```
    pub fn admitting<P: Fn(&T) -> bool>(self, predicate: P) -> PredicateFill<T, P> {
        PredicateFill::new(self, predicate)
    }

    #[cfg(feature = "internals")]
    pub(crate) fn using(mut self, simd: Simd) -> Self {
        self.simd = simd;
        self
    }

    /// Sets every cell of the region to `colour`.
    ///
    /// # Errors
    ///
    /// If the grid is empty, the shape does not match `cells`, a start is outside the grid, or a
    /// border is combined with a target or a tolerance.
    pub fn paint(&self, cells: &mut [T], colour: T) -> Result<Region, Error>
    where
        T: Clone,
    {
        let Some((begun, target, frontier)) = self.paint_spans(cells, &colour) else {
            let layout = Layout::new(&self.shape, cells.len())?;
            let search = self.search(cells, &layout)?;
            return Ok(Region::paint(self.simd, &search, cells, colour));
        };
        if frontier.is_empty() {
            return Ok(begun);
        }
        let layout = Layout::new(&self.shape, cells.len())?;
        let rest = self.search_from(cells, &layout, &target, &mut frontier.into_iter());
        Ok(begun.join(Region::paint(self.simd, &rest, cells, colour)))
    }

    /// Leaves the grid alone, and returns `true` for each cell of the region.
    ///
    /// ```
    /// # use grasshopper::flood::Fill;
    /// let (mask, region) = Fill::new(&[4], &[2]).mask(&["sea", "sand", "sea", "sea"])?;
    /// assert_eq!(mask, [false, false, true, true]);
    /// assert_eq!(region.bounds().unwrap()[0], 2..4);
    /// # Ok::<(), grasshopper::flood::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`paint`](Self::paint).
    pub fn mask(&self, cells: &[T]) -> Result<(Vec<bool>, Region), Error> {
        let layout = Layout::new(&self.shape, cells.len())?;
        let search = self.search(cells, &layout)?;
        let mut mask = vec![false; cells.len()];
        let region = Region::paint(self.simd, &search, &mut mask, true);
        Ok((mask, region))
    }

    /// Leaves the grid alone, and returns the region as ranges of indices into `cells`.
    ///
    /// They are in order, and each is as long as it can be within its row. Unlike a mask, they take
    /// time and memory only for the region.
    ///
    /// ```
    /// # use grasshopper::flood::Fill;
    /// let cells = [
    ///     0, 1, 1,
    ///     1, 1, 0,
    /// ];
    /// let (runs, _) = Fill::new(&[2, 3], &[0, 1]).runs(&cells)?;
    /// assert_eq!(runs, [1..3, 3..5]);
    /// let indices: Vec<usize> = runs.into_iter().flatten().collect();
    /// assert_eq!(indices, [1, 2, 3, 4]);
    /// # Ok::<(), grasshopper::flood::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`paint`](Self::paint).
    pub fn runs(&self, cells: &[T]) -> Result<(Vec<Range<usize>>, Region), Error> {
        let layout = Layout::new(&self.shape, cells.len())?;
        let reached = self.search(cells, &layout)?;
        Ok(runs::of(&reached, &self.shape))
    }

    /// Begins the fill run by run, if it is one that can. Returns what was painted, the colour
    /// that it had, and the cells from which any rest can be reached.
    #[inline(always)]
    pub(crate) fn paint_spans(
        &self,
        cells: &mut [T],
        colour: &T,
    ) -> Option<(Region, T, Vec<Range<usize>>)>
    where
        T: Clone,
    {
        let (shape, start) = self.in_plane(cells.len())?;
        let start_colour = &cells[start[0] * shape[1] + start[1]];
        let target = self.rule.exact_target(start_colour)?;
        if colour == target {
            return None;
        }
        let brush = Brush {
            simd: self.simd,
            target: target.clone(),
            colour: colour.clone(),
        };
        let (begun, frontier) = spans::paint(&brush, cells, shape, start, self.connectivity);
        Some((begun, brush.target, frontier))
    }

    /// The shape and the start, if this is a valid fill from one cell of a plane.
    #[inline]
    fn in_plane(&self, cells: usize) -> Option<([usize; 2], [usize; 2])> {
        let shape @ [rows, columns]: [usize; 2] = self.shape[..].try_into().ok()?;
        let start @ [row, column]: [usize; 2] = self.start.as_deref()?.try_into().ok()?;
        let is_valid = rows.checked_mul(columns) == Some(cells) && row < rows && column < columns;
        (is_valid && self.more_starts.is_empty()).then_some((shape, start))
    }

    fn search<'a>(&self, cells: &[T], layout: &'a Layout) -> Result<Reached<'a>, Error> {
        let index = |start: &Coordinates| index_of(start, &self.shape);
        let first = self.start.as_ref().map_or(Ok(0), index)?;
        let others = self.more_starts.iter().map(index);
        let mut others: Vec<_> = others.collect::<Result<_, _>>()?;
        if self.rule.has_conflict() {
            return Err(Error::BorderConflict);
        }
        // Starts that admit the same cells share a search.
        let search_with = |leader: usize, others: &mut Vec<usize>, from_edges: bool| {
            let is_alike =
                |other: &mut usize| self.rule.is_same_for(&cells[leader], &cells[*other]);
            let alike = others.extract_if(.., is_alike).chain([leader]);
            let edges = from_edges.then(|| edge_cells(&self.shape));
            let alike = alike.map(|cell| cell..cell + 1);
            let starts = &mut alike.chain(edges.into_iter().flatten());
            self.search_from(cells, layout, &cells[leader], starts)
        };
        let mut search = search_with(first, &mut others, self.start.is_none());
        while let Some(leader) = others.pop() {
            search.absorb(&search_with(leader, &mut others, false));
        }
        Ok(search)
    }

    /// One search, from `starts` that count as having this `colour`.
    fn search_from<'a>(
        &self,
        cells: &[T],
        layout: &'a Layout,
        colour: &T,
        starts: Starts,
    ) -> Reached<'a> {
        let classify = |lines: &Lines, words: &mut _| {
            self.rule.classify(self.simd, cells, colour, lines, words)
        };
        Reached::search(self.simd, layout, self.connectivity, starts, &classify)
    }
}

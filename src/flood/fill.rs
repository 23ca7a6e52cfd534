//! The paint bucket: its options, and what it reports.

use std::ops::Range;

use super::bounds::Surveyor;
use super::layout::Layout;
use super::search::Reached;
use super::simd::Simd;
use super::starts::{edge_cells, index_of};
use super::word::WORD;
use super::{Connectivity, Error, Tolerance};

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
#[must_use = "nothing is filled until `paint` or `mask` is called"]
pub struct Fill<T> {
    shape: Vec<usize>,
    /// With none, the fill starts at every edge cell.
    start: Option<Vec<usize>>,
    more_starts: Vec<Vec<usize>>,
    connectivity: Connectivity,
    target: Option<T>,
    tolerance: Option<Reach<T>>,
    border: Option<(T, Option<Reach<T>>)>,
    walls: Vec<T>,
    simd: Simd,
}

/// A distance, and the test that uses it. The pointer lets other options do without [`Tolerance`].
type Reach<T> = (T, fn(&mut Sieve<T>, &T, &T));

impl<T: PartialEq> Fill<T> {
    /// A fill of a grid of this `shape`, from the cell with the coordinates `start`.
    pub fn new(shape: &[usize], start: &[usize]) -> Self {
        Self {
            start: Some(start.to_vec()),
            ..Self::from_edges(shape)
        }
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
        Self {
            shape: shape.to_vec(),
            start: None,
            more_starts: Vec::new(),
            connectivity: Connectivity::Face,
            target: None,
            tolerance: None,
            border: None,
            walls: Vec::new(),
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
        self.more_starts.push(start.to_vec());
        self
    }

    /// Sets which cells are neighbours.
    pub fn connectivity(mut self, connectivity: Connectivity) -> Self {
        self.connectivity = connectivity;
        self
    }

    /// Admits the cells of this colour, in place of the start cell's.
    pub fn target(mut self, colour: T) -> Self {
        self.target = Some(colour);
        self
    }

    /// Admits the cells within `distance` of the target, inclusive. A negative one admits none.
    pub fn tolerance(mut self, distance: T) -> Self
    where
        T: Tolerance,
    {
        self.tolerance = Some((distance, keep_near));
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
        self.border = Some((colour, None));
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
        self.border = Some((colour, Some((distance, keep_far))));
        self
    }

    /// Adds a colour that is never filled or crossed, whatever the other options admit.
    pub fn wall(mut self, colour: T) -> Self {
        self.walls.push(colour);
        self
    }

    #[cfg(feature = "unstable")]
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
        let (layout, reached) = self.find(cells)?;
        Ok(paint_reached(self.simd, &layout, &reached, cells, colour))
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
        let (layout, reached) = self.find(cells)?;
        let mut mask = vec![false; cells.len()];
        let region = paint_reached(self.simd, &layout, &reached, &mut mask, true);
        Ok((mask, region))
    }

    fn find(&self, cells: &[T]) -> Result<(Layout, Reached), Error> {
        let layout = Layout::new(&self.shape, cells.len())?;
        let index = |start: &Vec<usize>| index_of(start, &self.shape);
        let first = self.start.as_ref().map_or(Ok(0), index)?;
        let mut others: Vec<_> = self
            .more_starts
            .iter()
            .map(index)
            .collect::<Result<_, _>>()?;
        if self.border.is_some() && (self.target.is_some() || self.tolerance.is_some()) {
            return Err(Error::BorderConflict);
        }
        let search = |leader: usize, others: &mut Vec<usize>, from_edges: bool| {
            let target = self.target.as_ref().unwrap_or(&cells[leader]);
            let classify = |first, words: &mut [u64]| {
                let (simd, cells) = (self.simd, &cells[first..]);
                words.fill(u64::MAX);
                self.admit(&mut Sieve { simd, cells, words }, target);
            };
            // Starts that admit the same cells share a search.
            let has_one_rule = self.target.is_some() || self.border.is_some();
            let alike = others.extract_if(.., |&mut other| has_one_rule || cells[other] == *target);
            let edges = from_edges.then(|| edge_cells(&self.shape));
            let starts = &mut alike.chain([leader]).chain(edges.into_iter().flatten());
            Reached::search(self.simd, &layout, self.connectivity, starts, &classify)
        };
        let mut reached = search(first, &mut others, self.start.is_none());
        while let Some(leader) = others.pop() {
            reached = reached.union(&search(leader, &mut others, false), &layout);
        }
        Ok((layout, reached))
    }

    /// Leaves in `sieve` the cells that the fill may enter.
    fn admit(&self, sieve: &mut Sieve<T>, target: &T) {
        match (&self.border, &self.tolerance) {
            (Some((border, Some((distance, keep_far)))), _) => keep_far(sieve, border, distance),
            (Some((border, None)), _) => sieve.keep(|cell| cell != border),
            (_, Some((distance, keep_near))) => keep_near(sieve, target, distance),
            _ => sieve.keep(|cell| cell == target),
        }
        for wall in &self.walls {
            sieve.keep(|cell| cell != wall);
        }
    }
}

fn keep_near<T: Tolerance>(sieve: &mut Sieve<T>, target: &T, distance: &T) {
    sieve.keep(|cell| cell.is_within(target, distance));
}

fn keep_far<T: Tolerance>(sieve: &mut Sieve<T>, border: &T, distance: &T) {
    sieve.keep(|cell| !cell.is_within(border, distance));
}

/// Words with a bit for each of the first `cells` that has passed every test.
struct Sieve<'a, T> {
    simd: Simd,
    cells: &'a [T],
    words: &'a mut [u64],
}

impl<T> Sieve<'_, T> {
    fn keep(&mut self, test: impl Fn(&T) -> bool) {
        let (cells, words) = (self.cells, &mut *self.words);
        self.simd.run(
            #[inline(always)]
            move |simd| {
                for (word, cells) in words.iter_mut().zip(cells.chunks(WORD)) {
                    *word &= simd.select(cells, &test);
                }
            },
        );
    }
}

/// Writes `colour` to the cells of `canvas` that the search reached, and measures them.
fn paint_reached<T: Clone>(
    simd: Simd,
    layout: &Layout,
    reached: &Reached,
    canvas: &mut [T],
    colour: T,
) -> Region {
    simd.run(
        #[inline(always)]
        move |simd| {
            let mut surveyor = Surveyor::new(layout);
            let (mut area, mut bounds) = (0, surveyor.empty_box());
            reached.for_each(
                #[inline(always)]
                |first, bits| {
                    simd.paint(&mut canvas[first..], bits, &colour);
                    surveyor.include(&mut bounds, first, bits);
                    area += bits.count_ones() as usize;
                },
            );
            let bounds = (area > 0).then_some(bounds);
            Region { area, bounds }
        },
    )
}

/// The size and extent of what a fill reached.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Region {
    area: usize,
    bounds: Option<Vec<Range<usize>>>,
}

impl Region {
    /// The number of cells, including any that already had the new colour.
    pub fn area(&self) -> usize {
        self.area
    }

    /// The bounding box, as a half-open range on each axis, or `None` if the area is 0.
    pub fn bounds(&self) -> Option<&[Range<usize>]> {
        self.bounds.as_deref()
    }
}

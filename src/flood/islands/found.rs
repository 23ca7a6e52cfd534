//! What labelling reports.

use std::fmt::{self, Debug};
use std::iter::FusedIterator;
use std::ops::Range;

use super::measures::Measures;

/// The islands of a grid, as found by [`islands`](super::islands).
///
/// It holds 4 bytes for each cell, and for each island of a plane its value and 20 bytes. Where
/// islands are very many, those of one cell do without the 20.
#[derive(Clone)]
pub struct Islands<T> {
    labels: Vec<u32>,
    values: Vec<T>,
    measures: Measures,
}

impl<T> Islands<T> {
    pub(super) fn new(labels: Vec<u32>, values: Vec<T>, measures: Measures) -> Self {
        Self {
            labels,
            values,
            measures,
        }
    }

    /// The shape of the grid, and so of the [`labels`](Self::labels).
    pub fn shape(&self) -> &[usize] {
        self.measures.shape()
    }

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
        self.values.len()
    }

    /// Whether the grid is all water.
    pub fn is_empty(&self) -> bool {
        self.values.is_empty()
    }

    /// The island with this label, if there is one.
    pub fn get(&self, label: u32) -> Option<Island<'_, T>> {
        let index = (label as usize).checked_sub(1)?;
        (index < self.len()).then_some(Island { all: self, index })
    }

    /// Every island, in the order of their labels.
    ///
    /// ```
    /// # use grasshopper::flood::{Connectivity, islands};
    /// let found = islands(&[7, 0, 7, 7], &[4], Connectivity::Face, &[0])?;
    /// for island in &found {
    ///     assert_eq!(*island.value(), 7);
    /// }
    /// assert_eq!(found.iter().map(|island| island.area()).max(), Some(2));
    /// # Ok::<(), grasshopper::flood::Error>(())
    /// ```
    pub fn iter(&self) -> IslandIter<'_, T> {
        IslandIter {
            all: self,
            indices: 0..self.len(),
        }
    }

    /// Turns each island of fewer than `least_area` cells into water, and labels the rest anew.
    ///
    /// ```
    /// # use grasshopper::flood::{Connectivity, islands};
    /// let mut found = islands(&[7, 0, 7, 7], &[4], Connectivity::Face, &[0])?;
    /// found.drop_smaller_than(2);
    /// assert_eq!(found.labels(), [0, 0, 1, 1]);
    /// # Ok::<(), grasshopper::flood::Error>(())
    /// ```
    pub fn drop_smaller_than(&mut self, least_area: usize) {
        let mut count = 0;
        let new_label = |island: Island<T>| {
            let is_kept = u32::from(island.area() >= least_area);
            count += is_kept;
            count * is_kept
        };
        let new_labels: Vec<u32> = [0].into_iter().chain(self.iter().map(new_label)).collect();
        if count as usize == self.len() {
            return;
        }
        for label in &mut self.labels {
            *label = new_labels[*label as usize];
        }
        let mut of_islands = new_labels[1..].iter();
        self.values.retain(|_| of_islands.next() != Some(&0));
        self.measures.drop_smaller_than(least_area);
    }
}

impl<T: PartialEq> PartialEq for Islands<T> {
    fn eq(&self, other: &Self) -> bool {
        self.labels == other.labels
            && self.shape().len() == other.shape().len()
            && self.iter().eq(other.iter())
    }
}

impl<T: Eq> Eq for Islands<T> {}

impl<T: Debug> Debug for Islands<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Islands")
            .field("labels", &self.labels)
            .field("islands", &self.iter().collect::<Vec<_>>())
            .finish()
    }
}

impl<'a, T> IntoIterator for &'a Islands<T> {
    type Item = Island<'a, T>;
    type IntoIter = IslandIter<'a, T>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

/// The iterator of [`Islands::iter`].
#[derive(Debug)]
pub struct IslandIter<'a, T> {
    all: &'a Islands<T>,
    indices: Range<usize>,
}

// A derived `Clone` would ask for it of `T` too.
impl<T> Clone for IslandIter<'_, T> {
    fn clone(&self) -> Self {
        Self {
            all: self.all,
            indices: self.indices.clone(),
        }
    }
}

impl<'a, T> Iterator for IslandIter<'a, T> {
    type Item = Island<'a, T>;

    fn next(&mut self) -> Option<Self::Item> {
        let all = self.all;
        self.indices.next().map(|index| Island { all, index })
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.indices.size_hint()
    }
}

impl<T> DoubleEndedIterator for IslandIter<'_, T> {
    fn next_back(&mut self) -> Option<Self::Item> {
        let all = self.all;
        self.indices.next_back().map(|index| Island { all, index })
    }
}

impl<T> ExactSizeIterator for IslandIter<'_, T> {}

impl<T> FusedIterator for IslandIter<'_, T> {}

/// One of the [`Islands`] of a grid.
#[derive(Clone)]
pub struct Island<'a, T> {
    all: &'a Islands<T>,
    index: usize,
}

impl<'a, T> Island<'a, T> {
    /// What [`Islands::labels`] holds for its cells.
    pub fn label(&self) -> u32 {
        self.index as u32 + 1
    }

    /// What the grid holds in its cells: the island's number.
    pub fn value(&self) -> &'a T {
        &self.all.values[self.index]
    }

    /// The number of its cells.
    pub fn area(&self) -> usize {
        self.all.measures.area(self.index)
    }

    /// Its bounding box, as a half-open range on each axis.
    ///
    /// The first call unpacks the boxes of all the islands, into two `usize` for each axis.
    /// [`extent`](Self::extent) needs at most 4 bytes an island.
    pub fn bounds(&self) -> &'a [Range<usize>] {
        self.all.measures.bounds(self.index)
    }

    /// Its bounding box on one axis, or `None` if the grid has no such axis.
    pub fn extent(&self, axis: usize) -> Option<Range<usize>> {
        self.all.measures.extent(self.index, axis)
    }

    /// The mean coordinate of its cells on each axis.
    ///
    /// The first call measures all the islands, in one pass over the labels.
    ///
    /// ```
    /// # use grasshopper::flood::{Connectivity, islands};
    /// let found = islands(&[1, 1, 1, 0, 0, 1], &[2, 3], Connectivity::Face, &[0])?;
    /// assert_eq!(found.get(1).unwrap().centroid(), [0.25, 1.25]);
    /// # Ok::<(), grasshopper::flood::Error>(())
    /// ```
    pub fn centroid(&self) -> &'a [f64] {
        self.all.measures.centroid(self.index, &self.all.labels)
    }

    fn extents(&self) -> impl Iterator<Item = Range<usize>> {
        (0..).map_while(|axis| self.extent(axis))
    }
}

impl<T: PartialEq> PartialEq for Island<'_, T> {
    fn eq(&self, other: &Self) -> bool {
        (self.index, self.value(), self.area()) == (other.index, other.value(), other.area())
            && self.extents().eq(other.extents())
    }
}

impl<T: Eq> Eq for Island<'_, T> {}

impl<T: Debug> Debug for Island<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Island")
            .field("label", &self.label())
            .field("value", self.value())
            .field("area", &self.area())
            .field("bounds", &self.extents().collect::<Vec<_>>())
            .finish()
    }
}

//! A fill whose cells are admitted by the caller's own test.

use std::fmt::{self, Debug};
use std::ops::Range;

use super::search::{Lines, Reached};
use super::starts::{edge_cells, index_of};
use super::{Fill, Region, runs};
use crate::flood::Error;
use crate::flood::layout::Layout;

/// A [`Fill`] that admits cells by a predicate, as made by [`Fill::admitting`].
///
/// Its methods fail as those of [`Fill`] do, and also if it has a target, a tolerance or a border.
#[derive(Clone)]
#[must_use = "nothing is filled until `paint`, `mask` or `runs` is called"]
pub struct PredicateFill<T, P> {
    fill: Fill<T>,
    predicate: P,
}

impl<T: PartialEq, P: Fn(&T) -> bool> PredicateFill<T, P> {
    pub(super) fn new(fill: Fill<T>, predicate: P) -> Self {
        Self { fill, predicate }
    }

    /// As [`Fill::paint`].
    pub fn paint(&self, cells: &mut [T], colour: T) -> Result<Region, Error>
    where
        T: Clone,
    {
        let layout = Layout::new(&self.fill.shape, cells.len())?;
        let reached = self.search(cells, &layout)?;
        Ok(Region::paint(self.fill.simd, &reached, cells, colour))
    }

    /// As [`Fill::mask`].
    pub fn mask(&self, cells: &[T]) -> Result<(Vec<bool>, Region), Error> {
        let layout = Layout::new(&self.fill.shape, cells.len())?;
        let reached = self.search(cells, &layout)?;
        let mut mask = vec![false; cells.len()];
        let region = Region::paint(self.fill.simd, &reached, &mut mask, true);
        Ok((mask, region))
    }

    /// As [`Fill::runs`].
    pub fn runs(&self, cells: &[T]) -> Result<(Vec<Range<usize>>, Region), Error> {
        let layout = Layout::new(&self.fill.shape, cells.len())?;
        let reached = self.search(cells, &layout)?;
        Ok(runs::of(&reached, &self.fill.shape))
    }

    /// All the starts admit the same cells, so they share one search.
    fn search<'a>(&self, cells: &[T], layout: &'a Layout) -> Result<Reached<'a>, Error> {
        let Self { fill, predicate } = self;
        let rule = &fill.rule;
        if rule.target.is_some() || rule.tolerance.is_some() || rule.border.is_some() {
            return Err(Error::PredicateConflict);
        }
        let mut starts = Vec::new();
        for start in fill.start.iter().chain(&fill.more_starts) {
            let cell = index_of(start, &fill.shape)?;
            starts.push(cell..cell + 1);
        }
        let edges = fill.start.is_none().then(|| edge_cells(&fill.shape));
        let starts = &mut starts.into_iter().chain(edges.into_iter().flatten());
        let classify =
            |lines: &Lines, words: &mut _| rule.classify_by(predicate, cells, lines, words);
        Ok(Reached::search(
            fill.simd,
            layout,
            fill.connectivity,
            starts,
            &classify,
        ))
    }
}

/// A closure has no `Debug` of its own.
impl<T: Debug, P> Debug for PredicateFill<T, P> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("PredicateFill")
            .field("fill", &self.fill)
            .finish_non_exhaustive()
    }
}

//! The ways a call can be wrong.

/// Why a grid could not be filled or labelled. The grid is left as it was.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The shape has no axes, or an axis of length 0.
    #[error("the grid is empty")]
    EmptyGrid,

    /// The lengths of the axes do not multiply to the length of the slice.
    #[error("a shape of {} does not match a slice of {cells} cells", join(.shape, " × "))]
    #[non_exhaustive]
    ShapeMismatch {
        /// The shape that was given.
        shape: Vec<usize>,
        /// The length of the slice.
        cells: usize,
    },

    /// The start lies beyond an edge, or has the wrong number of coordinates.
    #[error("the start {} is outside the {} grid", join(.start, ","), join(.shape, " × "))]
    #[non_exhaustive]
    StartOutside {
        /// The start that was given.
        start: Vec<usize>,
        /// The shape of the grid.
        shape: Vec<usize>,
    },

    /// A fill was given a border together with a target or a tolerance.
    #[error("a border cannot be combined with a target or a tolerance")]
    BorderConflict,

    /// The grid has more cells than a `u32` label can count.
    #[error("cannot label more than {} cells", u32::MAX)]
    TooManyCells,

    /// A fill was given a predicate together with a target, a tolerance or a border.
    #[error("a predicate cannot be combined with a target, a tolerance or a border")]
    PredicateConflict,
}

fn join(numbers: &[usize], separator: &str) -> String {
    let numbers: Vec<_> = numbers.iter().map(usize::to_string).collect();
    numbers.join(separator)
}

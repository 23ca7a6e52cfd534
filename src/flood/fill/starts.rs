//! The cells from which a fill sets out.

use std::ops::Range;

use crate::flood::Error;

/// The index in the slice of the cell with these coordinates.
#[inline]
pub fn index_of(start: &[usize], shape: &[usize]) -> Result<usize, Error> {
    let axes = start.iter().zip(shape);
    if start.len() != shape.len() || axes.clone().any(|(at, len)| at >= len) {
        let (start, shape) = (start.to_vec(), shape.to_vec());
        return Err(Error::StartOutside { start, shape });
    }
    Ok(axes.fold(0, |index, (at, len)| index * len + at))
}

/// The stretches of cells that are first or last on some axis. `shape` must be a valid one.
pub fn edge_cells(shape: &[usize]) -> impl Iterator<Item = Range<usize>> {
    let (&columns, across) = shape.split_last().expect("a shape has an axis");
    (0..across.iter().product()).flat_map(move |row: usize| {
        let mut rest = row;
        let is_outer = across.iter().rev().any(|&len| {
            let at = rest % len;
            rest /= len;
            at == 0 || at == len - 1
        });
        let (first, end) = (row * columns, (row + 1) * columns);
        [first..if is_outer { end } else { first + 1 }, end - 1..end]
    })
}

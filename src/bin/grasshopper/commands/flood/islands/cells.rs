//! Cells that are no wider than their values need, which saves time and memory in labelling.

use std::ops::RangeInclusive;

use grasshopper::formats::grids::Grid;
use grasshopper::formats::picture::Picture;
use grasshopper::formats::picture::colour::Colour;

/// One of the integer types of [`Cells`].
pub trait Cell: Copy + Ord + Into<i64> + TryFrom<i64> {}
impl<T: Copy + Ord + Into<i64> + TryFrom<i64>> Cell for T {}

pub enum Cells {
    U8(Grid<u8>),
    U16(Grid<u16>),
    I32(Grid<i32>),
    I64(Grid<i64>),
}

enum Width {
    U8,
    U16,
    I32,
    I64,
}

impl Width {
    fn least_for(values: RangeInclusive<i64>) -> Self {
        let fit = |least: i64, most: i64| least <= *values.start() && *values.end() <= most;
        if fit(0, u8::MAX.into()) {
            Self::U8
        } else if fit(0, u16::MAX.into()) {
            Self::U16
        } else if fit(i32::MIN.into(), i32::MAX.into()) {
            Self::I32
        } else {
            Self::I64
        }
    }
}

impl Cells {
    pub fn of_grid(grid: Grid) -> Self {
        match Width::least_for(range(grid.cells.iter().copied())) {
            Width::U8 => Self::U8(grid.map(|&cell| cell as u8)),
            Width::U16 => Self::U16(grid.map(|&cell| cell as u16)),
            Width::I32 => Self::I32(grid.map(|&cell| cell as i32)),
            Width::I64 => Self::I64(grid),
        }
    }

    /// The `number` of each pixel, which must be one of `numbers`.
    pub fn of_picture(
        picture: &Picture,
        numbers: RangeInclusive<i64>,
        number: impl Fn(Colour) -> i64,
    ) -> Self {
        match Width::least_for(numbers) {
            Width::U8 => Self::U8(picture.map(|pixel| number(pixel) as u8)),
            Width::U16 => Self::U16(picture.map(|pixel| number(pixel) as u16)),
            Width::I32 => Self::I32(picture.map(|pixel| number(pixel) as i32)),
            Width::I64 => Self::I64(picture.map(number)),
        }
    }
}

/// From the least to the greatest of the `cells`. With none it is empty.
pub fn range(cells: impl Iterator<Item = i64>) -> RangeInclusive<i64> {
    let mut least = i64::MAX;
    let mut most = i64::MIN;
    for cell in cells {
        least = cell.min(least);
        most = cell.max(most);
    }
    least..=most
}

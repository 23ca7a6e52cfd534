//! Choosing the grey level that parts objects from their background.

/// The threshold by Otsu's method: the level that leaves the most variance between the `levels`
/// above it and the rest.
///
/// Of several such levels it is the lowest. It is 0 if there are not two different levels.
///
/// ```
/// use grasshopper::flood::otsu_threshold;
///
/// let grey: [u8; 6] = [10, 200, 12, 11, 190, 210];
/// let level = otsu_threshold(grey);
/// assert_eq!(level, 12);
/// let land = grey.map(|cell| u16::from(cell) > level);
/// assert_eq!(land, [false, true, false, false, true, true]);
/// ```
pub fn otsu_threshold<L: Into<u16>>(levels: impl IntoIterator<Item = L>) -> u16 {
    let mut histogram = Vec::<u64>::new();
    for level in levels {
        let level = usize::from(level.into());
        if level >= histogram.len() {
            histogram.resize(level + 1, 0);
        }
        histogram[level] += 1;
    }
    let counts = histogram.iter().map(|&count| u128::from(count));
    let present = (0..=u16::MAX).zip(counts).filter(|&(_, count)| count > 0);
    let add = |(cells, sum), (level, count)| (cells + count, sum + count * u128::from(level));
    let (all_cells, all_sum) = present.clone().fold((0, 0), add);

    let (mut cells, mut sum) = (0, 0);
    let (mut best_level, mut best_variance) = (0, 0.0);
    for (level, count) in present {
        (cells, sum) = add((cells, sum), (level, count));
        if cells == all_cells {
            break;
        }
        // The variance times the square of `all_cells`. Subtracting integers loses no digits.
        let gap = (all_sum * cells - sum * all_cells) as f64;
        let variance = gap * gap / (cells * (all_cells - cells)) as f64;
        if variance > best_variance {
            (best_level, best_variance) = (level, variance);
        }
    }
    best_level
}

//! The mean coordinates of every island, in one pass over the labels.

/// A number for each axis of each island, whose `area` is given by its index.
pub fn find(
    labels: &[u32],
    shape: &[usize],
    island_count: usize,
    area: impl Fn(usize) -> usize,
) -> Vec<f64> {
    let axes = shape.len();
    // Fewer than 2³² coordinates, each below 2³², cannot overflow.
    let mut sums = vec![0_u64; island_count * axes];
    let mut at = vec![0; axes];
    for row in labels.chunks(shape[axes - 1]) {
        at[axes - 1] = 0;
        for run in row.chunk_by(u32::eq) {
            let len = run.len() as u64;
            if let Some(island) = (run[0] as usize).checked_sub(1) {
                let sums = &mut sums[island * axes..][..axes];
                sums.iter_mut()
                    .zip(&at)
                    .for_each(|(sum, at)| *sum += at * len);
                sums[axes - 1] += len * (len - 1) / 2;
            }
            at[axes - 1] += len;
        }
        for (at, &len) in at.iter_mut().zip(shape).rev().skip(1) {
            *at = (*at + 1) % len as u64;
            if *at > 0 {
                break;
            }
        }
    }
    let mean = |(i, sum)| sum as f64 / area(i / axes) as f64;
    sums.into_iter().enumerate().map(mean).collect()
}

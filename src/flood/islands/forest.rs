//! A union-find over runs, in which no parent is ever later than its child.

/// Merges two trees by Rem's algorithm.
#[inline(always)]
pub fn unite(parents: &mut [u32], mut a: u32, mut b: u32) {
    let (mut above_a, mut above_b) = (parents[a as usize], parents[b as usize]);
    while above_a != above_b {
        if above_a < above_b {
            (a, b, above_a, above_b) = (b, a, above_b, above_a);
        }
        parents[a as usize] = above_b;
        if above_a == a {
            return;
        }
        (a, above_a) = (above_a, parents[above_a as usize]);
    }
}

/// Hangs the root `orphan` in the tree of an `earlier` run. Unlike [`unite`], it has no branch.
#[inline(always)]
pub fn adopt(parents: &mut [u32], orphan: u32, earlier: u32) {
    parents[orphan as usize] = parents[earlier as usize];
}

/// Replaces each run's parent with its tree's number, from 1, and returns the number of trees.
pub fn number_trees(parents: &mut [u32]) -> usize {
    let mut count = 0;
    for run in 0..parents.len() {
        let parent = parents[run] as usize;
        // A root reads back the new number, and any other run overwrites it.
        parents[run] = count + 1;
        parents[run] = parents[parent];
        count += u32::from(parent == run);
    }
    count as usize
}

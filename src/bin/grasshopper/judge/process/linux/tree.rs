//! The processes below another.

use procfs::process::{Stat, all_processes};

/// Children, grandchildren and so on. A process that ends during the search is left out.
pub fn descendants(root: i32) -> Vec<Stat> {
    let everyone = all_processes().into_iter().flatten().flatten();
    let mut others: Vec<Stat> = everyone.filter_map(|each| each.stat().ok()).collect();
    let (mut found, mut parents) = (Vec::new(), vec![root]);
    while let Some(parent) = parents.pop() {
        for child in others.extract_if(.., |each| each.ppid == parent) {
            parents.push(child.pid);
            found.push(child);
        }
    }
    found
}

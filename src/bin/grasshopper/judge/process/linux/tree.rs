//! The processes below another.

use procfs::process::{Stat, all_processes};

/// Children, grandchildren and so on. A process that ends during the search is left out.
pub fn descendants(root: i32) -> Vec<Stat> {
    let Ok(everyone) = all_processes() else {
        return Vec::new();
    };
    let mut others: Vec<Stat> = everyone.filter_map(|each| each.ok()?.stat().ok()).collect();
    let mut found = Vec::new();
    let mut parents = vec![root];
    while let Some(parent) = parents.pop() {
        for child in others.extract_if(.., |each| each.ppid == parent) {
            parents.push(child.pid);
            found.push(child);
        }
    }
    found
}

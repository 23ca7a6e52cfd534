//! The lines of the report, and their order.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::fmt::{self, Display};

use grasshopper::flood::{Island, Islands};

/// One island, or all the islands of one number.
pub struct Entry {
    pub number: i64,
    pub area: usize,
    top_left: [usize; 2],
    bottom_right: [usize; 2],
}

impl Entry {
    fn of(island: &Island<i64>) -> Self {
        Self {
            number: *island.value(),
            area: island.area(),
            top_left: [0, 1].map(|axis| island.bounds()[axis].start),
            bottom_right: [0, 1].map(|axis| island.bounds()[axis].end - 1),
        }
    }

    fn absorb(&mut self, piece: &Self) {
        self.area += piece.area;
        for axis in [0, 1] {
            self.top_left[axis] = self.top_left[axis].min(piece.top_left[axis]);
            self.bottom_right[axis] = self.bottom_right[axis].max(piece.bottom_right[axis]);
        }
    }

    /// Sorts the largest first, then the smaller number.
    pub fn rank(&self) -> (Reverse<usize>, i64) {
        (Reverse(self.area), self.number)
    }
}

impl Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let ([top, left], [bottom, right]) = (self.top_left, self.bottom_right);
        write!(
            f,
            "{} {} {top} {left} {bottom} {right}",
            self.number, self.area
        )
    }
}

/// The entries in reading order, and for each island the index of the entry that counts it.
pub fn entries(islands: &Islands<i64>, by_label: bool) -> (Vec<Entry>, Vec<usize>) {
    let mut entries: Vec<Entry> = Vec::new();
    let mut owner_of_number = HashMap::new();
    let mut add = |piece: Entry| {
        let mut owner = entries.len();
        if by_label {
            owner = *owner_of_number.entry(piece.number).or_insert(owner);
        }
        match entries.get_mut(owner) {
            Some(entry) => entry.absorb(&piece),
            None => entries.push(piece),
        }
        owner
    };
    let owners = islands
        .iter()
        .map(|island| add(Entry::of(&island)))
        .collect();
    (entries, owners)
}

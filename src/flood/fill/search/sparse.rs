//! A table that takes time and memory only for the entries in use.

const SHELF: usize = 64;

type Shelf<T> = [Option<T>; SHELF];

/// It has two levels, so that a small fill in a huge grid does not begin by clearing a huge table.
pub struct Sparse<T> {
    shelves: Vec<Option<Box<Shelf<T>>>>,
}

impl<T> Sparse<T> {
    pub fn new(len: usize) -> Self {
        let shelves = (0..len.div_ceil(SHELF)).map(|_| None).collect();
        Self { shelves }
    }

    #[inline(always)]
    pub fn contains(&self, index: usize) -> bool {
        let shelf = self.shelves[index / SHELF].as_ref();
        shelf.is_some_and(|shelf| shelf[index % SHELF].is_some())
    }

    #[inline(always)]
    pub fn get_mut(&mut self, index: usize) -> &mut T {
        let shelf = self.shelves[index / SHELF].as_mut();
        let entry = shelf.and_then(|shelf| shelf[index % SHELF].as_mut());
        entry.expect("the entry was inserted")
    }

    pub fn insert(&mut self, index: usize, entry: T) {
        let shelf =
            self.shelves[index / SHELF].get_or_insert_with(|| Box::new([const { None }; _]));
        shelf[index % SHELF] = Some(entry);
    }

    /// The entries in use with their indices, in order.
    pub fn iter(&self) -> impl Iterator<Item = (usize, &T)> {
        present(&self.shelves).flat_map(|(number, shelf)| {
            present(&shelf[..]).map(move |(slot, entry)| (number * SHELF + slot, entry))
        })
    }
}

fn present<T>(slots: &[Option<T>]) -> impl Iterator<Item = (usize, &T)> {
    let numbered = slots.iter().enumerate();
    numbered.filter_map(|(number, slot)| Some((number, slot.as_ref()?)))
}

//! The choices of a case that its grid and first call leave open.

use super::case::maybe_value;
use crate::testkit::generate::tape::Tape;

/// A kind of cell that takes a path of its own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Cell {
    #[default]
    U8,
    U16,
    I32,
    U64,
    /// Three bytes, of which only this one varies.
    Rgb {
        channel: usize,
    },
    /// It has a destructor.
    Owned,
}

/// One compiled copy of `flood`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Variant {
    pub cell: Cell,
    /// Whether to do without the processor's best instructions.
    pub is_portable: bool,
}

impl Variant {
    pub fn all() -> impl Iterator<Item = Self> {
        let pixels = (0..3).map(|channel| Cell::Rgb { channel });
        let cells = [Cell::U8, Cell::U16, Cell::I32, Cell::U64, Cell::Owned].into_iter();
        let both = |cell| [false, true].map(|is_portable| Self { cell, is_portable });
        cells.chain(pixels).flat_map(both)
    }
}

/// The two halves of `flood`, which share no search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Operation {
    #[default]
    Fill,
    Islands,
}

impl Operation {
    pub const ALL: [Self; 2] = [Self::Fill, Self::Islands];
}

/// What a second fill adds to the first.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Additions {
    /// Whether the edges take the place of the case's start.
    pub from_edges: bool,
    pub more_starts: Vec<Vec<usize>>,
    /// It counts only if the case has a border.
    pub border_tolerance: Option<u8>,
}

#[derive(Clone, Debug, Default)]
pub struct Extras {
    pub variant: Variant,
    pub operation: Operation,
    pub additions: Additions,
    /// Smaller islands are dropped, once all have been checked.
    pub least_area: usize,
}

impl Extras {
    /// Reads `bytes` from the end backwards, so that the case reads from the front undisturbed.
    pub(super) fn from_bytes(bytes: &[u8], shape: &[usize]) -> Self {
        const ENOUGH: usize = 32;
        let reversed: Vec<u8> = bytes.iter().rev().take(ENOUGH).copied().collect();
        let input = &mut Tape(&reversed);
        let variants: Vec<Variant> = Variant::all().collect();
        let variant = input.choose(&variants);
        let operation = input.choose(&Operation::ALL);
        let least_area = input.choose(&[0, 0, 0, 0, 1, 2, 5, 70]);
        let mut additions = Additions::default();
        if input.below(3) == 2 {
            additions.from_edges = input.below(3) == 2;
            additions.border_tolerance = maybe_value(input);
            for _ in 0..input.below(4) {
                let start = shape.iter().map(|&len| input.below(len)).collect();
                additions.more_starts.push(start);
            }
        }
        Self {
            variant,
            operation,
            additions,
            least_area,
        }
    }
}

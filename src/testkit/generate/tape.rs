//! Fuzz bytes, read as numbers.
//!
//! Stored inputs mean what these readers make of them, so the readers are ours and must not change.
//! `arbitrary` promises no such thing from one version to the next.

use std::ops::RangeInclusive;

/// The bytes that are not read yet. Reading never fails: past the end, every byte is 0.
pub struct Tape<'a>(pub &'a [u8]);

impl Tape<'_> {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn byte(&mut self) -> u8 {
        self.0.split_off_first().copied().unwrap_or(0)
    }

    pub fn u16(&mut self) -> u16 {
        u16::from_le_bytes([self.byte(), self.byte()])
    }

    pub fn u32(&mut self) -> u32 {
        u32::from(self.u16()) | u32::from(self.u16()) << 16
    }

    /// Takes as many bytes as the width of `range` needs, the highest first.
    pub fn within(&mut self, range: RangeInclusive<usize>) -> usize {
        let width = range.end() - range.start();
        let (mut number, mut unread) = (0, width);
        while unread > 0 && !self.is_empty() {
            number = number << 8 | usize::from(self.byte());
            unread >>= 8;
        }
        range.start() + number % (width + 1)
    }

    pub fn below(&mut self, count: usize) -> usize {
        self.within(0..=count - 1)
    }

    pub fn choose<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }
}

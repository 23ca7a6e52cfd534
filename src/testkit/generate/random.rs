//! Random choices that a seed fixes for good.
//!
//! Seeds and stored inputs stand for secrets. rand's ranges and shuffles may change with its version
//! and its features, which a user's lock file picks. So only its bits are used, from a published
//! generator, and nothing here may change.

use std::ops::{Range, RangeInclusive};

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng as _, SeedableRng};

/// A generator whose output for a seed is the same on every platform.
pub type Rng = Xoshiro256PlusPlus;

/// The generator for `seed`.
pub fn rng(seed: u64) -> Rng {
    Rng::seed_from_u64(seed)
}

/// The kit's ways to choose.
pub trait Choices {
    /// A number from 0 up to 1, which is left out.
    fn fraction(&mut self) -> f64;

    /// A number from 0 up to `count`, which is left out, and is from 1 to `u32::MAX`.
    fn below(&mut self, count: usize) -> usize;

    /// A number in `range`, which is not empty.
    fn among(&mut self, range: Range<usize>) -> usize {
        range.start + self.below(range.len())
    }

    /// A number in `range`, which is not empty.
    fn within(&mut self, range: RangeInclusive<usize>) -> usize {
        self.among(*range.start()..range.end() + 1)
    }

    /// One of `choices`.
    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    /// `count` of `items`, or all if there are fewer.
    fn pick_several<T>(&mut self, items: impl Iterator<Item = T>, count: usize) -> Vec<T> {
        let mut picked = Vec::new();
        for (seen, item) in items.enumerate() {
            if seen < count {
                picked.push(item);
            } else if let Some(place) = picked.get_mut(self.below(seen + 1)) {
                *place = item;
            }
        }
        picked
    }

    /// Fisher and Yates's shuffle. One number serves as many swaps as it has digits for.
    fn shuffle<T>(&mut self, items: &mut [T]) {
        let mut next = 1;
        while next < items.len() {
            let mut end = next;
            let mut outcomes: u32 = 1;
            while let Some(more) = outcomes.checked_mul(end as u32 + 1) {
                outcomes = more;
                end += 1;
            }
            let mut digits = self.below(outcomes as usize);
            for place in next..end.min(items.len()) {
                items.swap(place, digits % (place + 1));
                digits /= place + 1;
            }
            next = end;
        }
    }
}

impl Choices for Rng {
    fn fraction(&mut self) -> f64 {
        (self.next_u64() >> 12) as f64 / (1_u64 << 52) as f64
    }

    /// Canon's method: it scales 32 bits, and draws 32 more only if they could carry.
    fn below(&mut self, count: usize) -> usize {
        let count = count as u64;
        let mut scaled = (self.next_u64() >> 32) * count;
        if scaled % (1 << 32) + count > 1 << 32 {
            scaled += ((self.next_u64() >> 32) * count) >> 32;
        }
        (scaled >> 32) as usize
    }
}

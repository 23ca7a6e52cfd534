//! The buttons that wait to be read, and how they are dealt to ladders.

use std::collections::VecDeque;

use super::PADDING;
use super::digit::Digit;
use super::ladder::Ladder;

/// Both queues are taken from the front.
#[derive(Clone, Debug, Default)]
pub struct Unread {
    /// The buttons that are read as if they might have any attack.
    pub fresh: VecDeque<usize>,
    pub half_known: VecDeque<HalfKnown>,
}

/// A button with two attacks left, and the digit that tells those apart.
#[derive(Clone, Copy, Debug)]
pub struct HalfKnown {
    pub button: usize,
    pub digit: &'static Digit,
}

impl Unread {
    /// Makes the number of half-known buttons even.
    ///
    /// Two of them take as much of a ladder as one fresh button. An odd one would leave a gap that no
    /// fresh button fits, so it may as well be fresh itself.
    pub fn pair_up_half_known(&mut self) {
        if self.half_known.len() % 2 == 1
            && let Some(odd) = self.half_known.pop_front()
        {
            self.fresh.push_front(odd.button);
        }
    }

    /// The next fresh button, or padding once they have run out.
    pub fn take_fresh(&mut self) -> usize {
        self.fresh.pop_front().unwrap_or(PADDING)
    }

    /// A full ladder above `modulus`. Half-known buttons take the lowest weights.
    pub fn take_ladder(&mut self, modulus: usize, fresh_digit: &'static Digit) -> Ladder {
        let mut ladder = Ladder::above(modulus);
        while let Some(&next) = self.half_known.front()
            && ladder.has_room_for(next.digit)
        {
            ladder.add(next.button, next.digit);
            self.half_known.pop_front();
        }
        while ladder.has_room_for(fresh_digit) {
            ladder.add(self.take_fresh(), fresh_digit);
        }
        ladder
    }
}

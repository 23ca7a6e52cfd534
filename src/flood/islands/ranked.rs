//! A set of indices that knows each member's rank: the number of members below it.

use crate::flood::huge_pages;
use crate::flood::word::{WORD, first_cells};

#[derive(Clone, Copy, Debug)]
struct Block {
    members: u64,
    /// The number of members in earlier blocks.
    before: u32,
}

#[derive(Clone, Debug)]
pub struct RankedSet {
    blocks: Vec<Block>,
    len: usize,
}

impl RankedSet {
    /// An empty set, with room to push this many words.
    #[inline(always)]
    pub fn with_words(capacity: usize) -> Self {
        let blocks = Vec::with_capacity(capacity);
        Self { blocks, len: 0 }
    }

    /// Says which of the next 64 indices are members. There must be fewer than 2³² in all.
    #[inline(always)]
    pub fn push_word(&mut self, members: u64) {
        let before = self.len as u32;
        self.blocks.push(Block { members, before });
        self.len += members.count_ones() as usize;
    }

    #[inline(always)]
    pub fn from_words(words: &[u64]) -> Self {
        let mut set = Self::with_words(words.len());
        for &members in words {
            set.push_word(members);
        }
        set
    }

    pub fn len(&self) -> usize {
        self.len
    }

    #[inline]
    pub fn contains(&self, index: usize) -> bool {
        self.blocks[index / WORD].members >> (index % WORD) & 1 == 1
    }

    #[inline(always)]
    pub fn rank(&self, index: usize) -> usize {
        let Block { members, before } = self.blocks[index / WORD];
        (before + (members & first_cells(index % WORD)).count_ones()) as usize
    }

    /// Collects what `convert` makes of each rank and member.
    #[inline]
    pub fn map<T>(&self, convert: impl Fn(usize, usize) -> T + Copy) -> Vec<T> {
        let mut all = huge_pages::with_capacity(self.len);
        for (nth, block) in self.blocks.iter().enumerate() {
            let mut members = block.members;
            if members != 0 {
                // A range of known length spares each item a check of the capacity.
                let ranks = all.len()..all.len() + members.count_ones() as usize;
                all.extend(ranks.map(move |rank| {
                    let at = members.trailing_zeros() as usize;
                    members &= members - 1;
                    convert(rank, nth * WORD + at)
                }));
            }
        }
        all
    }
}

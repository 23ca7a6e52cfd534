//! Combos written over slots instead of buttons, and their damage on any row of attacks.
//!
//! In the notation, `A` and `B` are buttons known to perform those attacks, `a`, `b`, `c`, … are
//! unknown buttons, and a number repeats a press: `A a3 B` is five presses.

use crate::game::Tally;

/// The slot of the first unknown button. Slots 0 and 1 are `A` and `B`.
pub const FIRST_UNKNOWN: usize = 2;

/// No combo has more than ten unknown buttons.
pub const SLOTS: usize = 12;

/// An attack for each slot.
pub type Row = [u8; SLOTS];

/// The row in which `A` and `B` are themselves, and no unknown has been set.
pub const BLANK_ROW: Row = [0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0];

/// A button for each slot.
pub type Buttons = [u16; SLOTS];

/// What a combo is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Phase {
    /// Tests whether a window of buttons holds a neighbour of `A`.
    Scout,
    /// Names the neighbour that a scout noticed.
    FollowUp,
    /// Reads more than one reply can tell apart, and leaves the doubt for later.
    Wide,
    /// Reads its operands exactly.
    Narrow,
    /// A narrow combo that also reads half of one more button.
    NarrowWithHalf,
}

/// Consecutive presses of one slot.
#[derive(Clone, Copy, Debug)]
pub struct Run {
    pub slot: usize,
    pub presses: usize,
}

/// A combo over slots.
#[derive(Debug)]
pub struct Pattern {
    #[cfg_attr(not(feature = "unstable"), expect(dead_code, reason = "for oracles"))]
    pub phase: Phase,
    pub attacks: usize,
    pub runs: Vec<Run>,
}

impl Pattern {
    /// A combo of one `A`. Every combo starts so, which makes `A` the last hit.
    pub fn new(phase: Phase, attacks: usize) -> Self {
        let runs = Vec::new();
        Self {
            phase,
            attacks,
            runs,
        }
        .then("A", FIRST_UNKNOWN)
    }

    /// Appends the presses in `notation`, whose `a` is the slot `first_slot`.
    pub fn then(mut self, notation: &str, first_slot: usize) -> Self {
        self.runs.extend(notation.split_whitespace().map(|word| {
            let slot = match word.as_bytes()[0] {
                known @ (b'A' | b'B') => usize::from(known - b'A'),
                unknown => first_slot + usize::from(unknown - b'a'),
            };
            let presses = word[1..].parse().unwrap_or(1);
            Run { slot, presses }
        }));
        self
    }

    pub fn presses(&self) -> usize {
        self.runs.iter().map(|run| run.presses).sum()
    }

    /// The reply, if the slots perform the attacks in `row`.
    pub fn damage(&self, row: &Row) -> usize {
        let mut tally = Tally::new(self.attacks);
        for run in &self.runs {
            tally.press_run(row[run.slot], run.presses);
        }
        tally.damage
    }
}

/// A pattern with a real button in each slot.
#[derive(Clone, Copy, Debug)]
pub struct Question {
    pub pattern: &'static Pattern,
    pub buttons: Buttons,
}

impl Question {
    /// Replaces `combo` with the presses, one by one.
    pub fn spell(&self, combo: &mut Vec<usize>) {
        combo.clear();
        for run in &self.pattern.runs {
            combo.resize(combo.len() + run.presses, self.buttons[run.slot].into());
        }
    }

    /// The reply, if the buttons perform `attacks`.
    pub fn damage(&self, attacks: &[u8]) -> usize {
        let row = self.buttons.map(|button| attacks[usize::from(button)]);
        self.pattern.damage(&row)
    }
}

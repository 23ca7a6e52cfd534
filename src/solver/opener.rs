//! The start of a game: move the scout's window along the buttons until it names a neighbour.

use arrayvec::ArrayVec;

use super::pattern::{Combo, Run};
use super::playbook::Playbook;
use super::reader::Reader;
use super::row::{AttackSet, FIRST_UNKNOWN, SLOTS};
use super::scout::{FollowUp, finding};

#[derive(Clone, Debug)]
pub struct Opener {
    book: &'static Playbook,
    possible: Vec<AttackSet>,
    window_start: usize,
    pub follow_up: Option<&'static FollowUp>,
}

impl Opener {
    pub fn new(book: &'static Playbook, possible: Vec<AttackSet>) -> Self {
        Self {
            book,
            possible,
            window_start: 1,
            follow_up: None,
        }
    }

    /// Writes the next combo, or returns `false` if the buttons have run out.
    pub fn ask(&self, combo: &mut Combo) -> bool {
        let pattern = self.follow_up.map_or(&self.book.scout, |next| &next.0);
        combo.push(Run::once(0));
        pattern.press([0, 0], &self.window(), combo);
        self.window_start < self.possible.len()
    }

    /// Learns from a reply, and returns the reader if it names a neighbour. The outer `None` means
    /// that no secret gives the reply.
    pub fn hear(&mut self, damage: usize) -> Option<Option<Reader>> {
        let (score, buttons) = (damage.checked_sub(1)?, self.window());
        let real = buttons.len().min(self.possible.len() - self.window_start);
        let found = match self.follow_up {
            Some((_, findings)) => findings.get(score)?.as_ref()?,
            None => finding(self.book, real, score)?,
        };
        self.follow_up = found.follow_up.as_deref();
        if self.follow_up.is_some() {
            return Some(None);
        }
        for (slot, &button) in (FIRST_UNKNOWN..).zip(&buttons) {
            self.possible[usize::from(button)] = found.facts.possible(slot);
        }
        self.window_start += buttons.len();
        let entry = found.entry.as_deref().map(|at| (at, &buttons[..]));
        Some(found.neighbour.map(|(slot, names)| {
            let neighbour = (buttons[slot - FIRST_UNKNOWN], names);
            Reader::new(self.book, neighbour, &self.possible, entry)
        }))
    }

    /// Button 0 pads a window that runs past the last button.
    fn window(&self) -> ArrayVec<u16, SLOTS> {
        let unread = (self.window_start as u16..self.possible.len() as u16).chain([0; SLOTS]);
        unread.take(self.book.design.window).collect()
    }
}

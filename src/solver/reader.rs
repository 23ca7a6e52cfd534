//! The rest of a game: play cycles on real buttons until every one is read.
//!
//! Each combo is `A`, a ladder and a probe. When the side game ends, every probe's score is known,
//! and so is every ladder's. That is one *cycle*, and nothing is carried to the next.

use arrayvec::ArrayVec;

use super::ladder::{Digit, Ladder};
use super::pattern::{Combo, Run};
use super::playbook::Playbook;
use super::row::{AttackSet, FIRST_UNKNOWN, Names, Row, SLOTS};
use super::side_game::{Answer, Position, Probe};

#[derive(Clone, Debug)]
pub struct Reader {
    book: &'static Playbook,
    /// The buttons that are pressed as `A` and `B`, and the names under which they are those.
    anchors: [u16; 2],
    names: Names,
    /// The attack of each solved button, under those names.
    attacks: Vec<Option<u8>>,
    pub unread: Unread,
    /// Where the cycle stands, unless it is a ladder of bits or has not begun.
    pub position: Option<&'static Position>,
    side_buttons: ArrayVec<u16, SLOTS>,
    /// The cycle's combos, each with its damage above the least that it can deal, once heard.
    asked: Vec<(Ladder, &'static Probe, usize)>,
}

/// The buttons that no combo of a cycle has taken, as stacks.
#[derive(Clone, Debug, Default)]
pub struct Unread {
    pub fresh: Vec<u16>,
    pub bits: Vec<(u16, &'static Digit)>,
}

impl Unread {
    /// Button 0 pads once the fresh buttons run out, and what is read for it is ignored.
    fn take_fresh(&mut self) -> u16 {
        self.fresh.pop().unwrap_or(0)
    }

    /// A full ladder above a probe with so many `answers`. Bits take the lowest weights.
    pub fn take_ladder(&mut self, answers: usize, book: &'static Playbook) -> Ladder {
        let mut ladder = Ladder::above(answers);
        while let Some((button, digit)) = self.bits.pop_if(|bit| ladder.has_room_for(bit.1)) {
            ladder.add(button, digit);
        }
        while ladder.has_room_for(&book.fresh_digit) {
            ladder.add(self.take_fresh(), &book.fresh_digit);
        }
        ladder
    }
}

impl Reader {
    /// With an `entry`, the first cycle starts at that position, on those side buttons.
    pub fn new(
        book: &'static Playbook,
        (neighbour, names): (u16, Names),
        possible: &[AttackSet],
        entry: Option<(&'static Position, &[u16])>,
    ) -> Self {
        let (position, side_buttons) = entry.unzip();
        let side_buttons = ArrayVec::from_iter(side_buttons.into_iter().flatten().copied());
        let (mut attacks, mut unread) = (vec![None; possible.len()], Unread::default());
        // Last button first, so that the stacks hand out the buttons in order.
        for (button, &possible) in (0..possible.len() as u16).zip(possible).rev() {
            let possible = names.rename(possible, book.design.attacks);
            if possible.is_power_of_two() {
                attacks[usize::from(button)] = Some(possible.trailing_zeros() as u8);
            } else if let Some(digit) = book.bit_digits.iter().find(|bit| bit.reads == possible) {
                unread.bits.push((button, digit));
            } else if !side_buttons.contains(&button) {
                unread.fresh.push(button);
            }
        }
        // An odd bit would waste the place of another, where a fresh button fills both.
        if unread.bits.len() % 2 == 1 {
            unread.fresh.extend(unread.bits.pop().map(|bit| bit.0));
        }
        let anchors = match names {
            Names::Same => [0, neighbour],
            Names::Rotated => [neighbour, 0],
        };
        Self {
            book,
            anchors,
            names,
            attacks,
            unread,
            position,
            side_buttons,
            asked: Vec::new(),
        }
    }

    /// Writes the next combo, or returns `false` if every button is read.
    pub fn ask(&mut self, combo: &mut Combo) -> bool {
        let book = self.book;
        if self.position.is_none() && self.unread.bits.is_empty() {
            let Some(cycle) = book.design.plan(self.unread.fresh.len()) else {
                return false;
            };
            self.position = Some(&book.roots[cycle]);
        }
        let probe = self.position.map_or(&book.empty_probe, |at| at.probe(book));
        for _ in 0..probe.fresh {
            self.side_buttons.push(self.unread.take_fresh());
        }
        let ladder = self.unread.take_ladder(probe.answers.len(), book);

        combo.push(Run::once(self.anchors[0]));
        ladder.press(self.anchors, combo);
        probe.pattern.press(self.anchors, &self.side_buttons, combo);
        self.asked.push((ladder, probe, 0));
        true
    }

    /// Learns from a reply. `None` if no secret gives it after the cycle's earlier ones.
    pub fn hear(&mut self, damage: usize) -> Option<()> {
        let (ladder, probe, score) = self.asked.last_mut()?;
        *score = damage.checked_sub(1 + ladder.floor())?;
        match &probe.answers[*score % probe.answers.len()] {
            Answer::Impossible => None,
            Answer::Solved(row) => self.end_cycle(*row),
            Answer::Open(position) => {
                self.position = Some(position);
                Some(())
            }
        }
    }

    fn end_cycle(&mut self, row: Row) -> Option<()> {
        self.position = None;
        for (slot, button) in (FIRST_UNKNOWN..).zip(self.side_buttons.drain(..)) {
            self.attacks[usize::from(button)] = Some(row.attack(slot));
        }
        self.asked.drain(..).try_for_each(|(ladder, probe, score)| {
            let probe_score = probe.pattern.score(row, self.book.design.attacks);
            ladder.read(score.checked_sub(probe_score)?, &mut self.attacks)
        })
    }

    /// The attack of each button that is read, under its true name.
    pub fn claims(&self) -> Vec<Option<u8>> {
        let restore = |attack| self.names.restore(attack, self.book.design.attacks);
        let mut claims = Vec::from_iter(self.attacks.iter().map(|read| read.map(restore)));
        claims[0] = Some(0);
        claims
    }
}

//! The rest of a game: play cycles on real buttons until every one is read.
//!
//! Each combo is `A`, a ladder and a probe. When the side game ends, every probe's score is known,
//! and so is every ladder's. That is one *cycle*, and nothing is carried to the next.

use arrayvec::ArrayVec;

use super::PROVEN;
use super::ladder::{Digit, Ladder};
use super::pattern::{Combo, Run};
use super::playbook::Playbook;
use super::row::{AttackSet, FIRST_UNKNOWN, Names, Row, SLOTS};
use super::side_game::{Answer, Position, Probe};

/// The buttons that are pressed as `A` and `B`, and the names under which they are those.
#[derive(Clone, Copy, Debug)]
pub struct Anchors {
    buttons: [u16; 2],
    names: Names,
}

impl Anchors {
    pub fn new(neighbour: u16, names: Names) -> Self {
        let buttons = match names {
            Names::Same => [0, neighbour],
            Names::Rotated => [neighbour, 0],
        };
        Self { buttons, names }
    }
}

#[derive(Clone, Debug)]
pub struct Reader {
    book: &'static Playbook,
    anchors: Anchors,
    /// The attack of each solved button, under the anchors' names.
    attacks: Vec<Option<u8>>,
    pub unread: Unread,
    /// Where the cycle stands, unless it is a ladder of bits or has not begun.
    pub position: Option<&'static Position>,
    side_buttons: ArrayVec<u16, SLOTS>,
    asked: Vec<Asked>,
}

/// One combo of the cycle.
#[derive(Clone, Debug)]
struct Asked {
    ladder: Ladder,
    probe: &'static Probe,
    floor: usize,
    /// Its damage above the floor, once heard.
    score: usize,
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
        anchors: Anchors,
        possible: &[AttackSet],
        entry: Option<(&'static Position, &[u16])>,
    ) -> Self {
        let side_buttons: ArrayVec<_, _> =
            entry.iter().flat_map(|entry| entry.1).copied().collect();
        let (mut attacks, mut unread) = (vec![None; possible.len()], Unread::default());
        // Last button first, so that the stacks hand out the buttons in order.
        for (button, &possible) in (0..possible.len() as u16).zip(possible).rev() {
            let possible = anchors.names.rename(possible, book.design.attacks);
            if possible.is_power_of_two() {
                attacks[usize::from(button)] = Some(possible.trailing_zeros() as u8);
            } else if let Some(digit) = book.bit_digits.iter().find(|bit| bit.reads() == possible) {
                unread.bits.push((button, digit));
            } else if !side_buttons.contains(&button) {
                unread.fresh.push(button);
            }
        }
        // An odd bit would waste the place of another, where a fresh button fills both.
        if unread.bits.len() % 2 == 1 {
            unread.fresh.extend(unread.bits.pop().map(|bit| bit.0));
        }
        let (position, asked) = (entry.map(|entry| entry.0), Vec::new());
        Self {
            book,
            anchors,
            attacks,
            unread,
            position,
            side_buttons,
            asked,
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
        let probe = self
            .position
            .map_or(&book.empty_probe, |at| book.probe(at).expect(PROVEN));
        for _ in 0..probe.fresh {
            self.side_buttons.push(self.unread.take_fresh());
        }
        let ladder = self.unread.take_ladder(probe.answers.len(), book);

        let anchors = self.anchors.buttons;
        combo.push(Run::once(anchors[0]));
        let floor = 1 + ladder.press(anchors, combo);
        probe.pattern.press(anchors, &self.side_buttons, combo);
        self.asked.push(Asked {
            ladder,
            probe,
            floor,
            score: 0,
        });
        true
    }

    /// Learns from a reply. `None` if no secret gives it after the cycle's earlier ones.
    pub fn hear(&mut self, damage: usize) -> Option<()> {
        let asked = self.asked.last_mut()?;
        asked.score = damage.checked_sub(asked.floor)?;
        match &asked.probe.answers[asked.score % asked.probe.answers.len()] {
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
        self.asked.drain(..).try_for_each(|asked| {
            let probe_score = asked.probe.pattern.score(row, self.book.design.attacks);
            (asked.ladder).read(asked.score.checked_sub(probe_score)?, &mut self.attacks)
        })
    }

    /// The attack of each button that is read, under its true name.
    pub fn claims(&self) -> Vec<Option<u8>> {
        let restore = |attack| self.anchors.names.restore(attack, self.book.design.attacks);
        let mut claims: Vec<_> = self
            .attacks
            .iter()
            .map(|attack| attack.map(restore))
            .collect();
        claims[0] = Some(0);
        claims
    }
}

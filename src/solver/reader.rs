//! The rest of a game: play cycles on real buttons until every one is read.
//!
//! Each combo is `A`, a ladder and a probe. When the side game ends, every probe's score is known,
//! and so is every ladder's. That is one *cycle*, and nothing is carried to the next.
//!
//! Half-known buttons go first. Their ladders have an empty probe, so each is a cycle by itself.

use super::PADDING;
use super::attacks::{Anchors, AttackSet};
use super::combo::Combo;
use super::error::Impossible;
use super::ladder::{Claim, Ladder};
use super::playbook::Playbook;
use super::row::Row;
use super::side_game::{Outcome, Position, Probe};
use super::unread::{HalfKnown, Unread};

/// All that is known when the reading starts.
#[derive(Debug)]
pub struct Opening {
    pub anchors: Anchors,
    /// One for each button to read, but for the side buttons of the entry.
    pub clues: Vec<Clue>,
    pub entry: Option<Entry>,
}

/// The attacks that a button may have, under their true names.
#[derive(Clone, Copy, Debug)]
pub struct Clue {
    pub button: usize,
    pub possible: AttackSet,
}

/// A side game that the scout has begun.
#[derive(Debug)]
pub struct Entry {
    pub position: &'static Position,
    pub side_buttons: Vec<usize>,
}

#[derive(Clone, Debug)]
pub struct Reader {
    book: &'static Playbook,
    anchors: Anchors,
    pub unread: Unread,
    /// What has been read, under the solver's names.
    claims: Vec<Claim>,
    /// Where the side game stands. `None` between cycles, and while half-known buttons are read.
    position: Option<&'static Position>,
    /// The button in each place of the side game.
    side_buttons: Vec<usize>,
    /// The combos of this cycle so far.
    questions: Vec<Question>,
}

#[derive(Clone, Debug)]
struct Question {
    ladder: Ladder,
    probe: &'static Probe,
    /// The reply without the first `A` and the ladder's floor. It is 0 until the reply is heard.
    score: usize,
}

impl Opening {
    /// Any of `possible` for each of `buttons`, and no entry.
    pub fn uniform(
        anchors: Anchors,
        buttons: impl Iterator<Item = usize>,
        possible: AttackSet,
    ) -> Self {
        Self {
            anchors,
            clues: buttons.map(|button| Clue { button, possible }).collect(),
            entry: None,
        }
    }
}

impl Reader {
    pub fn new(book: &'static Playbook, opening: Opening) -> Self {
        let mut reader = Self {
            book,
            anchors: opening.anchors,
            unread: Unread::default(),
            claims: Vec::with_capacity(opening.clues.len()),
            position: None,
            side_buttons: Vec::new(),
            questions: Vec::new(),
        };
        for clue in opening.clues {
            reader.take_clue(clue);
        }
        reader.unread.pair_up_half_known();
        if let Some(entry) = opening.entry {
            reader.position = Some(entry.position);
            reader.side_buttons = entry.side_buttons;
        }
        reader
    }

    /// Files a button as read, half-known or fresh.
    fn take_clue(&mut self, Clue { button, possible }: Clue) {
        let naming = self.anchors.naming;
        let possible = naming.rename_set(possible, self.book.design.attacks);
        if let Some(attack) = possible.single() {
            self.claims.push(Claim { button, attack });
        } else if let Some(digit) = self.book.half_known_digit(possible) {
            let half_known = HalfKnown { button, digit };
            self.unread.half_known.push_back(half_known);
        } else {
            self.unread.fresh.push_back(button);
        }
    }

    /// `None` if every button is read.
    pub fn next_combo(&mut self) -> Option<Combo> {
        let book = self.book;
        if self.position.is_none() && self.unread.half_known.is_empty() {
            let cycle = book.design.choose_cycle(self.unread.fresh.len())?;
            self.position = Some(&book.side_game.starts[cycle]);
        }
        let probe = match self.position {
            Some(position) => book.side_game.probe_at(position),
            None => &book.empty_probe,
        };
        for _ in 0..probe.added {
            self.side_buttons.push(self.unread.take_fresh());
        }
        let ladder = self.unread.take_ladder(probe.modulus(), &book.fresh_digit);

        let anchors = self.anchors;
        let mut combo = Combo::starting_with(anchors.a);
        ladder.press(anchors, &mut combo);
        probe.pattern.press(anchors, &self.side_buttons, &mut combo);
        self.questions.push(Question {
            ladder,
            probe,
            score: 0,
        });
        Some(combo)
    }

    pub fn hear(&mut self, damage: usize) -> Result<(), Impossible> {
        let question = self.questions.last_mut().expect("a combo awaits its reply");
        let least_damage = 1 + question.ladder.floor();
        question.score = damage.checked_sub(least_damage).ok_or(Impossible)?;
        let residue = question.score % question.probe.modulus();
        match &question.probe.outcomes[residue] {
            Outcome::Impossible => Err(Impossible),
            Outcome::Solved(row) => self.end_cycle(*row),
            Outcome::Open(position) => {
                self.position = Some(position);
                Ok(())
            }
        }
    }

    /// The side buttons are as in `row`. That gives each probe's score, which leaves its ladder's.
    fn end_cycle(&mut self, row: Row) -> Result<(), Impossible> {
        self.position = None;
        for (place, button) in self.side_buttons.drain(..).enumerate() {
            let attack = row.attack(place);
            self.claims.push(Claim { button, attack });
        }
        for question in self.questions.drain(..) {
            let probe_score = question.probe.pattern.score(row, self.book.design.attacks);
            let ladder_score = question.score.checked_sub(probe_score).ok_or(Impossible)?;
            question.ladder.read(ladder_score, &mut self.claims)?;
        }
        Ok(())
    }

    /// Sets each button that has been read to its attack, under its true name.
    pub fn write_claims(&self, attack_of: &mut [u8]) {
        let naming = self.anchors.naming;
        for claim in &self.claims {
            if claim.button != PADDING {
                attack_of[claim.button] = naming.restore(claim.attack, self.book.design.attacks);
            }
        }
    }

    /// What the combo that awaits its reply is for.
    pub fn purpose(&self) -> String {
        match self.position {
            Some(position) => format!("state {}", position.link.state),
            None => "half-known".into(),
        }
    }
}

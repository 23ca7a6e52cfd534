//! A whole game with no guard: the opener, the reader, and a check of the answer.

use super::Error;
use super::attacks::{A, Anchors, AttackSet};
use super::combo::{Exchange, Step};
use super::error::Impossible;
use super::opener::{Opener, Progress};
use super::playbook::Playbook;
use super::reader::{Opening, Reader};
use crate::game::{Secret, SecretError, Size};

#[derive(Clone, Debug)]
pub struct Unguarded {
    size: Size,
    book: &'static Playbook,
    phase: Phase,
}

#[derive(Clone, Debug)]
enum Phase {
    Opening(Opener),
    Reading(Reader),
}

impl Unguarded {
    pub fn new(size: Size) -> Self {
        let book = Playbook::of(size.attacks());
        let unknown = 1..size.buttons();
        let phase = match &book.scout {
            Some(scout) => Phase::Opening(Opener::new(scout, unknown)),
            None => {
                let possible = AttackSet::all(size.attacks());
                let opening = Opening::uniform(Anchors::WITHOUT_NEIGHBOUR, unknown, possible);
                Phase::Reading(Reader::new(book, opening))
            }
        };
        Self { size, book, phase }
    }

    /// What to do after the combos in `history`.
    pub fn next_step(&mut self, history: &[Exchange]) -> Result<Step, Error> {
        match &mut self.phase {
            Phase::Opening(opener) => match opener.next_combo() {
                Some(combo) => Ok(Step::Play(combo)),
                None => Err(missing_attack('B', history)),
            },
            Phase::Reading(reader) => match reader.next_combo() {
                Some(combo) => Ok(Step::Play(combo)),
                None => answer(self.size, reader, history).map(Step::Answer),
            },
        }
    }

    /// Hears the reply to the game's `combo`th combo.
    pub fn hear(&mut self, combo: usize, damage: usize) -> Result<(), Error> {
        self.learn(damage)
            .map_err(|Impossible| Error::ImpossibleReply { combo, damage })
    }

    fn learn(&mut self, damage: usize) -> Result<(), Impossible> {
        match &mut self.phase {
            Phase::Opening(opener) => {
                if let Progress::Found(opening) = opener.hear(damage)? {
                    self.phase = Phase::Reading(Reader::new(self.book, opening));
                }
                Ok(())
            }
            Phase::Reading(reader) => reader.hear(damage),
        }
    }

    /// What the combo that awaits its reply is for.
    pub fn purpose(&self) -> String {
        match &self.phase {
            Phase::Opening(opener) => opener.purpose().into(),
            Phase::Reading(reader) => reader.purpose(),
        }
    }
}

/// What `reader` has read, if it is a secret that gives every reply.
///
/// With true replies it always is. But the opener forgets how buttons depend on each other, and the
/// reader ignores what it reads for padding, so a false reply can slip past both.
fn answer(size: Size, reader: &Reader, history: &[Exchange]) -> Result<Secret, Error> {
    let mut attack_of = vec![A; size.buttons()];
    reader.write_claims(&mut attack_of);
    for (combo, exchange) in (1..).zip(history) {
        let implied = exchange.combo.damage(&attack_of, size.attacks());
        if exchange.damage != implied {
            return Err(Error::Contradiction {
                combo,
                damage: exchange.damage,
                implied,
            });
        }
    }
    Secret::from_attacks(size, attack_of).map_err(|error| match error {
        SecretError::MissingAttack(attack) => missing_attack(attack, history),
        _ => unreachable!("every button has an attack, and button 0 has A"),
    })
}

fn missing_attack(attack: char, history: &[Exchange]) -> Error {
    Error::MissingAttack {
        attack,
        combos: history.len(),
    }
}

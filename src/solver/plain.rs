//! An unguarded game: the opener, the reader, and a check of the answer.

use super::opener::Opener;
use super::pattern::Combo;
use super::playbook::Playbook;
use super::reader::Reader;
use super::row::{AttackSet, Names};
use super::{Error, proven_bound};
use crate::game::{Secret, SecretError, Size, Tally};

#[derive(Clone, Debug)]
pub struct Plain {
    size: Size,
    phase: Phase,
    replies: Vec<usize>,
    /// The combos whose replies the answer might not give, by number. The opener forgets how buttons
    /// depend on each other, and the reader ignores what it reads for padding.
    doubtful: Vec<(usize, Combo)>,
}

#[derive(Clone, Debug)]
enum Phase {
    Opening(Opener),
    Reading(Reader),
}

/// What is known of each button before the first combo.
pub fn promised(size: Size) -> Vec<AttackSet> {
    let mut possible = vec![(1 << size.attacks()) - 1; size.buttons()];
    possible[0] = 1;
    possible
}

impl Plain {
    pub fn new(size: Size) -> Self {
        let (book, possible) = (Playbook::of(size.attacks()), promised(size));
        let phase = match book.design.window {
            0 => Phase::Reading(Reader::new(book, (0, Names::Same), &possible, None)),
            _ => Phase::Opening(Opener::new(book, possible)),
        };
        Self {
            size,
            phase,
            replies: Vec::with_capacity(proven_bound(size)),
            doubtful: Vec::new(),
        }
    }

    /// Writes the next combo, or returns the answer.
    pub fn ask(&mut self, combo: &mut Combo) -> Result<Option<Secret>, Error> {
        let (asks, is_doubtful) = match &mut self.phase {
            Phase::Opening(opener) => (opener.ask(combo), true),
            Phase::Reading(reader) => (reader.ask(combo), reader.unread.fresh.is_empty()),
        };
        if !asks {
            return self.answer().map(Some);
        }
        if is_doubtful {
            self.doubtful.push((self.replies.len() + 1, combo.clone()));
        }
        Ok(None)
    }

    pub fn hear(&mut self, damage: usize) -> Result<(), Error> {
        self.replies.push(damage);
        let combo = self.replies.len();
        let impossible = || Error::ImpossibleReply { combo, damage };
        match &mut self.phase {
            Phase::Reading(reader) => reader.hear(damage).ok_or_else(impossible)?,
            Phase::Opening(opener) => {
                if let Some(reader) = opener.hear(damage).ok_or_else(impossible)? {
                    self.phase = Phase::Reading(reader);
                }
            }
        }
        Ok(())
    }

    /// What the combo that awaits its reply is for.
    pub fn purpose(&self) -> String {
        match &self.phase {
            Phase::Opening(opener) => opener.follow_up.map_or("scout", |_| "follow-up").into(),
            Phase::Reading(reader) => match reader.position {
                Some(position) => format!("state {}", position.link.state),
                None => "bits".into(),
            },
        }
    }

    /// What has been read, if it is a secret that gives every reply.
    fn answer(&self) -> Result<Secret, Error> {
        let Phase::Reading(reader) = &self.phase else {
            return Err(self.missing('B'));
        };
        let attacks = Vec::from_iter(reader.claims().into_iter().flatten());
        for &(combo, ref runs) in &self.doubtful {
            let mut tally = Tally::new(self.size.attacks());
            for run in runs {
                tally.press_run(attacks[usize::from(run.of)], run.presses.into());
            }
            let (damage, implied) = (self.replies[combo - 1], tally.damage);
            if damage != implied {
                return Err(Error::Contradiction {
                    combo,
                    damage,
                    implied,
                });
            }
        }
        Secret::from_attacks(self.size, attacks).map_err(|error| match error {
            SecretError::MissingAttack(attack) => self.missing(attack),
            _ => unreachable!("every button has an attack, and button 0 has A"),
        })
    }

    fn missing(&self, attack: char) -> Error {
        let combos = self.replies.len();
        Error::MissingAttack { attack, combos }
    }
}

//! An unguarded game: the opener, the reader, and a replay of every combo on the answer.

use super::Error;
use super::opener::Opener;
use super::pattern::Combo;
use super::playbook::Playbook;
use super::reader::Reader;
use super::row::{AttackSet, Names};
use crate::game::{Secret, SecretError, Size, Tally};

#[derive(Clone, Debug)]
pub struct Plain {
    size: Size,
    phase: Phase,
    /// Every combo's runs, one after another.
    runs: Combo,
    /// Each reply, and where its combo's runs end.
    replies: Vec<(usize, usize)>,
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
        let (runs, replies) = (Vec::with_capacity(8 * size.buttons()), Vec::new());
        Self {
            size,
            phase,
            runs,
            replies,
        }
    }

    /// Writes the next combo, or returns the answer.
    pub fn ask(&mut self, combo: &mut Combo) -> Result<Option<Secret>, Error> {
        let asks = match &mut self.phase {
            Phase::Opening(opener) => opener.ask(combo),
            Phase::Reading(reader) => reader.ask(combo),
        };
        if asks {
            self.runs.extend_from_slice(combo);
            return Ok(None);
        }
        match &self.phase {
            Phase::Opening(_) => Err(self.missing('B')),
            Phase::Reading(reader) => self
                .verify(reader.claims().into_iter().flatten().collect())
                .map(Some),
        }
    }

    pub fn hear(&mut self, damage: usize) -> Result<(), Error> {
        self.replies.push((damage, self.runs.len()));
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

    /// The opener forgets correlations and the reader ignores padding, so a false reply can pass
    /// every check before this one.
    fn verify(&self, attacks: Vec<u8>) -> Result<Secret, Error> {
        let mut start = 0;
        for (combo, &(damage, end)) in (1..).zip(&self.replies) {
            let mut tally = Tally::new(self.size.attacks());
            for run in &self.runs[start..end] {
                tally.press_run(attacks[usize::from(run.of)], run.presses.into());
            }
            let implied = tally.damage;
            if damage != implied {
                return Err(Error::Contradiction {
                    combo,
                    damage,
                    implied,
                });
            }
            start = end;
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

//! The referee of one scenario.

use super::{MAX_COMBOS, MAX_PRESSES, Secret, Tally};

/// A broken rule. It displays as the sample grader's line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// The answer differs from the secret.
    #[error("Yanlis cevap (Wrong answer)")]
    WrongAnswer,
    /// A combo has more than [`MAX_PRESSES`] presses.
    #[error("Buton asildi (Button limit exceeded)")]
    ButtonLimit,
    /// A combo names a button that does not exist.
    #[error("Yanlis buton (Invalid button)")]
    InvalidButton,
    /// There are more than [`MAX_COMBOS`] combos.
    #[error("Kombo asildi (Combo limit exceeded)")]
    ComboLimit,
}

/// One legal combo, and what it did.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Turn {
    /// The button of each press.
    pub buttons: Vec<usize>,
    /// Whether each press hit.
    pub hits: Vec<bool>,
    /// The number of hits.
    pub damage: usize,
}

/// Replies to combos and enforces every limit.
///
/// The first fault is the scenario's verdict: every later call returns it again.
#[derive(Clone, Debug)]
pub struct Simulator<'a> {
    secret: &'a Secret,
    combos: usize,
    fault: Option<Fault>,
    transcript: Option<Vec<Turn>>,
}

impl<'a> Simulator<'a> {
    /// Starts a scenario.
    pub fn new(secret: &'a Secret) -> Self {
        Self {
            secret,
            combos: 0,
            fault: None,
            transcript: None,
        }
    }

    /// Starts a scenario that keeps a [`transcript`](Self::transcript).
    pub fn recording(secret: &'a Secret) -> Self {
        Self {
            transcript: Some(Vec::new()),
            ..Self::new(secret)
        }
    }

    /// Plays a combo and returns its damage. An empty combo is legal, and counts.
    ///
    /// A combo with several faults gets the first of: combo limit, button limit, invalid button.
    pub fn play(&mut self, combo: &[usize]) -> Result<usize, Fault> {
        if let Some(fault) = self.fault {
            return Err(fault);
        }
        let damage = match self.legal_damage(combo) {
            Ok(damage) => damage,
            Err(fault) => {
                self.fault = Some(fault);
                return Err(fault);
            }
        };
        self.combos += 1;
        if let Some(transcript) = &mut self.transcript {
            transcript.push(Turn {
                buttons: combo.to_vec(),
                hits: hits(self.secret, combo),
                damage,
            });
        }
        Ok(damage)
    }

    fn legal_damage(&self, combo: &[usize]) -> Result<usize, Fault> {
        check_limits(self.combos, combo)?;
        self.secret.damage(combo).ok_or(Fault::InvalidButton)
    }

    /// Judges an answer, and returns the scenario's verdict: the combos used, or its first fault.
    pub fn answer(&mut self, letters: &str) -> Result<usize, Fault> {
        if letters != self.secret.to_string() {
            self.fault.get_or_insert(Fault::WrongAnswer);
        }
        match self.fault {
            Some(fault) => Err(fault),
            None => Ok(self.combos),
        }
    }

    /// Like [`answer`](Self::answer), for a [`Secret`] such as [`solve`](crate::solve) returns.
    pub fn answer_secret(&mut self, answer: &Secret) -> Result<usize, Fault> {
        self.answer(&answer.to_string())
    }

    /// The first fault, if there has been one.
    pub fn fault(&self) -> Option<Fault> {
        self.fault
    }

    /// The number of legal combos so far.
    pub fn combos(&self) -> usize {
        self.combos
    }

    /// The legal combos so far. It stays empty unless the simulator is [`recording`](Self::recording).
    pub fn transcript(&self) -> &[Turn] {
        self.transcript.as_deref().unwrap_or_default()
    }
}

/// Whether each press of a legal combo hits.
fn hits(secret: &Secret, combo: &[usize]) -> Vec<bool> {
    let mut tally = Tally::new(secret.size().attacks());
    let mut hits = Vec::with_capacity(combo.len());
    for &button in combo {
        hits.push(tally.press(secret.attacks()[button]));
    }
    hits
}

/// Whether `combo` may follow so many `earlier` ones, leaving aside which buttons it names.
pub(crate) fn check_limits(earlier: usize, combo: &[usize]) -> Result<(), Fault> {
    if earlier == MAX_COMBOS {
        Err(Fault::ComboLimit)
    } else if combo.len() > MAX_PRESSES {
        Err(Fault::ButtonLimit)
    } else {
        Ok(())
    }
}

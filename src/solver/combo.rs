//! A combo as the solver writes it, and what a game says next.

use crate::game::{Secret, Tally};

/// Presses of real buttons. Most come in long runs, so it keeps those.
#[derive(Clone, Debug, Default)]
pub struct Combo {
    runs: Vec<ButtonRun>,
}

/// Consecutive presses of one button.
#[derive(Clone, Copy, Debug)]
pub struct ButtonRun {
    pub button: usize,
    pub presses: usize,
}

impl Combo {
    /// A combo whose first press is `button`. The first press always hits.
    pub fn starting_with(button: usize) -> Self {
        let mut combo = Self {
            // Enough for a ladder and a probe.
            runs: Vec::with_capacity(32),
        };
        combo.press(button, 1);
        combo
    }

    /// Adds so many `presses` of `button`, at least one.
    pub fn press(&mut self, button: usize, presses: usize) {
        self.runs.push(ButtonRun { button, presses });
    }

    pub fn runs(&self) -> &[ButtonRun] {
        &self.runs
    }

    pub fn presses(&self) -> usize {
        self.runs.iter().map(|run| run.presses).sum()
    }

    /// What it deals if each button has the attack that `attack_of` gives it.
    pub fn damage(&self, attack_of: &[u8], attacks: usize) -> usize {
        let mut tally = Tally::new(attacks);
        for run in &self.runs {
            tally.press_run(attack_of[run.button], run.presses);
        }
        tally.damage
    }
}

impl FromIterator<usize> for Combo {
    /// Presses each button once.
    fn from_iter<I: IntoIterator<Item = usize>>(buttons: I) -> Self {
        let once = |button| ButtonRun { button, presses: 1 };
        Self {
            runs: buttons.into_iter().map(once).collect(),
        }
    }
}

/// A combo that has been played, and its reply.
#[derive(Clone, Debug)]
pub struct Exchange {
    pub combo: Combo,
    pub damage: usize,
}

/// What a game does next.
#[derive(Clone, Debug)]
pub enum Step {
    Play(Combo),
    Answer(Secret),
}

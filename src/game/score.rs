//! The statement's score formula.

use super::{MAX_COMBOS, Size};

/// The part of the score that belongs to one number of attacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Subtask {
    max_points: u8,
    full_score_combos: usize,
}

impl Subtask {
    /// The subtask that tests of `size` count toward.
    pub fn of(size: Size) -> Self {
        let (max_points, full_score_combos) = match size.attacks() {
            1 => (1, 0),
            2 => (15, 50),
            3 => (40, 80),
            _ => (44, 103),
        };
        Self {
            max_points,
            full_score_combos,
        }
    }

    /// The points for full score, `P`.
    pub fn max_points(self) -> f64 {
        self.max_points.into()
    }

    /// The most combos that still earn full score, `Q`.
    pub fn full_score_combos(self) -> usize {
        self.full_score_combos
    }

    /// The points when no scenario has an error and the worst uses `q` combos:
    /// `P · min(1, ((400 − q) / (400 − Q))³)`.
    pub fn points(self, worst_combos: usize) -> f64 {
        let spare = |combos| MAX_COMBOS.saturating_sub(combos) as f64;
        let share = spare(worst_combos) / spare(self.full_score_combos);
        self.max_points() * share.powi(3).min(1.0)
    }
}

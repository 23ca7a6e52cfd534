//! What the games of a search have covered.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::RangeInclusive;

use crate::game::Size;
use crate::testkit::hunt::engine::Cost;

/// The values of `N` that are counted together.
const BANDS: [RangeInclusive<usize>; 4] = [4..=8, 9..=40, 41..=399, 400..=400];

/// It displays as a line for each `S`.
#[derive(Default)]
pub struct Coverage {
    /// The largest `N`.
    pub most_buttons: usize,
    by_attacks: BTreeMap<usize, Counts>,
}

#[derive(Default)]
struct Counts {
    games: [usize; BANDS.len()],
    most_combos: usize,
}

impl Coverage {
    pub(super) fn add(&mut self, size: Size, games: &[Cost]) {
        self.most_buttons = self.most_buttons.max(size.buttons());
        let counts = self.by_attacks.entry(size.attacks()).or_default();
        let band = BANDS.partition_point(|band| *band.end() < size.buttons());
        for game in games {
            counts.games[band] += 1;
            counts.most_combos = counts.most_combos.max(game.combos);
        }
    }
}

impl fmt::Display for Coverage {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (attacks, Counts { games, most_combos }) in &self.by_attacks {
            write!(out, "\n  S = {attacks}: at most {most_combos} combos")?;
            for (band, games) in BANDS.iter().zip(games) {
                write!(out, "; {games} games with N in {band:?}")?;
            }
        }
        Ok(())
    }
}

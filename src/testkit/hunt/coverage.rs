//! What the games of a hunt have covered.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::RangeInclusive;
use std::time::{Duration, Instant};

use super::engine::{Played, Player, Purpose};
use super::say;
use crate::testkit::Case;

/// The values of `N` that are counted together.
const BANDS: [RangeInclusive<usize>; 4] = [4..=8, 9..=40, 41..=399, 400..=400];

/// A search that has taken so long says so, and again each time that this has doubled.
const FIRST_NOTICE: Duration = Duration::from_secs(30);

/// A player whose games are counted. It displays as a line for each `S`.
pub struct Coverage<'a, P> {
    player: &'a mut P,
    by_attacks: BTreeMap<usize, Counts>,
    started: Instant,
    next_notice: Duration,
}

#[derive(Default)]
struct Counts {
    games: [usize; BANDS.len()],
    most_combos: usize,
}

impl<'a, P> Coverage<'a, P> {
    pub fn new(player: &'a mut P) -> Self {
        Self {
            player,
            by_attacks: BTreeMap::new(),
            started: Instant::now(),
            next_notice: FIRST_NOTICE,
        }
    }
}

impl<P: Player<Case = Case>> Player for Coverage<'_, P> {
    type Case = Case;
    type Failure = P::Failure;
    type Error = P::Error;

    fn play(
        &mut self,
        case: &Case,
        purpose: Purpose<P::Failure>,
    ) -> Result<Played<P::Failure>, P::Error> {
        let played = self.player.play(case, purpose)?;
        let counts = self.by_attacks.entry(case.size().attacks()).or_default();
        let band = BANDS.partition_point(|band| *band.end() < case.size().buttons());
        for game in &played.games {
            counts.games[band] += 1;
            counts.most_combos = counts.most_combos.max(game.combos);
        }
        if self.started.elapsed() > self.next_notice {
            self.next_notice *= 2;
            say(format_args!(
                "The hunt goes on. `Hunt::games` sets a smaller budget, and an optimized build is \
                 quicker. So far:{self}"
            ));
        }
        Ok(played)
    }
}

impl<P> fmt::Display for Coverage<'_, P> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (attacks, counts) in &self.by_attacks {
            write!(
                out,
                "\n  S = {attacks}: at most {} combos",
                counts.most_combos
            )?;
            for (band, games) in BANDS.iter().zip(counts.games) {
                write!(out, "; {games} games with N in {band:?}")?;
            }
        }
        Ok(())
    }
}

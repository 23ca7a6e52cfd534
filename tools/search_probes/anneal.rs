//! A random walk among probes that favours those which split the rows evenly.

use grasshopper::testkit::generate::Rng;
use rand::RngExt;

use crate::rows::{Probe, Rows};

pub struct Walk<'a> {
    pub rows: &'a Rows,
    /// The slots that a probe may press.
    pub slots: Vec<usize>,
    pub most_presses: usize,
    /// The most rows that a residue may keep.
    pub most_rows: usize,
    pub temperature: f64,
}

impl Walk<'_> {
    /// Takes `steps` steps, or fewer if `wants_more` returns `false`. That gets each valid probe.
    pub fn run(&self, steps: usize, rng: &mut Rng, mut wants_more: impl FnMut(&Probe) -> bool) {
        let mut probe = Probe::new();
        let mut excess = usize::MAX;
        let mut next = Probe::new();
        for _ in 0..steps {
            next.clone_from(&probe);
            self.change(&mut next, rng);
            let next_excess = self.rows.excess(&next, self.most_rows);
            if next_excess == 0 && !wants_more(&next) {
                return;
            }
            let worse_by = next_excess.saturating_sub(excess) as f64;
            if worse_by == 0.0 || rng.random::<f64>() < (-worse_by / self.temperature).exp() {
                std::mem::swap(&mut probe, &mut next);
                excess = next_excess;
            }
        }
    }

    /// Drops, adds, moves or replaces a press.
    fn change(&self, probe: &mut Probe, rng: &mut Rng) {
        let mut slot = self.slots[rng.random_range(0..self.slots.len())];
        let kind = rng.random_range(0..16);
        let mut place = rng.random_range(0..=probe.len());
        if probe.len() == self.most_presses || kind < 12 && probe.len() > 1 {
            place = place.min(probe.len() - 1);
            let dropped = probe.remove(place);
            match kind {
                0 => return,
                1..5 => {}
                _ => place = rng.random_range(0..=probe.len()),
            }
            match kind {
                5..8 => slot = dropped,
                8..10 => slot = *probe.get(place).unwrap_or(&slot),
                _ => {}
            }
        }
        probe.insert(place, slot);
    }
}

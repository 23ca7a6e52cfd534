//! Finds the windows on which a scout has a given loss, without trying all 4¹⁰ of them.
//!
//! The search plays the scout run by run, on every choice of attacks. Two ways to play the runs so
//! far become one when nothing later depends on how they differ.

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::attacks::{A, AttackSet};
use super::pattern::{Pattern, Slot};
use super::row::{Facts, Row};
use crate::game::Tally;

/// Windows that agree in every place that the search kept apart.
#[derive(Clone, Copy, Debug)]
pub struct Bundle {
    /// Their attacks in those places, and `A` in the others.
    pub row: Row,
    pub facts: Facts,
}

/// All that the rest of the search needs to know of how the runs so far were played.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Way {
    tally: Tally,
    /// The attacks in the places that still matter, and `A` in the others.
    row: Row,
}

/// The ways to play the runs so far, each with the facts of the windows that play it so.
type Ways = FxHashMap<Way, Facts>;

/// The windows on which `loss` of the presses of `scout` are blocked.
///
/// The places from `real_buttons` on are padding, and so `A`. Windows come in one bundle unless they
/// differ in a place for which `keep_apart` holds.
pub fn with_loss(
    scout: &Pattern,
    attacks: usize,
    real_buttons: usize,
    loss: usize,
    keep_apart: impl Fn(usize) -> bool,
) -> Vec<Bundle> {
    let score = scout.presses() - loss;
    let start = Way {
        tally: Tally::after_a(attacks),
        row: Row::BLANK,
    };
    let mut ways = Ways::default();
    ways.insert(start, Facts::unknown(real_buttons, attacks));

    let mut pressed = 0;
    for (index, run) in scout.runs.iter().enumerate() {
        pressed += run.presses;
        // Growing the map as it fills would take a quarter of the search's time.
        let most_ways = match run.slot {
            Slot::Unknown(_) => ways.len() * attacks,
            Slot::A | Slot::B => ways.len(),
        };
        let mut next_ways = Ways::with_capacity_and_hasher(most_ways, FxBuildHasher);
        // Plays the run as `attack`, and keeps the way unless too many presses have hit or missed.
        let mut play = |mut way: Way, facts: Facts, attack: u8| {
            way.tally.press_run(attack, run.presses);
            let blocked = pressed - way.tally.damage;
            if way.tally.damage <= score && blocked <= loss {
                let merged = next_ways.entry(way).or_insert(facts);
                *merged = merged.union(facts);
            }
        };

        if let Slot::Unknown(place) = run.slot {
            let later_runs = &scout.runs[index + 1..];
            let comes_again = later_runs.iter().any(|later| later.slot == run.slot);
            let still_matters = comes_again || keep_apart(place);
            for (mut way, facts) in ways {
                for attack in facts.possible(place).iter() {
                    let kept = if still_matters { attack } else { A };
                    way.row = way.row.with(place, kept);
                    play(way, facts.with(place, AttackSet::only(attack)), attack);
                }
            }
        } else {
            for (way, facts) in ways {
                play(way, facts, run.slot.attack(way.row));
            }
        }
        ways = next_ways;
    }

    ways.into_iter()
        .map(|(way, facts)| Bundle {
            row: way.row,
            facts,
        })
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solver::playbook::Playbook;

    #[test]
    fn windows_merge_unless_they_are_kept_apart() {
        let scout = &Playbook::of(4).scout.as_ref().unwrap().pattern;
        // With no loss, each of ten buttons is `A` or `C`.
        let count = |keep_apart: fn(usize) -> bool| with_loss(scout, 4, 10, 0, keep_apart).len();
        assert_eq!(count(|_| true), 1024);
        assert_eq!(count(|place| place == 3), 2);
        assert_eq!(count(|_| false), 1);
    }
}

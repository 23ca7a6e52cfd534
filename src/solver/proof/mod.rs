//! The proof of the worst case: a walk over every path of the solver's own digits, side games and
//! scouts, on real rows.
//!
//! A game is some scouts in which every press hits, one that names a neighbour, and then the cycles
//! for the buttons that are left. The bound is the longest such game. False replies change
//! nothing: the solver stops at a reply that leaves these paths.
//!
//! It does not cover the matching of places to real buttons in `opener` and `reader`. The tests that
//! play whole games do.

#[cfg(test)]
mod correcting;
mod cycles;
mod opening;
#[cfg(test)]
mod tests;

use super::design::Design;
use super::pattern::Pattern;
use super::playbook::Playbook;
use super::proven_bound;
use super::row::Row;
use crate::game::{MAX_PRESSES, Size, Tally};

/// Why a design is not proven.
type Flaw = String;

/// Shows that the longest game of `design` is [`proven_bound`], for every `N`.
pub fn prove(design: Design) -> Result<(), Flaw> {
    let book = Box::leak(Box::new(Playbook::new(design)?));
    let cycles = cycles::check(book)?;
    let openings = opening::check(book)?;

    let mut longest_games = Vec::new();
    let mut stored_bounds = Vec::new();
    for size in Size::all().filter(|size| size.attacks() == design.attacks) {
        let mut longest = 0;
        for ending in openings.endings(size.buttons()) {
            longest = longest.max(ending.combos + cycles.combos_to_read(ending.left));
        }
        longest_games.push(longest);
        stored_bounds.push(proven_bound(size));
    }
    if longest_games != stored_bounds {
        let reach = reach(&longest_games);
        return Err(format!(
            "the stored bounds differ: REACH would be {reach:?}"
        ));
    }
    Ok(())
}

/// The row of the table in `bounds.rs` for these longest games, which are by `N`.
fn reach(longest_games: &[usize]) -> Vec<usize> {
    let below_the_least = Size::BUTTONS.start() - 1;
    let most_combos = longest_games.iter().copied().max().unwrap_or(0);
    let mut reach = Vec::new();
    for combos in 0..=most_combos {
        let within = longest_games.iter().take_while(|&&game| game <= combos);
        reach.push(below_the_least + within.count());
    }
    reach
}

/// Fails unless a combo of `A` and so many more `presses` is legal.
fn check_length(presses: usize) -> Result<(), Flaw> {
    match 1 + presses {
        ..=MAX_PRESSES => Ok(()),
        presses => Err(format!("a combo has {presses} presses")),
    }
}

/// Plays `pattern` as the simulator does, without the solver's shortcut over runs.
fn press_by_press(pattern: &Pattern, row: Row, attacks: usize) -> Tally {
    let mut tally = Tally::after_a(attacks);
    for run in &pattern.runs {
        for _ in 0..run.presses {
            tally.press(run.slot.attack(row));
        }
    }
    tally
}

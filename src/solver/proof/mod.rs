//! The proof of the worst case: a walk over every path of the solver's own digits, side games and
//! scouts, on real rows.
//!
//! A game is some scouts in which every press hits, one that names a neighbour, and then the cycles
//! for the buttons that are left. The bound is the longest such game. False replies change
//! nothing: the solver stops at a reply that leaves these paths.
//!
//! It does not cover the matching of slots to real buttons in `opener` and `reader`. The tests that
//! play whole games do.

mod cycles;
mod opening;
#[cfg(test)]
mod rewinding;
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
    let sizes = || Size::all().filter(|size| size.attacks() == design.attacks);
    let longest = sizes().map(|size| {
        let endings = openings.endings(size.buttons()).into_iter();
        endings
            .map(|end| end.combos + cycles.combos(end.fresh, end.bits))
            .max()
    });
    let longest: Vec<usize> = longest.flatten().collect();
    if sizes().map(proven_bound).eq(longest.iter().copied()) {
        return Ok(());
    }
    let reach = |combos| 3 + longest.iter().take_while(|&&game| game <= combos).count();
    let table: Vec<_> = (0..=longest.iter().copied().fold(0, usize::max))
        .map(reach)
        .collect();
    Err(format!(
        "the stored bounds differ: REACH would be {table:?}"
    ))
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
    for run in &pattern.0 {
        for _ in 0..run.presses {
            tally.press(row.attack(run.of.into()));
        }
    }
    tally
}

//! Checks every ladder and every side game, and counts the combos that they take.

use std::collections::HashMap;

use super::{Flaw, check_length, press_by_press};
use crate::solver::attacks::B;
use crate::solver::ladder::{Ladder, MOST_RUNGS, Rung};
use crate::solver::pattern::Slot;
use crate::solver::playbook::Playbook;
use crate::solver::row::{PLACES, Row, extended};
use crate::solver::side_game::{Outcome, Position};
use crate::solver::unread::{HalfKnown, Unread};

/// What the rest of a cycle takes and gives.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cost {
    pub combos: usize,
    /// The fresh buttons that it reads.
    pub buttons: usize,
}

/// The numbers of buttons that are left to read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Left {
    pub fresh: usize,
    /// This is always even.
    pub half_known: usize,
}

/// A design whose cycles are sound.
pub struct Cycles {
    book: &'static Playbook,
    /// For each number of half-known buttons in a ladder, the fresh buttons that fit above them.
    fresh_above: HashMap<usize, usize>,
}

impl Cycles {
    pub fn combos_to_read(&self, left: Left) -> usize {
        let ladders = left.half_known.div_ceil(MOST_RUNGS);
        let in_a_last_ladder = left.half_known % MOST_RUNGS;
        let fresh_above = self.fresh_above.get(&in_a_last_ladder).unwrap_or(&0);
        let fresh = left.fresh.saturating_sub(*fresh_above);
        ladders + self.book.design.combos_to_read(fresh)
    }
}

pub fn check(book: &'static Playbook) -> Result<Cycles, Flaw> {
    // Every combo of every cycle has a ladder like this one.
    let ladder = fresh_ladder(book);
    for rung in &ladder.rungs {
        check_digit(rung, book.design.attacks)?;
    }

    let mut fresh_above = HashMap::new();
    if !book.half_known_digits.is_empty() {
        for half_known in (2..=MOST_RUNGS).step_by(2) {
            fresh_above.insert(half_known, check_half_known_ladders(book, half_known)?);
        }
    }

    for (start, stated) in book.side_game.starts.iter().zip(book.design.cycles) {
        let cost = walk(book, start, vec![Row::BLANK], 0)?;
        if cost.combos != stated.combos || cost.buttons != stated.buttons {
            return Err(format!("{stated:?} has {cost:?}"));
        }
    }
    Ok(Cycles { book, fresh_above })
}

/// Follows each of `rows`, on so many `side_buttons`, to the end of the side game. Each must come
/// out as itself, and all at the same cost.
pub fn walk(
    book: &'static Playbook,
    position: &Position,
    rows: Vec<Row>,
    side_buttons: usize,
) -> Result<Cost, Flaw> {
    let attacks = book.design.attacks;
    let modulus = book.design.modulus;
    let flaw = |what| format!("state {} {what}", position.link.state);

    let probe = book.side_game.probe_at(position);
    let added_places = side_buttons..side_buttons + probe.added;
    if probe.modulus() != modulus || added_places.end > PLACES {
        return Err(flaw("has the wrong number of links or of side buttons"));
    }
    let ladder = fresh_ladder(book);
    let mut whole = probe.pattern.clone();
    for rung in &ladder.rungs {
        whole.runs.extend(rung.digit.runs_at(rung.weight));
    }
    check_length(whole.presses())?;
    if whole.uses(Slot::B) && book.scout.is_none() {
        return Err(flaw("presses a B that no scout has found"));
    }

    let mut rows_by_residue = vec![Vec::new(); modulus];
    for row in extended(rows, added_places.clone(), attacks) {
        let score = press_by_press(&probe.pattern, row, attacks).damage;
        rows_by_residue[score % modulus].push(row);
    }
    let mut later_costs = Vec::new();
    for (rows, outcome) in rows_by_residue.into_iter().zip(&probe.outcomes) {
        match outcome {
            Outcome::Impossible if rows.is_empty() => {}
            Outcome::Solved(row) if rows == [*row] => later_costs.push(Cost::default()),
            Outcome::Open(next) if !rows.is_empty() => {
                later_costs.push(walk(book, next, rows, added_places.end)?);
            }
            _ => return Err(flaw("loses a row")),
        }
    }
    later_costs.dedup();
    let [later] = later_costs[..] else {
        return Err(flaw("has paths of different costs"));
    };
    Ok(Cost {
        combos: later.combos + 1,
        buttons: later.buttons + probe.added + ladder.rungs.len(),
    })
}

/// The ladder that goes with a probe.
fn fresh_ladder(book: &'static Playbook) -> Ladder {
    Unread::default().take_ladder(book.design.modulus, &book.fresh_digit)
}

/// Checks the ladders that start with so many `half_known` buttons, of any mix of kinds. Returns
/// the number of fresh buttons above them.
fn check_half_known_ladders(book: &'static Playbook, half_known: usize) -> Result<usize, Flaw> {
    let mut most_presses_by_rung = [0; MOST_RUNGS];
    let mut rungs = 0;
    for digit in &book.half_known_digits {
        let mut unread = Unread::default();
        let button = HalfKnown { button: 0, digit };
        unread.half_known.resize(half_known, button);
        let ladder = unread.take_ladder(book.empty_probe.modulus(), &book.fresh_digit);
        if !unread.half_known.is_empty() {
            return Err("a ladder has no room for its half-known buttons".into());
        }
        for (rung, most_presses) in ladder.rungs.iter().zip(&mut most_presses_by_rung) {
            check_digit(rung, book.design.attacks)?;
            let presses = rung.digit.at(rung.weight).presses();
            *most_presses = presses.max(*most_presses);
        }
        rungs = ladder.rungs.len();
    }
    check_length(most_presses_by_rung.iter().sum())?;
    Ok(rungs - half_known)
}

/// The rung's digit must score the right multiple of its weight on each attack, and end on `A`.
fn check_digit(rung: &Rung, attacks: usize) -> Result<(), Flaw> {
    let Rung { digit, weight, .. } = *rung;
    let pattern = digit.at(weight);
    let has_empty_run = pattern.runs.iter().any(|run| run.presses == 0);
    for (multiple, &attack) in digit.values.iter().enumerate() {
        let mut tally = press_by_press(&pattern, Row::BLANK.with(0, attack), attacks);
        let scores_right = tally.damage == digit.floor + multiple * weight;
        // `B` is blocked exactly when `A` was the last hit.
        let ends_on_a = !tally.press(B);
        if has_empty_run || !scores_right || !ends_on_a {
            return Err(format!(
                "the digit for {:?} is wrong at weight {weight}",
                digit.values
            ));
        }
    }
    Ok(())
}

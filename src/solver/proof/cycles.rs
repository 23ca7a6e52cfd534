//! Checks every ladder and every side game, and counts the combos that they take.

use std::collections::HashMap;

use super::{Flaw, check_length, press_by_press};
use crate::solver::ladder::{Digit, Ladder};
use crate::solver::pattern::Pattern;
use crate::solver::playbook::Playbook;
use crate::solver::reader::Unread;
use crate::solver::row::{FIRST_UNKNOWN, Row, SLOTS, extended};
use crate::solver::side_game::{Answer, Position};

/// The combos of a cycle, and the fresh buttons that it reads.
pub type Cost = (usize, usize);

pub struct Cycles {
    book: &'static Playbook,
    /// For each number of bits that a ladder may take, the fresh buttons above them.
    fresh_above_bits: HashMap<usize, usize>,
}

pub fn check(book: &'static Playbook) -> Result<Cycles, Flaw> {
    for (root, size) in book.roots.iter().zip(book.design.cycles) {
        let cost = walk(book, root, vec![Row::BLANK], FIRST_UNKNOWN)?;
        if cost != (size.combos, size.buttons) {
            return Err(format!("{size:?} has the combos and buttons {cost:?}"));
        }
    }
    // The first ladders take 8 bits, and the last takes the rest. Each bit may be of any kind.
    let mut fresh_above_bits = HashMap::new();
    for bits in [2, 4, 6, 8] {
        let mut longest_rungs = [0; 8];
        for digit in &book.bit_digits {
            let mut unread = Unread {
                fresh: vec![],
                bits: vec![(0, digit); bits],
            };
            let ladder = unread.take_ladder(book.empty_probe.answers.len(), book);
            for (longest, presses) in longest_rungs.iter_mut().zip(check_ladder(book, &ladder)?) {
                *longest = presses.max(*longest);
            }
            let fresh = ladder.rungs.len().checked_sub(bits);
            fresh_above_bits.insert(bits, fresh.ok_or("a ladder has no room for its bits")?);
        }
        check_length(longest_rungs.iter().sum())?;
    }
    Ok(Cycles {
        book,
        fresh_above_bits,
    })
}

impl Cycles {
    /// The combos that reading so many buttons takes. The number of `bits` is even.
    pub fn combos(&self, mut fresh: usize, bits: usize) -> usize {
        let mut combos = bits.div_ceil(8);
        fresh = fresh.saturating_sub(
            self.fresh_above_bits
                .get(&(bits % 8))
                .map_or(0, |&above| above),
        );
        while let Some(cycle) = self.book.design.plan(fresh) {
            let size = self.book.design.cycles[cycle];
            (combos, fresh) = (combos + size.combos, fresh.saturating_sub(size.buttons));
        }
        combos
    }
}

/// Follows each of `rows`, which use the slots below `slots`, to the end of the side game. Each
/// must come out as itself, and at the same cost.
pub fn walk(
    book: &'static Playbook,
    at: &Position,
    rows: Vec<Row>,
    slots: usize,
) -> Result<Cost, Flaw> {
    let (attacks, modulus) = (book.design.attacks, book.design.modulus);
    let flaw = |what| format!("state {} {what}", at.link.state);
    let probe = at.probe(book);
    let end = slots + probe.fresh;
    if probe.answers.len() != modulus || end > SLOTS {
        return Err(flaw("has the wrong number of links or of side buttons"));
    }
    let ladder = Unread::default().take_ladder(modulus, book);
    // The ladder is the same at every position, so the roots check its digits for all.
    if slots == FIRST_UNKNOWN {
        check_ladder(book, &ladder)?;
    }
    let rungs = ladder
        .rungs
        .iter()
        .map(|&(_, digit, weight)| digit.at(weight));
    let patterns = || rungs.clone().chain([&probe.pattern]);
    check_length(patterns().map(Pattern::presses).sum())?;
    let presses_b = patterns()
        .flat_map(|pattern| &pattern.0)
        .any(|run| run.of == 1);
    if presses_b && book.design.window == 0 {
        return Err(flaw("presses a B that no scout has found"));
    }

    let mut by_residue = vec![Vec::new(); modulus];
    for row in extended(rows, slots..end, attacks) {
        by_residue[press_by_press(&probe.pattern, row, attacks).damage % modulus].push(row);
    }
    let mut costs = Vec::new();
    for (rows, answer) in by_residue.into_iter().zip(&probe.answers) {
        match answer {
            Answer::Impossible if rows.is_empty() => {}
            Answer::Solved(row) if rows == [*row] => costs.push((0, 0)),
            Answer::Open(next) if !rows.is_empty() => costs.push(walk(book, next, rows, end)?),
            _ => return Err(flaw("loses a row")),
        }
    }
    costs.dedup();
    match costs[..] {
        [(combos, buttons)] => Ok((combos + 1, buttons + probe.fresh + ladder.rungs.len())),
        _ => Err(flaw("has paths of different costs")),
    }
}

/// Checks each digit at its weight, and returns its number of presses.
fn check_ladder(book: &Playbook, ladder: &Ladder) -> Result<Vec<usize>, Flaw> {
    let check = |&(_, digit, weight): &(u16, &Digit, usize)| {
        let pattern = digit.at(weight);
        for (multiple, &attack) in digit.values.iter().enumerate() {
            let row = Row::BLANK.with(FIRST_UNKNOWN, attack);
            let mut tally = press_by_press(pattern, row, book.design.attacks);
            // `B` is blocked exactly when `A` was the last hit.
            if tally.damage != digit.floor + multiple * weight || tally.press(1) {
                return Err(format!(
                    "the digit for {:?} is wrong at weight {weight}",
                    digit.values
                ));
            }
        }
        Ok(pattern.presses())
    };
    ladder.rungs.iter().map(check).collect()
}

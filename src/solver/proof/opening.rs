//! Every way in which the opener can end, found by playing it on every window.

use std::collections::{HashMap, HashSet};

use super::{Flaw, check_length, cycles};
use crate::solver::playbook::Playbook;
use crate::solver::reader::Reader;
use crate::solver::row::{FIRST_UNKNOWN, Names, Row, extended};
use crate::solver::scout::{Finding, finding, renamed};

/// The combos of an opening, and the buttons that it leaves to read.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Ending {
    pub combos: usize,
    pub fresh: usize,
    pub bits: usize,
}

pub struct Openings {
    window: usize,
    /// The bits that a scout leaves when every press hits.
    bits_per_scout: usize,
    /// For each number of real buttons in the last window, what happens to that window, and how many
    /// more fresh buttons its cycle reads.
    last_windows: Vec<HashSet<(Ending, usize)>>,
}

impl Openings {
    pub fn endings(&self, buttons: usize) -> Vec<Ending> {
        if self.window == 0 {
            return vec![Ending {
                combos: 0,
                fresh: buttons - 1,
                bits: 0,
            }];
        }
        let mut endings = Vec::new();
        for (scouts, start) in (1..buttons).step_by(self.window).enumerate() {
            let real = self.window.min(buttons - start);
            endings.extend(
                self.last_windows[real - 1]
                    .iter()
                    .map(|(last, read)| Ending {
                        combos: scouts + last.combos,
                        fresh: last.fresh + (buttons - start - real).saturating_sub(*read),
                        bits: last.bits + scouts * self.bits_per_scout,
                    }),
            );
        }
        endings
    }
}

pub fn check(book: &'static Playbook) -> Result<Openings, Flaw> {
    let (window, attacks) = (book.design.window, book.design.attacks);
    let mut openings = Openings {
        window,
        bits_per_scout: 0,
        last_windows: Vec::new(),
    };
    for real in 1..=window {
        let mut endings = HashSet::new();
        for (combos, found, rows) in leaves(book, real)? {
            let Some((_, names)) = found.neighbour else {
                if combos > 1 || !rows.contains(&Row::BLANK) {
                    return Err(format!("{:?} names no neighbour", rows[0]));
                }
                let [same, rotated] =
                    [Names::Same, Names::Rotated].map(|names| left(book, found, names));
                let skips_a_neighbour = (FIRST_UNKNOWN..FIRST_UNKNOWN + window)
                    .any(|slot| found.facts.possible(slot) & (0b10 | 1 << (attacks - 1)) != 0);
                if skips_a_neighbour || real == window && (same != rotated || same.0 > 0) {
                    return Err("a scout in which every press hits leaves too much doubt".into());
                }
                openings.bits_per_scout = same.1;
                // Replies that name no neighbour at all end the game here.
                endings.insert((
                    Ending {
                        combos,
                        fresh: 0,
                        bits: 0,
                    },
                    0,
                ));
                continue;
            };
            let ((more, read), (fresh, bits)) = match &found.entry {
                None => ((0, 0), left(book, found, names)),
                Some(entry) => {
                    let rows = rows.iter().map(|&row| renamed(row, names, &book.design));
                    (
                        cycles::walk(book, entry, rows.collect(), FIRST_UNKNOWN + window)?,
                        (0, 0),
                    )
                }
            };
            endings.insert((
                Ending {
                    combos: combos + more,
                    fresh,
                    bits,
                },
                read,
            ));
        }
        openings.last_windows.push(endings);
    }
    Ok(openings)
}

/// The combos that lead to a finding, and the windows that do.
type Leaf = (usize, &'static Finding, Vec<Row>);

/// Plays the opener on each window of `real` buttons, and checks that what it learns is true.
fn leaves(book: &'static Playbook, real: usize) -> Result<Vec<Leaf>, Flaw> {
    let (scout, attacks) = (&book.scout, book.design.attacks);
    check_length(scout.presses())?;
    let mut leaves = HashMap::new();
    let slots = FIRST_UNKNOWN..FIRST_UNKNOWN + real;
    for row in extended(vec![Row::BLANK], slots, attacks) {
        let (mut found, mut combos) = (finding(book, real, scout.score(row, attacks)), 1);
        if let Some((follow_up, findings)) = found.and_then(|found| found.follow_up.as_deref()) {
            check_length(follow_up.presses())?;
            (found, combos) = (findings[follow_up.score(row, attacks)].as_ref(), 2);
        }
        match found {
            Some(window) if row.or(window.facts) == window.facts => {
                let leaf = leaves.entry(std::ptr::from_ref(window));
                leaf.or_insert((combos, window, Vec::new())).2.push(row);
            }
            _ => return Err(format!("the opener rules out the true window {row:?}")),
        }
    }
    // False replies could reach a finding that no window does, and the bound would not cover it.
    let found = (0..=scout.presses()).filter_map(|score| finding(book, real, score));
    let last_findings = found.map(|found| match found.follow_up.as_deref() {
        Some((_, findings)) => findings.iter().flatten().count(),
        None => 1,
    });
    if last_findings.sum::<usize>() != leaves.len() {
        return Err("the opener accepts replies that no window gives".into());
    }
    // The same flaw is then found first on every run.
    let mut leaves: Vec<Leaf> = leaves.into_values().collect();
    leaves.sort_by_key(|leaf| leaf.2[0]);
    Ok(leaves)
}

/// The fresh buttons and the bits that a reader finds in `window`. The bits are even, as are those
/// of the scouts before it.
fn left(book: &'static Playbook, window: &Finding, names: Names) -> (usize, usize) {
    let slots = FIRST_UNKNOWN..FIRST_UNKNOWN + book.design.window;
    let possible: Vec<_> = slots.map(|slot| window.facts.possible(slot)).collect();
    let unread = Reader::new(book, (0, names), &possible, None).unread;
    (unread.fresh.len(), unread.bits.len())
}

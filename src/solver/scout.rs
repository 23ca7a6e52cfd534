//! What the replies to a scout, and to its follow-up, say about a window of buttons.
//!
//! The digits for three and four attacks press `B`. A *neighbour* will do: a button whose attack is
//! next to `A` in the cycle. A window has up to 4¹⁰ rows, so each finding is worked out only when its
//! reply first comes.

use std::mem::take;

use rustc_hash::FxHashMap;

use super::PROVEN;
use super::design::Design;
use super::pattern::Pattern;
use super::playbook::Playbook;
use super::row::{FIRST_UNKNOWN, Names, Row};
use super::side_game::Position;
use crate::game::Tally;

/// What the replies so far say about a window.
#[derive(Debug)]
pub struct Finding {
    /// What is known of each button on its own.
    pub facts: Row,
    /// Its slot, and the names under which it and button 0 are the anchors.
    pub neighbour: Option<(usize, Names)>,
    /// Where the table goes on with the window as side buttons. Otherwise only the facts are kept.
    pub entry: Option<Box<Position>>,
    /// A combo to play before any of this is used.
    pub follow_up: Option<Box<FollowUp>>,
}

/// Presses, and the finding for each score.
pub type FollowUp = (Pattern, Vec<Option<Finding>>);

/// What the scout's `score` says of a window in which button 0 pads all but `real` buttons. `None`
/// if no such window gives it.
pub fn finding(book: &Playbook, real: usize, score: usize) -> Option<&Finding> {
    let loss = book.scout.presses().checked_sub(score)?;
    let finding =
        book.findings[real][loss].get_or_init(|| work_out(book, real, loss).map(Box::new));
    finding.as_deref()
}

fn work_out(book: &Playbook, real: usize, loss: usize) -> Option<Finding> {
    let (design, link) = (&book.design, book.table.entries.get(&loss));
    let follow_up = Pattern::parse(design.follow_up(real, loss), None).expect(PROVEN);
    let apart = |slot| link.is_some() || follow_up.0.iter().any(|run| run.of == slot);
    let rows = rows_with_loss(book, real, loss, apart);
    let mut finding = Finding::of(&rows, design)?;
    if !follow_up.0.is_empty() {
        let mut by_score = vec![Vec::new(); follow_up.presses() + 1];
        for row in rows {
            by_score[follow_up.score(row, design.attacks)].push(row);
        }
        let findings = by_score.iter().map(|rows| Finding::of(rows, design));
        finding.follow_up = Some((follow_up, findings.collect()).into());
    } else if let Some(link) = link.filter(|_| real == design.window || rows.len() > 1) {
        // An entry takes its names from a whole window, whatever the padding.
        let whole = rows_with_loss(book, design.window, loss, apart);
        finding.neighbour = Finding::of(&whole, design)?.neighbour;
        let (_, names) = finding.neighbour?;
        let rows = rows.iter().map(|&row| renamed(row, names, design));
        finding.entry = Some(Position::new(rows.collect(), design.window, link.clone()).into());
    }
    Some(finding)
}

impl Finding {
    /// What `rows` agree on. `None` if there are none.
    pub fn of(rows: &[Row], design: &Design) -> Option<Self> {
        let facts = rows.iter().copied().reduce(Row::or)?;
        let neighbour = (FIRST_UNKNOWN..FIRST_UNKNOWN + design.window)
            .flat_map(|slot| [(slot, Names::Same), (slot, Names::Rotated)])
            .find(|&(slot, names)| facts.possible(slot) == names.neighbour(design.attacks));
        Some(Self {
            facts,
            neighbour,
            entry: None,
            follow_up: None,
        })
    }
}

pub fn renamed(mut row: Row, names: Names, design: &Design) -> Row {
    for slot in FIRST_UNKNOWN..FIRST_UNKNOWN + design.window {
        let possible = names.rename(row.possible(slot), design.attacks);
        row = row.with(slot, possible.trailing_zeros() as u8);
    }
    row
}

/// The windows of so many `real` buttons on which `loss` of the scout's presses are blocked. Those
/// that agree on each slot that is told `apart` come as one union, which keeps the search small.
pub fn rows_with_loss(
    book: &Playbook,
    real: usize,
    loss: usize,
    apart: impl Fn(u16) -> bool,
) -> Vec<Row> {
    let (attacks, runs) = (book.design.attacks, &book.scout.0);
    let (score, mut pressed) = (book.scout.presses() - loss, 0);
    let unknown = Row::BLANK.widened(FIRST_UNKNOWN..FIRST_UNKNOWN + real, attacks);
    // The ways to play the runs so far, merged where nothing later depends on the difference.
    let mut ways = FxHashMap::from_iter([((Tally::after_a(attacks), Row::BLANK), unknown)]);
    for (played, run) in (1..).zip(runs) {
        let matters = apart(run.of) || runs[played..].iter().any(|later| later.of == run.of);
        let slot = usize::from(run.of);
        pressed += usize::from(run.presses);
        for ((before, key), facts) in take(&mut ways) {
            for row in facts.choices(slot) {
                let (mut tally, attack) = (before, row.attack(slot));
                tally.press_run(attack, run.presses.into());
                if tally.damage <= score && pressed - tally.damage <= loss {
                    let key = key.with(slot, if matters { attack } else { 0 });
                    let merged = ways.entry((tally, key)).or_insert(row);
                    *merged = merged.or(row);
                }
            }
        }
    }
    ways.into_values().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn windows_merge_unless_they_are_told_apart() {
        // With no loss, each of ten buttons is `A` or `C`.
        let count = |apart: fn(u16) -> bool| rows_with_loss(Playbook::of(4), 10, 0, apart).len();
        assert_eq!(count(|_| true), 1024);
        assert_eq!(count(|slot| slot == 5), 2);
        assert_eq!(count(|_| false), 1);
    }
}

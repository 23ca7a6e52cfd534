//! What the replies to a scout, and to its follow-up, say about a window of buttons.
//!
//! The digits for three and four attacks press `B`. A *neighbour* will do: a button whose attack is
//! next to `A` in the cycle. A window has up to 4¹⁰ rows, so each finding is worked out only when its
//! reply first comes.

use std::sync::OnceLock;

use super::design::Design;
use super::pattern::{Pattern, Run};
use super::playbook::Playbook;
use super::row::{FIRST_UNKNOWN, Names, Row};
use super::side_game::Position;
use crate::game::Tally;

#[derive(Debug)]
pub struct Scout {
    pub pattern: Pattern,
    /// In the order of the design's.
    follow_ups: Vec<Pattern>,
    /// By the number of real buttons in the window, and then by score.
    findings: Vec<OnceLock<Vec<OnceLock<Option<Finding>>>>>,
}

#[derive(Debug)]
pub enum Finding {
    /// Play this, and look up its score.
    FollowUp(&'static Pattern, Vec<Option<Finding>>),
    Window(Window),
}

#[derive(Debug)]
pub struct Window {
    /// What is known of each button on its own.
    pub facts: Row,
    /// Its slot, and the names under which it and button 0 are the anchors.
    pub neighbour: Option<(usize, Names)>,
    /// Where the table goes on with the window as side buttons. Otherwise only the facts are kept.
    pub entry: Option<Box<Position>>,
}

impl Scout {
    pub fn new(design: &Design) -> Result<Self, String> {
        let follow_ups = design
            .follow_ups
            .iter()
            .map(|(_, _, notation)| Pattern::parse(notation, None));
        Ok(Self {
            pattern: Pattern::parse(design.scout, None)?,
            follow_ups: follow_ups.collect::<Result<_, _>>()?,
            findings: (0..=design.window).map(|_| OnceLock::new()).collect(),
        })
    }
}

/// What the scout's `score` says of a window in which button 0 pads all but `real` buttons. `None`
/// if no such window gives it.
pub fn finding(book: &'static Playbook, real: usize, score: usize) -> Option<&'static Finding> {
    let unknown = || {
        (0..=book.scout.pattern.presses())
            .map(|_| OnceLock::new())
            .collect()
    };
    let finding = book.scout.findings[real].get_or_init(unknown).get(score)?;
    finding.get_or_init(|| work_out(book, real, score)).as_ref()
}

fn work_out(book: &'static Playbook, real: usize, score: usize) -> Option<Finding> {
    let (design, loss) = (&book.design, book.scout.pattern.presses() - score);
    let rows = rows_with_loss(book, loss);
    let mut follow_ups = design.follow_ups.iter().zip(&book.scout.follow_ups);
    let chosen = follow_ups.find(|((most_real, losses, _), _)| {
        real <= *most_real && losses.iter().any(|each| each.contains(&loss))
    });
    let Some((_, follow_up)) = chosen else {
        return window(book, real, loss, &rows);
    };
    let rows = without_padding(&rows, real, design);
    // With no row left, the reply is refused now and not after a follow-up.
    rows.first()?;
    let mut by_score = vec![Vec::new(); follow_up.presses() + 1];
    for row in rows {
        by_score[follow_up.score(row, design.attacks)].push(row);
    }
    let findings = by_score.iter().map(|rows| window(book, real, loss, rows));
    Some(Finding::FollowUp(follow_up, findings.collect()))
}

fn without_padding(rows: &[Row], real: usize, design: &Design) -> Vec<Row> {
    let padding = FIRST_UNKNOWN + real..FIRST_UNKNOWN + design.window;
    let fits = |row: &Row| padding.clone().all(|slot| row.attack(slot) == 0);
    rows.iter().copied().filter(fits).collect()
}

fn window(book: &Playbook, real: usize, loss: usize, rows: &[Row]) -> Option<Finding> {
    let Design {
        attacks, window, ..
    } = book.design;
    // The table's entries take their names from a whole window, so the padding is dropped after.
    let neighbour = neighbour(Row::union(rows)?, &book.design);
    let rows = without_padding(rows, real, &book.design);
    let facts = Row::union(&rows)?;

    let has_more_to_read = real == window || rows.len() > 1;
    let link = book
        .table
        .entries
        .iter()
        .find(|entry| entry.0 == loss && has_more_to_read);
    let entry = link.zip(neighbour).map(|((_, link), (_, names))| {
        let rows = rows.iter().map(|&row| renamed(row, names, window, attacks));
        Position::new(rows.collect(), window, link.clone()).into()
    });
    Some(Finding::Window(Window {
        facts,
        neighbour,
        entry,
    }))
}

/// The first slot that is known to hold a neighbour.
pub fn neighbour(facts: Row, design: &Design) -> Option<(usize, Names)> {
    let slots = FIRST_UNKNOWN..FIRST_UNKNOWN + design.window;
    let mut choices = slots.flat_map(|slot| [(slot, Names::Same), (slot, Names::Rotated)]);
    choices.find(|&(slot, names)| facts.possible(slot) == names.neighbour(design.attacks))
}

pub fn renamed(row: Row, names: Names, window: usize, attacks: usize) -> Row {
    (FIRST_UNKNOWN..FIRST_UNKNOWN + window).fold(row, |row, slot| {
        row.with(
            slot,
            names.rename(row.possible(slot), attacks).trailing_zeros() as u8,
        )
    })
}

/// The windows on which `loss` of the scout's presses are blocked.
pub fn rows_with_loss(book: &Playbook, loss: usize) -> Vec<Row> {
    let (design, scout) = (&book.design, &book.scout.pattern);
    let (mut found, score) = (Vec::new(), scout.presses() - loss);
    // Depth first. The slots below `slot` are set, and `pressed` presses gave `tally`.
    let mut open = vec![(
        Row::BLANK,
        FIRST_UNKNOWN,
        &scout.0[..],
        Tally::after_a(design.attacks),
        0,
    )];
    while let Some((row, slot, mut runs, mut tally, mut pressed)) = open.pop() {
        while let [Run { of, presses }, rest @ ..] = runs
            && usize::from(*of) < slot
        {
            tally.press_run(row.attack(usize::from(*of)), usize::from(*presses));
            (pressed, runs) = (pressed + usize::from(*presses), rest);
        }
        if tally.damage > score || pressed - tally.damage > loss {
            continue;
        }
        if slot == FIRST_UNKNOWN + design.window {
            found.push(row);
        } else {
            let longer = |attack| (row.with(slot, attack), slot + 1, runs, tally, pressed);
            open.extend((0..design.attacks as u8).map(longer));
        }
    }
    found
}

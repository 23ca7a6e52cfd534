//! What the replies to a scout, and to its follow-up, say about a window of buttons.
//!
//! The digits for three and four attacks press `B`. A *neighbour* will do: a button whose attack is
//! next to `A` in the cycle. A window has up to 4¹⁰ rows, so each finding is worked out only when its
//! reply first comes.

use super::PROVEN;
use super::design::Design;
use super::pattern::{Pattern, Run};
use super::playbook::Playbook;
use super::row::{FIRST_UNKNOWN, Names, Row};
use super::side_game::Position;
use crate::game::Tally;

#[derive(Debug)]
pub enum Finding {
    /// Play this, and look up its score.
    FollowUp(Pattern, Vec<Option<Finding>>),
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

/// What the scout's `score` says of a window in which button 0 pads all but `real` buttons. `None`
/// if no such window gives it.
pub fn finding(book: &Playbook, real: usize, score: usize) -> Option<&Finding> {
    let loss = book.scout.presses().checked_sub(score)?;
    let finding =
        book.findings[real][loss].get_or_init(|| work_out(book, real, loss).map(Box::new));
    finding.as_deref()
}

fn work_out(book: &Playbook, real: usize, loss: usize) -> Option<Finding> {
    let (design, rows) = (&book.design, rows_with_loss(book, real, loss));
    let Some(notation) = design.follow_up(real, loss) else {
        return window(book, real, loss, &rows);
    };
    let follow_up = Pattern::parse(notation, None).expect(PROVEN);
    // With no row left, the reply is refused now and not after a follow-up.
    rows.first()?;
    let mut by_score = vec![Vec::new(); follow_up.presses() + 1];
    for row in rows {
        by_score[follow_up.score(row, design.attacks)].push(row);
    }
    let findings = by_score.iter().map(|rows| window(book, real, loss, rows));
    Some(Finding::FollowUp(follow_up, findings.collect()))
}

fn window(book: &Playbook, real: usize, loss: usize, rows: &[Row]) -> Option<Finding> {
    let (design, facts) = (&book.design, Row::union(rows)?);
    let has_more_to_read = real == design.window || rows.len() > 1;
    let link = book.table.entries.get(&loss).filter(|_| has_more_to_read);
    // An entry takes its names from a whole window, whatever the padding.
    let whole = link.and_then(|_| Row::union(&rows_with_loss(book, design.window, loss)));
    let neighbour = neighbour(whole.unwrap_or(facts), design);
    let entry = link.zip(neighbour).map(|(link, (_, names))| {
        let rows = rows.iter().map(|&row| renamed(row, names, design));
        Position::new(rows.collect(), design.window, link.clone()).into()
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

pub fn renamed(mut row: Row, names: Names, design: &Design) -> Row {
    for slot in FIRST_UNKNOWN..FIRST_UNKNOWN + design.window {
        let possible = names.rename(row.possible(slot), design.attacks);
        row = row.with(slot, possible.trailing_zeros() as u8);
    }
    row
}

/// The windows of so many `real` buttons on which `loss` of the scout's presses are blocked.
pub fn rows_with_loss(book: &Playbook, real: usize, loss: usize) -> Vec<Row> {
    let (attacks, end) = (book.design.attacks, FIRST_UNKNOWN + real);
    let (score, found) = (book.scout.presses() - loss, Vec::new());
    let mut search = Search {
        attacks,
        end,
        score,
        loss,
        found,
    };
    search.extend(
        Row::BLANK,
        FIRST_UNKNOWN,
        &book.scout.0,
        Tally::after_a(attacks),
        0,
    );
    search.found
}

/// Chooses the slots below `end` depth first, and gives up once too much is scored or lost.
struct Search {
    attacks: usize,
    end: usize,
    score: usize,
    loss: usize,
    found: Vec<Row>,
}

impl Search {
    /// The slots below `slot` are chosen, `pressed` presses gave `tally`, and `runs` remain.
    fn extend(
        &mut self,
        row: Row,
        slot: usize,
        mut runs: &[Run],
        mut tally: Tally,
        mut pressed: usize,
    ) {
        while let [run, rest @ ..] = runs
            && (usize::from(run.of) < slot || slot == self.end)
        {
            tally.press_run(row.attack(run.of.into()), run.presses.into());
            (pressed, runs) = (pressed + usize::from(run.presses), rest);
        }
        if tally.damage > self.score || pressed - tally.damage > self.loss {
            return;
        }
        if slot == self.end {
            return self.found.push(row);
        }
        for row in row.choices(slot, self.attacks) {
            self.extend(row, slot + 1, runs, tally, pressed);
        }
    }
}

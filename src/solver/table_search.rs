//! What the search for tables, in `tools/search_probes`, needs from the solver.

use super::design::Design;
use super::playbook::Playbook;
use super::proof::prove;
use super::row::FIRST_UNKNOWN;
use super::scout::{Finding, renamed, rows_with_loss};

/// Runs the proof with `table` in place of the design's own.
pub fn prove_table(attacks: usize, table: &str) -> Result<(), String> {
    let table = table.to_string().leak();
    prove(Design {
        table,
        ..*Design::of(attacks)
    })
}

/// Each loss of the scout that enters the table, with its windows under the digits' names.
pub fn entries(attacks: usize) -> Vec<(usize, Vec<Vec<u8>>)> {
    let book = Playbook::of(attacks);
    let window = book.design.window;
    let entry = |loss| {
        let rows = rows_with_loss(book, window, loss, |_| true);
        let (_, names) = Finding::of(&rows, &book.design)?.neighbour?;
        let spelled = rows.iter().map(|&row| {
            let row = renamed(row, names, &book.design);
            (0..window)
                .map(|place| row.attack(FIRST_UNKNOWN + place))
                .collect()
        });
        Some((loss, spelled.collect()))
    };
    let losses = 0..=book.scout.presses();
    losses
        .filter(|_| book.design.follow_ups.is_empty())
        .filter_map(entry)
        .collect()
}

//! What the search for tables, in `tools/search_probes`, needs from the solver.

use super::design::Design;
use super::playbook::Playbook;
use super::proof::prove;
use super::row::Row;

/// Runs the proof with `table` in place of the design's own.
pub fn prove_table(attacks: usize, table: &str) -> Result<(), String> {
    let table = table.to_string().leak();
    prove(Design {
        table,
        ..*Design::of(attacks)
    })
}

/// A loss of the scout that leads straight into a side game.
#[derive(Debug)]
pub struct Entry {
    /// The number of blocked presses.
    pub loss: usize,
    /// The attacks of each window with that loss, under the solver's names.
    pub windows: Vec<Vec<u8>>,
}

/// The entries that a table needs. A scout with follow-ups needs none.
pub fn entries(attacks: usize) -> Vec<Entry> {
    let Some(scout) = &Playbook::of(attacks).scout else {
        return Vec::new();
    };
    if !scout.design.follow_ups.is_empty() {
        return Vec::new();
    }
    let window = scout.design.window;
    let spell_out = |row: Row| (0..window).map(|place| row.attack(place)).collect();

    let mut entries = Vec::new();
    for loss in 0..=scout.pattern.presses() {
        if let Some(neighbour) = scout.neighbour_in_whole_window(loss) {
            let bundles = scout.windows(window, loss, |_| true);
            let mut rows = scout.renamed_rows(&bundles, neighbour.naming);
            // A seed then gives the same table, whatever order the search found them in.
            rows.sort();
            let windows = rows.into_iter().map(spell_out).collect();
            entries.push(Entry { loss, windows });
        }
    }
    entries
}

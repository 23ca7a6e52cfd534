//! The header and the index that pandas and R write around a table.

use crate::formats::grids::cells::{integer, is_numeral, words};
use crate::formats::grids::lines::Lines;
use crate::formats::grids::title::is_name;

/// Whether `line` has an empty corner and then labels the columns, and each row `below` it starts
/// with a label. A row that only lacks its first cell must not pass.
pub fn are_present(line: &str, below: Lines) -> bool {
    let has_empty_cell = words(line).next() == Some("") || line.starts_with('\t');
    if !has_empty_cell && !line.starts_with(' ') {
        return false;
    }
    let header = || words(line).skip_while(|word| word.is_empty());
    let rows = || below.with_cells().map(|(_, row)| words(row));
    let index = || rows().filter_map(|mut row| row.next());
    let labelled_columns = rows().next().map_or(0, |row| row.skip(1).count());
    let labels = header().count();
    let has_names = header().all(is_name);
    // Among characters, what looks like an empty corner may be a cell of space.
    let is_characters = || {
        let mut cells = rows().flat_map(|row| row.skip(1));
        has_empty_cell && line.starts_with(' ') && !cells.all(is_numeral)
    };
    // Some of a table's rows keep their own numbers.
    let is_selection = || {
        let rises = |above: &_, below: &_| matches!((above, below), (Ok(a), Ok(b)) if a < b);
        has_empty_cell && labels > 1 && index().map(integer).is_sorted_by(rises)
    };
    if labelled_columns == 0 || index().any(str::is_empty) || is_characters() {
        false
    } else if has_empty_cell && has_names {
        // A name may be several words.
        labels >= labelled_columns
    } else {
        labels == labelled_columns
            && (has_names || counts_up(header()))
            && (counts_up(index()) || index().all(is_name) || is_selection())
    }
}

fn counts_up<'a>(labels: impl Iterator<Item = &'a str>) -> bool {
    (0..)
        .zip(labels)
        .all(|(count, label)| integer(label) == Ok(count))
}

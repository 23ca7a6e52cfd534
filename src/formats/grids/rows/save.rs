//! Writing a grid so that it reads back.

use super::{Form, Kind, Options, parse, survey};
use crate::formats::grids::{Grid, cells};

/// A grid as text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Saved {
    /// What to write.
    pub text: String,
    /// The text is rows of digits, such as `220 / 201`. A reader takes them for numbers, with a note
    /// that names `--chars`.
    pub needs_chars: bool,
}

/// A grid that no text in its form would give back.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the result would be read back as another grid; to write it, use {flags}")]
pub struct WouldBeMisread {
    /// Options under which it would be read rightly.
    pub flags: String,
}

/// Writes `grid` in `form`, with quotes if only they let a reader with these `options` get it back.
pub fn save(grid: &Grid, form: &Form, options: Options) -> Result<Saved, WouldBeMisread> {
    let saved = |text, needs_chars| Ok(Saved { text, needs_chars });
    let text = form.write(grid);
    // No other form has so many numbers on a line, so a large grid is spared a second reading.
    let is_unmistakable = form.kind == Kind::Numbers && form.quote.is_none() && grid.columns > 3;
    if is_unmistakable || reads_as(grid, &text, options) {
        return saved(text, false);
    }
    if form.kind == Kind::Characters {
        let with_chars = Options {
            kind: Some(Kind::Characters),
            ..options
        };
        if text.lines().all(cells::is_digits) && reads_as(grid, &text, with_chars) {
            return saved(text, true);
        }
        let quoted = Form {
            quote: Some('"'),
            ..form.clone()
        };
        let quoted_text = quoted.write(grid);
        if reads_as(grid, &quoted_text, options) {
            return saved(quoted_text, false);
        }
    }
    Err(WouldBeMisread {
        flags: needed_options(grid, &text, form).flags().join(" "),
    })
}

/// The options that name `form`, without those that `text` can do without.
fn needed_options(grid: &Grid, text: &str, form: &Form) -> Options {
    let omissions: [fn(&mut Options); 3] = [
        |options| options.separators = None,
        |options| options.header = None,
        |options| options.kind = None,
    ];
    let mut needed = form.options();
    for omit in omissions {
        let mut fewer = needed;
        omit(&mut fewer);
        if reads_as(grid, text, fewer) {
            needed = fewer;
        }
    }
    needed
}

fn reads_as(grid: &Grid, text: &str, options: Options) -> bool {
    let Ok(survey) = survey::of(text, options) else {
        return false;
    };
    let mut expected = grid.cells.iter();
    let mut is_same = true;
    let columns = parse::cells(&survey, |cell| is_same &= expected.next() == Some(&cell));
    columns == Ok(grid.columns) && is_same && expected.next().is_none()
}

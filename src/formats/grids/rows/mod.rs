//! A grid of integers or of characters, as text.
//!
//! A [`Form`] is one way to write a grid, and its reader allows nothing else. [`read`] tries each
//! form that the options allow, but for those that `conventions` says nobody would mean. If all that
//! fit give one grid, that is the grid. If they give several, the text is refused.

pub mod characters;
mod conventions;
mod form;
mod heads;
mod lists;
mod options;
mod refusal;
mod save;
mod table;

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::Grid;
use crate::text::ParseError;
use heads::Head;

pub use form::Form;
pub use options::{Header, Kind, Options};
pub use refusal::{Choice, Refusal};
pub use save::{Saved, WouldBeMisread};

/// A grid, and the form in which a text has it.
#[derive(Clone, Debug)]
pub struct Reading<'a> {
    /// The cells. [`characters::cell`] says what stands for a character.
    pub grid: Grid,
    /// How they are written.
    pub form: Form<'a>,
}

/// The one grid that `text` holds.
pub fn read(text: &str, options: Options) -> Result<Reading<'_>, Refusal> {
    match readings(text, options) {
        Ok(mut readings) if readings.len() == 1 => Ok(readings.remove(0)),
        Ok(readings) => Err(Refusal::between(&readings, text, options)),
        Err(error) => Err(Refusal::after(error, text, options)),
    }
}

/// Whether `text` is meant as a grid in brackets, even a faulty one.
pub fn has_brackets(text: &str) -> bool {
    lists::start(text).is_some()
}

/// What stands for `grid` in a comparison, so that two large ones need not be in memory at once.
fn fingerprint(grid: &Grid) -> u64 {
    FxBuildHasher.hash_one(grid)
}

/// Whether `text` has one reading, and that has the `expected` fingerprint.
fn reads_as(expected: u64, text: &str, options: Options) -> bool {
    matches!(readings(text, options).as_deref(), Ok([only]) if fingerprint(&only.grid) == expected)
}

/// Each grid that `text` may hold or, if there is none, the error of the form that came farthest.
fn readings(text: &str, options: Options) -> Result<Vec<Reading<'_>>, ParseError> {
    let mut readings: Vec<Reading> = Vec::new();
    let mut errors = Vec::new();
    for form in form::all(text, options) {
        let is_overruled = |reading| conventions::overrules(reading, &form, options);
        if readings.iter().any(is_overruled) || !conventions::is_meant(&form, options) {
            continue;
        }
        match form.read() {
            Ok(grid) if readings.iter().any(|known| known.grid == grid) => {}
            Ok(grid) => readings.push(Reading { grid, form }),
            // A faulty grid is far more often bare.
            Err(_)
                if matches!(form.head, Head::Exercise)
                    && options.header != Some(Header::Exercise) => {}
            Err(error) => errors.push(error),
        }
    }
    if readings.is_empty() {
        let farthest = errors.into_iter().rev().max_by_key(|error| error.line);
        let no_form = || ParseError::new(1, format!("no grid here fits {options}"));
        return Err(farthest.unwrap_or_else(no_form));
    }
    refusal::check_for_slips(&readings, text, options)?;
    Ok(readings)
}

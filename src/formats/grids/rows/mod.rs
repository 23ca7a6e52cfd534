//! A grid of integers or of characters, as text.
//!
//! Reading takes two steps. `survey` looks at the text and names its [`Form`], with a note wherever
//! it had to guess. `parse` then reads the cells by that form, and allows nothing else. `save`
//! writes by the same form.

mod brackets;
pub mod characters;
mod form;
mod options;
mod parse;
mod save;
mod split;
mod survey;

use super::{Grid, Note, lines};
use crate::text::ParseError;

pub use form::{Brackets, Form};
pub use options::{Header, Kind, Options};
pub use save::{Saved, WouldBeMisread, save};

/// A grid that was read from text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TextGrid {
    /// The cells. [`characters::cell`] says what stands for a character.
    pub grid: Grid,
    /// How they were written.
    pub form: Form,
    /// What was left out, and what could be read in another way.
    pub notes: Vec<Note>,
}

/// Reads rows of equal length.
pub fn read(bytes: &[u8], options: Options) -> Result<TextGrid, ParseError> {
    let text = lines::decode(bytes)?;
    let survey = survey::of(&text, options)?;
    let mut cells = Vec::new();
    let columns = parse::cells(&survey, |cell| cells.push(cell))?;
    Ok(TextGrid {
        grid: Grid { columns, cells },
        form: survey.form,
        notes: survey.notes,
    })
}

/// Whether `bytes` are meant as a grid in brackets, even a faulty one.
pub fn has_brackets(bytes: &[u8]) -> bool {
    lines::decode(bytes).is_ok_and(|text| brackets::start(&text).is_some())
}

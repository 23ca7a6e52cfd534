//! The second step of reading: the cells, by the form that the survey found.

mod lines;
mod lists;

use super::survey::{Body, Survey};
use super::{characters, split};
use crate::exercise::file::{self as exercise, Numbering};
use crate::text::{ParseError, quote};

/// Gives `each` the cells in reading order, and returns the number of columns.
pub fn cells(survey: &Survey, each: impl FnMut(i64)) -> Result<usize, ParseError> {
    let columns = match &survey.body {
        Body::Lines(lines, split) => lines::read(*lines, *split, each),
        Body::Exercise(lines) => {
            exercise::read_cells(*lines, Numbering::Any, each).map(|header| header.columns)
        }
        Body::Lists(tokens) => lists::read(tokens.clone(), &survey.form, each),
    };
    columns.map_err(|mut error| {
        error.cause += &survey.advice();
        error
    })
}

fn character_cell(character: char) -> Result<i64, String> {
    characters::cell(character)
        .ok_or_else(|| format!("is the control character {}", quote(&character.to_string())))
}

fn single_cell(text: &str) -> Result<i64, String> {
    match split::only_character(text) {
        Some(character) => character_cell(character),
        None if text.is_empty() => Err("is empty".into()),
        None => Err(format!("is {}, which is not one character", quote(text))),
    }
}

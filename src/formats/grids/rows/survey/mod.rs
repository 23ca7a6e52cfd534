//! The first step of reading: what form a text has. It counts and compares, but keeps no cell.
//!
//! The order of the questions here is that of the table in `docs/flood-files.md`.

mod cutting;
mod doubts;
mod labels;
mod lists;
mod packed;
mod separators;
mod size;
mod titles;

use super::brackets::{self, Tokens};
use super::split::Split;
use super::{Form, Header, Kind, Options};
use crate::formats::grids::lines::Lines;
use crate::formats::grids::{Note, Risk, cells, title};
use crate::text::ParseError;
use size::{Size, Verdict};

pub struct Survey<'a> {
    pub form: Form,
    pub body: Body<'a>,
    pub notes: Vec<Note>,
    options: Options,
}

/// Where the cells are.
pub enum Body<'a> {
    Lines(Lines<'a>, Split),
    /// With its header.
    Exercise(Lines<'a>),
    Lists(Tokens<'a>),
}

pub fn of(text: &str, options: Options) -> Result<Survey<'_>, ParseError> {
    if options.separators != Some(false)
        && let Some(tokens) = brackets::start(text)
    {
        return lists::survey(tokens, options);
    }
    let mut lines = Lines::of(text);
    let mut notes = Vec::new();
    let titles = take_titles(&mut lines, options, &mut notes);
    let mut survey = below_titles(lines, options)?;
    survey.form.titles = titles;
    survey.notes.splice(..0, notes);
    Ok(survey)
}

/// Returns the titles that are to be written back, which they are if the user said that there is one.
fn take_titles(lines: &mut Lines, options: Options, notes: &mut Vec<Note>) -> Vec<String> {
    let is_title = |line: &str, below: Lines| titles::is_title(line, below, options);
    let mut kept = Vec::new();
    match options.header {
        Some(Header::None) => {}
        Some(Header::Title) => {
            if let Some(((_, first), below)) = lines.split_first() {
                *lines = below;
                kept.push(first.into());
            }
            for (_, line) in title::take(lines, is_title) {
                kept.push(line.into());
            }
        }
        None | Some(Header::Size | Header::Exercise) => {
            let advice = "; if it is a row, use --header none";
            for line in title::take(lines, is_title) {
                notes.push(title::left_out(line, advice));
            }
        }
    }
    kept
}

fn below_titles(lines: Lines<'_>, options: Options) -> Result<Survey<'_>, ParseError> {
    match options.header {
        Some(Header::None) => Ok(rows(lines, options)),
        Some(Header::Size | Header::Exercise) if options.has_index => {
            let cause = "--index goes only with --header none or --header title";
            Err(ParseError::new(lines.first_number(), cause))
        }
        Some(Header::Exercise) => Ok(exercise(lines, options)),
        Some(Header::Size) => match size::find(lines, options) {
            Some(size) => Ok(under_size(size, options)),
            None => Err(size::missing(lines, options)),
        },
        Some(Header::Title) => guess_header(lines, options),
        None => match labelled(lines, options) {
            Some(survey) => Ok(survey),
            None => guess_header(lines, options),
        },
    }
}

/// A table whose columns and rows have labels.
fn labelled(lines: Lines<'_>, options: Options) -> Option<Survey<'_>> {
    let ((number, line), below) = lines.split_first()?;
    if options.kind == Some(Kind::Characters) || !labels::are_present(line, below) {
        return None;
    }
    let mut survey = indexed(below, options);
    let remark = "this header and the first column are labels, and are left out";
    let remedy = "--header title --index";
    let note = Note::new(number, remark, Risk::Loss { remedy });
    survey.notes.push(note);
    Some(survey)
}

/// Decides whether the first lines are a size, the exercise's header, or rows.
fn guess_header(lines: Lines<'_>, options: Options) -> Result<Survey<'_>, ParseError> {
    if options.has_index {
        return Ok(indexed(lines, options));
    }
    let size = size::find(lines, options);
    let fits_exercise =
        !options.is_bare && options.kind != Some(Kind::Characters) && size::fits_exercise(lines);
    let is_bare_grid = || size.is_some() || size::are_equally_long(lines);
    if fits_exercise && !is_bare_grid() {
        let mut survey = exercise(lines, options);
        survey.notes.extend(doubts::about_free_layout(lines));
        return Ok(survey);
    }

    let mut notes = Vec::new();
    if options.header.is_none() {
        let line = lines.first_number();
        if let Some(size) = &size {
            notes.extend(doubts::about_size(line, size.verdict));
        }
        if fits_exercise && size::looks_like_exercise(lines) {
            notes.push(doubts::exercise_as_grid(line));
        }
    }
    let mut survey = match size {
        Some(size) if size.verdict != Verdict::LikelyRows => under_size(size, options),
        _ => {
            size::refuse_misfit(lines, options)?;
            rows(lines, options)
        }
    };
    survey.notes.extend(notes);
    Ok(survey)
}

fn under_size(size: Size<'_>, options: Options) -> Survey<'_> {
    let mut survey = Survey::of_lines(size.below, size.split, options);
    survey.form.header = Header::Size;
    survey.form.size = size.numbers;
    let doubt = doubts::below_size(size.below, size.split, options);
    survey.notes.extend(doubt);
    survey
}

/// Every line is a label and a row. The labels are written back if the user said that they are there.
fn indexed(lines: Lines<'_>, options: Options) -> Survey<'_> {
    let mut survey = Survey::of_lines(lines, Split::Words { labels: 1 }, options);
    if options.has_index {
        for (_, row) in lines.with_cells() {
            let label = cells::words(row).next().unwrap_or_default();
            survey.form.index.push(label.into());
        }
    }
    survey
}

/// Every line is a row.
fn rows(lines: Lines<'_>, options: Options) -> Survey<'_> {
    if options.has_index {
        return indexed(lines, options);
    }
    let split = cutting::choose(lines, options);
    let mut survey = Survey::of_lines(lines, split, options);
    survey.notes = doubts::about_cells(lines, split, options);
    if options.header.is_none() {
        survey.notes.extend(doubts::about_first_row(lines, split));
    }
    if options.kind.is_none() {
        let doubt = doubts::about_first_column(lines, split);
        survey.notes.extend(doubt);
    }
    survey
}

fn exercise(lines: Lines<'_>, options: Options) -> Survey<'_> {
    let form = Form {
        header: Header::Exercise,
        size: size::exercise_header(lines),
        ..Form::numbers()
    };
    Survey {
        form,
        body: Body::Exercise(lines),
        notes: Vec::new(),
        options,
    }
}

impl<'a> Survey<'a> {
    fn of_lines(lines: Lines<'a>, split: Split, options: Options) -> Self {
        Self {
            form: cutting::form(lines, split),
            body: Body::Lines(lines, split),
            notes: Vec::new(),
            options,
        }
    }

    /// What to add to the error, if the text does not keep to its form.
    pub fn advice(&self) -> String {
        let Body::Lines(lines, Split::NUMBERS) = self.body else {
            return String::new();
        };
        if self.form.size.is_empty()
            && let Some(misfit) = size::misfit(lines, self.options)
        {
            let [rows, columns] = misfit.shape;
            let line = misfit.line;
            format!("; nor is line {line} the size of the {rows} × {columns} grid below it")
        } else if self.options.kind.is_none() && packed::could_be_characters(lines) {
            " (if each character is a cell, use --chars)".into()
        } else {
            String::new()
        }
    }
}

//! The first step of reading: what form a text has. It counts and compares, but keeps no cell.
//!
//! The order of the questions here is that of the table in `docs/flood-files.md`.

mod cutting;
mod doubts;
mod labels;
mod lists;
mod size;
mod titles;

use super::brackets::{self, Tokens};
use super::split::Split;
use super::{Form, Header, Kind, Options};
use crate::text::ParseError;
use crate::unstable::grids::lines::Lines;
use crate::unstable::grids::{Note, Risk, cells, title};
use size::Verdict;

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
        Some(Header::None) => return Ok(rows(lines, options)),
        Some(Header::Exercise) => return Ok(exercise(lines, options)),
        _ if options.has_index => return Ok(rows(lines, options)),
        _ => {}
    }

    if options.kind != Some(Kind::Characters)
        && options.header.is_none()
        && let Some(((number, line), below)) = lines.split_first()
        && labels::are_present(line, below)
    {
        let mut survey = Survey::of_lines(below, Split::Words { labels: 1 }, options);
        let remark = "this header and the first column are labels, and are left out";
        let remedy = "--header title --index";
        survey
            .notes
            .push(Note::new(number, remark, Risk::Loss { remedy }));
        return Ok(survey);
    }

    let first_line = lines.first_number();
    let may_be_exercise = options.header != Some(Header::Size)
        && options.kind != Some(Kind::Characters)
        && !options.is_bare
        && size::fits_exercise(lines);
    let size = size::find(lines, options);
    let mut survey = match &size {
        Some(size)
            if size.verdict != Verdict::LikelyRows || options.header == Some(Header::Size) =>
        {
            let mut survey = Survey::of_lines(size.below, size.split, options);
            survey.form.header = Header::Size;
            survey.form.size = size.numbers.clone();
            survey
                .notes
                .extend(doubts::below_size(size.below, size.split, options));
            survey
        }
        None if options.header == Some(Header::Size) => return Err(size::missing(lines, options)),
        None if may_be_exercise && !size::are_equally_long(lines) => {
            let mut survey = exercise(lines, options);
            survey.notes.extend(doubts::about_free_layout(lines));
            return Ok(survey);
        }
        _ => {
            size::refuse_misfit(lines, options)?;
            rows(lines, options)
        }
    };

    if options.header.is_none() {
        if let Some(size) = size {
            survey
                .notes
                .extend(doubts::about_size(first_line, size.verdict));
        }
        if may_be_exercise && size::looks_like_exercise(lines) {
            survey.notes.push(doubts::exercise_as_grid(first_line));
        }
    }
    Ok(survey)
}

/// Every line is a row.
fn rows(lines: Lines<'_>, options: Options) -> Survey<'_> {
    if options.has_index {
        let mut survey = Survey::of_lines(lines, Split::Words { labels: 1 }, options);
        for (_, row) in lines.with_cells() {
            let label = cells::words(row).next().unwrap_or_default();
            survey.form.index.push(label.into());
        }
        return survey;
    }
    let split = cutting::choose(lines, options);
    let mut survey = Survey::of_lines(lines, split, options);
    survey.notes = doubts::about_cells(lines, split, options);
    if options.header.is_none() {
        survey.notes.extend(doubts::about_first_row(lines, split));
    }
    if options.kind.is_none() {
        survey
            .notes
            .extend(doubts::about_first_column(lines, split));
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
        } else if self.options.kind.is_none() && cutting::could_be_characters(lines) {
            " (if each character is a cell, use --chars)".into()
        } else {
            String::new()
        }
    }
}

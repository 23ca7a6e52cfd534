//! A class's rows on standard output, each as soon as its format allows.

use std::ops::RangeInclusive;
use std::path::Path;

use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use super::row::Row;
use crate::commands::console::{print_json, print_line, write_stdout};
use crate::commands::exit::{Error, Result};
use crate::commands::puzzle::score::notes::Notes;
use crate::commands::puzzle::score::points::JsonSubtask;
use crate::judge::shown;

const SOLUTION: &str = "solution";

pub struct Table {
    /// The subtasks, which have a column each.
    attacks: RangeInclusive<usize>,
    format: Format,
}

pub enum Format {
    Text {
        /// Of the first column, on a terminal.
        width: usize,
    },
    Csv,
    /// It is one value, so its rows wait for the end.
    Json(JsonClass),
}

impl Format {
    /// Text with room for each of `paths`.
    pub fn text<'a>(paths: impl Iterator<Item = &'a Path>) -> Self {
        let widths = paths.map(|path| shown(path).width());
        let width = widths.fold(SOLUTION.len(), usize::max);
        Self::Text { width }
    }
}

impl Table {
    /// Prints the header.
    pub fn begin(format: Format, attacks: RangeInclusive<usize>) -> Result<Self> {
        let mut headings: Vec<String> = attacks.clone().map(|it| format!("S = {it}")).collect();
        headings.push("total".into());
        match format {
            Format::Text { width } => print_text(SOLUTION, width, &headings, "verdict")?,
            Format::Csv => print_csv("pupil", SOLUTION, &headings, "verdict")?,
            Format::Json(_) => {}
        }
        Ok(Self { attacks, format })
    }

    pub fn add(&mut self, row: &Row, notes: &Notes) -> Result<()> {
        let solution = shown(row.path);
        let verdict = row.verdict_with_cause();
        match &mut self.format {
            Format::Text { width } => {
                let points = cells(row, &self.attacks, "-");
                print_text(&solution, *width, &points, &verdict)
            }
            Format::Csv => {
                let pupil = shown(row.hand_in.pupil.as_ref());
                print_csv(&pupil, &solution, &cells(row, &self.attacks, ""), &verdict)
            }
            Format::Json(class) => {
                class.solutions.push(JsonRow::new(row, notes));
                Ok(())
            }
        }
    }

    pub fn end(self) -> Result<()> {
        match self.format {
            Format::Json(class) => print_json(&class),
            Format::Text { .. } | Format::Csv => Ok(()),
        }
    }
}

/// The points of each subtask and the total, with `none` where there are none.
fn cells(row: &Row, attacks: &RangeInclusive<usize>, none: &str) -> Vec<String> {
    let subtasks = attacks.clone().map(|attacks| row.points(attacks));
    let cell = |points: Option<f64>| match points {
        Some(points) => format!("{points:.2}"),
        None => none.into(),
    };
    subtasks.chain([row.total()]).map(cell).collect()
}

fn print_text(solution: &str, width: usize, points: &[String], verdict: &str) -> Result<()> {
    // The padding of `format!` counts characters, and some take two columns or none.
    let padding = " ".repeat(width - solution.width());
    let points: String = points.iter().map(|cell| format!("{cell:>8}")).collect();
    print_line(format_args!("{solution}{padding}{points}  {verdict}"))
}

fn print_csv(pupil: &str, solution: &str, points: &[String], verdict: &str) -> Result<()> {
    let mut record = vec![as_text(pupil), as_text(solution)];
    record.extend_from_slice(points);
    record.push(verdict.into());
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(&record).map_err(Error::tool)?;
    let line = writer.into_inner().map_err(Error::tool)?;
    write_stdout(|out| out.write_all(&line))
}

/// An apostrophe keeps a spreadsheet from taking a name for a formula.
fn as_text(name: &str) -> String {
    if name.trim_start().starts_with(['=', '+', '-', '@']) {
        format!("'{name}")
    } else {
        name.into()
    }
}

#[derive(Default, Serialize)]
pub struct JsonClass {
    solutions: Vec<JsonRow>,
}

#[derive(Serialize)]
struct JsonRow {
    pupil: String,
    solution: String,
    total: Option<f64>,
    verdict: String,
    error: Option<String>,
    subtasks: Vec<JsonSubtask>,
}

impl JsonRow {
    fn new(row: &Row, notes: &Notes) -> Self {
        Self {
            pupil: row.hand_in.pupil.clone(),
            solution: row.path.to_string_lossy().into(),
            total: row.total(),
            verdict: row.verdict(),
            error: row.error().map(String::from),
            subtasks: match row.score() {
                Some(score) => score.json(notes).subtasks,
                None => Vec::new(),
            },
        }
    }
}

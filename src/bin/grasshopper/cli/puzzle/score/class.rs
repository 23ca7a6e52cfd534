//! Several solutions, with a row for each.

use std::path::{Path, PathBuf};
use std::{fs, io};

use grasshopper::game::Size;
use serde::Serialize;

use super::Args;
use super::points::{Score, SubtaskScore};
use super::test_set::TestSet;
use crate::cli::console::{note, print_json, print_line};
use crate::cli::exit::{Error, Result, Status};
use crate::judge::{self, Language, shown};

#[derive(Serialize)]
struct Class {
    solutions: Vec<Row>,
}

#[derive(Serialize)]
struct Row {
    solution: String,
    /// `None` if it could not be judged, which is not the same as earning nothing.
    total: Option<f64>,
    verdict: String,
    /// Why it has no subtasks.
    error: Option<String>,
    subtasks: Vec<SubtaskScore>,
}

pub fn run(args: &Args, test_set: &TestSet) -> Result {
    let files = expand(&args.solution)?;
    let (mut solutions, mut errors) = (Vec::new(), Vec::new());
    for (number, file) in (1..).zip(&files) {
        let label = format!("{number} of {}, {}: ", files.len(), shown(file));
        let entry = args.setup.entry(Some(file));
        let marked = Score::mark(entry, args.setup.rules(), test_set, &label);
        if marked.as_ref().map_or(true, Score::has_notes) {
            note(format_args!("== {}", shown(file)));
        }
        solutions.push(Row::new(file, marked, &mut errors));
    }
    let has_failed = solutions.iter().any(|row| row.verdict != "OK");
    if args.json {
        print_json(&Class { solutions })?;
    } else {
        print_table(&solutions)?;
    }
    match errors.iter().max_by_key(|error| error.status) {
        None => Ok(Status::failed_if(has_failed)),
        Some(worst) => Err(Error {
            status: worst.status,
            message: format!("{} of {} could not be judged", errors.len(), files.len()),
        }),
    }
}

impl Row {
    /// Explains it on standard error. What kept it from being judged is added to `errors`.
    fn new(
        file: &Path,
        marked: std::result::Result<Score, judge::Error>,
        errors: &mut Vec<Error>,
    ) -> Self {
        let solution = file.to_string_lossy().into();
        match marked {
            Ok(score) => {
                score.explain();
                let failed = |subtask: &SubtaskScore| {
                    format!("S = {}: {}", subtask.attacks, subtask.verdict)
                };
                Self {
                    solution,
                    total: Some(score.total),
                    verdict: score.first_failure().map_or("OK".into(), failed),
                    error: None,
                    subtasks: score.subtasks,
                }
            }
            Err(error) => {
                let message = error.to_string();
                note(&message);
                let (total, verdict) = if let judge::Error::Compile(_) = error {
                    (Some(0.0), "Does not compile")
                } else {
                    errors.push(error.into());
                    (None, "Not judged")
                };
                Self {
                    solution,
                    total,
                    verdict: verdict.into(),
                    error: Some(message),
                    subtasks: Vec::new(),
                }
            }
        }
    }
}

/// Replaces each folder with its source files.
fn expand(paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for path in paths {
        let bad = |cause: &dyn std::fmt::Display| {
            Error::bad_input(format_args!("{}: {cause}", shown(path)))
        };
        if !fs::metadata(path).map_err(|error| bad(&error))?.is_dir() {
            files.push(path.clone());
            continue;
        }
        let is_source = |path: &PathBuf| !path.is_dir() && Language::of(path).is_some();
        let inside = visible_entries(path).map_err(|error| bad(&error))?;
        let (sources, others): (Vec<_>, Vec<_>) = inside.into_iter().partition(is_source);
        if sources.is_empty() {
            let languages = Language::list();
            return Err(bad(&format_args!("it has no file in {languages}")));
        }
        if !others.is_empty() {
            let names = Vec::from_iter(others.iter().map(|path| shown(path))).join(", ");
            note(format_args!("note: left out, as not source files: {names}"));
        }
        files.extend(sources);
    }
    Ok(files)
}

/// In the order of their names.
fn visible_entries(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        if !entry.file_name().as_encoded_bytes().starts_with(b".") {
            paths.push(entry.path());
        }
    }
    paths.sort();
    Ok(paths)
}

fn print_table(rows: &[Row]) -> Result<()> {
    let names = Vec::from_iter(rows.iter().map(|row| shown(row.solution.as_ref())));
    let width = (names.iter().map(|name| name.chars().count())).fold("solution".len(), usize::max);
    let headings = String::from_iter(Size::ATTACKS.map(|attacks| format!("   S = {attacks}")));
    print_line(format_args!(
        "{:width$}{headings}   total  verdict",
        "solution"
    ))?;
    for (name, row) in names.iter().zip(rows) {
        let points = Size::ATTACKS.map(|attacks| Some(row.subtasks.get(attacks - 1)?.points));
        let cells = points.chain([row.total]).map(|points| match points {
            Some(points) => format!("{points:8.2}"),
            None => format!("{:>8}", "-"),
        });
        let cells = String::from_iter(cells);
        print_line(format_args!("{name:width$}{cells}  {}", row.verdict))?;
    }
    Ok(())
}

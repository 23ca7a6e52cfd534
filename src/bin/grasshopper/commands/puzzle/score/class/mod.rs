//! Several solutions, with a row for each.

mod feedback;
mod hand_in;
mod row;
mod table;

use std::path::{Path, PathBuf};

use indicatif::ProgressBar;

use super::Args;
use super::notes::{Machine, Notes};
use super::points::Score;
use super::test_set::TestSet;
use crate::commands::console::note;
use crate::commands::exit::{Error, Result, Status};
use crate::commands::progress;
use crate::judge::shown;
use hand_in::HandIn;
use row::{Mark, Row};
use table::{Format, JsonClass, Table};

pub fn run(args: &Args, tests: &TestSet) -> Result {
    let hand_ins = hand_in::find(&args.solution, args.feedback.as_deref())?;
    if let Some(folder) = &args.feedback {
        feedback::prepare_folder(folder)?;
    }
    let paths = hand_ins.iter().flat_map(row_paths).map(PathBuf::as_path);
    let rows = paths.clone().count();
    let format = if args.json {
        Format::Json(JsonClass::default())
    } else if args.csv {
        Format::Csv
    } else {
        Format::text(paths)
    };

    let mut marking = Marking {
        args,
        tests,
        table: Table::begin(format, tests.attacks.clone())?,
        bar: progress::bar(rows as u64 * tests.work()),
        rows,
        rows_done: 0,
        has_failed: false,
        unjudged_statuses: Vec::new(),
        unwritten_texts: 0,
    };
    for hand_in in &hand_ins {
        marking.mark_pupil(hand_in)?;
    }
    marking.finish()
}

/// A hand-in with no solution has a row too.
fn row_paths(hand_in: &HandIn) -> &[PathBuf] {
    match &hand_in.attempts {
        Ok(attempts) => attempts,
        Err(_) => std::slice::from_ref(&hand_in.path),
    }
}

/// A class on its way through the judge. Nothing that befalls one pupil stops the others.
struct Marking<'a> {
    args: &'a Args,
    tests: &'a TestSet,
    table: Table,
    bar: ProgressBar,
    rows: usize,
    rows_done: usize,
    has_failed: bool,
    /// The exit status that each row which was not judged calls for.
    unjudged_statuses: Vec<u8>,
    unwritten_texts: usize,
}

impl<'a> Marking<'a> {
    fn mark_pupil(&mut self, hand_in: &'a HandIn) -> Result<()> {
        let mut rows = Vec::new();
        for path in row_paths(hand_in) {
            let mark = match &hand_in.attempts {
                Ok(_) => self.play(path),
                Err(cause) => Mark::NotJudged(Error::bad_input(cause)),
            };
            let row = Row {
                hand_in,
                path,
                mark,
            };
            self.report(&row)?;
            rows.push(row);
        }
        if let Some(folder) = &self.args.feedback
            && let Err(error) = feedback::write(folder, hand_in, &rows, &self.args.setup)
        {
            self.bar
                .suspend(|| note(format_args!("error: {}", error.message)));
            self.unwritten_texts += 1;
        }
        Ok(())
    }

    fn play(&self, path: &Path) -> Mark<'a> {
        let setup = &self.args.setup;
        let label = format!("{} of {}, {}: ", self.rows_done + 1, self.rows, shown(path));
        let entry = setup.entry(Some(path));
        match Score::play(entry, setup.rules(), self.tests, &self.bar, &label) {
            Ok(score) => Mark::Scored(score),
            Err(error) => error.into(),
        }
    }

    fn report(&mut self, row: &Row) -> Result<()> {
        self.rows_done += 1;
        self.has_failed |= row.has_failed();
        let mut is_for_the_coach = self.args.feedback.is_none();
        if let Mark::NotJudged(error) = &row.mark {
            self.unjudged_statuses.push(error.status);
            is_for_the_coach = true;
        }

        let notes = Notes::new(self.args.setup.entry(Some(row.path)), Machine::This);
        let explanations = row.explanations(&notes);
        self.bar
            .set_position(self.rows_done as u64 * self.tests.work());
        self.bar.suspend(|| {
            if is_for_the_coach && !explanations.is_empty() {
                note(format_args!("== {}", shown(row.path)));
                explanations.iter().for_each(note);
            }
            self.table.add(row, &notes)
        })
    }

    fn finish(self) -> Result {
        drop(self.bar);
        self.table.end()?;
        if self.unwritten_texts > 0 {
            let count = self.unwritten_texts;
            return Err(Error::tool(format_args!(
                "{count} of the pupils got no feedback"
            )));
        }
        match self.unjudged_statuses.iter().max() {
            None => Ok(Status::failed_if(self.has_failed)),
            Some(&status) => Err(Error {
                status,
                message: format!(
                    "{} of {} could not be judged",
                    self.unjudged_statuses.len(),
                    self.rows
                ),
            }),
        }
    }
}

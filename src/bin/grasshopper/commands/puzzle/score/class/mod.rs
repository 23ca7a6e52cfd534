//! Several solutions or a class, with one mark for each pupil.

mod csv;
mod feedback;
mod hand_in;
mod pupil;
mod table;

use indicatif::ProgressBar;
use serde::Serialize;

use super::Args;
use super::notes::{Machine, Notes};
use super::sheet::Suite;
use crate::commands::console::note;
use crate::commands::exit::{Error, Result, Status};
use crate::commands::progress;
use crate::commands::puzzle::problem::Problem;
use crate::judge::shown;
use hand_in::{HandIn, Item};
use pupil::{Attempt, Mark, Pupil};
use table::Table;

/// Nothing that befalls one pupil stops the others.
pub fn run(args: &Args, suite: &dyn Suite, problem: Problem) -> Result {
    let hand_ins = hand_in::find(&args.solution, args.feedback.as_deref())?;
    if let Some(folder) = &args.feedback {
        feedback::prepare_folder(folder, &hand_ins)?;
    }
    let mut table = Table::begin(args, problem, suite.subtask_names(), &hand_ins)?;
    let items: usize = hand_ins.iter().map(|each| each.items.len()).sum();
    let bar = progress::bar(items as u64 * suite.work());
    let mut tally = Tally::default();
    for (number, hand_in) in (1..).zip(&hand_ins) {
        let name = shown(hand_in.pupil.as_ref());
        bar.set_prefix(format!("{number} of {}, {name}: ", hand_ins.len()));
        let pupil = mark_pupil(args, suite, hand_in, &bar);
        tally.add(&pupil);
        bar.suspend(|| {
            explain(args, &pupil);
            if let Some(folder) = &args.feedback
                && let Err(error) = feedback::write(folder, &pupil, &args.setup, problem)
            {
                note(format_args!("error: {}", error.message));
                tally.add_error(&error);
            }
            table.add(&pupil)
        })?;
    }
    drop(bar);
    table.end(&tally)?;
    tally.conclude()
}

fn mark_pupil<'a>(
    args: &Args,
    suite: &dyn Suite,
    hand_in: &'a HandIn,
    bar: &ProgressBar,
) -> Pupil<'a> {
    let mut attempts = Vec::new();
    for item in &hand_in.items {
        let end = bar.position() + suite.work();
        let mark = match &item.obstacle {
            Some(cause) => Mark::NotJudged(Error::bad_input(cause)),
            None => match args.play(Some(&item.path), suite, bar) {
                Ok(sheet) => Mark::Scored(sheet),
                Err(error) => error.into(),
            },
        };
        bar.set_position(end);
        attempts.push(Attempt { item, mark });
    }
    let name = &hand_in.pupil;
    Pupil { name, attempts }
}

/// Explains the pupil's rows to the teacher. With feedback, only those that were not judged.
fn explain(args: &Args, pupil: &Pupil) {
    for row in pupil.rows() {
        let explanations = row.explanations(&teachers_notes(args, row.item));
        let is_wanted = args.feedback.is_none() || row.total().is_none();
        if is_wanted && !explanations.is_empty() {
            note(format_args!("== {}", shown(&row.item.path)));
            explanations.iter().for_each(note);
        }
    }
}

fn teachers_notes<'a>(args: &'a Args, item: &'a Item) -> Notes<'a> {
    Notes {
        entry: args.setup.entry(Some(&item.path)),
        machine: Machine::This,
    }
}

/// How the class has fared so far.
#[derive(Default, Serialize)]
struct Tally {
    pupils: usize,
    judged: usize,
    not_judged: usize,
    /// A best attempt has an error verdict.
    #[serde(skip)]
    has_failed: bool,
    /// The highest that an error calls for.
    #[serde(skip)]
    error_status: Option<u8>,
}

impl Tally {
    fn add(&mut self, pupil: &Pupil) {
        self.pupils += 1;
        match pupil.best() {
            Some(best) => {
                self.judged += 1;
                self.has_failed |= best.has_failed();
            }
            None => self.not_judged += 1,
        }
        for attempt in &pupil.attempts {
            if let Mark::NotJudged(error) = &attempt.mark {
                self.add_error(error);
            }
        }
    }

    fn add_error(&mut self, error: &Error) {
        self.error_status = self.error_status.max(Some(error.status));
    }

    fn conclude(self) -> Result {
        let unit = if self.pupils == 1 { "pupil" } else { "pupils" };
        let count = format!(
            "{} {unit}: {} judged, {} not judged",
            self.pupils, self.judged, self.not_judged
        );
        let Some(status) = self.error_status else {
            note(count);
            return Ok(Status::failed_if(self.has_failed));
        };
        let message = format!("the marking is incomplete, for the causes above\n{count}");
        Err(Error { status, message })
    }
}

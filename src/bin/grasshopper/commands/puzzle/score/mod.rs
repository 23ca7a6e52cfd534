//! `grasshopper score`

mod class;
mod notes;
mod points;
mod test_set;

use std::path::PathBuf;

use grasshopper::game::Size;

use super::options::within;
use super::setup::{HEADING, Setup};
use crate::commands::console::{note, print_json, print_line};
use crate::commands::exit::{Result, Status};
use crate::commands::progress;
use notes::{Machine, Notes};
use points::Score;
use test_set::TestSet;

/// Play a fixed suite of tests, and print the points for each subtask and the total
///
/// For each subtask that loses points, standard error has a command that replays its failing or
/// costliest secret. Several solutions, or a class's folder of them, get a row each.
#[derive(clap::Args)]
pub struct Args {
    /// Play only the subtask with this number of attacks
    #[arg(short = 's', value_name = "S", value_parser = within(Size::ATTACKS))]
    attacks: Option<usize>,

    /// Play the suite's sweeps with new secrets, which K chooses
    #[arg(long, value_name = "K")]
    seed: Option<u64>,

    /// Tests of your own, to play before the suite
    #[arg(long, value_name = "FILE", num_args = 1..)]
    test: Vec<PathBuf>,

    /// Print JSON, with time and memory
    #[arg(long)]
    json: bool,

    /// Print CSV for a spreadsheet, with a row for each solution
    #[arg(long, requires = "solution", conflicts_with_all = ["json", "command"])]
    csv: bool,

    /// Write a short text for each pupil into this folder; nothing is overwritten
    #[arg(
        long,
        value_name = "DIR",
        requires = "solution",
        conflicts_with = "command"
    )]
    feedback: Option<PathBuf>,

    /// Source files in C++, C, Rust, Java or Python, executables, or folders with a file or a
    /// folder for each pupil
    #[arg(long, value_name = "PATH", num_args = 1.., help_heading = HEADING)]
    solution: Vec<PathBuf>,

    #[command(flatten)]
    setup: Setup,
}

impl Args {
    fn wants_rows(&self) -> bool {
        let has_folder = self.solution.iter().any(|path| path.is_dir());
        self.solution.len() > 1 || has_folder || self.csv || self.feedback.is_some()
    }
}

pub fn run(args: Args) -> Result {
    let tests = TestSet::new(&args.test, args.attacks, args.seed)?;
    let file = args.solution.first().map(PathBuf::as_path);
    let entry = args.setup.entry(file);
    entry.check(tests.sizes())?;
    if args.wants_rows() {
        return class::run(&args, &tests);
    }

    let bar = progress::bar(tests.work());
    let score = Score::play(entry, args.setup.rules(), &tests, &bar, "")?;
    drop(bar);
    let notes = Notes::new(entry, Machine::This);
    notes.all(&score).iter().for_each(note);
    if args.json {
        print_json(&score.json(&notes))?;
    } else {
        print_line(score.table())?;
    }
    Ok(Status::failed_if(score.first_failure().is_some()))
}

//! `grasshopper score`

mod class;
mod notes;
mod puzzle;
pub mod sheet;
mod test_set;

use std::path::{Path, PathBuf};

use grasshopper::game::Size;
use indicatif::ProgressBar;

use super::options::within;
use super::problem::{Problem, ProblemArgs};
use super::setup::{HEADING, Setup};
use crate::commands::console::{note, print_json, print_line};
use crate::commands::exit::{Result, Status};
use crate::commands::progress;
use crate::exercise::score::IslandsSuite;
use crate::judge::{self, Judge};
use notes::{Machine, Notes};
use sheet::{Sheet, Suite};
use test_set::TestSet;

/// Play a fixed suite of tests, and print the points of a solution or of a class
///
/// For each subtask that loses points, standard error has a command that replays its failing or
/// costliest test. In a class's folder, each folder or file is a pupil. Every source file of theirs
/// is judged, unless it is an unchanged file of `export`, and the best is their mark.
///
/// Hidden files, __MACOSX, __pycache__, Thumbs.db, desktop.ini, CMakeFiles, node_modules and
/// site-packages are passed over.
#[derive(clap::Args)]
#[command(group = spreadsheet_options())]
pub struct Args {
    /// Play only the subtask with this number of attacks; the total is then out of its points
    #[arg(short = 's', value_name = "S", value_parser = within(Size::ATTACKS))]
    attacks: Option<usize>,

    /// Play the suite with new secrets or grids, which K chooses
    #[arg(long, value_name = "K")]
    seed: Option<u64>,

    /// Tests of your own, each of which is played first in the subtask of its S
    #[arg(long, value_name = "FILE", num_args = 1..)]
    test: Vec<PathBuf>,

    /// Print JSON, with time and memory; for a class, it has every file that was judged
    #[arg(long)]
    json: bool,

    /// Print CSV in UTF-8, with a row for each pupil
    #[arg(long, group = "spreadsheet")]
    csv: bool,

    /// Print that CSV with the byte-order mark that Excel needs for names such as Şükrü
    #[arg(long, group = "spreadsheet")]
    excel: bool,

    /// Print that CSV with 52,37 for 52.37 and ";" between cells, as Excel in Turkish expects
    #[arg(long, group = "spreadsheet")]
    decimal_comma: bool,

    /// Write PUPIL.txt for each pupil into this folder; their earlier texts move to DIR/.earlier
    #[arg(
        long,
        value_name = "DIR",
        requires = "solution",
        conflicts_with = "command"
    )]
    feedback: Option<PathBuf>,

    #[command(flatten)]
    problem: ProblemArgs,

    /// Source files in C++, C, Rust, Java or Python, executables, or folders with a file or a
    /// folder for each pupil
    #[arg(long, value_name = "PATH", num_args = 1.., help_heading = HEADING)]
    solution: Vec<PathBuf>,

    #[command(flatten)]
    setup: Setup,
}

fn spreadsheet_options() -> clap::ArgGroup {
    let group = clap::ArgGroup::new("spreadsheet").multiple(true);
    group
        .requires("solution")
        .conflicts_with_all(["json", "command"])
}

impl Args {
    fn wants_csv(&self) -> bool {
        self.csv || self.excel || self.decimal_comma
    }

    fn wants_rows(&self) -> bool {
        let has_folder = self.solution.iter().any(|path| path.is_dir());
        self.solution.len() > 1 || has_folder || self.wants_csv() || self.feedback.is_some()
    }

    /// Builds the solution in `file`, or else the one that the other options name, and scores it.
    fn play(
        &self,
        file: Option<&Path>,
        suite: &dyn Suite,
        bar: &ProgressBar,
    ) -> std::result::Result<Sheet, judge::Error> {
        bar.set_message("building");
        let solution = &self.setup.entry(file).prepare()?;
        let rules = self.setup.rules();
        suite.play(Judge { solution, rules }, bar)
    }
}

pub fn run(args: Args) -> Result {
    let problem = args.problem.choose(&[
        ("-s", args.attacks.is_some()),
        ("--test", !args.test.is_empty()),
        ("A guard", args.setup.has_guard()),
    ])?;
    let file = args.solution.first().map(PathBuf::as_path);
    let entry = args.setup.entry(file);
    let suite: Box<dyn Suite> = match problem {
        Problem::Grasshopper => {
            let tests = TestSet::new(&args.test, args.attacks, args.seed)?;
            entry.check(tests.sizes())?;
            Box::new(tests)
        }
        Problem::Islands { max_side } => {
            entry.check([])?;
            Box::new(IslandsSuite::new(max_side, args.seed)?)
        }
    };
    if args.wants_rows() {
        return class::run(&args, &*suite, problem);
    }

    let sheet = args.play(file, &*suite, &progress::bar(suite.work()))?;
    let machine = Machine::This;
    let notes = Notes { entry, machine };
    notes.all(&sheet).iter().for_each(note);
    if args.json {
        print_json(&sheet.json(&notes))?;
    } else {
        if entry.is_built_in() {
            print_line("These are the points of the built-in solver; --solution names your own.")?;
        }
        print_line(&sheet.table)?;
    }
    Ok(Status::failed_if(sheet.first_failure().is_some()))
}

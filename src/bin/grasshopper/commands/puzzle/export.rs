//! `grasshopper export`

mod handout;
mod kattis;

use std::path::PathBuf;

use grasshopper::game::Size;

use crate::commands::console::print_line;
use crate::commands::exit::{Error, Result, Status};
use crate::judge::{shown, suite};
pub use handout::Handout;

const PLAY_A_TEST: &str = "build and play a test with:\n\
    g++ -g grader.cpp solution.cpp -o solution && ./solution < tests/subtask1/01-small-n4.in";

/// Write what a contest hands out: a C++ grader, its header, a skeleton solution and the tests
///
/// They need only a C++ compiler, so a solution can be run under a debugger, on any system. With
/// "--format kattis" it writes a whole problem for a judge. A file that exists is left as it is.
#[derive(clap::Args)]
pub struct Args {
    /// The folder, which is made if need be
    #[arg(value_name = "DIR")]
    folder: PathBuf,

    /// What to write
    #[arg(long, value_enum, default_value_t = Format::Plain)]
    format: Format,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// The grader, the skeleton and the tests, for a contestant
    Plain,
    /// A problem package in the Kattis format, for a judge
    Kattis,
}

pub fn run(args: Args) -> Result {
    let folder = args.folder;
    if folder.exists() && !folder.is_dir() {
        let message = format!("{}: this is not a folder", shown(&folder));
        return Err(Error::bad_input(message));
    }
    let (handouts, next_step) = match args.format {
        Format::Plain => (plain(), PLAY_A_TEST),
        Format::Kattis => (kattis::package(), kattis::VERIFY),
    };
    let mut written = 0;
    for handout in &handouts {
        if handout.write_unless_taken(&folder)? {
            written += 1;
        }
    }
    if args.format == Format::Kattis {
        kattis::warn_of_bad_name(&folder);
    }
    print_line(format_args!(
        "Wrote {written} of {} files in {}. There, {next_step}",
        handouts.len(),
        shown(&folder),
    ))?;
    Ok(Status::Success)
}

/// What a contestant is given.
pub fn plain() -> Vec<Handout> {
    let mut handouts = handout::starter_kit("");
    for attacks in Size::ATTACKS {
        let folder = format!("tests/subtask{attacks}");
        for entry in suite::subtask(attacks) {
            handouts.push(Handout::test(&folder, &entry));
        }
    }
    handouts
}

//! `grasshopper score`

mod class;
mod points;
mod test_set;

use std::path::PathBuf;

use points::Score;
use test_set::TestSet;

use super::setup::{HEADING, Setup};
use crate::cli::console::{print_json, print_line};
use crate::cli::exit::{Result, Status};

/// Play a fixed suite of tests, and print the points for each subtask and the total
///
/// For each subtask that loses points, standard error has a command that replays its failing or
/// costliest secret. Several solutions, or a folder of them, get a row each.
#[derive(clap::Args)]
pub struct Args {
    /// Print JSON, with time and memory
    #[arg(long)]
    json: bool,

    /// Tests of your own, to play before the suite
    #[arg(long, value_name = "FILE", num_args = 1..)]
    test: Vec<PathBuf>,

    /// Source files in C++, C, Rust, Java or Python, executables, or folders of source files
    #[arg(long, value_name = "PATH", num_args = 1.., help_heading = HEADING)]
    solution: Vec<PathBuf>,

    #[command(flatten)]
    setup: Setup,
}

pub fn run(args: Args) -> Result {
    let test_set = TestSet::new(&args.test)?;
    let entry = args
        .setup
        .entry(args.solution.first().map(PathBuf::as_path));
    entry.check(test_set.sizes())?;
    if args.solution.len() > 1 || args.solution.iter().any(|path| path.is_dir()) {
        return class::run(&args, &test_set);
    }
    let score = Score::mark(entry, args.setup.rules(), &test_set, "")?;
    score.explain();
    if args.json {
        print_json(&score)?;
    } else {
        print_table(&score)?;
    }
    Ok(Status::failed_if(score.first_failure().is_some()))
}

fn print_table(score: &Score) -> Result<()> {
    print_line("S  worst count  full score  points  out of  verdict")?;
    for each in &score.subtasks {
        let (full, out_of) = (each.rules.full_score_combos(), each.rules.max_points());
        print_line(format_args!(
            "{}  {:11}  {full:10}  {:6.2}  {out_of:6}  {}",
            each.attacks, each.max_combos, each.points, each.verdict
        ))?;
    }
    let out_of: f64 = (score.subtasks.iter().map(|each| each.rules.max_points())).sum();
    print_line(format_args!("total {:28.2}  {out_of:6}", score.total))
}

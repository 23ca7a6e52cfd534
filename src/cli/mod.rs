//! Arguments and printing, one file for each subcommand.

mod bounds;
mod console;
mod exit;
mod files;
mod fill;
mod generate;
mod grade;
mod grids;
mod hunt;
mod islands;
mod options;
mod progress;
mod regression;
mod score;
mod solve;
mod trace;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

const EXIT_STATUS: &str = "Exit status:
  0  success, however many combos were used
  1  a scenario got an error verdict, or the solution does not compile
  2  a bad call or bad input
  3  the tool could not do its job";

#[derive(Parser)]
#[command(version, about, after_help = EXIT_STATUS, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Grade(grade::Args),
    Score(score::Args),
    Hunt(hunt::Args),
    Gen(generate::Args),
    Solve(solve::Args),
    Bounds(bounds::Args),
    Fill(fill::Args),
    Islands(islands::Args),
    // These two test the source that they were built from, so only a checkout has a use for them.
    #[command(hide = true)]
    Replay(regression::ReplayArgs),
    #[command(hide = true)]
    Shrink(regression::ShrinkArgs),
}

pub fn main() -> ExitCode {
    exit::report(match Cli::parse().command {
        Command::Grade(args) => grade::run(args),
        Command::Score(args) => score::run(args),
        Command::Hunt(args) => hunt::run(args),
        Command::Gen(args) => generate::run(args),
        Command::Solve(args) => solve::run(args),
        Command::Bounds(args) => bounds::run(args),
        Command::Fill(args) => fill::run(args),
        Command::Islands(args) => islands::run(args),
        Command::Replay(args) => regression::replay(args),
        Command::Shrink(args) => regression::shrink(args),
    })
}

//! Arguments and printing, one file for each subcommand.

pub mod console;
pub mod exit;
pub mod files;
mod flood;
mod guard;
mod misplaced;
mod progress;
pub mod puzzle;
mod regression;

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
    #[command(flatten)]
    Puzzle(puzzle::Command),
    #[command(flatten)]
    Flood(flood::Command),
    // These two test the source that they were built from, so only a checkout has a use for them.
    #[command(hide = true)]
    Replay(regression::ReplayArgs),
    #[command(hide = true)]
    Shrink(regression::ShrinkArgs),
}

pub fn main() -> ExitCode {
    let cli = Cli::try_parse().unwrap_or_else(|mut error| {
        misplaced::add_tip(&mut error);
        error.exit()
    });
    exit::survive_the_size_limit();
    // The other two must show a solver's abort as what it is.
    if matches!(cli.command, Command::Puzzle(_) | Command::Flood(_)) {
        exit::on_abort();
    }
    let result = match cli.command {
        Command::Puzzle(command) => puzzle::run(command),
        Command::Flood(command) => flood::run(command),
        Command::Replay(args) => regression::replay(args),
        Command::Shrink(args) => regression::shrink(args),
    };
    match result {
        Ok(status) => ExitCode::from(status as u8),
        Err(error) => {
            console::note(format_args!("error: {}", error.message));
            ExitCode::from(error.status)
        }
    }
}

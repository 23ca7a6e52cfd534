//! The puzzle's subcommands.

mod bounds;
mod export;
mod generate;
mod grade;
pub mod hunt;
mod options;
mod play;
pub mod problem;
pub mod score;
mod setup;
mod shell;
mod solve;
mod trace;

use super::exit::{Error, Result};
use crate::judge;

#[derive(clap::Subcommand)]
pub enum Command {
    Play(play::Args),
    Grade(grade::Args),
    Score(score::Args),
    Hunt(hunt::Args),
    Gen(generate::Args),
    Export(export::Args),
    Solve(solve::Args),
    Bounds(bounds::Args),
}

pub fn run(command: Command) -> Result {
    match command {
        Command::Play(args) => play::run(args),
        Command::Grade(args) => grade::run(args),
        Command::Score(args) => score::run(args),
        Command::Hunt(args) => hunt::run(args),
        Command::Gen(args) => generate::run(args),
        Command::Export(args) => export::run(args),
        Command::Solve(args) => solve::run(args),
        Command::Bounds(args) => bounds::run(args),
    }
}

impl From<judge::Error> for Error {
    fn from(error: judge::Error) -> Self {
        match error {
            judge::Error::Compile(_) => Self::failed(error),
            judge::Error::BadSolution(_) => Self::bad_input(error),
            judge::Error::Tool(_) | judge::Error::Io(_) => Self::tool(error),
        }
    }
}

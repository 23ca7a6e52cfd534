//! The subcommands for flood fill and islands.

mod fill;
mod grids;
mod islands;
mod notation;
mod output;

use super::exit::Result;

#[derive(clap::Subcommand)]
pub enum Command {
    Fill(fill::Args),
    Islands(islands::Args),
}

pub fn run(command: Command) -> Result {
    match command {
        Command::Fill(args) => fill::run(args),
        Command::Islands(args) => islands::run(args),
    }
}

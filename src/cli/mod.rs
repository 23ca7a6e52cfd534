//! Arguments and printing, one file for each subcommand.

mod console;
mod exit;
mod files;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

#[derive(Parser)]
#[command(version, about)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {}

pub fn main() -> ExitCode {
    exit::report(match Cli::parse().command {})
}

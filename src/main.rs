//! The `grasshopper` command.

mod cli;
mod judge;

fn main() -> std::process::ExitCode {
    judge::process::act_as_supervisor().unwrap_or_else(cli::main)
}

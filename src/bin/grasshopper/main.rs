//! The `grasshopper` command.

mod commands;
mod exercise;
mod judge;

fn main() -> std::process::ExitCode {
    judge::process::act_as_supervisor().unwrap_or_else(commands::main)
}

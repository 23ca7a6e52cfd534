//! The `grasshopper` command.

mod allocator;
mod commands;
mod exercise;
mod judge;

#[global_allocator]
static ALLOCATOR: allocator::ExitWhenFull = allocator::ExitWhenFull;

fn main() -> std::process::ExitCode {
    judge::process::act_as_supervisor().unwrap_or_else(commands::main)
}

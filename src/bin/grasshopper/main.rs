//! The `grasshopper` command.

mod allocator;
mod cli;
mod judge;

#[global_allocator]
static ALLOCATOR: allocator::ExitWhenFull = allocator::ExitWhenFull;

fn main() -> std::process::ExitCode {
    judge::process::act_as_supervisor().unwrap_or_else(cli::main)
}

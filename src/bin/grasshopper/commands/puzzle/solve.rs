//! `grasshopper solve`

use std::io::{self, ErrorKind};

use grasshopper::formats::protocol::{PlayError, play};

use crate::commands::exit::{Error, Result, Status};
use crate::commands::guard::GuardArgs;

/// Run the built-in solver as a program that speaks the text protocol
///
/// It reads "T N S". For each scenario it writes combos as "? k b1 … bk", reads the damage of
/// each, and writes its answer as "! ABCBBA". If the replies make no sense it gives no answer, and
/// exits with status 2.
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    guard: GuardArgs,
}

pub fn run(args: Args) -> Result {
    match play(io::stdin().lock(), io::stdout().lock(), args.guard.guard()) {
        Ok(()) => Ok(Status::Success),
        Err(PlayError::Io(error)) if error.kind() == ErrorKind::BrokenPipe => Ok(Status::Success),
        Err(PlayError::Io(error)) => Err(Error::tool(format_args!("lost the judge: {error}"))),
        Err(nonsense) => Err(Error::bad_input(format_args!("standard input: {nonsense}"))),
    }
}

//! Runs a solution as an ordinary program: it reads one input, prints, and exits.

use std::io::{Seek, Write};

use super::blame::{Stderr, blame, blame_dead_thread};
use super::process::{End, Event, MEGABYTE, Process, Stream, Wiring};
use super::{Error, Failure, Judge, Result, Solution, Usage, Verdict};

const MAX_OUTPUT_BYTES: usize = MEGABYTE as usize;

const NO_MAIN: &str = "It has no `main`: `olumsuz_cekirge` belongs to the grasshopper puzzle. \
    Write a program that reads standard input, and prints its answer.";

/// What a program made of one input.
#[derive(Clone, Debug)]
pub struct Run {
    /// Its standard output, up to the limit.
    pub output: Vec<u8>,
    /// `None` if it kept its limits and did not crash, whatever it printed.
    pub failure: Option<Failure>,
    pub usage: Usage,
}

impl Judge<'_> {
    /// Runs the solution to its end. Its standard input is a regular file that holds `input`, so
    /// it may also seek in that, or map it.
    pub fn run_on(&self, input: &[u8]) -> Result<Run> {
        let Solution::Program(program) = self.solution else {
            let cause = "the built-in solver plays only the puzzle; name a program with --solution";
            return Err(Error::BadSolution(cause.into()));
        };
        if program.launch.wiring == Wiring::Private {
            return Err(Error::Compile(NO_MAIN.into()));
        }
        let mut file = tempfile::tempfile()?;
        file.write_all(input)?;
        file.rewind()?;

        let limits = self.rules.limits;
        let mut process = Process::start_reading(&program.launch, limits, file)?;
        let mut output = Vec::new();
        let mut stderr = Stderr::default();
        let ending = loop {
            match process.receive()? {
                Event::Wrote(Stream::Errors, bytes) => stderr.add(bytes),
                Event::Wrote(_, bytes) => output.extend_from_slice(bytes),
                Event::Ended(ending) => break ending,
            }
            if output.len() > MAX_OUTPUT_BYTES {
                process.stop()?;
            }
        };
        if let End::NotStarted(cause) = &ending.end {
            return Err(program.not_started(cause));
        }

        let mut failure = if output.len() > MAX_OUTPUT_BYTES {
            output.truncate(MAX_OUTPUT_BYTES);
            Some(too_much_output())
        } else {
            blame(&ending, &limits, &stderr, program.advice)
        };
        if failure.is_none() && output.trim_ascii().is_empty() {
            failure = blame_dead_thread(&limits, &stderr);
        }
        if let Some(failure) = &mut failure {
            failure.stderr = stderr.last_lines();
        }
        Ok(Run {
            output,
            failure,
            usage: ending.usage,
        })
    }
}

fn too_much_output() -> Failure {
    let limit = MAX_OUTPUT_BYTES as u64 / MEGABYTE;
    let detail = format!("it printed more than the limit of {limit} MB");
    Failure::new(Verdict::Protocol, detail)
}

//! The options that several subcommands share.

use std::env;
use std::ffi::OsString;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

use grasshopper::game::MAX_COMBOS;

use crate::cli::console::note;
use crate::cli::exit::{Error, Result};
use crate::judge::process::MEGABYTE;
use crate::judge::{Judge, Limits, MaxCombos, Solution, is_cpp};

const STATEMENT_LIMITS: Limits = Limits {
    cpu: Duration::from_secs(1),
    memory: 256 * MEGABYTE,
    idle: Duration::from_secs(2),
};

const MOST_SECONDS: f64 = 1e6;
const MOST_MEGABYTES: usize = 1 << 20;

/// Which solution to judge, and under what limits.
#[derive(clap::Args)]
#[command(next_help_heading = "The solution (by default, the built-in solver)")]
pub struct SolutionArgs {
    /// A C++ file, a Python file or an executable
    #[arg(long, value_name = "FILE")]
    pub solution: Option<PathBuf>,

    /// Build a C++ file with the address and undefined-behaviour sanitizers
    #[arg(long, requires = "solution", conflicts_with = "command")]
    sanitize: bool,

    /// Its CPU time for a whole test [default: 1]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,

    /// Its peak memory [default: 256]
    #[arg(long, value_name = "MB", value_parser = within(1..=MOST_MEGABYTES))]
    memory_limit: Option<usize>,

    /// A program that speaks the text protocol, with its arguments
    #[arg(last = true, conflicts_with = "solution")]
    command: Vec<OsString>,
}

impl SolutionArgs {
    /// Compiles it if need be.
    pub fn prepare(&self) -> Result<Solution> {
        match &self.solution {
            Some(path) if self.sanitize && !is_cpp(path) => Err(Error::bad_input(
                "--sanitize needs a C++ file as the solution",
            )),
            Some(path) => Ok(Solution::file(path, self.sanitize)?),
            None if self.command.is_empty() => Ok(Solution::default()),
            None => Ok(Solution::command(self.command.clone())),
        }
    }

    pub fn judge<'a>(&self, solution: &'a Solution) -> Judge<'a> {
        let memory = self.memory_limit.map(|limit| limit as u64 * MEGABYTE);
        Judge {
            solution,
            limits: Limits {
                cpu: self.time_limit.unwrap_or(STATEMENT_LIMITS.cpu),
                memory: memory.unwrap_or(STATEMENT_LIMITS.memory),
                ..STATEMENT_LIMITS
            },
            max_combos: None,
            keep_transcripts: false,
            stop_at_failure: false,
        }
    }

    /// The shell command that runs this program with `args`, and then with these options.
    pub fn command_line(&self, mut args: Vec<String>) -> String {
        let text = |word: &OsString| word.to_string_lossy().into_owned();
        args.insert(
            0,
            env::args_os()
                .next()
                .as_ref()
                .map_or("grasshopper".into(), text),
        );
        if let Some(path) = &self.solution {
            args.extend(["--solution".into(), as_argument(path)]);
        }
        if self.sanitize {
            args.push("--sanitize".into());
        }
        if let Some(limit) = self.time_limit {
            args.extend(["--time-limit".into(), limit.as_secs_f64().to_string()]);
        }
        if let Some(limit) = self.memory_limit {
            args.extend(["--memory-limit".into(), limit.to_string()]);
        }
        if !self.command.is_empty() {
            args.push("--".into());
            args.extend(self.command.iter().map(text));
        }

        let is_compiled = self.solution.as_deref().is_some_and(is_cpp);
        let variables = ["CXX", "CXXFLAGS"].into_iter().filter(|_| is_compiled);
        let settings =
            variables.filter_map(|name| Some(format!("{name}={}", quoted(&env::var(name).ok()?))));
        let words: Vec<String> = settings
            .chain(args.iter().map(|word| quoted(word)))
            .collect();
        words.join(" ")
    }
}

/// `path`, in a form that is not taken for an option.
pub fn as_argument(path: &std::path::Path) -> String {
    let text = path.display().to_string();
    if text.starts_with('-') {
        format!("./{text}")
    } else {
        text
    }
}

fn quoted(word: &str) -> String {
    // Only a NUL cannot be quoted, and no argument holds one.
    shlex::try_quote(word).map_or(word.into(), String::from)
}

pub fn warn_of_printing(printed: bool) {
    if printed {
        note("warning: the solution prints to standard output, and a real judge may refuse that");
    }
}

/// A parser of whole numbers in `legal`.
pub fn within(
    legal: RangeInclusive<usize>,
) -> impl Fn(&str) -> std::result::Result<usize, String> + Clone {
    move |word| {
        let number = word.parse().ok().filter(|number| legal.contains(number));
        number.ok_or_else(|| format!("it must be from {} to {}", legal.start(), legal.end()))
    }
}

pub fn seconds(word: &str) -> std::result::Result<Duration, String> {
    let number = word.parse().ok();
    let number = number.filter(|number| (0.001..=MOST_SECONDS).contains(number));
    (number.map(Duration::from_secs_f64)).ok_or(format!("it must be from 0.001 to {MOST_SECONDS}"))
}

pub fn max_combos(word: &str) -> std::result::Result<MaxCombos, String> {
    match word {
        "full" => Ok(MaxCombos::FullScore),
        _ => (within(0..=MAX_COMBOS)(word).map(MaxCombos::Count))
            .map_err(|cause| format!("{cause}, or \"full\"")),
    }
}

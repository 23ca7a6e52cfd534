//! Which solution is judged, and under what limits.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use grasshopper::game::Size;
use grasshopper::solver::Guard;

use super::options::{seconds, within};
use super::shell::{PROGRAM, as_argument, command, own_command, quoted};
use crate::commands::console::note;
use crate::commands::exit::{self, Error};
use crate::commands::guard::{GuardArgs, check_fits};
use crate::judge::process::{MEGABYTE, address_space_allowed, stack_allowed};
use crate::judge::{self, BuildOptions, Language, Limits, Rules, Solution};

const STATEMENT_LIMITS: Limits = Limits {
    cpu: Duration::from_secs(1),
    memory: 256 * MEGABYTE,
    idle: Duration::from_secs(2),
};

/// The sanitizers can make a program this many times slower.
const SANITIZER_SLOWDOWN: u32 = 20;

const MOST_MEGABYTES: usize = 1 << 20;

pub const PRINTING_WARNING: &str =
    "warning: the solution prints to standard output, and a real judge may refuse that";

pub const HEADING: &str = "The solution (by default, the built-in solver)";

#[derive(clap::Args)]
#[command(next_help_heading = HEADING)]
pub struct OneSolution {
    /// A source file in C++, C, Rust, Java or Python, or an executable
    ///
    /// CXX, CC, RUSTC, JAVAC and PYTHON name the tools. Flags in the first four, or in CXXFLAGS,
    /// CFLAGS, RUSTFLAGS and JAVACFLAGS, replace ours. A source file is built in TMPDIR, or in
    /// ~/.cache if no program may run from there, and runs in an empty folder.
    #[arg(long, value_name = "FILE")]
    solution: Option<PathBuf>,

    #[command(flatten)]
    pub setup: Setup,
}

impl OneSolution {
    pub fn entry(&self) -> Entry<'_> {
        self.setup.entry(self.solution.as_deref())
    }
}

/// All but the `--solution` option, which stands beside it.
#[derive(clap::Args)]
#[command(next_help_heading = HEADING)]
pub struct Setup {
    /// Build C++ or C with the address and undefined-behaviour sanitizers
    ///
    /// What they or the assertions of GCC's library find is a runtime error. Leaks are not checked,
    /// unless you set ASAN_OPTIONS.
    #[arg(long, requires = "solution", conflicts_with = "command")]
    sanitize: bool,

    /// Its CPU time for a whole test [default: 1, or 20 with --sanitize]
    ///
    /// Its children's time counts too. One whose parent ignores SIGCHLD is charged only what samples
    /// every 20 to 40 ms have seen. No limit holds while SIGSTOP stops the judge, so send SIGTSTP.
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,

    /// Its peak memory [default: 256]
    ///
    /// Untouched memory is free. The stack may take all of it, up to `ulimit -Hs`, half of the
    /// machine's memory, and 256 MB in Java. A full Java heap is "Memory limit exceeded" too.
    #[arg(long, value_name = "MB", value_parser = within(1..=MOST_MEGABYTES))]
    memory_limit: Option<usize>,

    #[command(flatten)]
    guard: GuardArgs,

    /// A program that speaks the text protocol, with its arguments
    #[arg(last = true, conflicts_with = "solution")]
    command: Vec<OsString>,
}

impl Setup {
    pub fn entry<'a>(&'a self, file: Option<&'a Path>) -> Entry<'a> {
        let guard = self.guard.guard();
        Entry {
            setup: self,
            file,
            guard,
        }
    }

    pub fn has_guard(&self) -> bool {
        self.guard.guard() != Guard::None
    }

    pub fn rules(&self) -> Rules {
        let slowdown = if self.sanitize { SANITIZER_SLOWDOWN } else { 1 };
        let memory = self.memory_limit.map(|limit| limit as u64 * MEGABYTE);
        Rules::new(Limits {
            cpu: self.time_limit.unwrap_or(STATEMENT_LIMITS.cpu * slowdown),
            memory: memory.unwrap_or(STATEMENT_LIMITS.memory),
            ..STATEMENT_LIMITS
        })
    }
}

/// One solution, as the user named it.
#[derive(Clone, Copy)]
pub struct Entry<'a> {
    setup: &'a Setup,
    file: Option<&'a Path>,
    guard: Guard,
}

impl Entry<'_> {
    /// Gives the built-in solver `guard`, unless an option has chosen one.
    pub fn guarded_by_default(mut self, guard: Guard) -> Self {
        if self.is_built_in() && self.guard == Guard::None {
            self.guard = guard;
        }
        self
    }

    /// Refuses a guard that cannot be had at one of `sizes`, and warns of limits that will not hold.
    pub fn check(self, sizes: impl IntoIterator<Item = Size>) -> exit::Result<()> {
        if !self.is_built_in() && self.guard != Guard::None {
            return Err(Error::bad_input(
                "--detect and --correct guard only the built-in solver",
            ));
        }
        check_fits(self.guard, sizes)?;
        self.warn_of_limits();
        Ok(())
    }

    /// Compiles it if need be.
    pub fn prepare(self) -> Result<Solution, judge::Error> {
        let options = BuildOptions {
            sanitize: self.setup.sanitize,
            memory: self.setup.rules().limits.memory,
        };
        match self.file {
            Some(path) => Solution::file(path, options),
            None if self.is_built_in() => Ok(Solution::BuiltIn(self.guard)),
            None => Solution::command(self.setup.command.clone()),
        }
    }

    pub fn is_built_in(self) -> bool {
        self.file.is_none() && self.setup.command.is_empty()
    }

    fn warn_of_limits(self) {
        let stack = stack_allowed();
        let memory = self.setup.rules().limits.memory;
        if self.is_built_in() {
            if self.setup.time_limit.is_some() || self.setup.memory_limit.is_some() {
                note("note: --time-limit and --memory-limit do not apply to the built-in solver");
            }
            return;
        }
        if let Some(allowed) = address_space_allowed()
            && allowed < memory
        {
            note(format_args!(
                "warning: an allocation may fail within the memory limit: `ulimit -v` allows {} MB \
                 of the {} MB",
                allowed / MEGABYTE,
                memory / MEGABYTE
            ));
        }
        if stack < memory {
            note(format_args!(
                "warning: the stack is smaller than the memory limit, so deep recursion may die of \
                 SIGSEGV: `ulimit -Hs` allows {} MB of the {} MB",
                stack / MEGABYTE,
                memory / MEGABYTE
            ));
        }
    }

    /// The shell command that runs this program with `args`, and then with this solution.
    pub fn command_line(self, args: impl IntoIterator<Item = impl Into<OsString>>) -> String {
        let mut settings = String::new();
        if let Some(language) = self.file.and_then(Language::of) {
            settings += &setting(language.tool_variable());
            settings.extend(language.flags_variable().map(setting));
        }
        let args = args.into_iter().map(Into::into).chain(self.options());
        settings + &own_command(args)
    }

    /// The same for another machine, where this program and the compiler may be anywhere.
    pub fn portable_command_line(
        self,
        args: impl IntoIterator<Item = impl Into<OsString>>,
    ) -> String {
        let language = self.file.and_then(Language::of);
        let flags = language.and_then(Language::flags_variable).map(setting);
        let args = args.into_iter().map(Into::into).chain(self.options());
        flags.unwrap_or_default() + &command(PROGRAM.as_ref(), args)
    }

    /// The arguments that name it and its limits.
    fn options(self) -> Vec<OsString> {
        let setup = self.setup;
        let mut args: Vec<OsString> = Vec::new();
        if let Some(path) = self.file {
            args.extend(["--solution".into(), as_argument(path)]);
        }
        match self.guard {
            Guard::Detect(lies) => args.extend(["--detect".into(), lies.to_string().into()]),
            Guard::Correct(lies) => args.extend(["--correct".into(), lies.to_string().into()]),
            _ => {}
        }
        if setup.sanitize {
            args.push("--sanitize".into());
        }
        if let Some(limit) = setup.time_limit {
            args.extend([
                "--time-limit".into(),
                limit.as_secs_f64().to_string().into(),
            ]);
        }
        if let Some(limit) = setup.memory_limit {
            args.extend(["--memory-limit".into(), limit.to_string().into()]);
        }
        if !setup.command.is_empty() {
            args.push("--".into());
            args.extend(setup.command.iter().cloned());
        }
        args
    }
}

/// What gives a command our value of an environment variable. It is empty if that is not set.
fn setting(variable: &str) -> String {
    match env::var_os(variable) {
        Some(value) => format!("{variable}={} ", quoted(&value)),
        None => String::new(),
    }
}

pub fn warn_of_printing(printed: bool) {
    if printed {
        note(PRINTING_WARNING);
    }
}

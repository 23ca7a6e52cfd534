//! From what the user names to something that can be started.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{env, fs};

use grasshopper::solver::Guard;

use super::build::{Scratch, build};
use super::language::PYTHON_VARIABLE;
use super::process::{Launch, run_tool};
use super::runnable::obstacle;
use super::{Error, Language, Result};

pub enum Solution {
    BuiltIn(Guard),
    Program(Program),
}

/// A solution that runs in a process of its own.
pub struct Program {
    pub(super) launch: Launch,
    /// The likely cause, if it does not speak the protocol at all.
    pub(super) advice: Option<&'static str>,
    /// Holds its build, if it is ours.
    scratch: Option<Scratch>,
}

impl Solution {
    /// A program and its arguments. It speaks the text protocol.
    pub fn command(command: Vec<OsString>) -> Result<Self> {
        let program = Path::new(&command[0]);
        // A bare name is looked up in `PATH`.
        let is_path = program.components().count() > 1 && program.is_file();
        match is_path.then(|| obstacle(program)).flatten() {
            Some(cause) => Err(Error::bad_solution(program, cause)),
            None => Ok(Launch::new(command).into()),
        }
    }

    /// Source in any [`Language`], or an executable.
    pub fn file(path: &Path, sanitize: bool) -> Result<Self> {
        let found = fs::metadata(path).map_err(|error| Error::bad_solution(path, error))?;
        if !found.is_file() {
            return Err(Error::bad_solution(path, "this is not a file"));
        }
        let language = Language::of(path);
        if sanitize && !language.is_some_and(Language::has_sanitizers) {
            return Err(Error::bad_solution(path, "--sanitize needs C or C++"));
        }
        let path = unambiguous(path);
        match language.map(|language| &language.toolchain) {
            None => Self::command(vec![path.into()]),
            Some(None) => Ok(python(path)?.into()),
            Some(Some(toolchain)) => {
                let build = build(toolchain, &path, sanitize)?;
                Ok(Self::Program(Program {
                    launch: build.launch,
                    advice: build.advice,
                    scratch: Some(build.scratch),
                }))
            }
        }
    }
}

impl From<Launch> for Solution {
    fn from(launch: Launch) -> Self {
        Self::Program(Program {
            launch,
            advice: None,
            scratch: None,
        })
    }
}

impl Program {
    /// Whose fault it is that the system would not start it.
    pub(super) fn not_started(&self, cause: &str) -> Error {
        let program = Path::new(&self.launch.command[0]);
        let message = format!("cannot run {}: {cause}", program.display());
        match &self.scratch {
            None => Error::BadSolution(message),
            Some(scratch) if program.starts_with(scratch.path()) => Error::Tool(format!(
                "{message}; set TMPDIR to a folder from which programs may run"
            )),
            Some(_) => Error::Tool(message),
        }
    }
}

/// A form of `path` that is neither looked up in `PATH` nor taken for an option.
fn unambiguous(path: &Path) -> PathBuf {
    Path::new(".").join(path).components().collect()
}

fn python(source: PathBuf) -> Result<Launch> {
    // `-B` leaves no `__pycache__` beside the user's files.
    let mut launch = Launch::new(vec![interpreter()?, "-B".into(), source.into()]);
    // Left set, this would hide a missing flush that fails on a real judge.
    launch.env.push(("PYTHONUNBUFFERED", "".into()));
    Ok(launch)
}

/// The interpreter itself. `python3` is often a version manager's script, whose start-up would be
/// charged to the solution.
fn interpreter() -> Result<OsString> {
    let name = env::var_os(PYTHON_VARIABLE).filter(|name| !name.is_empty());
    let name = name.unwrap_or("python3".into());
    let script = "import sys; print(sys.executable)";
    let launch = Launch::new(vec![name.clone(), "-c".into(), script.into()]);
    let run = run_tool(&launch, "install Python 3, or set PYTHON to an interpreter")?;
    let executable = Path::new(run.stdout.trim());
    Ok(if executable.is_file() {
        executable.into()
    } else {
        name
    })
}

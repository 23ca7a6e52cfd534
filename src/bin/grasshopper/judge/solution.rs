//! From what the user names to something that can be started.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use grasshopper::solver::Guard;

use super::blame::Advice;
use super::build::{Options, build};
use super::process::Launch;
use super::runnable::obstacle;
use super::scratch::Scratch;
use super::{Error, Language, Result, python, shown};

pub enum Solution {
    BuiltIn(Guard),
    Program(Program),
}

/// A solution that runs in a process of its own.
pub struct Program {
    pub(super) launch: Launch,
    pub(super) advice: Advice,
    /// Holds its build, if it is ours.
    scratch: Option<Scratch>,
}

impl Solution {
    /// A program and its arguments. It speaks the text protocol.
    pub fn command(command: Vec<OsString>) -> Result<Self> {
        let program = Path::new(&command[0]);
        // A bare name is looked up in `PATH`.
        let is_path = program.components().count() > 1 && program.is_file();
        if is_path && let Some(cause) = obstacle(program) {
            return Err(Error::bad_solution(program, cause));
        }
        Ok(Self::Program(Program::new(command)))
    }

    /// Source in any [`Language`], or an executable.
    pub fn file(path: &Path, options: Options) -> Result<Self> {
        let found = fs::metadata(path).map_err(|error| Error::bad_solution(path, error))?;
        if !found.is_file() {
            return Err(Error::bad_solution(path, "this is not a file"));
        }
        let language = Language::of(path);
        if options.sanitize && !language.is_some_and(Language::has_sanitizers) {
            return Err(Error::bad_solution(path, "--sanitize needs C or C++"));
        }
        let path = unambiguous(path);
        let Some(language) = language else {
            return Self::command(vec![path.into()]);
        };
        let text = fs::read(&path).map_err(|error| Error::bad_solution(&path, error))?;
        let (decoded, _, _) = encoding_rs::UTF_8.decode(&text);
        if decoded.trim().is_empty() {
            return Err(Error::Compile("The file is empty".into()));
        }

        let scratch = Scratch::new()?;
        let mut program = match &language.toolchain {
            Some(toolchain) => build(toolchain, &path, &text, scratch.path(), options)?,
            None => python::prepare(&path, &text, scratch.path())?,
        };
        program.launch.works_below = Some(scratch.path().into());
        program.scratch = Some(scratch);
        Ok(Self::Program(program))
    }
}

impl Program {
    pub(super) fn new(command: Vec<OsString>) -> Self {
        Self {
            launch: Launch::new(command),
            advice: Advice::default(),
            scratch: None,
        }
    }

    /// Whose fault it is that the system would not start it.
    pub(super) fn not_started(&self, cause: &str) -> Error {
        let program = Path::new(&self.launch.command[0]);
        let message = format!("cannot run {}: {cause}", shown(program));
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

//! From what the user names to something that can be started.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{env, fs};

use super::cpp::{self, Scratch};
use super::process::{Launch, run_tool};
use super::{Error, Result};

/// The default is the built-in solver.
#[derive(Default)]
pub struct Solution {
    launch: Option<Launch>,
    /// Holds a build that could not be cached, until the solution is dropped.
    _scratch: Option<Scratch>,
}

impl Solution {
    /// A program and its arguments. It speaks the text protocol.
    pub fn command(command: Vec<OsString>) -> Self {
        Launch::new(command).into()
    }

    /// C++ source, Python source or an executable, by its extension.
    pub fn file(path: &Path, sanitize: bool) -> Result<Self> {
        let bad = |cause: &dyn std::fmt::Display| {
            Error::BadSolution(format!("{}: {cause}", path.display()))
        };
        if !fs::metadata(path).map_err(|error| bad(&error))?.is_file() {
            return Err(bad(&"this is not a file"));
        }
        let path = unambiguous(path);
        if is_cpp(&path) {
            let (launch, _scratch) = cpp::build(&path, sanitize)?;
            let launch = Some(launch);
            Ok(Self { launch, _scratch })
        } else if has_extension(&path, &["py"]) {
            // `-B` leaves no `__pycache__` beside the user's files.
            let mut launch = Launch::new(vec![python()?, "-B".into(), path.into()]);
            // Left set, this would hide a missing flush that fails on a real judge.
            launch.env.push(("PYTHONUNBUFFERED", "".into()));
            Ok(launch.into())
        } else {
            Ok(Self::command(vec![path.into()]))
        }
    }

    /// `None` for the built-in solver.
    pub(super) fn launch(&self) -> Option<&Launch> {
        self.launch.as_ref()
    }
}

impl From<Launch> for Solution {
    fn from(launch: Launch) -> Self {
        Self {
            launch: Some(launch),
            _scratch: None,
        }
    }
}

pub fn is_cpp(path: &Path) -> bool {
    has_extension(path, &["cpp", "cc", "cxx", "c++"])
}

fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    let found = path.extension().unwrap_or_default();
    (extensions.iter()).any(|extension| found.eq_ignore_ascii_case(extension))
}

/// A form of `path` that is neither looked up in `PATH` nor taken for an option.
fn unambiguous(path: &Path) -> PathBuf {
    Path::new(".").join(path).components().collect()
}

/// The interpreter itself. `python3` is often a version manager's script, whose start-up would be
/// charged to the solution.
fn python() -> Result<OsString> {
    let name = env::var_os("PYTHON").filter(|name| !name.is_empty());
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

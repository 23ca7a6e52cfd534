//! How Python is run. Copies stand in for a build, so that an edit during a run changes nothing.

use std::ffi::OsString;
use std::path::Path;
use std::{env, fs, io};

use super::build::{Build, Scratch};
use super::language::{PYTHON_VARIABLE, words};
use super::process::{Launch, run_tool};
use super::{Error, Result};

const START: &str = include_str!("start.py");

const ONLY_A_FUNCTION: &str = r#"Only C++ may submit a function: Python must speak the text protocol.
  Keep `olumsuz_cekirge`, and end the file with these lines:
    def kombo(buttons):
        print("?", len(buttons), *buttons, flush=True)
        return int(input())
    T, N, S = map(int, input().split())
    for _ in range(T):
        print("!", olumsuz_cekirge(N, S), flush=True)"#;

pub fn prepare(source: &Path) -> Result<Build> {
    let unreadable = |error| Error::bad_solution(source, error);
    let text = fs::read(source).map_err(unreadable)?;
    // Python looks for modules beside the file itself, and not beside a link to it.
    let mut folder = fs::canonicalize(source).map_err(unreadable)?;
    folder.pop();

    let scratch = Scratch::new()?;
    let copies = std::path::absolute(scratch.path())?;
    copy_with_modules("__main__", &text, &folder, &copies)?;

    // `-B` leaves no `__pycache__` beside the user's files.
    let mut command = vec![interpreter()?, "-B".into(), "-c".into(), START.into()];
    command.extend([source.into(), folder.into(), copies.into()]);
    let mut launch = Launch::new(command);
    // Left set, this would hide a missing flush that fails on a real judge.
    launch.env.push(("PYTHONUNBUFFERED", "".into()));
    Ok(Build {
        launch,
        advice: advice(&String::from_utf8_lossy(&text)),
        scratch,
    })
}

/// Copies a module, and each one in `folder` that it may import.
fn copy_with_modules(name: &str, text: &[u8], folder: &Path, copies: &Path) -> io::Result<()> {
    fs::write(copies.join(name), text)?;
    let text = String::from_utf8_lossy(text);
    let imports = text.lines().filter(|line| line.contains("import"));
    for word in imports.flat_map(words) {
        let module = folder.join(format!("{word}.py"));
        if module.is_file()
            && !copies.join(word).exists()
            && let Ok(text) = fs::read(module)
        {
            copy_with_modules(word, &text, folder, copies)?;
        }
    }
    Ok(())
}

fn advice(text: &str) -> Option<&'static str> {
    let may_answer = text.contains("\"!") || text.contains("'!");
    if text.contains("def olumsuz_cekirge") && !may_answer {
        Some(ONLY_A_FUNCTION)
    } else {
        None
    }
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
    if executable.is_file() {
        return Ok(executable.into());
    }
    Ok(name)
}

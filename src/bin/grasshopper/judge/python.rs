//! How Python is run. Copies stand in for a build, so that an edit during a run changes nothing.

use std::ffi::OsString;
use std::path::Path;
use std::{env, fs, io};

use super::language::{PYTHON_VARIABLE, words};
use super::process::{Launch, run_tool};
use super::solution::Program;
use super::{Error, Result};

/// Runs the file in its first argument, with the others as folders of modules. In `PYTHONPATH`, they
/// could hide a module that Python itself needs to start.
const START: &str = "import sys
__file__ = sys.argv[1]
sys.path[:0] = sys.argv[2:]
sys.argv[:] = [__file__]
del sys
exec(compile(open(__file__, 'rb').read(), __file__, 'exec'))";

const ONLY_A_FUNCTION: &str = r#"Only C++ may submit a function: Python must speak the text protocol.
  Keep `olumsuz_cekirge`, and end the file with these lines:
    def kombo(buttons):
        print("?", len(buttons), *buttons, flush=True)
        return int(input())
    T, N, S = map(int, input().split())
    for _ in range(T):
        print("!", olumsuz_cekirge(N, S), flush=True)"#;

/// Copies `source`, which holds `text`, and its modules into `scratch`.
pub fn prepare(source: &Path, text: &[u8], scratch: &Path) -> Result<Program> {
    // Python looks for modules beside the file itself, and not beside a link to it.
    let mut folder = fs::canonicalize(source)?;
    folder.pop();
    let copies = scratch.join("copies");
    fs::create_dir(&copies)?;
    let copy = copies.join(source.file_name().unwrap_or_default());
    copy_with_modules(text, &copy, &folder)?;

    // `-B` leaves no `__pycache__` in the user's packages, which are not copied.
    let mut command = vec![interpreter()?, "-B".into(), "-c".into(), START.into()];
    command.extend([copy.into(), copies.into(), folder.into()]);
    let mut program = Program::new(command);
    // Left set, this would hide a missing flush that fails on a real judge.
    program.launch.env.push(("PYTHONUNBUFFERED", "".into()));

    let text = String::from_utf8_lossy(text);
    let may_answer = text.contains("\"!") || text.contains("'!");
    if text.contains("def olumsuz_cekirge") && !may_answer {
        program.advice.if_it_is_silent = Some(ONLY_A_FUNCTION);
    }
    Ok(program)
}

/// Writes `text` as `copy`, and beside that each module in `folder` that it may import.
fn copy_with_modules(text: &[u8], copy: &Path, folder: &Path) -> io::Result<()> {
    fs::write(copy, text)?;
    let text = String::from_utf8_lossy(text);
    let imports = text.lines().filter(|line| line.contains("import"));
    for name in imports.flat_map(words).map(|word| format!("{word}.py")) {
        let module = folder.join(&name);
        let its_copy = copy.with_file_name(&name);
        if module.is_file()
            && !its_copy.exists()
            && let Ok(text) = fs::read(module)
        {
            copy_with_modules(&text, &its_copy, folder)?;
        }
    }
    Ok(())
}

/// The interpreter itself. `python3` is often a version manager's script, whose start-up would be
/// charged to the solution.
fn interpreter() -> Result<OsString> {
    let name = env::var_os(PYTHON_VARIABLE).filter(|name| !name.is_empty());
    let name = name.unwrap_or("python3".into());
    // This also shows that it is a Python 3 that works. It imports no file, since the caller's
    // folder is first on its path.
    let script = "import sys; print(sys.executable, flush=True)";
    let launch = Launch::new(vec![name, "-c".into(), script.into()]);
    let advice = "install Python 3, or set PYTHON to an interpreter";
    let run = run_tool(&launch, advice)?;
    match run.stdout.lines().last() {
        Some(executable) if run.succeeded && Path::new(executable).is_file() => {
            Ok(executable.into())
        }
        _ => Err(Error::Tool(format!(
            "Python cannot start; {advice}\n{}",
            run.words()
        ))),
    }
}

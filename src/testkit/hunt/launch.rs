//! How to start this program again, so that it comes to the same call.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::Command;
use std::{env, io, thread};

use super::wire::CHILD_VARIABLE;
use crate::testkit::check::isolation::STACK_BYTES;

/// The command that starts a child.
pub fn command() -> io::Result<Command> {
    let Some(thread) = thread_name() else {
        return Err(io::Error::other(
            "the call is on a thread with no name, which a new process could not find",
        ));
    };
    let mut command = Command::new(env::current_exe()?);
    command.args(arguments(&thread));
    command.env(CHILD_VARIABLE, format!("{}\n{thread}", program_name()));
    // The main thread's stack is set by a limit instead, below.
    if thread != "main" {
        command.env("RUST_MIN_STACK", STACK_BYTES.to_string());
    }
    #[cfg(unix)]
    prepare_for_unix(&mut command);
    Ok(command)
}

fn arguments(thread: &str) -> Vec<OsString> {
    // The test harness names a thread for its test, and never runs one on the main thread.
    if test_program().is_none() || thread == "main" {
        return env::args_os().skip(1).collect();
    }
    // What the harness captures it keeps in memory, which would count against the solver.
    let only_this_test = ["--exact", thread, "--include-ignored", "--nocapture"];
    only_this_test.map(OsString::from).into()
}

#[cfg(unix)]
#[allow(unsafe_code)]
fn prepare_for_unix(command: &mut Command) {
    use rustix::process::{Resource, Rlimit, setrlimit};
    use std::os::unix::process::CommandExt;

    let prepare = || {
        crate::testkit::check::isolation::raise_stack_limit();
        // Shrinking a crash would leave hundreds of core dumps.
        let no_dumps = Rlimit {
            current: Some(0),
            maximum: Some(0),
        };
        setrlimit(Resource::Core, no_dumps)?;
        // A solver in an endless loop would never notice that its parent has been killed.
        #[cfg(target_os = "linux")]
        rustix::process::set_parent_process_death_signal(Some(rustix::process::Signal::KILL))?;
        Ok(())
    };
    // SAFETY: it makes only system calls, which take no lock and allocate nothing.
    unsafe { command.pre_exec(prepare) };
}

pub fn thread_name() -> Option<String> {
    thread::current().name().map(String::from)
}

/// The name of this program's file, without its extension.
pub fn program_name() -> String {
    let path = env::current_exe().unwrap_or_default();
    let name = path.file_stem().unwrap_or_default();
    name.to_string_lossy().into()
}

/// The name of this program without its hash, if it is one of Cargo's test programs.
fn test_program() -> Option<String> {
    let program = program_name();
    let (name, hash) = program.rsplit_once('-')?;
    let is_hash = hash.len() == 16 && u64::from_str_radix(hash, 16).is_ok();
    is_hash.then(|| name.into())
}

/// A folder in the user's crate that belongs to this test alone.
pub fn default_folder() -> PathBuf {
    let mut folder = PathBuf::from(env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default());
    folder.push("grasshopper-regressions");
    folder.push(test_program().unwrap_or_else(program_name));
    let thread = thread_name().unwrap_or_default();
    let words = thread.split(|each: char| !each.is_alphanumeric() && each != '_');
    let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
    folder.push(words.join("-"));
    folder
}

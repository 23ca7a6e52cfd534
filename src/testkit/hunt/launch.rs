//! How to start this program again, so that it comes to the same call.
#![allow(unsafe_code)]

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::Command;
use std::sync::LazyLock;
use std::time::SystemTime;
use std::{env, io, thread};

/// Is set in a child, to the name of the program and of the thread that hunts.
pub const CHILD_VARIABLE: &str = "GRASSHOPPER_CHILD_OF";

/// How this process started. The test may since have changed its folder, and Cargo its file.
struct Start {
    program: PathBuf,
    built: Option<SystemTime>,
    folder: Option<PathBuf>,
}

impl Start {
    fn now() -> Self {
        let program = env::current_exe().unwrap_or_default();
        Self {
            built: program.metadata().and_then(|file| file.modified()).ok(),
            folder: env::current_dir().ok(),
            program,
        }
    }
}

static START: LazyLock<Start> = LazyLock::new(Start::now);

/// The system calls this before `main`.
#[cfg(not(miri))]
#[used]
#[cfg_attr(target_os = "linux", unsafe(link_section = ".init_array"))]
#[cfg_attr(target_os = "macos", unsafe(link_section = "__DATA,__mod_init_func"))]
#[cfg_attr(windows, unsafe(link_section = ".CRT$XCU"))]
static NOTE_START: extern "C" fn() = {
    extern "C" fn note_start() {
        LazyLock::force(&START);
    }
    note_start
};

/// The command that starts a child.
pub fn command() -> io::Result<Command> {
    let thread = thread::current();
    let Some(thread) = thread.name() else {
        return Err(io::Error::other(
            "the call is on a thread with no name, which a new process could not find",
        ));
    };
    let mut command = if cfg!(target_os = "linux") {
        // This is the running program, even if its file has been replaced.
        Command::new("/proc/self/exe")
    } else if Start::now().built == START.built {
        Command::new(&START.program)
    } else {
        return Err(io::Error::other("the program has been replaced"));
    };
    command.args(arguments(thread));
    command.env(CHILD_VARIABLE, format!("{}\n{thread}", program_name()));
    if let Some(folder) = &START.folder {
        command.current_dir(folder);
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
    let only_this_test = ["--exact", thread, "--include-ignored", "--nocapture"];
    only_this_test.map(OsString::from).into()
}

#[cfg(unix)]
fn prepare_for_unix(command: &mut Command) {
    use std::os::unix::process::CommandExt;

    command.arg0(&START.program).process_group(0);
    // SAFETY: it makes only a system call, which takes no lock and allocates nothing.
    unsafe { command.pre_exec(forbid_core_dumps) };
}

/// Shrinking a crash would leave hundreds.
#[cfg(unix)]
pub fn forbid_core_dumps() -> io::Result<()> {
    use rustix::process::{Resource, Rlimit, setrlimit};

    let none = Rlimit {
        current: Some(0),
        maximum: Some(0),
    };
    Ok(setrlimit(Resource::Core, none)?)
}

/// On Unix, ends a child and every program that it has started.
pub fn kill_group(_child: u32) {
    #[cfg(unix)]
    if let Some(group) = rustix::process::Pid::from_raw(_child as i32) {
        // It fails only if they have all ended.
        let _ = rustix::process::kill_process_group(group, rustix::process::Signal::KILL);
    }
}

/// The name of this program's file, without its extension.
pub fn program_name() -> String {
    let name = START.program.file_stem().unwrap_or_default();
    // Linux adds this to the name of a file that has been replaced.
    name.to_string_lossy().replace(" (deleted)", "")
}

/// The name of this program without its hash, if it is one of Cargo's test programs.
pub fn test_program() -> Option<String> {
    let program = program_name();
    let (name, hash) = program.rsplit_once('-')?;
    let is_hash = hash.len() == 16 && u64::from_str_radix(hash, 16).is_ok();
    is_hash.then(|| name.into())
}

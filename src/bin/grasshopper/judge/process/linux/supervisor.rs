//! A second copy of this program that stands between the judge and the solution.
//!
//! It is there for three reasons. A child's peak memory starts at its parent's, and this parent is
//! small. It adopts every orphan, so it can end even those that left the process group. And it
//! does so when its socket closes, which happens even if the judge is killed.

use std::env;
use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Write};
use std::net::Shutdown;
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, FromRawFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, ExitCode};

use nix::errno::Errno;
use nix::sys::prctl;
use nix::sys::resource::{Resource, UsageWho, getrlimit, setrlimit};
use nix::sys::signal::{SigHandler, SigSet, Signal, kill, killpg, signal};
use nix::sys::wait::{WaitPidFlag, WaitStatus, waitpid};
use nix::unistd::{Pid, dup2_stdin, dup2_stdout};

use super::cleanup::INTERRUPTIONS;
use super::pipes::inheritable;
use super::tree::descendants;
use super::watch::usage_of;
use crate::judge::process::{End, Ending};

/// The name under which this program acts as a supervisor, so that it needs no subcommand.
const NAME: &str = "grasshopper-supervisor";

/// The judge's handle. Dropping it ends the solution, and waits until that is done.
pub struct Supervisor {
    child: Child,
    socket: UnixStream,
}

impl Supervisor {
    /// Starts `solution`. What `wire` returns is kept open until the start is done.
    pub fn start<T>(
        solution: &[OsString],
        stack_bytes: u64,
        wire: impl FnOnce(&mut Command) -> io::Result<T>,
    ) -> io::Result<Self> {
        let (socket, theirs) = UnixStream::pair()?;
        inheritable(&theirs, true)?;
        let mut command = Command::new("/proc/self/exe");
        // In a group of its own, Ctrl-C does not end it before it has cleaned up.
        command.arg0(NAME).process_group(0);
        command.arg(theirs.as_raw_fd().to_string());
        command.arg(stack_bytes.to_string()).args(solution);
        let _kept_open = wire(&mut command)?;
        let child = command.spawn()?;
        Ok(Self { child, socket })
    }

    pub fn id(&self) -> i32 {
        self.child.id() as i32
    }

    /// Ends the solution if it still runs, and returns how its first process ended.
    pub fn finish(&mut self) -> io::Result<Ending> {
        self.socket.shutdown(Shutdown::Write)?;
        let mut report = Vec::new();
        self.socket.read_to_end(&mut report)?;
        serde_json::from_slice(&report)
            .map_err(|_| io::Error::other("the process that supervises it was lost"))
    }
}

/// Readable once the solution is over.
impl AsFd for Supervisor {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.socket.as_fd()
    }
}

impl Drop for Supervisor {
    fn drop(&mut self) {
        // Both fail only if the supervisor has already gone.
        let _ = self.socket.shutdown(Shutdown::Write);
        let _ = self.child.wait();
    }
}

/// If this process was started as a supervisor, does that job and returns its exit status.
pub fn act_as_supervisor() -> Option<ExitCode> {
    let mut args = env::args_os();
    if args.next()? != NAME {
        return None;
    }
    let descriptor = args.next()?.to_str()?.parse().ok()?;
    let stack_bytes = args.next()?.to_str()?.parse().ok()?;
    let mut solution = Command::new(args.next()?);
    solution.args(args);
    #[expect(unsafe_code)]
    // SAFETY: the judge opened this descriptor for us, and nothing else in this process owns it.
    let socket = unsafe { UnixStream::from_raw_fd(descriptor) };
    match supervise(socket, solution, stack_bytes) {
        Ok(()) => Some(ExitCode::SUCCESS),
        Err(_) => Some(ExitCode::FAILURE),
    }
}

fn supervise(mut socket: UnixStream, solution: Command, stack_bytes: u64) -> io::Result<()> {
    inheritable(&socket, false)?;
    prctl::set_child_subreaper(true)?;
    reset_signals()?;
    let end = match spawn(solution, stack_bytes) {
        Ok(first) => {
            let end = wait_for(first, socket.try_clone()?);
            end_the_rest(first);
            end?
        }
        Err(error) => End::NotStarted(error.to_string()),
    };
    let usage = usage_of(UsageWho::RUSAGE_CHILDREN)?;
    socket.write_all(&serde_json::to_vec(&Ending { end, usage })?)
}

/// Undoes what the judge's own parent blocked or ignored, for us and for the solution. With SIGCHLD
/// ignored, no child could be waited for.
fn reset_signals() -> io::Result<()> {
    // The standard library resets SIGPIPE in a child, and the other two cannot be changed.
    let left_alone = [Signal::SIGPIPE, Signal::SIGKILL, Signal::SIGSTOP];
    for each in Signal::iterator() {
        if !left_alone.contains(&each) && !INTERRUPTIONS.contains(&(each as i32)) {
            #[expect(unsafe_code)]
            // SAFETY: this installs no handler, and the old one is not used.
            unsafe { signal(each, SigHandler::SigDfl) }?;
        }
    }
    Ok(SigSet::empty().thread_set_mask()?)
}

fn spawn(mut solution: Command, stack_bytes: u64) -> io::Result<Pid> {
    let (_, most_stack) = getrlimit(Resource::RLIMIT_STACK)?;
    // A limit of 0 does not stop a core dump that goes to a pipe, but one of 1 does: see core(5).
    let (_, most_core) = getrlimit(Resource::RLIMIT_CORE)?;
    let no_core = most_core.min(1);
    // There is no limit on address space: it would break sanitizers and most language runtimes.
    let limit = move || {
        setrlimit(Resource::RLIMIT_STACK, stack_bytes, most_stack)?;
        setrlimit(Resource::RLIMIT_CORE, no_core, no_core)?;
        Ok(prctl::set_pdeathsig(Signal::SIGKILL)?)
    };
    #[expect(unsafe_code)]
    // SAFETY: the closure makes three plain system calls, and neither allocates nor locks.
    let solution = unsafe { solution.pre_exec(limit) };
    let child = solution.process_group(0).spawn()?;
    Ok(Pid::from_raw(child.id() as i32))
}

fn wait_for(first: Pid, mut socket: UnixStream) -> io::Result<End> {
    // Our copies of its pipes would hide from the judge that the solution has closed its own.
    let null = File::open("/dev/null")?;
    dup2_stdin(&null)?;
    dup2_stdout(&null)?;
    std::thread::Builder::new().spawn(move || {
        // The judge sends nothing, so this returns when it wants the end, or has gone.
        let _ = socket.read_to_end(&mut Vec::new());
        let _ = kill(first, Signal::SIGKILL);
    })?;
    loop {
        match waitpid(None, None) {
            Ok(WaitStatus::Exited(pid, code)) if pid == first => return Ok(End::Exit(code)),
            Ok(WaitStatus::Signaled(pid, signal, _)) if pid == first => {
                return Ok(End::Signal(format!("{signal} (signal {})", signal as i32)));
            }
            // `nix` has reaped a process, but has no name for its signal.
            Err(Errno::EINVAL) if kill(first, None).is_err() => {
                return Ok(End::Signal("a real-time signal".into()));
            }
            Ok(_) | Err(Errno::EINTR | Errno::EINVAL) => {}
            Err(error) => return Err(error.into()),
        }
    }
}

fn end_the_rest(group: Pid) {
    // A kill fails only if its target has already gone, or belongs to another user.
    let _ = killpg(group, Signal::SIGKILL);
    loop {
        match waitpid(None, Some(WaitPidFlag::WNOHANG)) {
            Ok(WaitStatus::StillAlive) => {
                let mut has_killed = false;
                for process in descendants(Pid::this().as_raw()) {
                    has_killed |= kill(Pid::from_raw(process.pid), Signal::SIGKILL).is_ok();
                }
                if !has_killed {
                    return;
                }
                std::thread::yield_now();
            }
            Err(Errno::ECHILD) => return,
            _ => {}
        }
    }
}

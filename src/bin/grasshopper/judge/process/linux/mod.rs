//! The port to Linux. The judge talks to the solution over pipes that never block, watches it
//! through `/proc`, and leaves starting and ending it to a supervisor process.

mod cleanup;
mod limits;
mod one_core;
mod pipes;
mod supervisor;
mod suspend;
mod tree;
mod watch;

use std::fs::File;
use std::io;
use std::os::fd::{AsRawFd, OwnedFd};
use std::process::{Command, Stdio};
use std::time::Duration;

use nix::sys::resource::{Resource, getrlimit};
use tempfile::TempDir;

use super::{End, Ending, Event, Launch, Limits, Role, Stream, Wiring};
pub use cleanup::Cleanup;
pub use limits::{address_space_allowed, forbids_programs, may_execute, stack_allowed};
use one_core::OneCore;
use pipes::{ChildEnds, Pipes, inheritable};
use supervisor::Supervisor;
pub use supervisor::act_as_supervisor;
use suspend::Suspension;
use watch::Watch;
pub use watch::own_usage;

/// A running program with all its descendants. Dropping it ends them.
pub struct Process {
    supervisor: Supervisor,
    watch: Watch,
    pipes: Pipes,
    ending: Option<Ending>,
    _one_core: Option<OneCore>,
    // Fields drop in order: the supervisor finishes, the folder goes, and then a signal may act.
    _folder: Option<TempDir>,
    cleanup: Cleanup,
    suspension: Suspension,
}

impl Process {
    pub fn start(launch: &Launch, limits: Limits, role: Role) -> io::Result<Self> {
        Self::spawn(launch, limits, role, None)
    }

    /// Starts a solution whose input is a file, so that it cannot be sent anything.
    pub fn start_reading(launch: &Launch, limits: Limits, input: File) -> io::Result<Self> {
        let mut process = Self::spawn(launch, limits, Role::Solution, Some(input))?;
        process.close_input();
        Ok(process)
    }

    fn spawn(launch: &Launch, limits: Limits, role: Role, file: Option<File>) -> io::Result<Self> {
        let cleanup = Cleanup::begin()?;
        let suspension = Suspension::begin()?;
        let (_one_core, stack_bytes) = match role {
            Role::Tool => (None, getrlimit(Resource::RLIMIT_STACK)?.0),
            Role::Solution | Role::Traced => (OneCore::stay(), limits::stack_for(limits.memory)),
        };
        let (pipes, mut theirs) = Pipes::open(role == Role::Traced)?;
        if let Some(file) = file {
            theirs.input = file.into();
        }

        let folder = launch
            .works_below
            .as_ref()
            .map(TempDir::new_in)
            .transpose()?;
        let supervisor = Supervisor::start(&launch.command, stack_bytes, |command| {
            if let Some(folder) = &folder {
                command.current_dir(folder).env("PWD", folder.path());
            }
            wire(command, launch, role, theirs)
        })?;
        pipes.wake_for(&supervisor)?;
        Ok(Self {
            watch: Watch::new(supervisor.id(), limits),
            supervisor,
            pipes,
            ending: None,
            _one_core,
            _folder: folder,
            cleanup,
            suspension,
        })
    }

    /// Queues input. It never blocks, and input that the process does not take is lost.
    pub fn send(&mut self, bytes: &[u8]) {
        self.pipes.queue(bytes);
    }

    /// Closes its input, once it has taken what is queued.
    pub fn close_input(&mut self) {
        self.pipes.close_input();
    }

    /// Waits for what happens next. The end comes after all that it wrote.
    pub fn receive(&mut self) -> io::Result<Event<'_>> {
        let mut is_quiet = false;
        loop {
            self.suspension.check(self.supervisor.id());
            self.cleanup.check()?;
            self.pipes.flush();
            if self.ending.is_none() && self.watch.is_due(is_quiet) {
                self.enforce_limits()?;
            }
            if let Some(stream) = self.pipes.read() {
                if stream == Stream::Output {
                    self.watch.note_progress();
                }
                return Ok(Event::Wrote(stream, self.pipes.bytes()));
            }
            if let Some(ending) = &self.ending {
                if !self.pipes.wait(Duration::ZERO)? {
                    return Ok(Event::Ended(ending.clone()));
                }
            } else if self.pipes.was_woken() {
                self.stop()?;
            } else {
                is_quiet = !self.pipes.wait(self.watch.until_next_check())?;
            }
        }
    }

    /// Ends whatever still runs.
    pub fn stop(&mut self) -> io::Result<()> {
        self.end(None)
    }

    fn enforce_limits(&mut self) -> io::Result<()> {
        let has_unread = || self.pipes.wait(Duration::ZERO);
        match self.watch.check(has_unread)? {
            Some(End::Idle) if self.pipes.has_hung_up() => self.end(Some(End::HungUp)),
            Some(limit) => self.end(Some(limit)),
            None => Ok(()),
        }
    }

    /// `limit` is the one for which it is being ended, if any.
    fn end(&mut self, limit: Option<End>) -> io::Result<()> {
        if self.ending.is_none() {
            let reported = self.supervisor.finish()?;
            let usage = self.watch.with_unreported(reported.usage);
            let end = limit.or(self.watch.exceeded(usage)).unwrap_or(reported.end);
            self.ending = Some(Ending { end, usage });
        }
        Ok(())
    }
}

/// Gives `command` its environment and its pipes. The descriptors returned must stay open until it
/// has started.
fn wire(
    command: &mut Command,
    launch: &Launch,
    role: Role,
    ends: ChildEnds,
) -> io::Result<Vec<OwnedFd>> {
    command.envs(launch.env.clone()).stderr(ends.errors);
    if launch.wiring == Wiring::Standard {
        command.stdin(ends.input).stdout(ends.output);
        return Ok(Vec::new());
    }
    command.stdin(Stdio::null()).stdout(ends.stray);
    let private = vec![ends.input, ends.output];
    for descriptor in &private {
        inheritable(descriptor, true)?;
        command.arg(descriptor.as_raw_fd().to_string());
    }
    if role == Role::Traced {
        command.arg("unbuffered");
    }
    Ok(private)
}

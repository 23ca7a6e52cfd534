//! The port to Linux. The judge talks to the solution over pipes that never block, watches it
//! through `/proc`, and leaves starting and ending it to a supervisor process.

mod cleanup;
mod one_core;
mod pipes;
mod supervisor;
mod tree;
mod watch;

use std::io;
use std::os::fd::{AsFd, AsRawFd, OwnedFd};
use std::process::Stdio;

use nix::errno::Errno;
use nix::poll::{PollFd, PollFlags, PollTimeout, poll};

use super::{End, Ending, Launch, Limits, Usage, Wiring};
pub use cleanup::Cleanup;
use one_core::OneCore;
use pipes::{Inflow, Outflow, inheritable};
use supervisor::Supervisor;
pub use supervisor::act_as_supervisor;
use watch::Watch;
pub use watch::own_usage;

const KEPT_STDERR_BYTES: usize = 1 << 20;

/// A running program with all its descendants. Dropping it ends them.
pub struct Process {
    supervisor: Supervisor,
    watch: Watch,
    input: Outflow,
    output: Inflow,
    errors: Inflow,
    /// Standard output, when the wiring is private.
    stray: Inflow,
    stderr: Vec<u8>,
    printed: bool,
    over: Option<(End, Usage)>,
    _one_core: Option<OneCore>,
    // Fields drop in order: the supervisor has finished before a pending signal takes effect.
    cleanup: Cleanup,
}

impl Process {
    pub fn start(launch: &Launch, limits: Limits) -> io::Result<Self> {
        let cleanup = Cleanup::begin()?;
        let _one_core = OneCore::stay();
        let (input, their_input) = Outflow::open()?;
        let (output, their_output) = Inflow::open()?;
        let (errors, their_errors) = Inflow::open()?;
        let (stray, their_stray) = Inflow::open()?;

        let supervisor = Supervisor::start(&launch.command, limits.memory, |command| {
            command.envs(launch.env.clone()).stderr(their_errors);
            let theirs: [OwnedFd; 2] = [their_input, their_output];
            match launch.wiring {
                Wiring::Standard => {
                    let [stdin, stdout] = theirs;
                    command.stdin(stdin).stdout(stdout);
                    Ok(None)
                }
                Wiring::Private => {
                    command.stdin(Stdio::null()).stdout(their_stray);
                    for descriptor in &theirs {
                        inheritable(descriptor, true)?;
                        command.arg(descriptor.as_raw_fd().to_string());
                    }
                    Ok(Some(theirs))
                }
            }
        })?;
        Ok(Self {
            watch: Watch::new(supervisor.id(), limits),
            supervisor,
            input,
            output,
            errors,
            stray,
            stderr: Vec::new(),
            printed: false,
            over: None,
            _one_core,
            cleanup,
        })
    }

    /// Queues input. It never blocks, and input that the process does not take is lost.
    pub fn send(&mut self, bytes: &[u8]) {
        self.input.queue(bytes);
    }

    /// Closes its input, once it has taken what is queued.
    pub fn close_input(&mut self) {
        self.input.close();
    }

    /// Waits for more output. `None` once the process is over and all its output has been read.
    pub fn receive(&mut self) -> io::Result<Option<&[u8]>> {
        while self.over.is_none() {
            self.cleanup.check()?;
            self.input.flush();
            let [has_output, has_errors, has_stray, has_ended, input_event] = self.poll()?;
            if has_errors || has_stray {
                self.read_side_channels();
            }
            if input_event && !self.input.has_queued() {
                self.input.note_broken();
            }
            if has_ended {
                self.end(None)?;
            } else if let Some(limit) = self.watch.check(!has_output) {
                let is_cut_off = self
                    .input
                    .descriptor()
                    .and(self.output.descriptor())
                    .is_none();
                let hung_up = is_cut_off && !self.input.is_closing();
                self.end(Some(match limit {
                    End::Idle if hung_up => End::HungUp,
                    other => other,
                }))?;
            } else if has_output && self.output.read() {
                self.watch.note_progress();
                return Ok(Some(self.output.bytes()));
            }
        }
        Ok(self.output.read().then(|| self.output.bytes()))
    }

    /// Whether it is over, by exiting with status 0.
    pub fn has_exited_cleanly(&self) -> bool {
        matches!(self.over, Some((End::Exit(0), _)))
    }

    /// Ends whatever still runs.
    pub fn stop(mut self) -> io::Result<Ending> {
        if self.over.is_none() {
            self.end(None)?;
        }
        while self.read_side_channels() {}
        let (end, usage) = self.over.expect("it was just ended");
        Ok(Ending {
            end,
            usage,
            stderr: self.stderr,
            printed: self.printed,
        })
    }

    fn end(&mut self, limit: Option<End>) -> io::Result<()> {
        let (end, usage) = self.supervisor.finish()?;
        self.over = Some((limit.or(self.watch.exceeded(usage)).unwrap_or(end), usage));
        Ok(())
    }

    /// Waits until the next check is due, and says which descriptors have news.
    fn poll(&self) -> io::Result<[bool; 5]> {
        // Even with no event asked for, a pipe reports that its reader has gone.
        let mut room = PollFlags::empty();
        room.set(PollFlags::POLLOUT, self.input.has_queued());
        let watched = [
            (self.output.descriptor(), PollFlags::POLLIN),
            (self.errors.descriptor(), PollFlags::POLLIN),
            (self.stray.descriptor(), PollFlags::POLLIN),
            (Some(self.supervisor.as_fd()), PollFlags::POLLIN),
            (self.input.descriptor(), room),
        ];
        let open = watched
            .iter()
            .filter_map(|&(descriptor, events)| Some(PollFd::new(descriptor?, events)));
        let mut open: Vec<PollFd> = open.collect();
        let milliseconds = self.watch.until_next_check().as_millis() + 1;
        let timeout = PollTimeout::try_from(milliseconds).unwrap_or(PollTimeout::MAX);
        match poll(&mut open, timeout) {
            Ok(_) | Err(Errno::EINTR) => {}
            Err(error) => return Err(error.into()),
        }
        let mut news = open.iter().map(|polled| polled.any() != Some(false));
        Ok(watched.map(|(descriptor, _)| descriptor.is_some() && news.next() == Some(true)))
    }

    /// Reads once from each, and says whether there was anything.
    fn read_side_channels(&mut self) -> bool {
        let (has_errors, has_stray) = (self.errors.read(), self.stray.read());
        self.printed |= has_stray;
        if self.stderr.len() > 2 * KEPT_STDERR_BYTES {
            self.stderr.drain(..self.stderr.len() - KEPT_STDERR_BYTES);
        }
        self.stderr.extend_from_slice(self.errors.bytes());
        has_errors || has_stray
    }
}

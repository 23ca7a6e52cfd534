//! The judge's ends of a process's pipes. They never block, whatever the other end does.

use std::collections::VecDeque;
use std::io::{self, ErrorKind, PipeReader, PipeWriter, Read, Write};
use std::os::fd::{AsFd, OwnedFd};
use std::time::Duration;

use nix::errno::Errno;
use nix::fcntl::{FcntlArg, FdFlag, OFlag, fcntl};
use nix::sys::epoll::{Epoll, EpollCreateFlags, EpollEvent, EpollFlags, EpollTimeout};

use crate::judge::process::Stream;

/// The default capacity of a pipe.
const READ_BYTES: usize = 1 << 16;

/// In the order of their values, which are their tokens in the epoll.
const STREAMS: [Stream; 3] = [Stream::Output, Stream::Stray, Stream::Errors];
const INPUT: usize = STREAMS.len();
const WAKER: usize = INPUT + 1;

/// Sets whether programs that are started from now on get `descriptor`.
pub fn inheritable(descriptor: &impl AsFd, is_inherited: bool) -> io::Result<()> {
    let mut flags = FdFlag::empty();
    flags.set(FdFlag::FD_CLOEXEC, !is_inherited);
    fcntl(descriptor, FcntlArg::F_SETFD(flags))?;
    Ok(())
}

/// The other ends, for the process: its input, and one for each [`Stream`].
pub struct ChildEnds {
    pub input: OwnedFd,
    pub output: OwnedFd,
    pub stray: OwnedFd,
    pub errors: OwnedFd,
}

pub struct Pipes {
    /// Edge-triggered, so it lists the pipes in the order in which they were written to.
    epoll: Epoll,
    /// `None` once either end has closed.
    input: Option<PipeWriter>,
    /// It stays small: a test has at most 40,000 short replies.
    queued: Vec<u8>,
    /// We close its input once the queue is empty.
    is_closing: bool,
    /// The process has closed its input or its output.
    is_cut_off: bool,
    was_woken: bool,
    readers: Vec<PipeReader>,
    unread: VecDeque<Stream>,
    buffer: Vec<u8>,
    filled: usize,
}

impl Pipes {
    /// With `keeps_order`, writes are read in the order in which they were made, across all streams.
    pub fn open(keeps_order: bool) -> io::Result<(Self, ChildEnds)> {
        let epoll = Epoll::new(EpollCreateFlags::EPOLL_CLOEXEC)?;
        let (their_input, input) = io::pipe()?;
        fcntl(&input, FcntlArg::F_SETFL(OFlag::O_NONBLOCK))?;
        watch(&epoll, &input, EpollFlags::EPOLLOUT, INPUT)?;

        let mut readers = Vec::new();
        let mut open_stream = |stream: Stream| -> io::Result<OwnedFd> {
            let (reader, writer) = io::pipe()?;
            fcntl(&reader, FcntlArg::F_SETFL(OFlag::O_NONBLOCK))?;
            watch(&epoll, &reader, EpollFlags::EPOLLIN, stream as usize)?;
            if keeps_order {
                hold_one_write(&writer);
            }
            readers.push(reader);
            Ok(writer.into())
        };
        // In the order of `STREAMS`, by which `readers` is indexed.
        let theirs = ChildEnds {
            input: their_input.into(),
            output: open_stream(Stream::Output)?,
            stray: open_stream(Stream::Stray)?,
            errors: open_stream(Stream::Errors)?,
        };
        let pipes = Self {
            epoll,
            input: Some(input),
            queued: Vec::new(),
            is_closing: false,
            is_cut_off: false,
            was_woken: false,
            readers,
            unread: VecDeque::new(),
            buffer: vec![0; READ_BYTES],
            filled: 0,
        };
        Ok((pipes, theirs))
    }

    /// Makes [`wait`](Self::wait) return when `descriptor` can be read.
    pub fn wake_for(&self, descriptor: &impl AsFd) -> io::Result<()> {
        watch(&self.epoll, descriptor, EpollFlags::EPOLLIN, WAKER)
    }

    pub fn was_woken(&self) -> bool {
        self.was_woken
    }

    /// Whether the process closed its input or output while ours was to stay open.
    pub fn has_hung_up(&self) -> bool {
        self.is_cut_off && !self.is_closing
    }

    pub fn queue(&mut self, bytes: &[u8]) {
        self.queued.extend_from_slice(bytes);
    }

    pub fn close_input(&mut self) {
        self.is_closing = true;
    }

    /// Writes as much of the queue as there is room for.
    pub fn flush(&mut self) {
        if !self.queued.is_empty()
            && let Some(pipe) = &mut self.input
        {
            match pipe.write(&self.queued) {
                Ok(length) => {
                    self.queued.drain(..length);
                }
                Err(error) if error.kind() == ErrorKind::WouldBlock => {}
                Err(_) => {
                    self.input = None;
                    self.is_cut_off = true;
                }
            }
        }
        if self.is_closing && self.queued.is_empty() {
            self.input = None;
        }
    }

    /// Waits for news, and says whether a stream may have something to read.
    pub fn wait(&mut self, longest: Duration) -> io::Result<bool> {
        let milliseconds = longest.as_micros().div_ceil(1000);
        let timeout = EpollTimeout::try_from(milliseconds).unwrap_or(EpollTimeout::MAX);
        let mut events = [EpollEvent::empty(); WAKER + 1];
        let count = match self.epoll.wait(&mut events, timeout) {
            Err(Errno::EINTR) => 0,
            count => count?,
        };
        for event in &events[..count] {
            let closed = EpollFlags::EPOLLHUP | EpollFlags::EPOLLERR;
            let is_closed = event.events().intersects(closed);
            match event.data() as usize {
                WAKER => self.was_woken = true,
                INPUT => self.is_cut_off |= is_closed,
                token => {
                    let stream = STREAMS[token];
                    self.is_cut_off |= is_closed && stream == Stream::Output;
                    if !self.unread.contains(&stream) {
                        self.unread.push_back(stream);
                    }
                }
            }
        }
        Ok(!self.unread.is_empty())
    }

    /// Replaces [`bytes`](Self::bytes) with the oldest news that [`wait`](Self::wait) has found.
    pub fn read(&mut self) -> Option<Stream> {
        while let Some(stream) = self.unread.pop_front() {
            let read = self.readers[stream as usize].read(&mut self.buffer);
            self.filled = read.unwrap_or_default();
            // What did not fit will raise no event of its own.
            if self.filled == READ_BYTES {
                self.unread.push_back(stream);
            }
            if self.filled > 0 {
                return Some(stream);
            }
        }
        None
    }

    pub fn bytes(&self) -> &[u8] {
        &self.buffer[..self.filled]
    }
}

fn watch(epoll: &Epoll, pipe: &impl AsFd, events: EpollFlags, token: usize) -> io::Result<()> {
    let event = EpollEvent::new(events | EpollFlags::EPOLLET, token as u64);
    Ok(epoll.add(pipe, event)?)
}

/// Makes a pipe one packet long. A second write then waits until the first is read, so it cannot
/// join the first and overtake a write to another pipe.
fn hold_one_write(pipe: &PipeWriter) {
    // A system that refuses costs only the order of a trace.
    let _ = fcntl(pipe, FcntlArg::F_SETPIPE_SZ(1))
        .and_then(|_| fcntl(pipe, FcntlArg::F_SETFL(OFlag::O_DIRECT)));
}

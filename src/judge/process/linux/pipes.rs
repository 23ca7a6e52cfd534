//! The judge's ends of pipes. They never block, whatever the other end does.

use std::io::{self, ErrorKind, PipeReader, PipeWriter, Read, Write};
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};

use nix::fcntl::{FcntlArg, FdFlag, OFlag, fcntl};

/// The default capacity of a pipe.
const READ_BYTES: usize = 1 << 16;

/// Sets whether programs that are started from now on get `descriptor`.
pub fn inheritable(descriptor: &impl AsFd, is_inherited: bool) -> io::Result<()> {
    let mut flags = FdFlag::empty();
    flags.set(FdFlag::FD_CLOEXEC, !is_inherited);
    fcntl(descriptor, FcntlArg::F_SETFD(flags))?;
    Ok(())
}

fn never_block(descriptor: &impl AsFd) -> io::Result<()> {
    fcntl(descriptor, FcntlArg::F_SETFL(OFlag::O_NONBLOCK))?;
    Ok(())
}

fn is_only_for_now(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted)
}

/// Bytes from the process.
pub struct Inflow {
    /// `None` once the other end has closed.
    pipe: Option<PipeReader>,
    buffer: Vec<u8>,
    filled: usize,
}

impl Inflow {
    /// Our end, and theirs.
    pub fn open() -> io::Result<(Self, OwnedFd)> {
        let (ours, theirs) = io::pipe()?;
        never_block(&ours)?;
        let inflow = Self {
            pipe: Some(ours),
            buffer: vec![0; READ_BYTES],
            filled: 0,
        };
        Ok((inflow, theirs.into()))
    }

    pub fn descriptor(&self) -> Option<BorrowedFd<'_>> {
        self.pipe.as_ref().map(AsFd::as_fd)
    }

    /// Replaces [`bytes`](Self::bytes) with what has arrived, and says whether there was anything.
    pub fn read(&mut self) -> bool {
        self.filled = 0;
        match self.pipe.as_mut().map(|pipe| pipe.read(&mut self.buffer)) {
            Some(Ok(length @ 1..)) => self.filled = length,
            Some(Err(error)) if is_only_for_now(&error) => {}
            _ => self.pipe = None,
        }
        self.filled > 0
    }

    pub fn bytes(&self) -> &[u8] {
        &self.buffer[..self.filled]
    }
}

/// Bytes to the process. The queue is small: a test has at most 40,000 short replies.
pub struct Outflow {
    /// `None` once either end has closed.
    pipe: Option<PipeWriter>,
    queued: Vec<u8>,
    is_closing: bool,
}

impl Outflow {
    /// Our end, and theirs.
    pub fn open() -> io::Result<(Self, OwnedFd)> {
        let (theirs, ours) = io::pipe()?;
        never_block(&ours)?;
        let outflow = Self {
            pipe: Some(ours),
            queued: Vec::new(),
            is_closing: false,
        };
        Ok((outflow, theirs.into()))
    }

    pub fn descriptor(&self) -> Option<BorrowedFd<'_>> {
        self.pipe.as_ref().map(AsFd::as_fd)
    }

    pub fn queue(&mut self, bytes: &[u8]) {
        self.queued.extend_from_slice(bytes);
    }

    pub fn has_queued(&self) -> bool {
        !self.queued.is_empty()
    }

    pub fn close(&mut self) {
        self.is_closing = true;
    }

    /// Writes as much of the queue as there is room for.
    pub fn flush(&mut self) {
        if let Some(pipe) = self.pipe.as_mut().filter(|_| !self.queued.is_empty()) {
            match pipe.write(&self.queued) {
                Ok(length) => drop(self.queued.drain(..length)),
                Err(error) if is_only_for_now(&error) => {}
                Err(_) => self.note_broken(),
            }
        }
        if self.is_closing && self.queued.is_empty() {
            self.pipe = None;
        }
    }

    /// The process has closed its end.
    pub fn note_broken(&mut self) {
        self.pipe = None;
    }

    /// Whether we have asked for it to be closed.
    pub fn is_closing(&self) -> bool {
        self.is_closing
    }
}

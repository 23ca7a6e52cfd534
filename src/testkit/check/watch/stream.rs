//! The standard streams, as a solver that has gone wrong leaves them.

use std::fs::File;
use std::io;

// The test or its solver may hold the lock of a standard stream, so these go around it.
cfg_select! {
    unix => {
        pub fn unlocked(stream: impl std::os::fd::AsFd) -> io::Result<File> {
            stream.as_fd().try_clone_to_owned().map(File::from)
        }
    }
    windows => {
        pub fn unlocked(stream: impl std::os::windows::io::AsHandle) -> io::Result<File> {
            stream.as_handle().try_clone_to_owned().map(File::from)
        }
    }
    _ => {
        pub fn unlocked<S>(_: S) -> io::Result<File> {
            Err(io::ErrorKind::Unsupported.into())
        }
    }
}

/// A solver that prints then sleeps until its reader gets a core, or is no longer stopped.
pub fn is_output_full() -> bool {
    cfg_select! {
        target_os = "linux" => {
            use rustix::event::{PollFd, PollFlags, Timespec, poll};
            let stdout = io::stdout();
            let mut output = [PollFd::new(&stdout, PollFlags::OUT)];
            poll(&mut output, Some(&Timespec::default())) == Ok(0)
        }
        _ => false,
    }
}

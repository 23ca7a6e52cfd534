//! Reading a file or standard input, up to a limit.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use same_file::Handle;

use super::named;
use crate::commands::console::note;
use crate::commands::exit::{Error, Result};
use crate::judge::shown;

/// The whole of a file or of standard input.
pub struct Input {
    name: String,
    pub bytes: Vec<u8>,
}

impl Input {
    /// Reads `path`, or standard input if there is none or it is `-`.
    pub fn read(path: Option<&Path>, max_bytes: usize) -> Result<Self> {
        let path = named(path);
        let name = match path {
            Some(path) => shown(path),
            None => "standard input".into(),
        };
        let read = match path {
            Some(path) => read_file(path, max_bytes),
            None => read_stdin(max_bytes),
        };
        match read {
            Ok(bytes) => Ok(Self { name, bytes }),
            Err(cause) => Err(error_in(&name, cause)),
        }
    }

    /// A bad-input error that names this input.
    pub fn error(&self, cause: impl Display) -> Error {
        error_in(&self.name, cause)
    }
}

fn error_in(name: &str, cause: impl Display) -> Error {
    Error::bad_input(format_args!("{name}: {cause}"))
}

fn read_file(path: &Path, max_bytes: usize) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    read_at_most(&file, known_size(&file), max_bytes)
}

fn read_stdin(max_bytes: usize) -> io::Result<Vec<u8>> {
    if io::stdin().is_terminal() {
        note("Reading standard input; Ctrl-D ends it.");
    }
    let size = Handle::stdin().map_or(0, |stdin| known_size(stdin.as_file()));
    read_at_most(io::stdin(), size, max_bytes)
}

/// The size of a regular file. A pipe or a device tells none, and gets 0.
fn known_size(file: &File) -> u64 {
    match file.metadata() {
        Ok(metadata) if metadata.is_file() => metadata.len(),
        _ => 0,
    }
}

/// A source that is known to be too large is refused unread.
fn read_at_most(source: impl Read, known_size: u64, max_bytes: usize) -> io::Result<Vec<u8>> {
    let too_large = || io::Error::other(format!("larger than the limit of {} MB", max_bytes >> 20));
    if known_size > max_bytes as u64 {
        return Err(too_large());
    }
    let mut bytes = Vec::with_capacity(known_size as usize);
    source.take(max_bytes as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > max_bytes {
        return Err(too_large());
    }
    Ok(bytes)
}

//! Reading input up to a limit, and writing files whole or not at all.

mod draft;
mod input;
mod place;

use std::fs::{self, File, Metadata};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::console::write_stdout;
use super::exit::{Error, Result};
use crate::judge::process::Cleanup;
use draft::draft_beside;
use place::Place;

pub use input::Input;
pub use place::{collide, named, replaces_input};

/// Replaces `path` with `bytes` in one step, keeping its owner, its permissions and any symbolic
/// link to it. A stream, a device or a pipe is written to instead.
pub fn write_whole(path: &Path, bytes: &[u8]) -> Result<()> {
    let place = Place::of(path).map_err(|error| cannot_write(path, &error))?;
    let written = match place {
        Place::STDOUT => return write_stdout(|out| out.write_all(bytes)),
        Place::STDERR => io::stderr().write_all(bytes),
        Place::Descriptor(_) => append(path, bytes),
        Place::Name(target) => match fs::metadata(path) {
            Ok(existing) if existing.is_file() => replace(&target, Some(&existing), bytes),
            Ok(_device_or_pipe) => fs::write(path, bytes),
            Err(_) => replace(&target, None, bytes),
        },
    };
    written.map_err(|error| cannot_write(path, &error))
}

fn append(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = File::options().append(true).open(path)?;
    file.write_all(bytes)
}

fn replace(path: &Path, existing: Option<&Metadata>, bytes: &[u8]) -> io::Result<()> {
    if let Some(existing) = existing {
        // A rename asks only the folder's permission, and root may open anything.
        if existing.permissions().readonly() {
            return Err(io::Error::other("the file is read-only"));
        }
        File::options().write(true).open(path)?;
    }
    let _held_signals = Cleanup::begin()?;
    let draft = draft_beside(path, existing, bytes)?;
    draft.persist(path)?;
    Ok(())
}

/// Writes `bytes` whole as `STEM.EXTENSION` in `folder`, or under the first numbered name that is
/// free, and returns the path.
pub fn write_new(folder: &Path, stem: &str, extension: &str, bytes: &[u8]) -> Result<PathBuf> {
    let mut path = folder.join(format!("{stem}.{extension}"));
    let _held_signals = Cleanup::begin().map_err(|error| cannot_write(&path, &error))?;
    let mut draft =
        draft_beside(&path, None, bytes).map_err(|error| cannot_write(&path, &error))?;
    let mut number = 1;
    loop {
        match draft.persist_noclobber(&path) {
            Ok(_) => return Ok(path),
            Err(taken) if taken.error.kind() == io::ErrorKind::AlreadyExists => draft = taken.file,
            Err(other) => return Err(cannot_write(&path, &other.error)),
        }
        number += 1;
        path = folder.join(format!("{stem}-{number}.{extension}"));
    }
}

fn cannot_write(path: &Path, error: &io::Error) -> Error {
    Error::tool(format_args!("cannot write {}: {error}", path.display()))
}

//! Reading input up to a limit, and writing files whole or not at all.

mod draft;
mod input;
mod place;

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::console::write_stdout;
use super::exit::{Error, Result};
use crate::judge::process::Cleanup;
use crate::judge::shown;
use draft::draft_beside;
use place::Place;

pub use input::Input;
pub use place::{collide, is_stream, named, replaces_input};

/// Replaces `path` with `bytes` in one step, keeping its owner, its permissions and any symbolic
/// link to it. A stream, a device or a pipe is written to instead.
pub fn write_whole(path: &Path, bytes: &[u8]) -> Result<()> {
    write_together(&[(path, bytes)])
}

/// Does [`write_whole`] for each path, but replaces no file until all have been written.
pub fn write_together(outputs: &[(&Path, &[u8])]) -> Result<()> {
    let mut files = Vec::new();
    for &(path, bytes) in outputs {
        let place = Place::of(path).map_err(|error| cannot_write(path, &error))?;
        let is_device_or_pipe = fs::metadata(path).is_ok_and(|existing| !existing.is_file());
        let written = match place {
            Place::STDOUT => {
                write_stdout(|out| out.write_all(bytes))?;
                continue;
            }
            Place::STDERR => io::stderr().write_all(bytes),
            Place::Descriptor(_) => append(path, bytes),
            Place::Name(_) if is_device_or_pipe => fs::write(path, bytes),
            Place::Name(target) => {
                files.push((path, target, bytes));
                continue;
            }
        };
        written.map_err(|error| cannot_write(path, &error))?;
    }

    let _held_signals = Cleanup::begin().map_err(Error::tool)?;
    let mut drafts = Vec::new();
    for (path, target, bytes) in &files {
        drafts.push(replacement(target, bytes).map_err(|error| cannot_write(path, &error))?);
    }
    for ((path, target, _), draft) in files.iter().zip(drafts) {
        let renamed = draft.persist(target);
        renamed.map_err(|failure| cannot_write(path, &failure.error))?;
    }
    Ok(())
}

fn append(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = File::options().append(true).open(path)?;
    file.write_all(bytes)
}

/// Fails as [`write_whole`] would for lack of rights or of a folder, and changes nothing.
pub fn check_writable(path: &Path) -> Result<()> {
    let _held_signals = Cleanup::begin().map_err(Error::tool)?;
    let draft = Place::of(path).and_then(|place| match place {
        Place::Name(target) => replacement(&target, &[]).map(drop),
        Place::Descriptor(_) => Ok(()),
    });
    draft.map_err(|error| cannot_write(path, &error))
}

/// A draft that is ready to take the place of `path`.
fn replacement(path: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    let existing = fs::metadata(path).ok();
    if let Some(existing) = &existing {
        // A rename asks only the folder's permission, and root may open anything.
        if existing.permissions().readonly() {
            return Err(io::Error::other("the file is read-only"));
        }
        File::options().write(true).open(path)?;
    }
    draft_beside(path, existing.as_ref(), bytes)
}

/// Writes `bytes` whole as `STEM.EXTENSION` in `folder`, or under the first numbered name that is
/// free, and returns the path.
pub fn write_new(folder: &Path, stem: &str, extension: &str, bytes: &[u8]) -> Result<PathBuf> {
    let mut path = folder.join(format!("{stem}.{extension}"));
    let mut number = 1;
    while !write_if_free(&path, bytes)? {
        number += 1;
        path = folder.join(format!("{stem}-{number}.{extension}"));
    }
    Ok(path)
}

/// Writes `bytes` whole as `path`, unless that name is taken, and says whether it did.
pub fn write_if_free(path: &Path, bytes: &[u8]) -> Result<bool> {
    match create(path, bytes) {
        Ok(()) => Ok(true),
        Err(error) if error.kind() == io::ErrorKind::AlreadyExists => Ok(false),
        Err(error) => Err(cannot_write(path, &error)),
    }
}

fn create(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // This only saves the work of a draft. Another process may yet take the name first.
    if path.symlink_metadata().is_ok() {
        return Err(io::ErrorKind::AlreadyExists.into());
    }
    let _held_signals = Cleanup::begin()?;
    let draft = draft_beside(path, None, bytes)?;
    draft.persist_noclobber(path)?;
    Ok(())
}

fn cannot_write(path: &Path, error: &io::Error) -> Error {
    Error::tool(format_args!("cannot write {}: {error}", shown(path)))
}

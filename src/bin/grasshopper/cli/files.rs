//! Reading input up to a limit, and writing files whole or not at all.

mod place;

use std::fmt::Display;
use std::fs::{self, File, Metadata};
use std::io::{self, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;
use tempfile::NamedTempFile;

use super::console::{note, write_stdout};
use super::exit::{Error, Result};
use crate::judge::process::Cleanup;
use place::Place;

pub use place::{collide, named, replaces_input};

/// The whole of a file or of standard input.
pub struct Input {
    name: String,
    pub bytes: Vec<u8>,
}

impl Input {
    /// Reads `path`, or standard input if there is none or it is `-`.
    pub fn read(path: Option<&Path>, max_bytes: usize) -> Result<Self> {
        let path = named(path);
        let name = path.map_or("standard input".into(), |path| path.display().to_string());
        let mut bytes = Vec::new();
        // The length of the source, or of enough of it to be over the limit.
        let mut read = |source: &mut dyn Read, file: Option<&File>| {
            let found = file.and_then(|file| file.metadata().ok());
            let size = found.filter(Metadata::is_file).map_or(0, |file| file.len());
            if size > max_bytes as u64 {
                return Ok(usize::MAX);
            }
            bytes.reserve_exact(size as usize);
            source.take(max_bytes as u64 + 1).read_to_end(&mut bytes)
        };
        let result = match path {
            Some(path) => File::open(path).and_then(|file| read(&mut &file, Some(&file))),
            None => {
                if io::stdin().is_terminal() {
                    note("Reading standard input; Ctrl-D ends it.");
                }
                read(
                    &mut io::stdin(),
                    Handle::stdin().ok().as_ref().map(Handle::as_file),
                )
            }
        };
        let input = Self { name, bytes };
        match result {
            Err(error) => Err(input.error(error)),
            Ok(length) if length > max_bytes => Err(input.error(format_args!(
                "larger than the limit of {} MB",
                max_bytes >> 20
            ))),
            Ok(_) => Ok(input),
        }
    }

    /// A bad-input error that names this input.
    pub fn error(&self, cause: impl Display) -> Error {
        Error::bad_input(format_args!("{}: {cause}", self.name))
    }
}

/// Replaces `path` with `bytes` in one step, keeping its owner, its permissions and any symbolic
/// link to it. A stream, a device or a pipe is written to instead.
pub fn write_whole(path: &Path, bytes: &[u8]) -> Result<()> {
    let append = || File::options().append(true).open(path)?.write_all(bytes);
    let written = match Place::of(path) {
        Ok(Place::Descriptor(1)) => return write_stdout(|out| out.write_all(bytes)),
        Ok(Place::Descriptor(2)) => io::stderr().write_all(bytes),
        Ok(Place::Descriptor(_)) => append(),
        Ok(Place::Name(target)) => match fs::metadata(path).ok() {
            Some(existing) if !existing.is_file() => fs::write(path, bytes),
            existing => replace(&target, existing, bytes),
        },
        Err(error) => Err(error),
    };
    written.map_err(|error| cannot_write(path, &error))
}

fn replace(path: &Path, existing: Option<Metadata>, bytes: &[u8]) -> io::Result<()> {
    if let Some(existing) = &existing {
        // A rename asks only the folder's permission, and root may open anything.
        if existing.permissions().readonly() {
            return Err(io::Error::other("the file is read-only"));
        }
        File::options().write(true).open(path)?;
    }
    let _held_signals = Cleanup::begin()?;
    draft_beside(path, existing.as_ref(), bytes)?.persist(path)?;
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

/// A temporary file that holds `bytes`, near enough to `path` to be renamed to it, with the
/// owner and permissions of `model`.
fn draft_beside(path: &Path, model: Option<&Metadata>, bytes: &[u8]) -> io::Result<NamedTempFile> {
    let folder = path.parent().unwrap_or(Path::new(""));
    // `make_in` gives the usual permissions, where `tempfile_in` would make the file private.
    let mut draft = tempfile::Builder::new().make_in(folder, |name| File::create_new(name))?;
    if let Some(model) = model {
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            // Only root may give a file away, but anyone may keep a group that they are in.
            let give_to = |owner| fchown(draft.as_file(), owner, Some(model.gid()));
            let _ = give_to(Some(model.uid())).or_else(|_| give_to(None));
        }
        draft.as_file().set_permissions(model.permissions())?;
    }
    draft.write_all(bytes)?;
    draft.as_file().sync_all()?;
    Ok(draft)
}

fn cannot_write(path: &Path, error: &io::Error) -> Error {
    Error::tool(format_args!("cannot write {}: {error}", path.display()))
}

//! Reading input up to a limit, and writing files whole or not at all.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::console::note;
use super::exit::{Error, Result};

/// The whole of a file or of standard input.
pub struct Input {
    name: String,
    pub bytes: Vec<u8>,
}

impl Input {
    /// Reads `path`, or standard input if there is none or it is `-`.
    pub fn read(path: Option<&Path>, max_bytes: usize) -> Result<Self> {
        let path = path.filter(|path| *path != Path::new("-"));
        let name = path.map_or("standard input".into(), |path| path.display().to_string());
        let mut bytes = Vec::new();
        let mut read = |source: &mut dyn Read| {
            let one_too_many = max_bytes as u64 + 1;
            source.take(one_too_many).read_to_end(&mut bytes)
        };
        let result = match path {
            Some(path) => File::open(path).and_then(|mut file| read(&mut file)),
            None => {
                if io::stdin().is_terminal() {
                    note("Reading standard input; Ctrl-D ends it.");
                }
                read(&mut io::stdin())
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

/// Replaces `path` with `bytes` in one step, keeping its permissions and any link to it.
pub fn write_whole(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || {
        let existing = fs::metadata(path).ok();
        if existing.as_ref().is_some_and(|found| !found.is_file()) {
            // A device or a pipe must be written to, not replaced.
            return fs::write(path, bytes);
        }
        let target = fs::canonicalize(path).unwrap_or_else(|_| path.into());
        let draft = draft_beside(&target, bytes)?;
        if let Some(existing) = existing {
            draft.as_file().set_permissions(existing.permissions())?;
        }
        draft.persist(target)?;
        Ok(())
    };
    write().map_err(|error| cannot_write(path, &error))
}

/// Writes `bytes` whole as `STEM.EXTENSION` in `folder`, or under the first numbered name that is
/// free, and returns the path.
pub fn write_new(folder: &Path, stem: &str, extension: &str, bytes: &[u8]) -> Result<PathBuf> {
    let mut path = folder.join(format!("{stem}.{extension}"));
    let mut draft = draft_beside(&path, bytes).map_err(|error| cannot_write(&path, &error))?;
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

/// A temporary file that holds `bytes`, near enough to `path` to be renamed to it.
fn draft_beside(path: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    let folder = path.parent().unwrap_or(Path::new(""));
    // `make_in` gives the usual permissions, where `tempfile_in` would make the file private.
    let mut draft = tempfile::Builder::new().make_in(folder, |name| File::create_new(name))?;
    draft.write_all(bytes)?;
    draft.as_file().sync_all()?;
    Ok(draft)
}

fn cannot_write(path: &Path, error: &io::Error) -> Error {
    Error::tool(format_args!("cannot write {}: {error}", path.display()))
}

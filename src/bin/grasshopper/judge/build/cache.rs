//! Finished builds, named by a hash of all that went into them.

use std::fs::File;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use tempfile::NamedTempFile;

use crate::judge::process::Wiring;
use crate::judge::{Error, Result, shown};

pub struct Cache {
    folder: PathBuf,
}

impl Cache {
    /// `None` if the user has no place for one.
    pub fn find() -> Option<Self> {
        let folder = Self::root()?.join("grasshopper");
        Some(Self { folder })
    }

    /// The user's folder for every program's cache.
    pub fn root() -> Option<PathBuf> {
        absolute_path_in("XDG_CACHE_HOME")
            .or_else(|| Some(absolute_path_in("HOME")?.join(".cache")))
    }

    /// Copies the build to `program`, if it is there and whole.
    pub fn fetch(&self, key: &str, program: &Path) -> Option<Wiring> {
        for wiring in [Wiring::Private, Wiring::Standard] {
            if fs::copy(self.entry(key, wiring), program).is_ok() && unseal(program).is_ok() {
                return Some(wiring);
            }
        }
        // A damaged copy must not be in the way of the new build.
        let _ = fs::remove_file(program);
        None
    }

    /// A cache that may not be written is done without, but a full disk is for the user to mend.
    pub fn store(&self, key: &str, program: &Path, wiring: Wiring) -> Result<()> {
        let copy_whole = || -> io::Result<()> {
            fs::create_dir_all(&self.folder)?;
            let draft = NamedTempFile::new_in(&self.folder)?;
            fs::copy(program, &draft)?;
            seal(draft.path())?;
            draft.persist(self.entry(key, wiring))?;
            Ok(())
        };
        let no_room = [ErrorKind::StorageFull, ErrorKind::QuotaExceeded];
        match copy_whole() {
            Err(error) if no_room.contains(&error.kind()) => Err(Error::Tool(format!(
                "cannot keep the build in {}: {error}",
                shown(&self.folder)
            ))),
            _ => Ok(()),
        }
    }

    fn entry(&self, key: &str, wiring: Wiring) -> PathBuf {
        let kind = match wiring {
            Wiring::Private => "function",
            Wiring::Standard => "program",
        };
        self.folder.join(format!("{key}.{kind}"))
    }
}

fn absolute_path_in(variable: &str) -> Option<PathBuf> {
    let path = PathBuf::from(env::var_os(variable)?);
    if path.is_absolute() { Some(path) } else { None }
}

/// Appends a checksum, since a power cut can leave a file empty, short or with a hole.
fn seal(file: &Path) -> io::Result<()> {
    let checksum = crc32fast::hash(&fs::read(file)?);
    let mut file = File::options().append(true).open(file)?;
    file.write_all(&checksum.to_le_bytes())
}

/// Takes the checksum off again. It is an error if that is wrong.
fn unseal(file: &Path) -> io::Result<()> {
    let bytes = fs::read(file)?;
    match bytes.split_last_chunk() {
        Some((build, checksum)) if crc32fast::hash(build) == u32::from_le_bytes(*checksum) => {
            let file = File::options().write(true).open(file)?;
            file.set_len(build.len() as u64)
        }
        _ => Err(ErrorKind::InvalidData.into()),
    }
}

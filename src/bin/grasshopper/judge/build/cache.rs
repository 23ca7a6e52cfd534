//! Finished builds, named by a hash of all that went into them.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use tempfile::NamedTempFile;

use crate::judge::process::Wiring;
use crate::judge::{Error, Result};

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
        let absolute = |variable| {
            Some(PathBuf::from(env::var_os(variable)?)).filter(|path| path.is_absolute())
        };
        absolute("XDG_CACHE_HOME").or_else(|| Some(absolute("HOME")?.join(".cache")))
    }

    /// Copies the build to `program`, if it is there.
    pub fn fetch(&self, key: &str, program: &Path) -> Option<Wiring> {
        let mut wirings = [Wiring::Private, Wiring::Standard].into_iter();
        wirings.find(|&wiring| fs::copy(self.entry(key, wiring), program).is_ok())
    }

    /// A cache that may not be written is done without, but a full disk is for the user to mend.
    pub fn store(&self, key: &str, program: &Path, wiring: Wiring) -> Result<()> {
        let copy_whole = || -> io::Result<()> {
            fs::create_dir_all(&self.folder)?;
            let draft = NamedTempFile::new_in(&self.folder)?;
            fs::copy(program, &draft)?;
            draft.persist(self.entry(key, wiring))?;
            Ok(())
        };
        let no_room = [ErrorKind::StorageFull, ErrorKind::QuotaExceeded];
        match copy_whole() {
            Err(error) if no_room.contains(&error.kind()) => Err(Error::Tool(format!(
                "cannot keep the build in {}: {error}",
                self.folder.display()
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

//! Finished builds, named by a hash of all that went into them.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

use tempfile::TempDir;

use crate::judge::process::{Cleanup, Wiring};

/// A folder that is removed when dropped, on Ctrl-C too.
pub struct Scratch {
    // Fields drop in order: the folder goes before a pending signal takes effect.
    folder: TempDir,
    _cleanup: Cleanup,
}

impl Scratch {
    fn new_in(parent: &Path) -> io::Result<Self> {
        let _cleanup = Cleanup::begin()?;
        fs::create_dir_all(parent)?;
        let folder = TempDir::with_prefix_in("grasshopper-build-", parent)?;
        Ok(Self { folder, _cleanup })
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }
}

pub struct Cache {
    /// `None` if the user has no cache folder that can be written.
    folder: Option<PathBuf>,
}

impl Cache {
    /// The cache, and a folder to build in from which a rename reaches it.
    pub fn open() -> io::Result<(Self, Scratch)> {
        let absolute = |variable| {
            Some(PathBuf::from(env::var_os(variable)?)).filter(|path| path.is_absolute())
        };
        let root = absolute("XDG_CACHE_HOME").or_else(|| Some(absolute("HOME")?.join(".cache")));
        let folder = root.map(|root| root.join("grasshopper"));
        match folder.as_deref().map(Scratch::new_in) {
            Some(Ok(scratch)) => Ok((Self { folder }, scratch)),
            _ => Ok((Self { folder: None }, Scratch::new_in(&env::temp_dir())?)),
        }
    }

    /// Whether builds stay in the scratch folder.
    pub fn is_temporary(&self) -> bool {
        self.folder.is_none()
    }

    pub fn find(&self, key: &str) -> Option<(PathBuf, Wiring)> {
        let mut wirings = [Wiring::Private, Wiring::Standard].into_iter();
        wirings.find_map(|wiring| {
            Some((
                self.entry(key, wiring).filter(|path| path.is_file())?,
                wiring,
            ))
        })
    }

    /// Moves `program` in, and returns where it is now.
    pub fn store(&self, key: &str, program: &Path, wiring: Wiring) -> io::Result<PathBuf> {
        match self.entry(key, wiring) {
            Some(entry) => fs::rename(program, &entry).map(|()| entry),
            None => Ok(program.into()),
        }
    }

    fn entry(&self, key: &str, wiring: Wiring) -> Option<PathBuf> {
        let kind = match wiring {
            Wiring::Private => "function",
            Wiring::Standard => "program",
        };
        Some(self.folder.as_ref()?.join(format!("{key}.{kind}")))
    }
}

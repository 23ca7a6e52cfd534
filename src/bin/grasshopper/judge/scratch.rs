//! A folder to build and run in.

use std::path::{Path, PathBuf};
use std::{env, fs};

use tempfile::TempDir;

use super::process::{Cleanup, forbids_programs};
use super::{Error, Result, shown};

/// It is removed when dropped, on Ctrl-C too.
pub struct Scratch {
    // Fields drop in order: the folder goes before a pending signal takes effect.
    folder: TempDir,
    _cleanup: Cleanup,
}

impl Scratch {
    pub fn new() -> Result<Self> {
        let _cleanup = Cleanup::begin()?;
        // A build runs from here, so a temporary folder that forbids that gives way to the caches'.
        let mut parent = env::temp_dir();
        if forbids_programs(&parent)
            && let Some(caches) = caches()
        {
            parent = caches;
            fs::create_dir_all(&parent)?;
        }
        let folder = TempDir::with_prefix_in("grasshopper-build-", &parent)
            .map_err(|error| Error::Tool(format!("cannot build in {}: {error}", shown(&parent))))?;
        Ok(Self { folder, _cleanup })
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }
}

/// The user's folder for every program's cache.
fn caches() -> Option<PathBuf> {
    let chosen = env::var_os("XDG_CACHE_HOME").map(PathBuf::from);
    let chosen = chosen.filter(|path| path.is_absolute());
    chosen.or_else(|| Some(env::home_dir()?.join(".cache")))
}

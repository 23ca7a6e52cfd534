//! A folder to build and run in.

use std::path::Path;
use std::{env, fs};

use tempfile::TempDir;

use super::cache::Cache;
use crate::judge::process::{Cleanup, forbids_programs};
use crate::judge::{Error, Result, shown};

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
            && let Some(caches) = Cache::root()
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

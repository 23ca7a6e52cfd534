//! A folder to build and run in.

use std::env;
use std::path::Path;

use tempfile::TempDir;

use crate::judge::process::Cleanup;
use crate::judge::{Error, Result};

/// It is removed when dropped, on Ctrl-C too.
pub struct Scratch {
    // Fields drop in order: the folder goes before a pending signal takes effect.
    folder: TempDir,
    _cleanup: Cleanup,
}

impl Scratch {
    pub fn new() -> Result<Self> {
        let _cleanup = Cleanup::begin()?;
        let folder = TempDir::with_prefix("grasshopper-build-").map_err(|error| {
            let parent = env::temp_dir();
            Error::Tool(format!("cannot build in {}: {error}", parent.display()))
        })?;
        Ok(Self { folder, _cleanup })
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }
}

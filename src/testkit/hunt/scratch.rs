//! The children's folder for temporary files, since one that crashes cannot tidy up.

use std::io;

use tempfile::TempDir;

/// It starts with a link to each of the caller's temporary files, which the solver may need.
pub fn scratch() -> io::Result<TempDir> {
    cfg_select! {
        unix => {
            let entries = std::fs::read_dir(std::path::absolute(std::env::temp_dir())?)?;
            let entries: Vec<_> = entries.collect::<io::Result<_>>()?;
            let scratch = TempDir::new()?;
            for entry in entries {
                std::os::unix::fs::symlink(entry.path(), scratch.path().join(entry.file_name()))?;
            }
            Ok(scratch)
        }
        _ => Err(io::ErrorKind::Unsupported.into()),
    }
}

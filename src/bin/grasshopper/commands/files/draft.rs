//! The hidden file that is written first, and then renamed.

use std::fs::{File, Metadata};
use std::io::{self, Write};
use std::path::Path;

use tempfile::NamedTempFile;

/// A temporary file that holds `bytes`, near enough to `path` to be renamed to it, with the
/// owner and permissions of `model`.
pub fn draft_beside(
    path: &Path,
    model: Option<&Metadata>,
    bytes: &[u8],
) -> io::Result<NamedTempFile> {
    let folder = path.parent().unwrap_or(Path::new(""));
    // `make_in` gives the usual permissions, where `tempfile_in` would make the file private.
    let mut draft = tempfile::Builder::new()
        .prefix(".tmp-grasshopper-")
        .make_in(folder, |name| File::create_new(name))?;
    if let Some(model) = model {
        #[cfg(unix)]
        copy_owner(model, draft.as_file());
        draft.as_file().set_permissions(model.permissions())?;
    }
    draft.write_all(bytes)?;
    draft.as_file().sync_all()?;
    Ok(draft)
}

/// Only root may give a file away, but anyone may keep a group that they are in.
#[cfg(unix)]
fn copy_owner(model: &Metadata, file: &File) {
    use std::os::unix::fs::{MetadataExt, fchown};

    if fchown(file, Some(model.uid()), Some(model.gid())).is_err() {
        let _ = fchown(file, None, Some(model.gid()));
    }
}

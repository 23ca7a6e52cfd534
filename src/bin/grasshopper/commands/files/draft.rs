//! The hidden file that is written first, and then renamed.
//!
//! A process that is killed cannot remove its draft, so the next one to write that file does. The
//! draft's name follows from the file's, and its writer keeps it locked. So a draft that can be
//! locked has been abandoned.

use std::fs::{self, File, Metadata};
use std::hash::BuildHasher;
use std::io::{self, Write};
use std::path::Path;

use rustc_hash::FxBuildHasher;
use same_file::Handle;
use tempfile::NamedTempFile;

/// Processes that write one file at once number their drafts. So many numbers are cleaned up.
const LIKELY_WRITERS: usize = 16;

/// A temporary file that holds `bytes`, near enough to `path` to be renamed to it, with the
/// owner and permissions of `model`.
pub fn draft_beside(
    path: &Path,
    model: Option<&Metadata>,
    bytes: &[u8],
) -> io::Result<NamedTempFile> {
    #[cfg(target_os = "linux")]
    survive_the_size_limit();
    let mut draft = empty_draft(path)?;
    if let Some(model) = model {
        #[cfg(unix)]
        copy_owner(model, draft.as_file());
        draft.as_file().set_permissions(model.permissions())?;
    }
    draft.write_all(bytes)?;
    draft.as_file().sync_all()?;
    Ok(draft)
}

/// A write past `ulimit -f` then fails as any other does, and its draft is removed. Unlike ignoring
/// the signal, a handler is not passed on to the programs that we start.
#[cfg(target_os = "linux")]
fn survive_the_size_limit() {
    use std::sync::Once;
    use std::sync::atomic::AtomicBool;

    static HANDLER: Once = Once::new();
    static IS_PAST_LIMIT: AtomicBool = AtomicBool::new(false);
    HANDLER.call_once(|| {
        let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, &IS_PAST_LIMIT);
    });
}

/// Removes the drafts of `path` that no process is writing. One that cannot be removed is harmless.
pub fn remove_abandoned_drafts(path: &Path) {
    for number in 0..LIKELY_WRITERS {
        let draft = path.with_file_name(draft_name(path, number));
        let _ = remove_if_abandoned(&draft);
    }
}

fn remove_if_abandoned(draft: &Path) -> io::Result<()> {
    if !draft.symlink_metadata()?.is_file() {
        return Ok(());
    }
    let file = File::options().write(true).open(draft)?;
    if file.try_lock().is_ok() && is_still_at(&file, draft)? {
        fs::remove_file(draft)?;
    }
    Ok(())
}

/// It has a hash of the file's name, which may itself be as long as a name can be.
fn draft_name(path: &Path, number: usize) -> String {
    let hash = FxBuildHasher.hash_one(path.file_name());
    format!(".tmp-grasshopper-{hash:x}-{number}")
}

/// Takes the first number that is free.
fn empty_draft(path: &Path) -> io::Result<NamedTempFile> {
    let folder = path.parent().unwrap_or(Path::new(""));
    let mut number = 0;
    loop {
        // `make_in` gives the usual permissions, where `tempfile_in` would make the file private.
        let made = tempfile::Builder::new()
            .prefix(&draft_name(path, number))
            .rand_bytes(0)
            .make_in(folder, create_locked);
        match made {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => number += 1,
            made => return made,
        }
    }
}

fn create_locked(draft: &Path) -> io::Result<File> {
    let file = File::create_new(draft)?;
    // Until it is locked it looks abandoned, and may be removed. Where locks fail, it never is.
    if file.lock().is_ok() && !is_still_at(&file, draft)? {
        return Err(io::ErrorKind::AlreadyExists.into());
    }
    Ok(file)
}

fn is_still_at(file: &File, path: &Path) -> io::Result<bool> {
    match Handle::from_path(path) {
        Ok(found) => Ok(found == Handle::from_file(file.try_clone()?)?),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(false),
        Err(error) => Err(error),
    }
}

/// Only root may give a file away, but anyone may keep a group that they are in.
#[cfg(unix)]
fn copy_owner(model: &Metadata, file: &File) {
    use std::os::unix::fs::{MetadataExt, fchown};

    if fchown(file, Some(model.uid()), Some(model.gid())).is_err() {
        let _ = fchown(file, None, Some(model.gid()));
    }
}

//! Plays a folder of stored cases again.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use arbitrary::{Arbitrary, Unstructured};

use super::{Case, Failure, Outcome};
use crate::game::test_file::MAX_BYTES;

/// Runs `check` on each file in `folder`, and returns their number.
///
/// A `.txt` or `.in` file is a case file. Any other is a fuzzer's input, for a target that takes a
/// `T`. Names that start with a dot are skipped.
///
/// ```
/// use grasshopper::game::Secret;
/// use grasshopper::testkit::{check, replay};
///
/// replay::<Secret>("fuzz/seeds/honest", |case| {
///     check(|n, s, kombo| grasshopper::solve(n, s, kombo), case)
/// })?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// At the first file that fails or cannot be read, and when there is no file at all.
pub fn replay<T>(
    folder: impl AsRef<Path>,
    mut check: impl FnMut(&Case) -> Result<Vec<Outcome>, Failure>,
) -> Result<usize, Failure>
where
    T: for<'a> Arbitrary<'a> + Into<Case>,
{
    let unreadable =
        |path: &Path, error| Failure::new("unreadable", format!("{}: {error}", path.display()));
    let paths = files(folder.as_ref()).map_err(|error| unreadable(folder.as_ref(), error))?;
    for path in &paths {
        let case = read::<T>(path).map_err(|error| unreadable(path, error))?;
        check(&case).map_err(|failure| {
            failure.noting(format_args!("It is stored in {}.", path.display()))
        })?;
    }
    Ok(paths.len())
}

fn files(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        paths.extend(
            (!entry.file_name().as_encoded_bytes().starts_with(b".")).then(|| entry.path()),
        );
    }
    paths.sort();
    if paths.is_empty() {
        Err(io::Error::other("there is no case in it"))
    } else {
        Ok(paths)
    }
}

fn read<T: for<'a> Arbitrary<'a> + Into<Case>>(path: &Path) -> io::Result<Case> {
    let mut bytes = Vec::new();
    if File::open(path)?
        .take(MAX_BYTES as u64 + 1)
        .read_to_end(&mut bytes)?
        > MAX_BYTES
    {
        Err(io::Error::other(format!(
            "larger than the limit of {} MB",
            MAX_BYTES >> 20
        )))
    } else if is_text(path) {
        Case::parse(&bytes).map_err(io::Error::other)
    } else {
        from_bytes::<T>(&bytes).map_err(io::Error::other)
    }
}

/// The name decides, so that a typo in a case is not taken for bytes.
pub(crate) fn is_text(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    ["txt", "in"]
        .iter()
        .any(|text| extension.eq_ignore_ascii_case(text))
}

/// What a fuzz target that takes a `T` makes of `bytes`.
pub(crate) fn from_bytes<T: for<'a> Arbitrary<'a> + Into<Case>>(
    bytes: &[u8],
) -> arbitrary::Result<Case> {
    T::arbitrary_take_rest(Unstructured::new(bytes)).map(T::into)
}

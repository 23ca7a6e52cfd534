//! Reads stored cases, and plays a folder of them again.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use arbitrary::{Arbitrary, Unstructured};

use crate::game::test_file::MAX_BYTES;
use crate::testkit::{Case, Failure, Outcome, ParseError};

/// Runs `check` on each file in `folder`, and returns their number.
///
/// The files are read as by [`read_case`]. Names that start with a dot are skipped. A check of your
/// own need not give any outcomes.
///
/// ```
/// use grasshopper::game::Secret;
/// use grasshopper::testkit::{check, replay};
///
/// # let scratch = tempfile::tempdir()?;
/// # let folder = scratch.path();
/// std::fs::write(folder.join("last-button.txt"), "1 4 2\nAAAB\n")?;
/// let files = replay::<Secret>(folder, |case| {
///     check(|n, s, kombo| grasshopper::solve(n, s, kombo), case)
/// })?;
/// assert_eq!(files, 1);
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
    let folder = folder.as_ref();
    let paths = files(folder).map_err(|error| unreadable(folder, error))?;
    if paths.is_empty() {
        return Err(unreadable(folder, "there is no case in it"));
    }
    for path in &paths {
        let case = read_case::<T>(path)?;
        if let Err(mut failure) = check(&case) {
            if failure.case().is_none() {
                failure = failure.with_case(case);
            }
            return Err(failure.noting(format_args!("It is stored in {}.", path.display())));
        }
    }
    Ok(paths.len())
}

/// The case that is stored at `path`.
///
/// A `.txt` or `.in` file must be a case file. Any other may also be a fuzzer's bytes, for a target
/// that takes a `T`.
///
/// # Errors
/// When the file cannot be read, is over 1 MB, or makes no sense.
pub fn read_case<T>(path: impl AsRef<Path>) -> Result<Case, Failure>
where
    T: for<'a> Arbitrary<'a> + Into<Case>,
{
    let path = path.as_ref();
    read::<T>(path).map_err(|error| unreadable(path, error))
}

pub(crate) fn unreadable(path: &Path, cause: impl Display) -> Failure {
    Failure::new("unreadable", format!("{}: {cause}", path.display()))
}

/// In the order of their names.
pub(crate) fn files(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        if !entry.file_name().as_encoded_bytes().starts_with(b".") {
            paths.push(entry.path());
        }
    }
    paths.sort();
    Ok(paths)
}

fn read<T: for<'a> Arbitrary<'a> + Into<Case>>(path: &Path) -> io::Result<Case> {
    let mut bytes = Vec::new();
    let mut start = File::open(path)?.take(MAX_BYTES as u64 + 1);
    start.read_to_end(&mut bytes)?;
    if bytes.len() > MAX_BYTES {
        let cause = format!("larger than the limit of {} MB", MAX_BYTES >> 20);
        Err(io::Error::other(cause))
    } else {
        stored_case(path, &bytes, from_bytes::<T>).map_err(io::Error::other)
    }
}

/// The case that is stored as `bytes` at `path`: a case file, or else what `decode` makes of them.
pub(crate) fn stored_case(
    path: &Path,
    bytes: &[u8],
    decode: fn(&[u8]) -> arbitrary::Result<Case>,
) -> Result<Case, ParseError> {
    match Case::parse(bytes) {
        Err(error) if !is_text(path) => decode(bytes).or(Err(error)),
        parsed => parsed,
    }
}

/// The name decides, so that a typo in a case is not taken for bytes.
fn is_text(path: &Path) -> bool {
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

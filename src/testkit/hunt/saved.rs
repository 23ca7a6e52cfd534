//! The folder of cases that have failed before.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use crate::game::Secret;
use crate::testkit::case::replay::{files, unreadable};
use crate::testkit::{Case, Failure, read_case};

pub struct SavedCase {
    pub path: PathBuf,
    pub case: Case,
}

/// Every case in `folder`, which need not exist. A fuzzer's artifact is taken for a [`Secret`].
pub fn read_all(folder: &Path) -> Result<Vec<SavedCase>, Failure> {
    let paths = match files(folder) {
        Err(error) if error.kind() == ErrorKind::NotFound => Vec::new(),
        listed => listed.map_err(|error| unreadable(folder, error))?,
    };
    let read = |path: PathBuf| {
        let case = read_case::<Secret>(&path)?;
        Ok(SavedCase { path, case })
    };
    paths
        .into_iter()
        .filter(|path| !path.is_dir())
        .map(read)
        .collect()
}

/// Writes `case` whole under the first name that is free, unless a file holds it already.
pub fn save(folder: &Path, case: &Case) -> io::Result<PathBuf> {
    let text = format!("{case}\n");
    if text.len() > crate::game::test_file::MAX_BYTES {
        return Err(io::Error::other("it is too large to be read again"));
    }
    fs::create_dir_all(folder)?;
    // `make_in` gives the usual permissions, where `tempfile_in` would make the file private.
    let mut draft = tempfile::Builder::new().make_in(folder, |name| File::create_new(name))?;
    draft.write_all(text.as_bytes())?;
    let mut number = 1;
    loop {
        let path = folder.join(format!("case-{number}.txt"));
        match draft.persist_noclobber(&path) {
            Ok(_) => return Ok(path),
            Err(taken) if taken.error.kind() == ErrorKind::AlreadyExists => draft = taken.file,
            Err(other) => return Err(other.error),
        }
        if read_case::<Secret>(&path).as_ref() == Ok(case) {
            return Ok(path);
        }
        number += 1;
    }
}

//! What `--out` may name, which is checked before the search starts.

use std::fs::{self, File};
use std::io;
use std::path::Path;

use grasshopper::exercise::file;
use grasshopper::testkit::Case;

use crate::commands::exit::{Error, Result};
use crate::commands::files::{Input, is_stream};
use crate::exercise::MAX_GRID_BYTES;
use crate::judge::shown;

/// Refuses a file that holds anything but a case, and a place that cannot be written.
pub fn check(path: &Path) -> Result<()> {
    if is_stream(path) {
        return Ok(());
    }
    if path.is_file() && !may_be_replaced(path) {
        return Err(Error::bad_input(format_args!(
            "--out names {}, which holds something other than a case, and would be lost",
            shown(path)
        )));
    }
    try_writing(path)
        .map_err(|error| Error::tool(format_args!("cannot write {}: {error}", shown(path))))
}

fn may_be_replaced(path: &Path) -> bool {
    // With the dot, a file that is named `-` is not taken for standard input.
    let Ok(input) = Input::read(Some(&Path::new(".").join(path)), MAX_GRID_BYTES) else {
        return false;
    };
    // The grid's reader passes over a title, with a note. Those words would be lost.
    let is_bare_grid = file::read(&input.bytes).is_ok_and(|parsed| parsed.notes.is_empty());
    input.bytes.is_empty() || is_bare_grid || Case::parse(&input.bytes).is_ok()
}

fn try_writing(path: &Path) -> io::Result<()> {
    if let Ok(existing) = fs::metadata(path) {
        if existing.permissions().readonly() {
            return Err(io::Error::other("the file is read-only"));
        }
        File::options().write(true).open(path)?;
    }
    let path = Path::new(".").join(path);
    tempfile::tempfile_in(path.parent().unwrap_or(&path)).map(drop)
}

//! What `--out` may name, which is checked before the search starts.

use std::path::Path;

use grasshopper::exercise::{LARGEST_SIDE, Layout};
use grasshopper::game::test_file::Test;

use crate::commands::exit::{Error, Result};
use crate::commands::files::{Input, check_writable, is_stream};
use crate::exercise::{MAX_GRID_BYTES, read_fair_grid};
use crate::judge::shown;

/// A shrunk case is one game, or that and one before it. A longer test is likely to be the user's.
const MOST_SCENARIOS: usize = 2;

/// Refuses a file that may be the user's own work, and a place that cannot be written.
pub fn check(path: &Path) -> Result<()> {
    if is_stream(path) {
        return Ok(());
    }
    // With the dot, a file that is named `-` is not taken for standard input.
    if path.is_file() && !may_be_replaced(&Path::new(".").join(path)) {
        return Err(Error::bad_input(format_args!(
            "--out names {}, which is not a shrunk case as `hunt` writes one, and would be lost; \
             remove it, or name another file",
            shown(path)
        )));
    }
    check_writable(path)
}

/// Whether it is empty, or a shrunk case in the very bytes that a hunt would write.
fn may_be_replaced(path: &Path) -> bool {
    let Ok(Input { bytes, .. }) = Input::read(Some(path), MAX_GRID_BYTES) else {
        return false;
    };
    let holds = |text: String| text.as_bytes() == bytes;
    if let Ok(test) = Test::parse(&bytes) {
        return test.secrets().len() <= MOST_SCENARIOS && holds(format!("{test}\n"));
    }
    match read_fair_grid(Some(path), LARGEST_SIDE) {
        Ok(grid) => Layout::ALL
            .iter()
            .any(|&layout| holds(grid.to_text(layout))),
        Err(_) => bytes.is_empty(),
    }
}

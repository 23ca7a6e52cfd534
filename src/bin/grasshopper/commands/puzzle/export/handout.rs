//! The files of an export, and how each is written.

use std::fs;
use std::path::{Path, PathBuf};

use crate::commands::console::note;
use crate::commands::exit::{Error, Result};
use crate::commands::files::write_if_free;
use crate::judge::cpp::{GRADER, HEADER, SKELETON};
use crate::judge::shown;
use crate::judge::suite::SuiteTest;

/// A file to write.
pub struct Handout {
    /// From the folder of the export.
    pub path: PathBuf,
    pub text: String,
}

/// What a contestant needs to build a solution.
pub fn starter_kit(folder: &str) -> Vec<Handout> {
    let folder = Path::new(folder);
    vec![
        Handout::new(folder.join("grader.cpp"), GRADER),
        Handout::new(folder.join("cekirge.h"), HEADER),
        Handout::new(folder.join("solution.cpp"), SKELETON),
    ]
}

impl Handout {
    pub fn new(path: impl Into<PathBuf>, text: impl Into<String>) -> Self {
        Self {
            path: path.into(),
            text: text.into(),
        }
    }

    /// With a name such as `01-small-n4.in`.
    pub fn test(folder: &str, entry: &SuiteTest) -> Self {
        let buttons = entry.test.size().buttons();
        let path = format!("{folder}/{:02}-{}-n{buttons}.in", entry.number, entry.sweep);
        Self::new(path, format!("{}\n", entry.test))
    }

    /// Whether it was written.
    pub fn write_unless_taken(&self, export: &Path) -> Result<bool> {
        let path = export.join(&self.path);
        let folder = path.parent().expect("a handout has a name");
        fs::create_dir_all(folder)
            .map_err(|error| Error::tool(format_args!("cannot make {}: {error}", shown(folder))))?;

        let is_written = write_if_free(&path, self.text.as_bytes())?;
        if !is_written && !self.is_at(&path) {
            let path = shown(&path);
            note(format_args!(
                "note: kept your {path}, which differs from ours"
            ));
        }
        Ok(is_written)
    }

    fn is_at(&self, path: &Path) -> bool {
        // Reading a pipe would wait for its other end.
        path.is_file() && fs::read(path).is_ok_and(|found| found == self.text.as_bytes())
    }
}

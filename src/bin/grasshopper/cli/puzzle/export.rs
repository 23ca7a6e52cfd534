//! `grasshopper export`

use std::fs;
use std::path::{Path, PathBuf};

use grasshopper::game::Size;

use crate::cli::console::{note, print_line};
use crate::cli::exit::{Error, Result, Status};
use crate::cli::files::write_new;
use crate::judge::cpp::{GRADER, HEADER, SKELETON};
use crate::judge::shown;
use crate::judge::suite::{self, SuiteTest};

/// Write what a contest hands out: a C++ grader, its header, a skeleton solution and the tests
///
/// They need only a C++ compiler, so a solution can be run under a debugger, on any system. A file
/// that exists is left as it is.
#[derive(clap::Args)]
pub struct Args {
    /// The folder, which is made if need be
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

/// A file to write.
struct Handout {
    /// From the folder of the export.
    path: String,
    text: String,
}

pub fn run(args: Args) -> Result {
    let folder = args.folder;
    if folder.exists() && !folder.is_dir() {
        let message = format!("{}: this is not a folder", shown(&folder));
        return Err(Error::bad_input(message));
    }
    let handouts = handouts();
    let mut written = 0;
    for handout in &handouts {
        if handout.write_unless_taken(&folder)? {
            written += 1;
        }
    }
    print_line(format_args!(
        "Wrote {written} of {} files in {}. There, build and play a test with:\n\
         g++ -g grader.cpp solution.cpp -o solution && ./solution < tests/subtask1/01-small-n4.in",
        handouts.len(),
        shown(&folder),
    ))?;
    Ok(Status::Success)
}

fn handouts() -> Vec<Handout> {
    let mut handouts = vec![
        Handout::new("grader.cpp", GRADER),
        Handout::new("cekirge.h", HEADER),
        Handout::new("solution.cpp", SKELETON),
    ];
    for attacks in Size::ATTACKS {
        for entry in suite::subtask(attacks) {
            let path = format!("tests/subtask{attacks}/{}.in", test_name(&entry));
            handouts.push(Handout::new(path, format!("{}\n", entry.test)));
        }
    }
    handouts
}

/// Such as `01-small-n4`. The names sort in the order of play.
fn test_name(entry: &SuiteTest) -> String {
    let buttons = entry.test.size().buttons();
    format!("{:02}-{}-n{buttons}", entry.number, entry.sweep)
}

impl Handout {
    fn new(path: impl Into<String>, text: impl Into<String>) -> Self {
        Self {
            path: path.into(),
            text: text.into(),
        }
    }

    /// Whether it was written.
    fn write_unless_taken(&self, export: &Path) -> Result<bool> {
        let path = export.join(&self.path);
        if path.symlink_metadata().is_ok() {
            if !self.is_at(&path) {
                let path = shown(&path);
                note(format_args!(
                    "note: kept your {path}, which differs from ours"
                ));
            }
            return Ok(false);
        }
        let folder = path.parent().expect("a handout has a name");
        fs::create_dir_all(folder)
            .map_err(|error| Error::tool(format_args!("cannot make {}: {error}", shown(folder))))?;
        let name = self.path.rsplit('/').next().expect("a handout has a name");
        let (stem, extension) = name.rsplit_once('.').expect("a handout has an extension");
        write_new(folder, stem, extension, self.text.as_bytes())?;
        Ok(true)
    }

    fn is_at(&self, path: &Path) -> bool {
        // Reading a pipe would wait for its other end.
        path.is_file() && fs::read(path).is_ok_and(|found| found == self.text.as_bytes())
    }
}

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

struct Handout {
    folder: PathBuf,
    stem: String,
    extension: &'static str,
    text: String,
}

pub fn run(Args { folder }: Args) -> Result {
    if folder.exists() && !folder.is_dir() {
        let folder = shown(&folder);
        return Err(Error::bad_input(format_args!(
            "{folder}: this is not a folder"
        )));
    }
    let (handouts, mut written) = (handouts(&folder), 0);
    for handout in &handouts {
        written += usize::from(handout.write_unless_taken()?);
    }
    let (all, folder) = (handouts.len(), shown(&folder));
    print_line(format_args!(
        "Wrote {written} of {all} files in {folder}. There, build and play a test with:\n\
         g++ -g grader.cpp solution.cpp -o solution && ./solution < tests/subtask1/01-small-n4.in"
    ))?;
    Ok(Status::Success)
}

fn handouts(folder: &Path) -> Vec<Handout> {
    let source = |(stem, extension, text): (&str, _, &str)| Handout {
        folder: folder.into(),
        stem: stem.into(),
        extension,
        text: text.into(),
    };
    let test = |SuiteTest {
                    number,
                    sweep,
                    test,
                }| Handout {
        folder: folder.join(format!("tests/subtask{}", test.size().attacks())),
        stem: format!("{number:02}-{sweep}-n{}", test.size().buttons()),
        extension: "in",
        text: format!("{test}\n"),
    };
    let sources = [
        ("grader", "cpp", GRADER),
        ("cekirge", "h", HEADER),
        ("solution", "cpp", SKELETON),
    ];
    let tests = Size::ATTACKS.flat_map(suite::subtask).map(test);
    sources.map(source).into_iter().chain(tests).collect()
}

impl Handout {
    /// Whether it was written.
    fn write_unless_taken(&self) -> Result<bool> {
        let path = self
            .folder
            .join(format!("{}.{}", self.stem, self.extension));
        if path.symlink_metadata().is_ok() {
            let is_the_same =
                path.is_file() && fs::read(&path).is_ok_and(|it| it == self.text.as_bytes());
            if !is_the_same {
                note(format_args!(
                    "note: kept your {}, which differs from ours",
                    shown(&path)
                ));
            }
            return Ok(false);
        }
        fs::create_dir_all(&self.folder).map_err(|error| {
            Error::tool(format_args!("cannot make {}: {error}", shown(&self.folder)))
        })?;
        write_new(
            &self.folder,
            &self.stem,
            self.extension,
            self.text.as_bytes(),
        )?;
        Ok(true)
    }
}

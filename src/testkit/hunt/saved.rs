//! The folder of cases that have failed before.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::{env, thread};

use super::launch::{program_name, test_program};
use super::say;
use crate::game::Secret;
use crate::testkit::case::replay::{files, unreadable};
use crate::testkit::check::watch::lock;
use crate::testkit::{Case, Failure, read_case};

/// The end of a solver's type names its folder, if its thread cannot.
const LONGEST_NAME: usize = 60;

pub struct Folder {
    path: PathBuf,
    /// The program's folder, whose own files belong to every thread that has no name.
    shared: Option<PathBuf>,
}

impl Folder {
    /// Unless one is `given`, it is in the user's crate, and belongs to this test alone.
    pub fn new(given: Option<PathBuf>, solver: &str) -> Self {
        if let Some(path) = given {
            return Self { path, shared: None };
        }
        let mut program = PathBuf::from(env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default());
        program.push("grasshopper-regressions");
        program.push(test_program().unwrap_or_else(program_name));
        match thread::current().name() {
            Some(test) => Self {
                path: program.join(hyphenated(test)),
                shared: None,
            },
            None => Self {
                path: program.join(name_for_this_thread(solver)),
                shared: Some(program),
            },
        }
    }

    /// Every case that `fits`. A fuzzer's bytes are taken for a [`Secret`].
    pub fn read(&self, fits: impl Fn(&Case) -> bool) -> Result<Vec<Case>, Failure> {
        let mut cases = Vec::new();
        for path in self.files()? {
            let case = read_case::<Secret>(&path)?;
            if fits(&case) {
                cases.push(case);
            } else {
                let path = path.display();
                say(format_args!(
                    "{path} is skipped: its size or guard is not this hunt's."
                ));
            }
        }
        Ok(cases)
    }

    /// Saves the case of `failure`, unless a file holds it already, and adds to the report where.
    pub fn save(&self, failure: Failure) -> Failure {
        let case = failure.case().expect("a hunt's failure has its case");
        let holds_it = |path: &PathBuf| read_case::<Secret>(path).as_ref() == Ok(case);
        let holder = self.files().into_iter().flatten().find(holds_it);
        let note = match holder.map_or_else(|| write(&self.path, case), Ok) {
            Ok(path) => format!(
                "It is saved as {}, which a hunt plays first.",
                path.display()
            ),
            Err(error) => format!("It could not be saved in {}: {error}", self.path.display()),
        };
        failure.noting(note)
    }

    fn files(&self) -> Result<Vec<PathBuf>, Failure> {
        let mut paths = Vec::new();
        for folder in self.shared.iter().chain([&self.path]) {
            match files(folder) {
                Err(error) if error.kind() == ErrorKind::NotFound => {}
                listed => paths.extend(listed.map_err(|error| unreadable(folder, error))?),
            }
        }
        paths.retain(|path| !path.is_dir());
        Ok(paths)
    }
}

fn hyphenated(name: &str) -> String {
    let words = name.split(|each: char| !each.is_alphanumeric() && each != '_');
    let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
    words.join("-")
}

/// The name of `solver`, and which of the threads that hunt such a solver this is.
fn name_for_this_thread(solver: &str) -> String {
    static HUNTERS: Mutex<Vec<(String, thread::ThreadId)>> = Mutex::new(Vec::new());
    let start = solver.ceil_char_boundary(solver.len().saturating_sub(LONGEST_NAME));
    let name = hyphenated(&solver[start..]);
    let hunter = (name.clone(), thread::current().id());
    let mut hunters = lock(&HUNTERS);
    hunters.push(hunter.clone());
    let earlier = hunters.iter().take_while(|other| **other != hunter);
    let number = 1 + earlier.filter(|(other, _)| *other == name).count();
    format!("{name}-{number}")
}

/// Writes `case` whole under the first name that is free.
fn write(folder: &Path, case: &Case) -> io::Result<PathBuf> {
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
        number += 1;
    }
}

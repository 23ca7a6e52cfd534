//! A short text for each pupil.

use std::collections::HashSet;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::{fs, io};

use grasshopper::text;

use super::hand_in::{HandIn, Item};
use super::pupil::{Attempt, Mark, Pupil};
use crate::commands::console::note;
use crate::commands::exit::{Error, Result};
use crate::commands::files::write_new;
use crate::commands::puzzle::problem::Problem;
use crate::commands::puzzle::score::notes::{Machine, Notes};
use crate::commands::puzzle::setup::Setup;
use crate::judge::shown;

/// A longer name leaves a file's name no room for a number and an extension.
const LONGEST_STEM_BYTES: usize = 200;

/// Stale texts are moved here and not replaced, since the teacher may have written in them.
const EARLIER: &str = ".earlier";

/// Makes the folder and clears it of these pupils' stale texts, before any marking, which may take
/// long.
pub fn prepare_folder(folder: &Path, hand_ins: &[HandIn]) -> Result<()> {
    let unwritable = |error: io::Error| {
        let folder = shown(folder);
        Error::tool(format_args!(
            "cannot write feedback into {folder}: {}",
            error.kind()
        ))
    };
    fs::create_dir_all(folder).map_err(unwritable)?;
    tempfile::tempfile_in(folder).map_err(unwritable)?;

    let headings: HashSet<String> = hand_ins.iter().map(|each| heading(&each.pupil)).collect();
    let earlier = folder.join(EARLIER);
    for entry in fs::read_dir(folder).map_err(unwritable)? {
        let path = entry.map_err(unwritable)?.path();
        if path.extension() != Some(OsStr::new("txt")) || !path.is_file() {
            continue;
        }
        let bytes = fs::read(&path).unwrap_or_default();
        let text = text::decode(&bytes).unwrap_or_default();
        if headings.contains(text.lines().next().unwrap_or_default()) {
            let stem = path.file_stem().unwrap_or_default().to_string_lossy();
            fs::create_dir_all(&earlier).map_err(unwritable)?;
            write_new(&earlier, &stem, "txt", &bytes)?;
            fs::remove_file(&path).map_err(unwritable)?;
        }
    }
    Ok(())
}

fn heading(pupil: &str) -> String {
    format!("Feedback for {}", shown(pupil.as_ref()))
}

/// Writes `PUPIL.txt`, or a numbered name if that is taken.
pub fn write(folder: &Path, pupil: &Pupil, setup: &Setup, problem: Problem) -> Result<()> {
    let mut paragraphs = vec![heading(pupil.name)];
    if let Some(best) = pupil.best().filter(|_| pupil.attempts.len() > 1) {
        let name = shown(&best.item.own_name);
        paragraphs.push(format!(
            "Each source file is judged alone, as a whole solution. The best is {name}, and only \
             that counts."
        ));
    }
    let others = pupil.attempts.iter().filter(|each| !pupil.is_best(each));
    for attempt in pupil.best().into_iter().chain(others) {
        paragraphs.push(section(attempt, setup, problem));
    }
    let text = paragraphs.join("\n\n") + "\n";

    let name = shown(pupil.name.as_ref());
    let stem = &name[..name.floor_char_boundary(LONGEST_STEM_BYTES)];
    let path = write_new(folder, stem, "txt", text.as_bytes())?;
    if path.file_stem() != Some(OsStr::new(stem)) {
        let path = shown(&path);
        note(format_args!(
            "note: {stem}.txt is taken, so the feedback is in {path}"
        ));
    }
    Ok(())
}

fn section(attempt: &Attempt, setup: &Setup, problem: Problem) -> String {
    let name = &attempt.item.own_name;
    let entry = setup.entry(Some(name));
    let machine = Machine::Pupils;
    let mut paragraphs = attempt.explanations(&Notes { entry, machine });
    match &attempt.mark {
        Mark::Scored(sheet) => paragraphs.insert(0, sheet.table.clone()),
        Mark::DoesNotCompile(_) => {
            let call = ["score".into()].into_iter().chain(problem.options());
            let score = entry.portable_command_line(call);
            paragraphs.push(format!("It earns 0 points. To replay it: {score}"));
        }
        // The rest of the cause is about the teacher's machine.
        Mark::NotJudged(_) => paragraphs = vec![attempt.verdict_with_cause()],
    }
    let text = without_our_path(&paragraphs.join("\n\n"), attempt.item);
    format!("== {}\n{text}", shown(name))
}

/// Compilers and runtimes name the file by its path here, which means nothing to the pupil.
fn without_our_path(text: &str, item: &Item) -> String {
    let relative = item.path.strip_prefix(".").unwrap_or(&item.path);
    let relative: PathBuf = relative.components().collect();
    let absolute = std::path::absolute(&relative).unwrap_or(relative.clone());
    let own_name = shown(&item.own_name);
    text.replace(&shown(&absolute), &shown(&relative))
        .replace(&shown(&relative), &own_name)
}

//! A short text for each pupil.

use std::fs;
use std::path::{Path, PathBuf};

use super::hand_in::HandIn;
use super::row::{Mark, Row};
use crate::commands::exit::{Error, Result};
use crate::commands::files::write_new;
use crate::commands::puzzle::score::notes::{Machine, Notes};
use crate::commands::puzzle::setup::Setup;
use crate::judge::shown;

/// A longer name leaves a file's name no room for a number and an extension.
const LONGEST_STEM_BYTES: usize = 200;

/// Makes the folder, and tries it before any marking, which may take long.
pub fn prepare_folder(folder: &Path) -> Result<()> {
    let tried = fs::create_dir_all(folder).and_then(|()| tempfile::tempfile_in(folder));
    match tried {
        Ok(_) => Ok(()),
        Err(error) => Err(Error::tool(format_args!(
            "cannot write feedback into {}: {}",
            shown(folder),
            error.kind()
        ))),
    }
}

/// Writes `PUPIL.txt`, or a numbered name if that is taken.
pub fn write(folder: &Path, hand_in: &HandIn, rows: &[Row], setup: &Setup) -> Result<PathBuf> {
    let pupil = shown(hand_in.pupil.as_ref());
    let mut text = format!("Feedback for {pupil}\n");
    for row in rows {
        text += &format!("\n{}\n", section(row, setup));
    }
    for part in &hand_in.parts {
        let name = shown(hand_in.own_name(part));
        text += &format!("\n{name} is no whole solution, so it got no points of its own.\n");
    }
    let stem = &pupil[..pupil.floor_char_boundary(LONGEST_STEM_BYTES)];
    write_new(folder, stem, "txt", text.as_bytes())
}

fn section(row: &Row, setup: &Setup) -> String {
    let name = row.hand_in.own_name(row.path);
    let notes = Notes::new(setup.entry(Some(name)), Machine::Pupils);
    let mut paragraphs = Vec::new();
    match &row.mark {
        Mark::Scored(score) => {
            paragraphs.push(format!("== {}\n{}", shown(name), score.table()));
            paragraphs.extend(row.explanations(&notes));
        }
        Mark::DoesNotCompile(_) => {
            paragraphs.push(format!(
                "== {}\n0 points. {}",
                shown(name),
                row.verdict_with_cause()
            ));
            paragraphs.extend(row.explanations(&notes));
            let score = setup.entry(Some(name)).portable_command_line(["score"]);
            paragraphs.push(format!("To replay it: {score}"));
        }
        Mark::NotJudged(_) => {
            paragraphs.push(format!("== {}\n{}", shown(name), row.verdict_with_cause()));
        }
    }
    without_our_path(&paragraphs.join("\n\n"), row.path, name)
}

/// Compilers and runtimes name the file by its `path` here, which means nothing to the pupil.
fn without_our_path(text: &str, path: &Path, own_name: &Path) -> String {
    let path: PathBuf = path
        .strip_prefix(".")
        .unwrap_or(path)
        .components()
        .collect();
    text.replace(&shown(&path), &shown(own_name))
}

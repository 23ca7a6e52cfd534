//! Stand-ins for the official header, whose name is not known.

use std::fs;
use std::path::{self, Component, PathBuf};

use super::{Compilation, contains};
use crate::judge::Result;
use crate::judge::cpp::HEADER;

/// They lie so deep that a name can climb out with `..` and still be in the build's folder.
const DEPTH: usize = 16;

/// Writes `cekirge.h`, and the same for each quoted header that is missing. It returns their folder.
pub fn write_stand_ins(compilation: &Compilation) -> Result<PathBuf> {
    let folder = compilation.folder.join("up/".repeat(DEPTH));
    fs::create_dir_all(&folder)?;
    fs::write(folder.join("cekirge.h"), HEADER)?;

    // The preprocessor lists a header that it cannot find as it was written.
    let source = path::absolute(compilation.source)?;
    let rule = compilation.folder.join("headers.d");
    compilation.compiler.run_overriding(
        &[&"-idirafter", &folder],
        &[&"-MM", &"-MG", &"-MF", &rule, &"-xc++", &source],
    )?;
    let listed = prerequisites(&String::from_utf8_lossy(&fs::read(rule)?));

    let mut texts: Vec<Vec<u8>> = listed.iter().flat_map(fs::read).collect();
    texts.push(compilation.text.into());
    let is_written = |form: String| texts.iter().any(|text| contains(text, &form));
    for header in listed.iter().filter(|header| header.is_relative()) {
        // Clang lists a missing `<header>` too, which no judge would supply.
        let name = header.display();
        let is_angled = is_written(format!("<{name}>")) && !is_written(format!("\"{name}\""));
        let climbs = header
            .components()
            .filter(|&part| part == Component::ParentDir);
        if !is_angled && climbs.count() < DEPTH {
            let path = folder.join(header);
            fs::create_dir_all(path.parent().unwrap_or(&folder))?;
            fs::write(path, HEADER)?;
        }
    }
    Ok(folder)
}

/// The files of a makefile's first rule. An odd name may come out wrong, and then names no file.
fn prerequisites(rules: &str) -> Vec<PathBuf> {
    let unwrapped = rules.replace("\\\n", " ");
    let first_rule = unwrapped.lines().next().unwrap_or_default();
    let (_target, files) = first_rule.split_once(": ").unwrap_or_default();
    let files = files.replace("\\#", "#").replace("$$", "$");
    // No path holds a NUL, so it can stand for an escaped space.
    let files = files.replace("\\ ", "\0");
    let words = files.split_ascii_whitespace();
    words.map(|word| word.replace('\0', " ").into()).collect()
}

//! Stand-ins for the quoted headers of a C++ file that do not exist.

use std::fs;
use std::path::{self, Component, PathBuf};

use super::{Compilation, contains, makefile};
use crate::judge::Result;
use crate::judge::cpp::HEADER;

/// Where [`write_stand_ins`] puts them: deep enough that a name can climb out with `..` and still
/// be in the scratch folder.
const DEPTH: usize = 16;

pub fn stand_in_folder(compilation: &Compilation) -> PathBuf {
    compilation.scratch.join("up/".repeat(DEPTH))
}

pub fn write_stand_ins(compilation: &Compilation) -> Result<()> {
    let folder = stand_in_folder(compilation);
    fs::create_dir_all(&folder)?;
    let listed = list(compilation)?;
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
    Ok(())
}

/// Asks the preprocessor. A header that it cannot find is listed as it was written.
fn list(compilation: &Compilation) -> Result<Vec<PathBuf>> {
    let source = path::absolute(compilation.source)?;
    let rule = compilation.scratch.join("headers.d");
    compilation
        .compiler
        .run_overriding(&[], &[&"-MM", &"-MG", &"-MF", &rule, &"-xc++", &source])?;
    Ok(makefile::prerequisites(&fs::read(rule)?))
}

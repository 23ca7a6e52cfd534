//! The quoted headers of a source file, and stand-ins for those that do not exist.

use std::path::{self, Component, Path, PathBuf};
use std::{fs, io};

use super::compiler::Compiler;
use crate::judge::Result;

pub const STAND_IN: &str = include_str!("stand_in.h");

/// Asks the preprocessor. A header that it cannot find is listed as it was written.
pub fn list(compiler: &Compiler, source: &Path) -> Result<Vec<PathBuf>> {
    let source = path::absolute(source)?;
    let [local_only, allow_missing, name_target] = ["-MM", "-MG", "-MTtarget"].map(Path::new);
    let rule = compiler.output_of(&[local_only, allow_missing, name_target, &source])?;
    // The target and the source come first.
    Ok(words_of_rule(&rule)
        .into_iter()
        .skip(2)
        .map(PathBuf::from)
        .collect())
}

/// Undoes the escapes of a makefile.
fn words_of_rule(rule: &str) -> Vec<String> {
    // No path holds a NUL, so it can stand for an escaped space.
    let joined = rule.replace("\\\n", " ").replace("\\ ", "\0");
    let unescape = |word: &str| {
        word.replace('\0', " ")
            .replace("\\#", "#")
            .replace("$$", "$")
    };
    joined.split_ascii_whitespace().map(unescape).collect()
}

/// Writes a stand-in under each relative name, and returns the folder to search for them.
pub fn write_stand_ins(headers: &[PathBuf], scratch: &Path) -> io::Result<PathBuf> {
    let relative = || headers.iter().filter(|header| header.is_relative());
    // Deep enough that no name with `..` in it climbs out of the scratch folder.
    let climbs = relative().flat_map(|header| header.components());
    let depth = 1 + climbs.filter(|&part| part == Component::ParentDir).count();
    let folder = scratch.join(PathBuf::from_iter(std::iter::repeat_n("include", depth)));
    fs::create_dir_all(&folder)?;
    for header in relative() {
        let path = folder.join(header);
        fs::create_dir_all(path.parent().unwrap_or(&folder))?;
        fs::write(path, STAND_IN)?;
    }
    Ok(folder)
}

//! Which class a Java program starts from, when helpers have a `main` too.

use std::path::Path;
use std::{fs, io};

use walkdir::WalkDir;

use super::class_file::ClassFile;
use crate::judge::language::words;

const DECLARATIONS: [&str; 4] = ["class", "enum", "interface", "record"];

/// From the best claim to the worst.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Claim {
    Public,
    /// Judges ask for this name.
    CalledMain,
    /// By its place in the source, since `java FILE` runs the first.
    Declared(usize),
    Nested,
}

/// The full name of the class to run, among those that `source` left in the folder `classes`.
pub fn choose(classes: &Path, source: &str) -> io::Result<Option<String>> {
    let mut claims = Vec::new();
    for entry in WalkDir::new(classes) {
        let entry = entry?;
        if !entry.file_type().is_file() {
            continue;
        }
        let class = ClassFile::parse(&fs::read(entry.path())?);
        if let Some(class) = class.filter(|class| class.has_main) {
            let name = full_name(entry.path(), classes);
            claims.push((claim(&name, &class, source), name));
        }
    }
    Ok(claims.into_iter().min().map(|(_, name)| name))
}

/// With its package, as in `contest.Main`.
fn full_name(file: &Path, classes: &Path) -> String {
    let inside = file.strip_prefix(classes).unwrap_or(file);
    let name = inside.with_extension("");
    name.to_string_lossy()
        .replace(std::path::MAIN_SEPARATOR, ".")
}

fn claim(full_name: &str, class: &ClassFile, source: &str) -> Claim {
    let name = full_name.rsplit('.').next().unwrap_or(full_name);
    if name.contains('$') {
        Claim::Nested
    } else if class.is_public {
        Claim::Public
    } else if name == "Main" {
        Claim::CalledMain
    } else {
        Claim::Declared(place_of_declaration(name, source).unwrap_or(usize::MAX))
    }
}

fn place_of_declaration(name: &str, source: &str) -> Option<usize> {
    let words: Vec<&str> = words(source).collect();
    let declares_it = |pair: &[&str]| DECLARATIONS.contains(&pair[0]) && pair[1] == name;
    words.windows(2).position(declares_it)
}

//! The rule in which a compiler lists the files that it read.

use std::path::PathBuf;

/// The files of the first rule. An odd name may come out wrong, and then names no file.
pub fn prerequisites(rules: &[u8]) -> Vec<PathBuf> {
    let text = String::from_utf8_lossy(rules);
    let unwrapped = text.replace("\\\n", " ");
    let first_rule = unwrapped.lines().next().unwrap_or_default();
    let Some((_target, files)) = first_rule.split_once(": ") else {
        return Vec::new();
    };
    // No path holds a NUL, so it can stand for an escaped space.
    let files = files.replace("\\ ", "\0");
    files.split_ascii_whitespace().map(unescape).collect()
}

fn unescape(word: &str) -> PathBuf {
    let name = word
        .replace('\0', " ")
        .replace("\\#", "#")
        .replace("$$", "$");
    name.into()
}

//! The rule in which a compiler lists the files that it read.

use std::path::PathBuf;

/// The files of the first rule. An odd name may come out wrong, and then names no file.
pub fn prerequisites(rules: &[u8]) -> Vec<PathBuf> {
    // No path holds a NUL, so it can stand for an escaped space.
    let joined = (String::from_utf8_lossy(rules).replace("\\\n", " ")).replace("\\ ", "\0");
    let first = joined.lines().next().and_then(|rule| rule.split_once(": "));
    let unescape = |word: &str| {
        let spaced = word.replace('\0', " ");
        spaced.replace("\\#", "#").replace("$$", "$").into()
    };
    let words = first.unwrap_or_default().1.split_ascii_whitespace();
    words.map(unescape).collect()
}

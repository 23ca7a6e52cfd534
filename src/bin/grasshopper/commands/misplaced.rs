//! A solution that was named without `--solution`.

use std::env;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use clap::error::{ContextKind, ContextValue, ErrorKind};

use super::exit::Error;
use crate::judge::{Language, shown};

const SUBCOMMANDS_WITH_A_SOLUTION: [&str; 3] = ["grade", "score", "hunt"];

/// Adds a tip to clap's `error`, if that is about a word which may name a solution.
pub fn add_tip(error: &mut clap::Error) {
    let subcommand = env::args_os().nth(1).unwrap_or_default();
    let takes_one = SUBCOMMANDS_WITH_A_SOLUTION
        .iter()
        .any(|name| subcommand == *name);
    if takes_one
        && error.kind() == ErrorKind::UnknownArgument
        && let Some(ContextValue::String(word)) = error.get(ContextKind::InvalidArg)
        && !word.starts_with('-')
    {
        // In `grade a.cpp test.in`, the word that is too many is not the solution.
        let mut words = env::args_os()
            .skip(2)
            .take_while(|word| word != "--solution");
        let program = words.find(|word| is_program(word.as_ref()));
        let tip = how_to_name(program.unwrap_or(word.into()).as_ref());
        error.insert(
            ContextKind::Suggested,
            ContextValue::StyledStrs(vec![tip.into()]),
        );
    }
}

/// Rewords `error`, which says that `path` is no test, if that is a program.
pub fn explain(mut error: Error, path: Option<&Path>) -> Error {
    if let Some(path) = path
        && is_program(path)
    {
        error.message = format!("{}: this is no test; {}", shown(path), how_to_name(path));
    }
    error
}

fn how_to_name(path: &Path) -> String {
    format!(
        "to judge it as a solution, write `--solution {}`",
        shown(path)
    )
}

fn is_program(path: &Path) -> bool {
    // Opening a pipe could wait forever.
    if !path.is_file() {
        return false;
    }
    let mut head = [0; 4];
    let _ = File::open(path).and_then(|mut file| file.read(&mut head));
    Language::of(path).is_some() || head.starts_with(b"#!") || head == *b"\x7fELF"
}

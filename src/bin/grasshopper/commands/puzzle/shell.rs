//! Commands for the user to paste into a POSIX shell.

use std::env;
use std::ffi::{OsStr, OsString};
use std::path::Path;

/// This program's name, once it is installed.
pub const PROGRAM: &str = "grasshopper";

/// This program, as it was called, with `args`.
pub fn own_command(args: impl IntoIterator<Item = impl Into<OsString>>) -> String {
    let program = env::args_os().next().unwrap_or(PROGRAM.into());
    command(&program, args)
}

/// Any program, with `args`.
pub fn command(program: &OsStr, args: impl IntoIterator<Item = impl Into<OsString>>) -> String {
    let mut words = vec![quoted(program)];
    words.extend(args.into_iter().map(|arg| quoted(&arg.into())));
    words.join(" ")
}

/// `path`, in a form that is not taken for an option or for standard input.
pub fn as_argument(path: &Path) -> OsString {
    if path.as_os_str().as_encoded_bytes().starts_with(b"-") {
        Path::new(".").join(path).into()
    } else {
        path.into()
    }
}

/// One word, in characters that a terminal shows as they are.
pub fn quoted(word: &OsStr) -> String {
    if let Some(text) = word.to_str()
        && !text.contains(char::is_control)
        && let Ok(quoted) = shlex::try_quote(text)
    {
        return quoted.into();
    }
    // A POSIX shell has no escapes for such bytes, but `printf` has.
    let mut escaped = String::new();
    for &byte in word.as_encoded_bytes() {
        if byte.is_ascii_alphanumeric() || b"./_".contains(&byte) {
            escaped.push(char::from(byte));
        } else {
            escaped += &format!("\\{byte:03o}");
        }
    }
    format!("\"$(printf '{escaped}')\"")
}

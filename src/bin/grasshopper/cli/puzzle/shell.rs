//! Commands for the user to paste into a POSIX shell.

use std::env;
use std::ffi::{OsStr, OsString};
use std::path::Path;

/// This program, as it was called, with `args`.
pub fn own_command(args: impl IntoIterator<Item = impl Into<OsString>>) -> String {
    let program = env::args_os().next().unwrap_or("grasshopper".into());
    let words = std::iter::once(program).chain(args.into_iter().map(Into::into));
    Vec::from_iter(words.map(|word| quoted(&word))).join(" ")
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
    let plain = word
        .to_str()
        .filter(|text| !text.contains(char::is_control));
    if let Some(Ok(quoted)) = plain.map(shlex::try_quote) {
        return quoted.into();
    }
    let escaped = word.as_encoded_bytes().iter().map(|&byte| match byte {
        b'.' | b'/' | b'_' => char::from(byte).into(),
        _ if byte.is_ascii_alphanumeric() => char::from(byte).into(),
        _ => format!("\\{byte:03o}"),
    });
    format!("\"$(printf '{}')\"", String::from_iter(escaped))
}

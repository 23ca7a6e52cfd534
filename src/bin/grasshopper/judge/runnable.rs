//! Why a file will not run. The system's own words for these cases mislead.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::process::may_execute;
use super::{Language, shown};

/// The system reads no more of a `#!` line.
const HEAD_BYTES: u64 = 256;

const ARCHIVES: [&str; 9] = ["zip", "7z", "rar", "tar", "gz", "tgz", "bz2", "xz", "zst"];

/// `None` if nothing is seen to be wrong with it.
pub fn obstacle(path: &Path) -> Option<String> {
    let mut head = Vec::new();
    let file = File::open(path).ok()?;
    file.take(HEAD_BYTES).read_to_end(&mut head).ok()?;
    let first_line = head.split(|&byte| byte == b'\n').next()?;

    if first_line.starts_with("\u{FEFF}#!".as_bytes()) {
        return Some("a byte-order mark hides its #! line; save it without one".into());
    }
    if let Some(command) = first_line.strip_prefix(b"#!") {
        return script_obstacle(path, command);
    }
    if head.starts_with(b"\x7fELF") {
        return lacks_permission(path);
    }
    if let Some(cause) = wrong_packaging(path) {
        return Some(cause);
    }
    // The system may know another kind of binary, and gives text with no `#!` line to the shell.
    let is_binary = head.contains(&0);
    let suits_the_shell = path.extension().is_none_or(|it| it == "sh" || it == "bash");
    if (is_binary || suits_the_shell) && may_execute(path) {
        return None;
    }
    Some(match Language::of(path) {
        Some(language) => format!("it is {} source; name it with --solution", language.name),
        None => format!(
            "it is no program, and in no language that the judge knows: {}. For another \
             language, give the command that runs it after `--`",
            Language::list()
        ),
    })
}

/// What to do with a file whose name says that it holds a solution, in a form that cannot be run.
pub fn wrong_packaging(path: &Path) -> Option<String> {
    let extension = path.extension()?.to_str()?.to_ascii_lowercase();
    if ARCHIVES.contains(&extension.as_str()) {
        return Some("it is an archive; unpack it, and keep only its files".into());
    }
    let inner_name = Path::new(path.file_stem()?);
    if extension == "txt" && Language::of(inner_name).is_some() {
        let name = shown(inner_name);
        return Some(format!("its name ends in .txt; rename it to {name}"));
    }
    None
}

/// `command` is the rest of its `#!` line.
fn script_obstacle(path: &Path, command: &[u8]) -> Option<String> {
    if command.ends_with(b"\r") {
        return Some("its #! line ends in CRLF; save it with LF line endings".into());
    }
    if let Some(cause) = lacks_permission(path) {
        return Some(cause);
    }
    let command = str::from_utf8(command).ok()?;
    let interpreter = command.split_ascii_whitespace().next()?;
    if Path::new(interpreter).exists() {
        return None;
    }
    Some(format!(
        "its #! line names {interpreter:?}, which does not exist"
    ))
}

fn lacks_permission(path: &Path) -> Option<String> {
    if may_execute(path) {
        return None;
    }
    Some("it is not executable; `chmod +x` makes it so".into())
}

//! Why a file will not run. The system's own words for these cases mislead.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::Language;
use super::process::may_execute;

/// The system reads no more of a `#!` line.
const HEAD_BYTES: u64 = 256;

/// `None` if nothing is seen to be wrong with it.
pub fn obstacle(path: &Path) -> Option<String> {
    let mut head = Vec::new();
    let file = File::open(path).ok()?;
    file.take(HEAD_BYTES).read_to_end(&mut head).ok()?;
    let first_line = head.split(|&byte| byte == b'\n').next()?;
    let is_script = first_line.starts_with(b"#!");
    let is_binary = head.contains(&0);
    // With no `#!` line, an executable text file is given to the shell.
    let suits_the_shell = path.extension().is_none_or(|it| it == "sh" || it == "bash");

    if first_line.starts_with("\u{FEFF}#!".as_bytes()) {
        Some("a byte-order mark hides its #! line; save it without one".into())
    } else if is_script && first_line.ends_with(b"\r") {
        Some("its #! line ends in CRLF; save it with LF line endings".into())
    } else if !(is_script || is_binary || suits_the_shell && may_execute(path)) {
        Some(match Language::of(path) {
            Some(language) => format!("it is {} source; name it with --solution", language.name),
            None => format!(
                "it is no program, and in no language that the judge knows: {}. For another \
                 language, give the command that runs it after `--`",
                Language::list()
            ),
        })
    } else if !may_execute(path) {
        Some("it is not executable; `chmod +x` makes it so".into())
    } else {
        let line = str::from_utf8(first_line.strip_prefix(b"#!")?).ok()?;
        let interpreter = line.split_ascii_whitespace().next()?;
        let is_missing = !Path::new(interpreter).exists();
        is_missing.then(|| format!("its #! line names {interpreter:?}, which does not exist"))
    }
}

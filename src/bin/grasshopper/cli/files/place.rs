//! What a path leads to, once its links are followed.

use std::path::{Path, PathBuf};
use std::{fs, io};

use same_file::Handle;

/// As many as Linux follows.
const MAX_LINKS: usize = 40;

#[derive(PartialEq)]
pub enum Place {
    /// One of our own open files, as `/dev/stdout` is number 1.
    Descriptor(u32),
    /// A name in a folder, which need not be taken yet.
    Name(PathBuf),
}

impl Place {
    pub fn of(path: &Path) -> io::Result<Self> {
        let descriptors =
            fs::canonicalize("/dev/fd").or_else(|_| fs::canonicalize("/proc/self/fd"));
        let mut path = Path::new(".").join(path);
        for _ in 0..MAX_LINKS {
            let ends_in_name = !path.to_string_lossy().ends_with(std::path::is_separator);
            let (Some(folder), Some(name), true) = (path.parent(), path.file_name(), ends_in_name)
            else {
                return Ok(Self::Name(path));
            };
            let folder = fs::canonicalize(folder)?;
            if descriptors.as_ref().is_ok_and(|ours| *ours == folder)
                && let Ok(number) = name.to_string_lossy().parse()
            {
                return Ok(Self::Descriptor(number));
            }
            match fs::read_link(&path) {
                Ok(target) => path = folder.join(target),
                Err(_) => return Ok(Self::Name(folder.join(name))),
            }
        }
        Err(io::Error::other("too many levels of symbolic links"))
    }
}

/// The file that an argument names: none if it is missing or `-`, which mean a standard stream.
pub fn named(path: Option<&Path>) -> Option<&Path> {
    path.filter(|path| *path != Path::new("-"))
}

/// Whether writing `output` would replace `input`, which is named as for `Input::read`.
pub fn replaces_input(output: &Path, input: Option<&Path>) -> bool {
    let input = named(input).map_or_else(|| Handle::stdin().ok(), regular_file);
    input.is_some() && named(Some(output)).and_then(regular_file) == input
}

/// Whether two outputs would go to one place. `-` is standard output.
pub fn collide(outputs: [&Path; 2]) -> bool {
    let [first, second] = outputs.map(|path| match named(Some(path)) {
        None => (Some(Place::Descriptor(1)), Handle::stdout().ok()),
        Some(path) => (Place::of(path).ok(), regular_file(path)),
    });
    first.0.is_some() && first.0 == second.0 || first.1.is_some() && first.1 == second.1
}

/// Only regular files are opened, since opening a pipe waits for its other end.
fn regular_file(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok())?
}

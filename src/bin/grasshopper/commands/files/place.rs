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
    pub const STDOUT: Self = Self::Descriptor(1);
    pub const STDERR: Self = Self::Descriptor(2);

    pub fn of(path: &Path) -> io::Result<Self> {
        let descriptors = descriptor_folder();
        let mut path = Path::new(".").join(path);
        for _ in 0..MAX_LINKS {
            // A path that ends in `/` or `..` can only be a folder, so writing to it will fail.
            if path.to_string_lossy().ends_with(std::path::is_separator) {
                return Ok(Self::Name(path));
            }
            let (Some(folder), Some(name)) = (path.parent(), path.file_name()) else {
                return Ok(Self::Name(path));
            };
            let folder = fs::canonicalize(folder)?;
            if descriptors.as_ref() == Some(&folder)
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

/// The folder that lists our open files by number, if the system has one.
fn descriptor_folder() -> Option<PathBuf> {
    let names = ["/dev/fd", "/proc/self/fd"];
    names.iter().find_map(|name| fs::canonicalize(name).ok())
}

/// The file that an argument names: none if it is missing or `-`, which mean a standard stream.
pub fn named(path: Option<&Path>) -> Option<&Path> {
    path.filter(|path| *path != Path::new("-"))
}

/// Whether `path` is written to as it is, and so loses nothing: an open stream, a device or a pipe.
pub fn is_stream(path: &Path) -> bool {
    let is_special = fs::metadata(path).is_ok_and(|found| !found.is_file() && !found.is_dir());
    is_special || matches!(Place::of(path), Ok(Place::Descriptor(_)))
}

/// Whether writing `output` would replace `input`, which is named as for `Input::read`.
pub fn replaces_input(output: &Path, input: Option<&Path>) -> bool {
    let Some(output) = named(Some(output)) else {
        return false;
    };
    let input = match named(input) {
        Some(path) => regular_file(path),
        None => Handle::stdin().ok(),
    };
    are_known_and_equal(input, regular_file(output))
}

/// Whether two outputs would go to one place. `-` is standard output.
pub fn collide(outputs: [&Path; 2]) -> bool {
    let [first, second] = outputs.map(Destination::of);
    are_known_and_equal(first.place, second.place) || are_known_and_equal(first.file, second.file)
}

/// Two ways to know an output: a new file has only a place, and one file may have many places.
struct Destination {
    place: Option<Place>,
    file: Option<Handle>,
}

impl Destination {
    fn of(output: &Path) -> Self {
        match named(Some(output)) {
            Some(path) => Self {
                place: Place::of(path).ok(),
                file: regular_file(path),
            },
            None => Self {
                place: Some(Place::STDOUT),
                file: Handle::stdout().ok(),
            },
        }
    }
}

fn are_known_and_equal<T: PartialEq>(first: Option<T>, second: Option<T>) -> bool {
    first.is_some() && first == second
}

/// Only regular files are opened, since opening a pipe waits for its other end.
fn regular_file(path: &Path) -> Option<Handle> {
    if !path.is_file() {
        return None;
    }
    Handle::from_path(path).ok()
}

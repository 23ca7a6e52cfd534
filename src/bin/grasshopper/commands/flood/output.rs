//! Where a grid or a picture goes, in the format that the name says.

use std::fmt::{self, Display};
use std::path::Path;

use grasshopper::formats::picture::Picture;

use crate::commands::console::write_stdout;
use crate::commands::exit::{Error, Result};
use crate::commands::files::{named, write_together, write_whole};
use crate::judge::shown;

const TEXT: &[&str] = &["txt", "csv", "tsv", "json"];
/// Names that promise a format which is never written.
const FOREIGN: &[&str] = &[
    "avif", "bmp", "gif", "gz", "heic", "ico", "jfif", "jpe", "jpeg", "jpg", "jxl", "npy", "ods",
    "pbm", "pdf", "pgm", "pnm", "ppm", "psd", "qoi", "svg", "tga", "tif", "tiff", "webp", "xls",
    "xlsx", "zip",
];

/// The path that an option was given; `-` is standard output.
#[derive(Clone, Copy)]
pub struct Output<'a> {
    option: &'static str,
    pub path: &'a Path,
}

impl<'a> Output<'a> {
    pub fn new(option: &'static str, path: &'a Path) -> Self {
        Self { option, path }
    }

    pub fn check_picture_name(self) -> Result<()> {
        self.check_name(TEXT, "a picture is written only as PNG")
    }

    pub fn check_text_name(self) -> Result<()> {
        self.check_name(&["png"], "a text grid is written only as text")
    }

    /// Refuses a name that ends in one of `unsuitable`, or in a format that is never written.
    fn check_name(self, unsuitable: &[&str], reason: &str) -> Result<()> {
        let extension = extension(self.path);
        if unsuitable.contains(&extension.as_str()) || FOREIGN.contains(&extension.as_str()) {
            let cause = format!("{reason}, so the name cannot end in .{extension}");
            return Err(self.error(&cause));
        }
        Ok(())
    }

    pub fn error(self, cause: &str) -> Error {
        Error::bad_input(format_args!("{self}: {cause}"))
    }

    pub fn write(self, bytes: &[u8]) -> Result<()> {
        match named(Some(self.path)) {
            Some(path) => write_whole(path, bytes),
            None => write_stdout(|out| out.write_all(bytes)),
        }
    }
}

/// The separator that a file of this name should have.
pub fn separator_for(path: &Path) -> Option<char> {
    match extension(path).as_str() {
        "csv" => Some(','),
        "tsv" => Some('\t'),
        _ => None,
    }
}

fn extension(path: &Path) -> String {
    let extension = path.extension().unwrap_or_default();
    extension.to_string_lossy().to_lowercase()
}

impl Display for Output<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match named(Some(self.path)) {
            // The user need not have typed this option.
            None if self.option == "-o" => f.write_str("standard output"),
            _ => write!(f, "{} {}", self.option, shown(self.path)),
        }
    }
}

pub fn png_of(picture: &Picture) -> Result<Vec<u8>> {
    let cannot = |error| Error::tool(format_args!("cannot encode the PNG: {error}"));
    picture.write().map_err(cannot)
}

/// Writes each output its bytes. If one cannot be written, no file is replaced.
pub fn write_all(outputs: &[(Output, Vec<u8>)]) -> Result<()> {
    let mut files = Vec::new();
    for (output, bytes) in outputs {
        match named(Some(output.path)) {
            Some(path) => files.push((path, bytes.as_slice())),
            None => output.write(bytes)?,
        }
    }
    write_together(&files)
}

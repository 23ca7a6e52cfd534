//! Where a grid or a picture goes, in the format that the name says.

use std::path::Path;

use grasshopper::unstable::grids::Grid;
use grasshopper::unstable::grids::picture::Picture;
use grasshopper::unstable::grids::rows::{Form, characters};

use crate::cli::console::write_stdout;
use crate::cli::exit::{Error, Result};
use crate::cli::files::{named, write_whole};

const TEXT: &[&str] = &["txt", "csv", "tsv"];
/// Names that promise a format which is never written.
const FOREIGN: &[&str] = &[
    "avif", "bmp", "gif", "gz", "heic", "ico", "jfif", "jpe", "jpeg", "jpg", "json", "jxl", "npy",
    "ods", "pbm", "pdf", "pgm", "pnm", "ppm", "psd", "qoi", "svg", "tga", "tif", "tiff", "webp",
    "xls", "xlsx", "zip",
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
        let extension = self.extension();
        if unsuitable.contains(&extension.as_str()) || FOREIGN.contains(&extension.as_str()) {
            let cause = format!("{reason}, so the name cannot end in .{extension}");
            return Err(self.error(&cause));
        }
        Ok(())
    }

    pub fn write_text(self, form: &Form, grid: &Grid) -> Result<()> {
        let separator = match self.extension().as_str() {
            "csv" => Some(','),
            "tsv" => Some('\t'),
            _ => form.separator,
        };
        let as_cell = separator
            .and_then(characters::cell)
            .filter(|_| form.is_characters);
        if as_cell.is_some_and(|cell| grid.cells.contains(&cell)) {
            return Err(self.error("a cell is the character that would separate the cells"));
        }
        self.write(
            Form {
                separator,
                ..form.clone()
            }
            .write(grid)
            .as_bytes(),
        )
    }

    pub fn write_picture(self, picture: &Picture) -> Result<()> {
        let cannot = |error| Error::tool(format_args!("cannot encode the PNG: {error}"));
        self.write(&picture.write().map_err(cannot)?)
    }

    pub fn error(self, cause: &str) -> Error {
        Error::bad_input(format_args!(
            "{} {}: {cause}",
            self.option,
            self.path.display()
        ))
    }

    fn write(self, bytes: &[u8]) -> Result<()> {
        match named(Some(self.path)) {
            Some(path) => write_whole(path, bytes),
            None => write_stdout(|out| out.write_all(bytes)),
        }
    }

    fn extension(self) -> String {
        let extension = self.path.extension().unwrap_or_default();
        extension.to_string_lossy().to_lowercase()
    }
}

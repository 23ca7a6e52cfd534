//! How the cells of each kind of grid are written on the command line.

use grasshopper::formats::grids::rows::{Kind, characters};
use grasshopper::formats::picture::Picture;
use grasshopper::formats::picture::colour::{self, Colour};
use grasshopper::text::quote;

use crate::commands::exit::{Error, Result};

/// The cell of a text grid of this `kind` that `option` was given.
pub fn cell(kind: Kind, option: &str, text: &str) -> Result<i64> {
    if kind == Kind::Numbers {
        let integer = text.trim().parse();
        return integer.map_err(|_| bad_value(option, text, "a text grid takes an integer"));
    }
    let hint = "a grid of characters takes one character";
    let cell = text.parse().ok().and_then(characters::cell);
    cell.ok_or_else(|| bad_value(option, text, hint))
}

/// The cells of a list: characters side by side, or integers with commas between them.
pub fn cells(kind: Kind, option: &str, text: &str) -> Result<Vec<i64>> {
    let items: Vec<String> = if kind == Kind::Characters {
        text.chars().map(String::from).collect()
    } else {
        text.split(',').map(String::from).collect()
    };
    items.iter().map(|item| cell(kind, option, item)).collect()
}

/// The colour or grey level that `option` was given for `picture`.
pub fn colour(picture: &Picture, option: &str, text: &str) -> Result<Colour> {
    if let Some(colour) = colour::from_hex(text.trim()) {
        return Ok(colour);
    }
    let step = colour::step(picture.level_bits());
    let most = u16::MAX / step;
    match text.trim().parse::<u16>() {
        Ok(level) if level <= most => Ok(colour::grey(level * step)),
        _ => {
            let hint = format!(
                "this picture takes a colour such as '#ff8800', or a grey from 0 to {most}"
            );
            Err(bad_value(option, text, &hint))
        }
    }
}

pub fn bad_value(option: &str, text: &str, hint: &str) -> Error {
    Error::bad_input(format_args!("{option} {}: {hint}", quote(text)))
}

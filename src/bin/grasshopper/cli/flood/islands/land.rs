//! What is land in each kind of input, as cells that are no wider than their values need.

use grasshopper::flood::otsu_threshold;
use grasshopper::unstable::grids::picture::Picture;
use grasshopper::unstable::grids::picture::colour::{self, Colour};
use grasshopper::unstable::grids::rows::{Form, characters};
use grasshopper::unstable::grids::{Grid, WALL, WATER};

use super::Args;
use super::report::Name;
use crate::cli::console::note;
use crate::cli::exit::Result;
use crate::cli::flood::grids::Source;
use crate::cli::flood::notation::{self, bad_value};

const THRESHOLD: &str = "--threshold";

pub trait Cell: Copy + Default + PartialEq + Into<i64> + TryFrom<i64> {}
impl<T: Copy + Default + PartialEq + Into<i64> + TryFrom<i64>> Cell for T {}

pub enum Cells {
    U8(Grid<u8>),
    U16(Grid<u16>),
    I32(Grid<i32>),
    I64(Grid<i64>),
}

/// The [`Cells`] of the narrowest type that holds `$least..=$most`, with `$number` of each cell of
/// `$source`.
macro_rules! narrowest {
    ($least:expr, $most:expr, $source:expr, $number:expr) => {
        match ($least, $most) {
            (0.., ..=0xFF) => Cells::U8($source.map(|cell| $number(cell) as u8)),
            (0.., ..=0xFFFF) => Cells::U16($source.map(|cell| $number(cell) as u16)),
            (-0x8000_0000.., ..=0x7FFF_FFFF) => {
                Cells::I32($source.map(|cell| $number(cell) as i32))
            }
            _ => Cells::I64($source.map($number)),
        }
    };
}

/// What the value of a cell stands for.
#[derive(Clone, Copy)]
pub enum Meaning {
    Number,
    Character,
    /// Red, green and blue side by side, in this many bits each.
    Colour {
        bits: u8,
    },
}

pub struct Legend {
    pub meaning: Meaning,
    pub water: Vec<i64>,
    pub wall: Option<i64>,
}

pub fn of(source: Source, args: &Args) -> Result<(Cells, Legend)> {
    let numbers = |wall| Legend {
        meaning: Meaning::Number,
        water: vec![WATER],
        wall,
    };
    match (source, &args.threshold) {
        (Source::Text(text), None) => {
            let usual = if text.form.is_characters {
                characters::WATER
            } else {
                "0"
            };
            let water = notation::cells(
                &text.form,
                "--water",
                args.water.as_deref().unwrap_or(usual),
            )?;
            let (meaning, wall) = (meaning_in(&text.form), Some(WALL));
            Ok((
                narrow(&text.grid),
                Legend {
                    meaning,
                    water,
                    wall,
                },
            ))
        }
        (Source::Text(mut text), Some(threshold)) => {
            let level = level_in_text(&text.grid, &text.form, threshold)?;
            for cell in text.grid.cells.iter_mut().filter(|cell| **cell != WALL) {
                *cell = ((*cell > level) != args.invert).into();
            }
            Ok((narrow(&text.grid), numbers(Some(WALL))))
        }
        (Source::Picture(picture), None) => patches(&picture, args.water.as_deref().unwrap_or("0")),
        (Source::Picture(picture), Some(threshold)) => {
            let (level, bits) = (level_in_picture(&picture, threshold)?, picture.level_bits());
            let is_land = |pixel| {
                is_visible(&pixel) & ((colour::brightness(pixel, bits) > level) != args.invert)
            };
            Ok((
                Cells::U8(picture.map(|pixel| is_land(pixel).into())),
                numbers(None),
            ))
        }
    }
}

fn meaning_in(form: &Form) -> Meaning {
    if form.is_characters {
        Meaning::Character
    } else {
        Meaning::Number
    }
}

/// The least and the greatest of the cells and 0.
fn range(cells: impl Iterator<Item = i64>) -> (i64, i64) {
    cells.fold((0, 0), |(least, most), cell| {
        (cell.min(least), cell.max(most))
    })
}

fn narrow(grid: &Grid) -> Cells {
    let (least, most) = range(grid.cells.iter().copied());
    narrowest!(least, most, grid, |&cell: &i64| cell)
}

fn is_visible(pixel: &Colour) -> bool {
    pixel[3] != 0
}

/// Numbers each pixel by its grey level or, if any is coloured, by its colour.
fn patches(picture: &Picture, water: &str) -> Result<(Cells, Legend)> {
    let (pixels, bits) = (picture.pixels(), picture.level_bits());
    let is_grey = !pixels.layout.is_coloured
        || pixels
            .blocks()
            .flatten()
            .filter(is_visible)
            .all(colour::is_grey);
    let number = |pixel: Colour| {
        let [red, green, blue, _] = pixel.map(|channel| i64::from(channel >> (16 - bits)));
        if is_grey {
            red
        } else {
            (red << bits | green) << bits | blue
        }
    };

    let colours = water
        .split(',')
        .map(|text| notation::colour(picture, "--water", text));
    let can_occur = |colour: &Colour| {
        is_visible(colour) && colour::fits(*colour, bits) && (!is_grey || colour::is_grey(*colour))
    };
    let colours: Vec<_> = colours.collect::<Result<_>>()?;
    let mut water: Vec<_> = colours.into_iter().filter(can_occur).map(number).collect();
    if water.is_empty() {
        water.push(-1);
    }

    let (hidden, most) = (water[0], number(colour::grey(u16::MAX)));
    let cells = narrowest!(
        hidden,
        most,
        picture,
        |pixel: Colour| if is_visible(&pixel) {
            number(pixel)
        } else {
            hidden
        }
    );
    let meaning = if is_grey {
        Meaning::Number
    } else {
        Meaning::Colour { bits }
    };
    Ok((
        cells,
        Legend {
            meaning,
            water,
            wall: None,
        },
    ))
}

fn level_in_text(grid: &Grid, form: &Form, threshold: &str) -> Result<i64> {
    if threshold != "auto" {
        return notation::cell(form, THRESHOLD, threshold);
    }
    let cells = || grid.cells.iter().copied().filter(|&cell| cell != WALL);
    let (least, most) = range(cells());
    if most.abs_diff(least) > u16::MAX.into() {
        let hint =
            format!("the cells span more than 65536 levels, from {least} to {most}; give a level");
        return Err(bad_value(THRESHOLD, threshold, &hint));
    }
    let level = least + i64::from(otsu_threshold(cells().map(|cell| (cell - least) as u16)));
    note(format_args!(
        "threshold {}",
        Name::of(level, meaning_in(form))
    ));
    Ok(level)
}

fn level_in_picture(picture: &Picture, threshold: &str) -> Result<u16> {
    let bits = picture.level_bits();
    if threshold != "auto" {
        let most = u16::MAX >> (16 - bits);
        let level = threshold.trim().parse().ok().filter(|&level| level <= most);
        let hint = format!("this picture takes auto, or a level from 0 to {most}");
        return level.ok_or_else(|| bad_value(THRESHOLD, threshold, &hint));
    }
    let visible = picture.pixels().blocks().flatten().filter(is_visible);
    let level = otsu_threshold(visible.map(|pixel| colour::brightness(pixel, bits)));
    note(format_args!("threshold {level}"));
    Ok(level)
}

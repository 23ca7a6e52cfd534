//! What is land in each kind of input.

use grasshopper::flood::otsu_threshold;
use grasshopper::formats::grids::rows::{Kind, characters};
use grasshopper::formats::grids::{Grid, WALL, WATER};
use grasshopper::formats::picture::Picture;
use grasshopper::formats::picture::colour::{self, Colour};

use super::cells::{self, Cell, Cells};
use super::legend::{Legend, Meaning};
use crate::commands::console::note;
use crate::commands::exit::Result;
use crate::commands::flood::notation::{self, bad_value};

const THRESHOLD: &str = "--threshold";
/// Where land is 1 and water 0, this lets a wall fit in a byte too.
const WALL_AMONG_BYTES: u8 = 2;

/// What was read.
pub enum Source {
    Text(TextGrid),
    Picture(Picture),
}

pub struct TextGrid {
    pub grid: Grid,
    pub kind: Kind,
}

/// How the user tells land from water, in their own words.
pub enum Rule<'a> {
    NotWater { water: Option<&'a str> },
    Threshold { level: &'a str, invert: bool },
}

/// A grid that is ready for labelling.
pub struct Map {
    pub cells: Cells,
    pub legend: Legend,
}

impl Map {
    /// A map in which all land is 1.
    fn of_one_kind(cells: Cells, wall: Option<i64>) -> Self {
        let legend = Legend {
            meaning: Meaning::Number,
            water: vec![WATER],
            wall,
        };
        Self { cells, legend }
    }

    /// Gives all land the number 1.
    pub fn into_one_kind(self) -> Self {
        let legend = &self.legend;
        let grid = match &self.cells {
            Cells::U8(grid) => one_kind(grid, legend),
            Cells::U16(grid) => one_kind(grid, legend),
            Cells::I32(grid) => one_kind(grid, legend),
            Cells::I64(grid) => one_kind(grid, legend),
        };
        Self::of_one_kind(Cells::U8(grid), Some(WALL_AMONG_BYTES.into()))
    }
}

fn one_kind<T: Cell>(grid: &Grid<T>, legend: &Legend) -> Grid<u8> {
    grid.map(|&cell| {
        let cell = cell.into();
        if Some(cell) == legend.wall {
            WALL_AMONG_BYTES
        } else {
            u8::from(!legend.water.contains(&cell))
        }
    })
}

pub fn of(source: Source, rule: Rule) -> Result<Map> {
    match (source, rule) {
        (Source::Text(text), Rule::NotWater { water }) => by_value(text, water),
        (Source::Picture(picture), Rule::NotWater { water }) => by_colour(&picture, water),
        (Source::Text(text), Rule::Threshold { level, invert }) => by_height(text, level, invert),
        (Source::Picture(picture), Rule::Threshold { level, invert }) => {
            by_brightness(&picture, level, invert)
        }
    }
}

fn by_value(text: TextGrid, water: Option<&str>) -> Result<Map> {
    let meaning = Meaning::in_text(text.kind);
    let usual_water = match meaning {
        Meaning::Character => characters::WATER,
        _ => "0",
    };
    let legend = Legend {
        meaning,
        water: notation::cells(text.kind, "--water", water.unwrap_or(usual_water))?,
        wall: Some(WALL),
    };
    let cells = Cells::of_grid(text.grid);
    Ok(Map { cells, legend })
}

/// Numbers each pixel by its grey level or, if any is coloured, by its colour.
fn by_colour(picture: &Picture, water: Option<&str>) -> Result<Map> {
    let bits = picture.level_bits();
    let is_grey = !picture.pixels().layout.is_coloured || visible(picture).all(colour::is_grey);
    let number = |pixel: Colour| {
        let [red, green, blue, _] = pixel.map(|channel| i64::from(channel >> (16 - bits)));
        if is_grey {
            red
        } else {
            (red << bits | green) << bits | blue
        }
    };

    let mut water_numbers = Vec::new();
    for text in water.unwrap_or("0").split(',') {
        let colour = notation::colour(picture, "--water", text)?;
        let can_occur = colour::fits(colour, bits) && (!is_grey || colour::is_grey(colour));
        if can_occur && is_visible(&colour) {
            water_numbers.push(number(colour));
        }
    }
    // Transparent pixels become water, so some number must be that.
    if water_numbers.is_empty() {
        water_numbers.push(-1);
    }
    let transparent = water_numbers[0];
    let white = number(colour::grey(u16::MAX));

    let cells = Cells::of_picture(picture, transparent.min(0)..=white, |pixel| {
        if is_visible(&pixel) {
            number(pixel)
        } else {
            transparent
        }
    });
    let legend = Legend {
        meaning: if is_grey {
            Meaning::Number
        } else {
            Meaning::Colour { bits }
        },
        water: water_numbers,
        wall: None,
    };
    Ok(Map { cells, legend })
}

fn by_height(mut text: TextGrid, level: &str, invert: bool) -> Result<Map> {
    let level = match level {
        "auto" => best_height(&text)?,
        _ => notation::cell(text.kind, THRESHOLD, level)?,
    };
    for cell in &mut text.grid.cells {
        if *cell != WALL {
            let is_land = (*cell > level) != invert;
            *cell = is_land.into();
        }
    }
    Ok(Map::of_one_kind(Cells::of_grid(text.grid), Some(WALL)))
}

fn best_height(text: &TextGrid) -> Result<i64> {
    let heights = text.grid.cells.iter().copied().filter(|&cell| cell != WALL);
    let (least, most) = cells::range(heights.clone()).into_inner();
    let level = if least >= most {
        // With nothing to part, what is above 0 is land.
        least.min(0)
    } else if most.abs_diff(least) <= u16::MAX.into() {
        let above_least = heights.map(|height| (height - least) as u16);
        least + i64::from(otsu_threshold(above_least))
    } else {
        let hint =
            format!("the cells span more than 65536 levels, from {least} to {most}; give a level");
        return Err(bad_value(THRESHOLD, "auto", &hint));
    };
    let name = Meaning::in_text(text.kind).name(level);
    note(format_args!("threshold {name}"));
    Ok(level)
}

fn by_brightness(picture: &Picture, level: &str, invert: bool) -> Result<Map> {
    let level = brightness_level(picture, level)?;
    let bits = picture.level_bits();
    let grid = picture.map(|pixel| {
        let is_bright = colour::brightness(pixel, bits) > level;
        // `&` has no branch, which a photo would mispredict.
        u8::from(is_visible(&pixel) & (is_bright != invert))
    });
    Ok(Map::of_one_kind(Cells::U8(grid), None))
}

fn brightness_level(picture: &Picture, text: &str) -> Result<u16> {
    let bits = picture.level_bits();
    if text == "auto" {
        let level = otsu_threshold(visible(picture).map(|pixel| colour::brightness(pixel, bits)));
        note(format_args!("threshold {level}"));
        return Ok(level);
    }
    let most = u16::MAX >> (16 - bits);
    match text.trim().parse() {
        Ok(level) if level <= most => Ok(level),
        _ => {
            let hint = format!("this picture takes auto, or a level from 0 to {most}");
            Err(bad_value(THRESHOLD, text, &hint))
        }
    }
}

fn visible(picture: &Picture) -> impl Iterator<Item = Colour> {
    picture.pixels().blocks().flatten().filter(is_visible)
}

fn is_visible(&[.., alpha]: &Colour) -> bool {
    alpha != 0
}

//! What the cells of a map stand for.

use std::fmt::{self, Display};

use grasshopper::formats::grids::rows::{Kind, characters};
use serde::Serialize;

use super::cells::Cell;

pub struct Legend {
    pub meaning: Meaning,
    pub water: Vec<i64>,
    pub wall: Option<i64>,
}

impl Legend {
    /// The water and the wall. What does not fit in `T` is in no cell, and is left out.
    pub fn not_land<T: Cell>(&self) -> Vec<T> {
        let values = self.water.iter().chain(&self.wall);
        values.filter_map(|&value| value.try_into().ok()).collect()
    }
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

impl Meaning {
    pub fn in_text(kind: Kind) -> Self {
        match kind {
            Kind::Numbers => Self::Number,
            Kind::Characters => Self::Character,
        }
    }

    pub fn name(self, cell: i64) -> Name {
        match self {
            // The cell of a digit is its value.
            Self::Character if cell > 9 => Name::Text(characters::character(cell).into()),
            Self::Character | Self::Number => Name::Number(cell),
            Self::Colour { bits } => {
                let digits = usize::from(3 * bits / 4);
                Name::Text(format!("#{cell:0digits$x}"))
            }
        }
    }
}

/// A cell as the user knows it.
#[derive(Serialize)]
#[serde(untagged)]
pub enum Name {
    Number(i64),
    Text(String),
}

impl Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            // A space would vanish among the separators.
            Self::Text(text) if text.trim().is_empty() => f.write_str("space"),
            Self::Text(text) => text.fmt(f),
        }
    }
}

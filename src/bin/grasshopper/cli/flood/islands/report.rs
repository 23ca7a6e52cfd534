//! Printing the islands.

use std::fmt::{self, Display};

use grasshopper::unstable::grids::rows::characters;
use serde::Serialize;

use super::Args;
use super::land::{Legend, Meaning};
use super::ranking::Entry;
use crate::cli::console::{print_line, write_stdout};
use crate::cli::exit::Result;

pub fn print(args: &Args, legend: &Legend, entries: impl Iterator<Item = Entry>) -> Result<()> {
    let name = |entry: &Entry| Name::of(entry.number, legend.meaning);
    if !args.all && !args.json {
        return match entries.min_by_key(Entry::rank) {
            Some(largest) => print_line(format_args!("{} {}", name(&largest), largest.area)),
            None => print_line("0 0"),
        };
    }
    let mut entries: Vec<_> = entries.collect();
    entries.sort_by_key(Entry::rank);
    write_stdout(|out| {
        if args.json {
            // An island to a line, as there may be millions.
            write!(out, "{{\n  \"count\": {},\n  \"islands\": [", entries.len())?;
            for (index, entry) in entries.iter().enumerate() {
                out.write_all(if index == 0 { b"\n    " } else { b",\n    " })?;
                serde_json::to_writer(&mut *out, &Record::of(entry, name(entry)))?;
            }
            return writeln!(out, "\n  ]\n}}");
        }
        entries.iter().try_for_each(|entry| {
            let ([top, left], [bottom, right]) = (entry.top_left, entry.bottom_right);
            writeln!(
                out,
                "{} {} {top} {left} {bottom} {right}",
                name(entry),
                entry.area
            )
        })
    })
}

/// A cell as the user knows it.
#[derive(Serialize)]
#[serde(untagged)]
pub enum Name {
    Number(i64),
    Text(String),
}

impl Name {
    pub fn of(cell: i64, meaning: Meaning) -> Self {
        match meaning {
            Meaning::Character if cell > 9 => Self::Text(characters::character(cell).into()),
            Meaning::Colour { bits } => {
                Self::Text(format!("#{cell:00$x}", usize::from(3 * bits / 4)))
            }
            _ => Self::Number(cell),
        }
    }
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

#[derive(Serialize)]
struct Record {
    number: Name,
    area: usize,
    r#box: Bounds,
    centroid: Point,
}

#[derive(Serialize)]
struct Bounds {
    top: u32,
    left: u32,
    bottom: u32,
    right: u32,
}

#[derive(Serialize)]
struct Point {
    row: f64,
    column: f64,
}

impl Record {
    fn of(entry: &Entry, number: Name) -> Self {
        let ([top, left], [bottom, right]) = (entry.top_left, entry.bottom_right);
        let [row, column] = entry.centroid;
        Self {
            number,
            area: entry.area,
            r#box: Bounds {
                top,
                left,
                bottom,
                right,
            },
            centroid: Point { row, column },
        }
    }
}

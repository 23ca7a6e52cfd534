//! Printing the islands.

use std::io::{self, Write};

use serde::Serialize;

use super::entries::{Bounds, Entry, Point};
use super::legend::{Meaning, Name};
use crate::commands::console::{print_line, write_stdout};
use crate::commands::exit::Result;

#[derive(Clone, Copy)]
pub enum Style {
    Largest,
    Count,
    All,
    Json,
}

pub fn print(style: Style, meaning: Meaning, entries: impl Iterator<Item = Entry>) -> Result<()> {
    match style {
        Style::Largest => match entries.min_by_key(Entry::rank) {
            Some(largest) => {
                let name = meaning.name(largest.number);
                print_line(format_args!("{name} {}", largest.area))
            }
            None => print_line("0 0"),
        },
        Style::Count => print_line(entries.count()),
        Style::All => write_stdout(|out| write_lines(out, meaning, &ranked(entries))),
        Style::Json => write_stdout(|out| write_json(out, meaning, &ranked(entries))),
    }
}

fn ranked(entries: impl Iterator<Item = Entry>) -> Vec<Entry> {
    let mut entries: Vec<Entry> = entries.collect();
    entries.sort_by_key(Entry::rank);
    entries
}

fn write_lines(out: &mut dyn Write, meaning: Meaning, entries: &[Entry]) -> io::Result<()> {
    for entry in entries {
        let name = meaning.name(entry.number);
        let Bounds {
            top,
            left,
            bottom,
            right,
        } = entry.bounds;
        writeln!(out, "{name} {} {top} {left} {bottom} {right}", entry.area)?;
    }
    Ok(())
}

#[derive(Serialize)]
struct JsonIsland {
    number: Name,
    area: u32,
    r#box: Bounds,
    centroid: Point,
    id: u32,
}

/// An island to a line, as there may be millions.
fn write_json(out: &mut dyn Write, meaning: Meaning, entries: &[Entry]) -> io::Result<()> {
    write!(out, "{{\n  \"count\": {},\n  \"islands\": [", entries.len())?;
    for (index, entry) in entries.iter().enumerate() {
        let island = JsonIsland {
            number: meaning.name(entry.number),
            area: entry.area,
            r#box: entry.bounds,
            centroid: entry.centroid,
            id: entry.id,
        };
        out.write_all(if index == 0 { b"\n    " } else { b",\n    " })?;
        serde_json::to_writer(&mut *out, &island)?;
    }
    writeln!(out, "\n  ]\n}}")
}

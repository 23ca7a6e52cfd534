//! Writing new cells in the form that a text has.

use std::fmt::Write;

use super::form::{Field, Form, Layout};
use super::heads::Head;
use super::table::Table;
use super::{Kind, Options, characters, fingerprint, readings, reads_as};
use crate::exercise::file::HEADER_WORDS;
use crate::formats::grids::lines::Lines;
use crate::formats::grids::{Grid, cells, title};

/// A grid as text.
#[derive(Clone, Debug)]
pub struct Saved {
    /// What to write.
    pub text: String,
    /// What a reader must be told besides, since it would refuse the text.
    pub needs: Option<Options>,
}

/// A text that a reader would take for another grid.
#[derive(Clone, Debug, thiserror::Error)]
pub enum WouldBeMisread {
    /// These options, added to the others, would have it read rightly.
    #[error("the result would be read back as another grid; to write it, use {0}")]
    Without(Options),
    /// None would.
    #[error("the result could not be read back in this form")]
    Always,
}

impl Form<'_> {
    /// The text that was read under `options`, with the cells of `grid` in place of its own. Given a
    /// `separator`, it becomes a table that has that one.
    pub fn save(
        &self,
        grid: Grid,
        separator: Option<char>,
        options: Options,
    ) -> Result<Saved, WouldBeMisread> {
        let mut own = self.options();
        let text = match separator {
            Some(mark) if self.separator() != separator => {
                own.separators = Some(true);
                self.as_table(&grid, mark)
            }
            _ => self.with_cells(&grid),
        };
        // Nothing else has so many plain integers in a row, so a large grid is spared a second reading.
        let is_plain = !text.contains('"') && !text.contains('\'');
        if self.kind == Kind::Numbers && grid.columns > HEADER_WORDS && is_plain {
            return Ok(Saved { text, needs: None });
        }
        let expected = fingerprint(&grid);
        drop(grid);
        let is_refused = match readings(&text, options).as_deref() {
            Ok([only]) if fingerprint(&only.grid) == expected => {
                return Ok(Saved { text, needs: None });
            }
            Ok([_]) => false,
            _ => true,
        };
        let remedies = [self.kind.into(), own];
        let helps = |more: &Options| reads_as(expected, &text, more.or(options));
        match remedies.into_iter().find(helps) {
            None => Err(WouldBeMisread::Always),
            needs if is_refused => Ok(Saved { text, needs }),
            Some(remedy) => Err(WouldBeMisread::Without(remedy)),
        }
    }

    /// The text, changed only where `grid` has another cell.
    fn with_cells(&self, grid: &Grid) -> String {
        let old = self.body.text();
        let mut text = String::with_capacity(old.len());
        let mut copied = 0;
        let mut cells = grid.cells.iter();
        let walked = self.walk(|field, old_cell| {
            if let Some(&cell) = cells.next().filter(|&&cell| cell != old_cell) {
                let start = self.body.offset_of(field.text);
                if start > copied {
                    text.push_str(&old[copied..start]);
                }
                self.write_cell(cell, field, &mut text);
                copied = start + field.text.len();
            }
        });
        assert!(walked.is_ok(), "a form fits the text that it was found in");
        text + &old[copied..]
    }

    #[inline]
    fn write_cell(&self, cell: i64, place: Field, text: &mut String) {
        if self.kind == Kind::Numbers {
            return write_integer(cell, text);
        }
        let character = characters::character(cell);
        let is_in_list = matches!(self.layout, Layout::Lists(_) | Layout::Strings(_));
        let is_quote = place.quote == Some(character);
        match place.quote {
            Some(_) if is_in_list && (is_quote || character == '\\') => {
                text.extend(['\\', character])
            }
            Some('"') if is_quote => text.push_str("\"\""),
            None if self.separator().is_some() => {
                write_field(character.encode_utf8(&mut [0; 4]), text)
            }
            _ => text.push(character),
        }
    }

    /// `grid` with `mark` between its cells, and between the labels and sizes that go with it.
    fn as_table(&self, grid: &Grid, mark: char) -> String {
        let mut text = String::new();
        self.write_head(grid, mark, &mut text);
        let labelled = self.table().filter(|_| self.has_index);
        let mut labels = labelled.into_iter().flat_map(Table::index);
        for row in grid.cells.chunks(grid.columns) {
            if let Some(label) = labels.next() {
                write_field(label, &mut text);
                text.push(mark);
            }
            for &cell in row {
                match self.kind {
                    Kind::Numbers => write_integer(cell, &mut text),
                    Kind::Characters => write_field(
                        characters::character(cell).encode_utf8(&mut [0; 4]),
                        &mut text,
                    ),
                }
                text.push(mark);
            }
            text.pop();
            text.push('\n');
        }
        text
    }

    fn write_head(&self, grid: &Grid, mark: char, text: &mut String) {
        let above = Lines::of(self.body.text()).with_cells();
        for (number, line) in above.take_while(|&(number, _)| number <= self.body.skipped()) {
            let separated = self.table().filter(|table| table.separator().is_some());
            let texts = separated.map(|table| table.texts(table.content(line)));
            let mut fields: Vec<&str> = texts.into_iter().flatten().collect();
            let is_last = number == self.body.skipped();
            if is_last && self.has_index && fields.len() == grid.columns {
                fields.insert(0, "");
            }
            if is_last && fields.len() == grid.columns + usize::from(self.has_index) {
                write_line(fields, mark, text);
            } else if matches!(self.head, Head::Size(_)) && cells::words(line).all(cells::is_digits)
            {
                write_line(cells::words(line), mark, text);
            } else if !title::is_setting(line) {
                text.extend([line, "\n"]);
            }
        }
        if matches!(self.head, Head::Exercise) {
            write_line(
                self.body.words().take(HEADER_WORDS).map(|(_, word)| word),
                mark,
                text,
            );
        }
    }
}

fn write_line<'a>(fields: impl IntoIterator<Item = &'a str>, mark: char, text: &mut String) {
    for field in fields {
        write_field(field, text);
        text.push(mark);
    }
    text.pop();
    text.push('\n');
}

/// Writes `field` as a CSV has it, in quotes if it has anything that could separate.
fn write_field(field: &str, text: &mut String) {
    if field.contains(|mark| cells::is_separator(mark) || matches!(mark, '"' | '\'')) {
        text.extend([
            "\"",
            &field.replace("\"\"", "\"").replace('"', "\"\""),
            "\"",
        ]);
    } else {
        text.push_str(field);
    }
}

fn write_integer(cell: i64, text: &mut String) {
    match cell {
        0..=9 => text.push(characters::character(cell)),
        _ => write!(text, "{cell}").expect("a string takes any text"),
    }
}

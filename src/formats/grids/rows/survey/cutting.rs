//! Whether rows are numbers or characters, and what stands between the characters.

use super::{packed, separators};
use crate::formats::grids::cells::{self, is_digits};
use crate::formats::grids::lines::Lines;
use crate::formats::grids::rows::split::{self, Margins, Split};
use crate::formats::grids::rows::{Form, Kind, Options};

/// How to cut `lines`, all of which are rows.
pub fn choose(lines: Lines, options: Options) -> Split {
    if options.kind == Some(Kind::Numbers) {
        return Split::NUMBERS;
    }
    if options.separators == Some(false) {
        let first = lines.all().find(|(_, line)| !line.is_empty());
        let width = first.map_or(0, |(_, line)| line.chars().count());
        return Split::Packed(Margins::None { width });
    }
    let must_be_characters = options.kind == Some(Kind::Characters);
    if !must_be_characters && is_table_of_digits(lines) {
        return Split::NUMBERS;
    }
    if let Some(separator) = separators::find(lines) {
        if !must_be_characters && separators::all_fields(lines, separator).all(is_digits) {
            return Split::NUMBERS;
        }
        if options.separators.is_none() && separators::is_rather_drawn(lines, separator) {
            return Split::Packed(packed::margins(lines, options));
        }
        return Split::Separated(separator);
    }
    let margins = packed::margins(lines, options);
    if must_be_characters || packed::cannot_be_numbers(lines, margins) {
        Split::Packed(margins)
    } else {
        Split::NUMBERS
    }
}

/// The commonest text of all, which one quick pass can tell.
fn is_table_of_digits(lines: Lines) -> bool {
    let is_plain = |byte: u8| byte.is_ascii_digit() || b" \t,;".contains(&byte);
    let mut rows = lines.with_cells().peekable();
    let first_row = rows.peek().map_or("", |(_, row)| row);
    cells::words(first_row).nth(1).is_some() && rows.all(|(_, row)| row.bytes().all(is_plain))
}

/// The form in which to write back `lines`, which are cut by `split`.
pub fn form(lines: Lines, split: Split) -> Form {
    let first = split.rows(lines).next().map_or("", |(_, row)| row);
    let mut form = Form {
        kind: split.kind(),
        ..Form::default()
    };
    match split {
        Split::Words { .. } => return Form::numbers(),
        Split::Separated(separator) => {
            form.separator = separators::gap(first, separator);
            let row = split::without_margins(first, separator).trim_start();
            let first_cell = split::fields(first, separator).next();
            if split::quoted_character(row).is_some_and(|(cell, _)| Some(cell) == first_cell) {
                form.quote = row.chars().next();
            }
        }
        // Digits need no quotes.
        Split::Packed(Margins::Field) => {
            let mut rows = split.rows(lines);
            if !rows.all(|(_, row)| is_digits(Margins::Field.strip(row))) {
                form.quote = Some('"');
            }
        }
        Split::Packed(_) => {}
    }
    form
}

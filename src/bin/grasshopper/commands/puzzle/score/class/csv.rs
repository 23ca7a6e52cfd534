//! Lines for a spreadsheet, in which a pupil's text never becomes a formula.

use crate::commands::console::print_line;
use crate::commands::exit::Result;

const FORMULA_STARTS: [char; 4] = ['=', '+', '-', '@'];

pub enum Cell {
    Text(String),
    /// It may be empty.
    Number(String),
}

#[derive(Clone, Copy)]
pub struct Csv {
    pub has_decimal_comma: bool,
}

impl Csv {
    pub fn print(self, cells: impl IntoIterator<Item = Cell>) -> Result<()> {
        let mut written = Vec::new();
        for cell in cells {
            written.push(match cell {
                Cell::Number(number) if self.has_decimal_comma => number.replace('.', ","),
                Cell::Number(number) => number,
                Cell::Text(text) if written.is_empty() => quoted(&defused(&text)),
                // A spreadsheet that splits at the other separator heeds only the line's first quote.
                Cell::Text(text) => {
                    let pieces = text.split_inclusive([',', ';']);
                    quoted(&pieces.map(defused).collect::<String>())
                }
            });
        }
        print_line(written.join(if self.has_decimal_comma { ";" } else { "," }))
    }
}

/// An apostrophe keeps a spreadsheet from taking text for a formula, which quotes do not.
fn defused(text: &str) -> String {
    if text.trim_start().starts_with(FORMULA_STARTS) {
        format!("'{text}")
    } else {
        text.into()
    }
}

fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('"', "\"\""))
}

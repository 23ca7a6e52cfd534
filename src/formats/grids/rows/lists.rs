//! The reader of a grid in brackets, as JSON, Python, numpy and LeetCode have it.

use super::conventions::are_packed_digits;
use super::form::{Field, Form, Layout};
use super::heads::Head;
use super::{Header, Kind, Options};
use crate::formats::grids::cells::is_numeral;
use crate::formats::grids::lines::Lines;
use crate::formats::grids::{MAX_CELLS, title};
use crate::text::{self, ParseError, quote};

/// `text` from its first bracket on, if it is lists. Titles may stand above them, and a name before
/// them, as in `grid = [[` or `array([[`.
pub fn start(text: &str) -> Option<&str> {
    let (above, lists) = text.split_at(text.find('[')?);
    let (titles, name) = above.rsplit_once(['\n', '\r']).unwrap_or(("", above));
    let has_letter = |line: &str| line.contains(char::is_alphabetic);
    let is_name =
        name.trim().is_empty() || has_letter(name) && name.trim().ends_with(['=', '(', ':']);
    let titles = Lines::of(titles)
        .visible()
        .filter(|(_, line)| line.trim() != "{");
    let are_titles = titles
        .enumerate()
        .all(|(count, (_, line))| count < title::MAX_LINES && has_letter(line));

    // Brackets are cells in some puzzles, as in `[].. / ..[]`.
    let first = first_item(lists)?;
    let is_truth = ["true", "false"].contains(&&*first.text.to_lowercase());
    let is_value = first.quote.is_some() || is_numeral(first.text) || is_truth;
    (is_name && are_titles && is_value && lists.contains(']')).then_some(lists)
}

/// The forms that `lists`, the end of `text`, may have.
pub fn forms<'a>(text: &'a str, lists: &'a str, options: Options) -> Vec<Form<'a>> {
    let form = |kind, layout| Form {
        kind,
        head: Head::None,
        body: Lines::of(text),
        layout,
        has_index: false,
    };
    let strings = || {
        let mut cursor = Cursor(&lists[1..]);
        std::iter::from_fn(move || cursor.string().inspect(|_| _ = cursor.takes(',')))
            .map(|string| string.text)
    };
    let mut forms = Vec::new();
    let is_row =
        |string: &str| first_character(string).is_some_and(|(bytes, _)| bytes < string.len());
    if strings().any(is_row) {
        forms.push(form(Kind::Characters, Layout::Strings(lists)));
    } else if first_item(lists).is_some_and(|item| item.quote.is_some()) || options.kind.is_some() {
        // LeetCode's `"1"` is a character.
        forms.push(form(Kind::Characters, Layout::Lists(lists)));
    }
    if options.kind.is_some() || !are_packed_digits(strings) {
        forms.push(form(Kind::Numbers, Layout::Lists(lists)));
    }
    let has_no_place = matches!(options.header, Some(Header::Size | Header::Exercise));
    forms.retain(|form| options.kind.is_none_or(|kind| kind == form.kind) && !has_no_place);
    forms
}

fn first_item(lists: &str) -> Option<Field<'_>> {
    let mut cursor = Cursor(lists);
    while cursor.takes('[') {}
    cursor.item()
}

/// Reads a list of rows, or rows that follow one another with no list around them.
pub fn walk<'a>(
    form: &Form<'a>,
    lists: &'a str,
    each: impl FnMut(Field<'a>, i64),
) -> Result<usize, ParseError> {
    let mut reader = Reader {
        cursor: Cursor(lists),
        form,
        each,
        rows: 0,
        columns: 0,
    };
    let read = reader.read();
    read.map_err(|cause| ParseError::new(form.body.number_of(reader.cursor.0), cause))?;
    Ok(reader.columns)
}

struct Reader<'a, 'f, F> {
    cursor: Cursor<'a>,
    form: &'f Form<'a>,
    each: F,
    /// How many have been begun.
    rows: usize,
    columns: usize,
}

impl<'a, F: FnMut(Field<'a>, i64)> Reader<'a, '_, F> {
    fn read(&mut self) -> Result<(), String> {
        let is_nested = self.cursor.0[1..].trim_start().starts_with('[');
        if is_nested || matches!(self.form.layout, Layout::Strings(_)) {
            self.cursor.takes('[');
            while !self.cursor.takes(']') {
                self.read_row()?;
            }
        } else {
            while self.cursor.0.trim_start().starts_with('[') {
                self.read_row()?;
            }
        }
        // The last line may go on, as in `], sr = 1` or `], dtype=uint8)`, but no cells may follow.
        let rest = self.cursor.0;
        let is_harmless = |(number, line): (usize, &str)| {
            line.contains('=')
                || number == 1 && line.contains(':')
                || line.chars().all(|mark| ")};, \t".contains(mark))
        };
        if rest.contains(['[', ']']) || !text::lines(rest).all(is_harmless) {
            self.cursor.0 = rest.trim_start();
            return Err(format!("{} follows the last row", quote(rest.trim())));
        }
        Ok(())
    }

    fn read_row(&mut self) -> Result<(), String> {
        self.rows += 1;
        let row = self.rows;
        let length = match self.form.layout {
            _ if self.cursor.0.trim_start().is_empty() => return Err(NOT_CLOSED.into()),
            Layout::Lists(_) if self.cursor.takes('[') => self.read_list()?,
            Layout::Strings(_) if let Some(string) = self.cursor.string() => {
                self.read_string(string)?
            }
            _ => return Err(format!("row {row} does not begin as the first does")),
        };
        if row == 1 {
            self.columns = length;
        }
        if length == 0 || length != self.columns {
            let columns = self.columns;
            return Err(format!(
                "row {row} has length {length}, but the first has length {columns}"
            ));
        }
        self.cursor.takes(',');
        Ok(())
    }

    fn read_list(&mut self) -> Result<usize, String> {
        let mut length = 0;
        while !self.cursor.takes(']') {
            length += 1;
            match self.cursor.item() {
                Some(item) => self.take(item, length)?,
                None if self.cursor.takes(',') => return Err(self.fault(length, "is empty")),
                None if self.cursor.takes('[') => {
                    return Err(self.fault(length, "is a list, but a grid has only two dimensions"));
                }
                None => return Err(NOT_CLOSED.into()),
            }
            self.cursor.takes(',');
        }
        Ok(length)
    }

    fn read_string(&mut self, mut string: Field<'a>) -> Result<usize, String> {
        let mut length = 0;
        while let Some((bytes, _)) = first_character(string.text) {
            let text;
            (text, string.text) = string.text.split_at(bytes);
            length += 1;
            self.take(Field { text, ..string }, length)?;
        }
        Ok(length)
    }

    /// `place` counts from 1 in the row.
    fn take(&mut self, item: Field<'a>, place: usize) -> Result<(), String> {
        let cell = match first_character(item.text) {
            Some((bytes, meant)) if item.quote.is_some() && bytes == item.text.len() => {
                self.form.kind.cell(meant.encode_utf8(&mut [0; 4]))
            }
            _ => self.form.kind.cell(item.text),
        };
        let cell = cell.map_err(|cause| self.fault(place, &cause))?;
        if (self.rows - 1) * self.columns + place > MAX_CELLS {
            return Err(format!(
                "the grid has more than the limit of {MAX_CELLS} cells"
            ));
        }
        (self.each)(item, cell);
        Ok(())
    }

    fn fault(&self, place: usize, cause: &str) -> String {
        format!("in row {}, cell {place} {cause}", self.rows)
    }
}

const NOT_CLOSED: &str = "a bracket is not closed";

/// The bytes of the first character of a `string`, and what they stand for. An escape that is not
/// understood stands for a control character, which no grid accepts.
fn first_character(string: &str) -> Option<(usize, char)> {
    let Some(escape) = string.strip_prefix('\\') else {
        return string.chars().next().map(|first| (first.len_utf8(), first));
    };
    let code = escape
        .strip_prefix('u')
        .and_then(|rest| u32::from_str_radix(rest.get(..4)?, 16).ok());
    Some(
        match (code.and_then(char::from_u32), escape.chars().next()) {
            (Some(meant), _) => (6, meant),
            (None, Some(meant)) if meant.is_ascii_punctuation() => (2, meant),
            _ => (1, '\u{1b}'),
        },
    )
}

/// The text that is not read yet.
struct Cursor<'a>(&'a str);

impl<'a> Cursor<'a> {
    /// Steps over `mark`, if only whitespace precedes it.
    fn takes(&mut self, mark: char) -> bool {
        let rest = self.0.trim_start().strip_prefix(mark);
        self.0 = rest.unwrap_or(self.0);
        rest.is_some()
    }

    fn item(&mut self) -> Option<Field<'a>> {
        self.string().or_else(|| {
            let rest = self.0.trim_start();
            let end =
                rest.find(|mark: char| mark.is_whitespace() || matches!(mark, '[' | ']' | ','));
            let text;
            (text, self.0) = rest.split_at(end.unwrap_or(rest.len()));
            (!text.is_empty()).then_some(Field { text, quote: None })
        })
    }

    fn string(&mut self) -> Option<Field<'a>> {
        let rest = self.0.trim_start();
        let mut characters = rest.char_indices();
        let (_, quote) = characters
            .next()
            .filter(|(_, mark)| matches!(mark, '"' | '\''))?;
        loop {
            match characters.next()? {
                (_, '\n' | '\r') => return None,
                (_, '\\') => _ = characters.next(),
                (end, mark) if mark == quote => {
                    self.0 = &rest[end + 1..];
                    return Some(Field {
                        text: &rest[1..end],
                        quote: Some(quote),
                    });
                }
                _ => {}
            }
        }
    }
}

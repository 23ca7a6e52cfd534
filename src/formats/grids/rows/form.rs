//! The ways in which a text may hold a grid.

use super::heads::{self, Head};
use super::table::{Split, Table};
use super::{Kind, Options, characters, lists};
use crate::exercise::file::{self as exercise, Numbering};
use crate::formats::grids::lines::Lines;
use crate::formats::grids::{Grid, cells};
use crate::text::{ParseError, quote};

/// Where the cells of a text are, and how they are written.
#[derive(Clone, Copy, Debug)]
pub struct Form<'a> {
    /// What a cell is.
    pub kind: Kind,
    pub(super) head: Head<'a>,
    /// What is below the head.
    pub(super) body: Lines<'a>,
    pub(super) layout: Layout<'a>,
    /// Whether the first column labels the rows.
    pub(super) has_index: bool,
}

#[derive(Clone, Copy, Debug)]
pub enum Layout<'a> {
    /// A row on each line.
    Table(Table<'a>),
    /// The exercise's header, and then cells with line breaks anywhere.
    Exercise,
    /// A list for each row. This is the text from the first bracket on.
    Lists(&'a str),
    /// A list that has a string for each row.
    Strings(&'a str),
}

/// The part of a text that is one cell or label, without its padding and its quotes.
#[derive(Clone, Copy)]
pub struct Field<'a> {
    pub text: &'a str,
    pub quote: Option<char>,
}

/// Every form that `options` allow. One that may overrule another comes before it.
pub fn all(text: &str, options: Options) -> Vec<Form<'_>> {
    if options.separators != Some(false)
        && let Some(lists) = lists::start(text)
    {
        return lists::forms(text, lists, options);
    }
    let mut forms = Vec::new();
    for kind in [Kind::Numbers, Kind::Characters] {
        if options.kind.is_some_and(|given| given != kind) {
            continue;
        }
        for (head, body) in heads::all(Lines::of(text), kind, options) {
            let form = |layout, has_index| Form {
                kind,
                head,
                body,
                layout,
                has_index,
            };
            if matches!(head, Head::Exercise) {
                forms.push(form(Layout::Exercise, false));
                continue;
            }
            for split in Split::all(body, kind, options) {
                let layout = Layout::Table(Table { body, kind, split });
                forms.extend([form(layout, false), form(layout, true)]);
            }
        }
    }
    forms.sort_by_key(|form| form.head.precedence(options));
    forms
}

impl<'a> Form<'a> {
    /// The options that name this form.
    pub fn options(&self) -> Options {
        let split = self.table().map(|table| table.split);
        Options {
            kind: Some(self.kind),
            header: Some(self.head.header()),
            separators: Some(!matches!(split, Some(Split::Exact { .. }))),
            has_index: self.has_index,
            is_bare: false,
        }
    }

    /// What stands between the cells of a table. A space stands for any whitespace.
    pub fn separator(&self) -> Option<char> {
        self.table()?.separator()
    }

    pub(super) fn table(&self) -> Option<Table<'a>> {
        match self.layout {
            Layout::Table(table) => Some(table),
            _ => None,
        }
    }

    pub(super) fn read(&self) -> Result<Grid, ParseError> {
        let mut cells = Vec::new();
        let columns = self.walk(|_, cell| cells.push(cell))?;
        let grid = Grid { columns, cells };
        if let Head::Size(sides) = self.head {
            heads::check_size(self.body.skipped(), sides, grid.shape())?;
        }
        Ok(grid)
    }

    /// Gives `each` the cells in reading order, and returns the number of columns.
    pub(super) fn walk(&self, mut each: impl FnMut(Field<'a>, i64)) -> Result<usize, ParseError> {
        match self.layout {
            Layout::Table(table) => table.walk(self.has_index, each),
            Layout::Lists(lists) | Layout::Strings(lists) => lists::walk(self, lists, each),
            Layout::Exercise => {
                let each = |text, cell| each(Field { text, quote: None }, cell);
                let header = exercise::read_cells(self.body, Numbering::Any, each)?;
                Ok(header.columns)
            }
        }
    }
}

impl Kind {
    /// The cell that `text` is, or what is wrong with it.
    #[inline]
    pub(super) fn cell(self, text: &str) -> Result<i64, String> {
        if self == Self::Numbers {
            return cells::integer(text);
        }
        match text.parse() {
            Ok(character) => characters::cell(character)
                .ok_or_else(|| format!("is the control character {}", quote(text))),
            Err(_) if text.is_empty() => Err("is empty".into()),
            Err(_) => Err(format!("is {}, which is not one character", quote(text))),
        }
    }
}

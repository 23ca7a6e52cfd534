//! Rows in brackets.

use std::fmt::Display;

use super::{character_cell, single_cell};
use crate::formats::grids::rows::brackets::{Item, Token, Tokens};
use crate::formats::grids::rows::{Form, Kind};
use crate::formats::grids::{MAX_CELLS, cells};
use crate::text::{self, ParseError, quote};

/// Reads a list of rows, or rows that follow one another with no list around them.
pub fn read(tokens: Tokens, form: &Form, each: impl FnMut(i64)) -> Result<usize, ParseError> {
    let mut reader = ListReader {
        tokens,
        form,
        each,
        rows: 0,
        columns: 0,
    };
    reader.read().map_err(|cause| {
        let read = &reader.tokens.text[..reader.tokens.position];
        ParseError::new(text::lines(read).count(), cause)
    })?;
    Ok(reader.columns)
}

struct ListReader<'a, F> {
    tokens: Tokens<'a>,
    form: &'a Form,
    each: F,
    /// How many have been read.
    rows: usize,
    columns: usize,
}

impl<'a, F: FnMut(i64)> ListReader<'a, F> {
    fn read(&mut self) -> Result<(), String> {
        let has_outer_list = self.form.separator.is_empty() || self.peek(1) == Some(Token::Open);
        if has_outer_list {
            self.tokens.next();
            while !self.takes(&Token::Close) {
                self.read_row()?;
                self.takes(&Token::Comma);
            }
        } else {
            while self.peek(0) == Some(Token::Open) {
                self.read_row()?;
                self.takes(&Token::Comma);
            }
        }
        self.check_end()
    }

    /// The last line may go on, as in `], sr = 1` or `], dtype=uint8)`, but no cells may follow.
    fn check_end(&mut self) -> Result<(), String> {
        let rest = &self.tokens.text[self.tokens.position..];
        let line_end = rest.find(['\n', '\r']).unwrap_or(rest.len());
        let (same_line, below) = rest.split_at(line_end);
        let is_argument = |line: &str| line.contains('=');
        let is_punctuation = |line: &str| line.chars().all(|mark| ")};, \t".contains(mark));
        let is_harmless = |line: &str| is_punctuation(line) || is_argument(line);
        let is_key = same_line.contains(':');
        if rest.contains(['[', ']'])
            || !(is_key || is_harmless(same_line))
            || !text::lines(below).all(|(_, line)| is_harmless(line))
        {
            self.tokens.next();
            return Err(format!("{} follows the last row", quote(rest.trim())));
        }
        Ok(())
    }

    fn read_row(&mut self) -> Result<(), String> {
        let length = match self.next()? {
            Token::Item(row) if self.form.separator.is_empty() => self.read_string(&row)?,
            Token::Open if !self.form.separator.is_empty() => self.read_list()?,
            _ => {
                return Err(format!(
                    "row {} does not begin as the first does",
                    self.rows + 1
                ));
            }
        };
        if self.rows == 0 {
            self.columns = length;
        }
        self.rows += 1;
        if length == 0 || length != self.columns {
            let Self { rows, columns, .. } = self;
            return Err(format!(
                "row {rows} has length {length}, but the first has length {columns}"
            ));
        }
        Ok(())
    }

    fn read_string(&mut self, row: &Item) -> Result<usize, String> {
        let mut length = 0;
        for character in row.text.chars() {
            length += 1;
            self.take(length, character_cell(character))?;
        }
        Ok(length)
    }

    fn read_list(&mut self) -> Result<usize, String> {
        let mut length = 0;
        loop {
            let cell = match self.next()? {
                Token::Close => return Ok(length),
                Token::Comma => Err("is empty".into()),
                Token::Open => Err("is a list, but a grid has only two dimensions".into()),
                Token::Item(item) => match self.form.kind {
                    Kind::Numbers => cells::integer(&item.text),
                    Kind::Characters => single_cell(&item.text),
                },
            };
            length += 1;
            self.take(length, cell)?;
            self.takes(&Token::Comma);
        }
    }

    /// `place` counts from 1 in the row.
    fn take(&mut self, place: usize, cell: Result<i64, impl Display>) -> Result<(), String> {
        let row = self.rows + 1;
        let cell = cell.map_err(|cause| format!("in row {row}, cell {place} {cause}"))?;
        if self.rows * self.columns + place > MAX_CELLS {
            return Err(format!(
                "the grid has more than the limit of {MAX_CELLS} cells"
            ));
        }
        (self.each)(cell);
        Ok(())
    }

    fn next(&mut self) -> Result<Token<'a>, String> {
        let (token, _) = self.tokens.next().ok_or("a bracket is not closed")?;
        Ok(token)
    }

    fn peek(&self, skipped: usize) -> Option<Token<'a>> {
        let (token, _) = self.tokens.clone().nth(skipped)?;
        Some(token)
    }

    /// Steps over the next token if it is `expected`.
    fn takes(&mut self, expected: &Token) -> bool {
        let is_next = self.peek(0).as_ref() == Some(expected);
        if is_next {
            self.tokens.next();
        }
        is_next
    }
}

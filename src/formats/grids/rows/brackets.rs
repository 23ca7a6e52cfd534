//! The words of a grid in brackets, as LeetCode, JSON, Python and numpy print it.

use std::borrow::Cow;
use std::ops::Range;

use super::split::QUOTES;
use crate::formats::grids::cells::is_numeral;
use crate::formats::grids::title;
use crate::text;

#[derive(Clone, Debug, PartialEq)]
pub enum Token<'a> {
    Open,
    Close,
    Comma,
    Item(Item<'a>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Item<'a> {
    /// Without its quotes and backslashes.
    pub text: Cow<'a, str>,
    pub quote: Option<char>,
}

/// Each token from some place on, with its bytes in the whole text.
#[derive(Clone)]
pub struct Tokens<'a> {
    pub text: &'a str,
    pub position: usize,
}

impl<'a> Iterator for Tokens<'a> {
    type Item = (Token<'a>, Range<usize>);

    fn next(&mut self) -> Option<Self::Item> {
        let rest = self.text[self.position..].trim_start();
        let start = self.text.len() - rest.len();
        let (token, length) = match rest.chars().next()? {
            '[' => (Token::Open, 1),
            ']' => (Token::Close, 1),
            ',' => (Token::Comma, 1),
            _ => {
                let (item, length) = string(rest).unwrap_or_else(|| word(rest));
                (Token::Item(item), length)
            }
        };
        self.position = start + length;
        Some((token, start..self.position))
    }
}

/// The item in quotes at the start of `text`, and its length.
fn string(text: &str) -> Option<(Item<'_>, usize)> {
    let mut characters = text.char_indices();
    let (_, quote) = characters
        .next()
        .filter(|(_, mark)| QUOTES.contains(mark))?;
    let end = loop {
        match characters.next()? {
            (_, '\n' | '\r') => return None,
            (_, '\\') => drop(characters.next()),
            (end, mark) if mark == quote => break end,
            _ => {}
        }
    };
    let item = Item {
        text: unescaped(&text[1..end]),
        quote: Some(quote),
    };
    Some((item, end + 1))
}

/// An escape that is not understood becomes a control character, which no grid accepts.
fn unescaped(text: &str) -> Cow<'_, str> {
    if !text.contains('\\') {
        return text.into();
    }
    let mut plain = String::new();
    let mut characters = text.chars();
    while let Some(character) = characters.next() {
        if character != '\\' {
            plain.push(character);
            continue;
        }
        let meant = match characters.next() {
            Some('u') => {
                let hex: String = characters.by_ref().take(4).collect();
                u32::from_str_radix(&hex, 16).ok().and_then(char::from_u32)
            }
            escaped => escaped.filter(char::is_ascii_punctuation),
        };
        plain.push(meant.unwrap_or('\u{1b}'));
    }
    plain.into()
}

/// The item without quotes at the start of `text`, and its length.
fn word(text: &str) -> (Item<'_>, usize) {
    let is_end = |mark: char| mark.is_whitespace() || ['[', ']', ','].contains(&mark);
    let length = text.find(is_end).unwrap_or(text.len());
    let item = Item {
        text: text[..length].into(),
        quote: None,
    };
    (item, length)
}

/// The tokens from the first bracket on, if `text` is lists. Titles may stand above them, and a
/// name before them, as in `grid = [[` or `array([[`.
pub fn start(text: &str) -> Option<Tokens<'_>> {
    let (above, _) = text
        .split_once('[')
        .filter(|(_, rest)| rest.contains(']'))?;
    let mut lines: Vec<&str> = text::lines(above)
        .map(|(_, line)| line.trim())
        .filter(|line| !matches!(*line, "" | "{"))
        .take(title::MAX_LINES + 1)
        .collect();
    let is_named = !above.trim_end_matches([' ', '\t']).ends_with(['\n', '\r']);
    if is_named
        && let Some(name) = lines.pop()
        && !(name.ends_with(['=', '(', ':']) && name.contains(char::is_alphabetic))
    {
        return None;
    }
    let is_title = |line: &&str| line.contains(char::is_alphabetic);
    if lines.len() >= title::MAX_LINES || !lines.iter().all(is_title) {
        return None;
    }
    let position = above.len();
    let tokens = Tokens { text, position };
    opens_a_list(tokens.clone()).then_some(tokens)
}

/// Brackets are cells in some puzzles, as in `[].. / ..[]`.
fn opens_a_list(tokens: Tokens) -> bool {
    let mut inside = tokens
        .map(|(token, _)| token)
        .skip_while(|token| *token == Token::Open);
    let Some(Token::Item(first)) = inside.next() else {
        return false;
    };
    first.quote.is_some()
        || is_numeral(&first.text)
        || matches!(&*first.text, "True" | "False" | "true" | "false")
        || inside.next() == Some(Token::Comma)
}

//! The form of a grid in brackets.

use std::ops::Range;

use super::{Body, Survey, doubts, packed};
use crate::formats::grids::cells::is_digits;
use crate::formats::grids::rows::brackets::{Item, Token, Tokens};
use crate::formats::grids::rows::split::only_character;
use crate::formats::grids::rows::{Brackets, Form, Header, Kind, Options};
use crate::formats::grids::{Note, Risk};
use crate::text::{self, ParseError};

pub fn survey(tokens: Tokens<'_>, options: Options) -> Result<Survey<'_>, ParseError> {
    let text = tokens.text;
    let line = text::lines(&text[..tokens.position]).count();
    if options.has_index || matches!(options.header, Some(Header::Size | Header::Exercise)) {
        let cause = "a grid in brackets has no size line, no exercise's header and no index";
        return Err(ParseError::new(line, cause));
    }
    let outline = Outline::of(&tokens);
    let kind = options.kind.unwrap_or(outline.kind());
    let is_strings = outline.has_long_string && outline.lists == 1 && kind == Kind::Characters;

    let gap = |gap: &Option<Range<usize>>, usual: &str| match gap {
        Some(bytes) => tidy(&text[bytes.clone()]),
        None => usual.to_string(),
    };
    let between_items = gap(&outline.between_items, ",");
    let (separator, between_rows) = if is_strings {
        (String::new(), between_items)
    } else {
        (between_items, gap(&outline.between_lists, "],["))
    };
    let brackets = Brackets {
        before: tidy(&text[..outline.items.start]),
        between_rows,
        after: tidy(text[outline.items.end..].trim_end()) + "\n",
    };

    let mut notes = Vec::new();
    let mut above = text::lines(text).take(line - 1);
    if options.header.is_none()
        && let Some((number, _)) = above.find(|(_, line)| line.contains(char::is_alphabetic))
    {
        let remark = "what stands above the brackets is taken for a title";
        notes.push(Note::new(number, remark, Risk::None));
    }
    if options.kind.is_none() && kind == Kind::Characters && outline.quote.is_none() {
        let cells = items(&tokens).map(|item| (line, item.text));
        notes.extend(doubts::slip_among(cells));
    }
    if options.kind.is_none() && is_strings {
        let strings: Vec<Item> = items(&tokens).collect();
        if !packed::cannot_be_a_column(|| strings.iter().map(|item| &*item.text)) {
            let remark = "each string is read as a row; if each is an integer, use --numbers";
            notes.push(Note::guess(line, remark, "--chars"));
        }
    }
    let form = Form {
        kind,
        separator,
        quote: outline.quote,
        brackets: Some(brackets),
        ..Form::default()
    };
    Ok(Survey {
        form,
        body: Body::Lists(tokens),
        notes,
        options,
    })
}

fn items<'a>(tokens: &Tokens<'a>) -> impl Iterator<Item = Item<'a>> + use<'a> {
    within_lists(tokens).filter_map(|(token, _)| match token {
        Token::Item(item) => Some(item),
        _ => None,
    })
}

/// The tokens up to the last bracket.
fn within_lists<'a>(
    tokens: &Tokens<'a>,
) -> impl Iterator<Item = (Token<'a>, Range<usize>)> + use<'a> {
    let end = tokens.text.rfind(']').unwrap_or(tokens.text.len());
    tokens
        .clone()
        .take_while(move |(_, bytes)| bytes.start < end)
}

/// What one pass over the lists shows.
#[derive(Default)]
struct Outline {
    /// The bytes from the first item to the last.
    items: Range<usize>,
    /// The first gap between two items of one list.
    between_items: Option<Range<usize>>,
    /// The first gap between two items of different lists.
    between_lists: Option<Range<usize>>,
    /// That of the first item.
    quote: Option<char>,
    lists: usize,
    has_long_item: bool,
    has_long_string: bool,
    has_other_than_digits: bool,
}

impl Outline {
    fn of(tokens: &Tokens) -> Self {
        let mut outline = Self::default();
        let mut is_new_list = false;
        for (token, bytes) in within_lists(tokens) {
            match token {
                Token::Open => {
                    outline.lists += 1;
                    is_new_list = true;
                }
                Token::Item(item) => {
                    outline.add(&item, bytes, is_new_list);
                    is_new_list = false;
                }
                Token::Close | Token::Comma => {}
            }
        }
        outline
    }

    fn add(&mut self, item: &Item, bytes: Range<usize>, is_new_list: bool) {
        let gap = self.items.end..bytes.start;
        if self.items.is_empty() {
            self.items.start = bytes.start;
            self.quote = item.quote;
        } else if is_new_list {
            self.between_lists.get_or_insert(gap);
        } else {
            self.between_items.get_or_insert(gap);
        }
        self.items.end = bytes.end;

        let is_long = only_character(&item.text).is_none();
        self.has_long_item |= is_long;
        self.has_long_string |= is_long && item.quote.is_some();
        self.has_other_than_digits |= !is_digits(&item.text);
    }

    fn kind(&self) -> Kind {
        let is_characters = if self.has_long_item {
            self.has_long_string && self.lists == 1
        } else {
            self.quote.is_some() || self.has_other_than_digits
        };
        if is_characters {
            Kind::Characters
        } else {
            Kind::Numbers
        }
    }
}

/// `punctuation` with plain line ends, and without the spaces by which numpy aligns the next cell.
fn tidy(punctuation: &str) -> String {
    let lines: Vec<&str> = text::lines(punctuation).map(|(_, line)| line).collect();
    let text = lines.join("\n");
    let unpadded = text.trim_end_matches(' ');
    if unpadded.ends_with('\n') || unpadded == text {
        text
    } else if unpadded.ends_with('[') {
        unpadded.into()
    } else {
        format!("{unpadded} ")
    }
}

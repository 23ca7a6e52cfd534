//! The integers on one line of text.

use std::borrow::Cow;

use crate::text::{ParseError, quote};

/// Any amount of whitespace is one gap, but two of these in a row have an empty cell between them.
pub const DELIMITERS: [char; 3] = [',', ';', '|'];

/// Whether `character` stands between cells.
pub fn is_separator(character: char) -> bool {
    character.is_whitespace() || DELIMITERS.contains(&character)
}

/// The text of each cell of `line`, without its quotes.
pub fn words(line: &str) -> impl Iterator<Item = &str> {
    let content = line.trim_end_matches(is_separator);
    let fields = content.split(DELIMITERS).filter(|_| !content.is_empty());
    let words = fields.flat_map(|field| {
        let mut words = field.split_whitespace();
        std::iter::once(words.next().unwrap_or("")).chain(words)
    });
    words.map(without_quotes)
}

/// What is inside the double quotes around `text`, if it has them.
pub fn without_quotes(text: &str) -> &str {
    let inside = text
        .strip_prefix('"')
        .and_then(|rest| rest.strip_suffix('"'));
    inside.unwrap_or(text)
}

/// Each cell of `line`, whose number is `number`, with its word.
pub fn on_line(number: usize, line: &str) -> impl Iterator<Item = Result<(&str, i64), ParseError>> {
    words(line)
        .zip(1_usize..)
        .map(move |(word, place)| match integer(word) {
            Ok(cell) => Ok((word, cell)),
            Err(cause) => Err(ParseError::new(
                number,
                format_args!("cell {place} {cause}"),
            )),
        })
}

/// Whether `word` is one or more digits, and nothing else.
pub fn is_digits(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether `word` is meant as a number, even one that is no cell, such as `0.5` or `nan`.
pub fn is_numeral(word: &str) -> bool {
    with_plain_minus(word).parse::<f64>().is_ok()
}

/// The value of `word`, which may be written as `1.0` or `1e3`, or what is wrong with it.
#[inline]
pub fn integer(word: &str) -> Result<i64, String> {
    // pandas writes whole floats so.
    let plain = word.strip_suffix(".0").unwrap_or(word);
    plain.parse().or_else(|_| match word {
        "" => Err("is empty".into()),
        _ => whole_number(&with_plain_minus(word))
            .map_err(|cause| format!("is {}, which {cause}", quote(word))),
    })
}

/// Text copied from a typeset page has a true minus sign.
fn with_plain_minus(word: &str) -> Cow<'_, str> {
    let magnitude = word.strip_prefix('−');
    magnitude.map_or(word.into(), |magnitude| format!("-{magnitude}").into())
}

/// Works on the digits, since a float would round `9007199254740993.0` and `1.00000000000000001`.
fn whole_number(word: &str) -> Result<i64, &'static str> {
    const NOT_WHOLE: &str = "is not an integer";
    const TOO_LARGE: &str = "does not fit in 64 bits";

    let unsigned = word.strip_prefix(['-', '+']).unwrap_or(word);
    let (mantissa, exponent) = unsigned.split_once(['e', 'E']).unwrap_or((unsigned, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let exponent: i32 = exponent.parse().map_err(|_| NOT_WHOLE)?;
    let mut digits = whole.bytes().chain(fraction.bytes());
    if digits.clone().next().is_none() || !digits.clone().all(|digit| digit.is_ascii_digit()) {
        return Err(NOT_WHOLE);
    }

    let before_point = usize::try_from(whole.len() as i64 + i64::from(exponent)).unwrap_or(0);
    let sign = if word.starts_with('-') { -1 } else { 1 };
    // Nineteen zeros overflow anything but 0, so more would change nothing.
    let padded = digits.by_ref().chain([b'0'; 19]).take(before_point);
    let value = padded.into_iter().try_fold(0_i64, |value, digit| {
        value
            .checked_mul(10)?
            .checked_add(sign * i64::from(digit - b'0'))
    });
    let value = value.ok_or(TOO_LARGE)?;
    digits
        .all(|digit| digit == b'0')
        .then_some(value)
        .ok_or(NOT_WHOLE)
}

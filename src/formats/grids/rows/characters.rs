//! Characters as cells.

/// The characters that are water, unless the user names others.
pub const WATER: &str = "0.~";

/// The cell for `character`, if it can be seen.
pub fn cell(character: char) -> Option<i64> {
    let is_visible = !character.is_control() && character != '\u{feff}';
    is_visible.then(|| value(character))
}

/// A digit's value, or else the code point.
pub(super) fn value(character: char) -> i64 {
    character.to_digit(10).unwrap_or(character.into()).into()
}

/// The inverse of [`cell`].
pub fn character(cell: i64) -> char {
    let code = u32::try_from(cell).ok();
    code.and_then(|code| char::from_digit(code, 10).or(char::from_u32(code)))
        .unwrap_or(char::REPLACEMENT_CHARACTER)
}

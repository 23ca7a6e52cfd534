//! Checks of the grid readers: none may panic, what one accepts must survive saving, and no grid may
//! become another in silence.

#[cfg(feature = "pictures")]
mod picture;
mod sample;
mod text;

use crate::formats::grids::Grid;
use crate::formats::grids::rows::Kind;
use text::{check_exercise, check_rows};

pub use sample::Sample;
pub use text::{Reading, check_sample};

/// Gives `bytes` to each reader, and writes and reads again whatever it accepts. The same bytes
/// also make a [`Sample`], for [`check_sample`].
pub fn check_bytes(bytes: &[u8]) -> Result<(), String> {
    check_sample(&Sample::from_bytes(bytes))?;
    readers_that_accept(bytes).map(drop)
}

/// Checks each reader on `bytes`, and names those that accept them.
pub fn readers_that_accept(bytes: &[u8]) -> Result<Vec<&'static str>, String> {
    type Check = fn(&[u8]) -> Result<bool, String>;
    let checks: &[(_, Check)] = &[
        ("rows", |bytes| check_rows(bytes, None)),
        ("characters", |bytes| {
            check_rows(bytes, Some(Kind::Characters))
        }),
        ("exercise", check_exercise),
        #[cfg(feature = "pictures")]
        ("picture", picture::check_picture),
    ];
    let mut readers = Vec::new();
    for &(reader, check) in checks {
        if check(bytes).map_err(|fault| format!("{reader}: {fault}"))? {
            readers.push(reader);
        }
    }
    Ok(readers)
}

fn is_same<T, E>(expected: &Grid<T>, read: Result<Grid<T>, E>) -> Result<(), String>
where
    T: std::fmt::Debug + PartialEq,
    E: std::fmt::Debug,
{
    match read {
        Ok(read) if read == *expected => Ok(()),
        _ => Err(format!("{expected:?} was read as {read:?}")),
    }
}

pub(super) const TARGET: super::Target = super::Target {
    name: "grids",
    input: super::Input::Bytes {
        describe: |bytes| bytes.escape_ascii().to_string(),
        check: |bytes| check_bytes(bytes).unwrap(),
    },
};

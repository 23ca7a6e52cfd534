//! Whether a JPEG is whole, where the decoder does not say. It makes a blurred picture of however
//! many progressive scans there are, and makes up the rest of an arithmetic-coded one.

use std::collections::BTreeMap;

const PROGRESSIVE_FRAMES: [u8; 2] = [0xC2, 0xCA];
const ARITHMETIC_FRAMES: [u8; 2] = [0xC9, 0xCA];
const START_OF_SCAN: u8 = 0xDA;
pub const END_OF_IMAGE: u8 = 0xD9;

pub fn are_arithmetic(mut file: &[u8]) -> bool {
    let markers = std::iter::from_fn(|| next_segment(&mut file)).map(|(marker, _)| marker);
    markers
        .take_while(|&marker| marker != START_OF_SCAN)
        .any(|marker| ARITHMETIC_FRAMES.contains(&marker))
}

pub fn have_an_end(mut file: &[u8]) -> bool {
    while next_segment(&mut file).is_some() {}
    file.starts_with(&[END_OF_IMAGE])
}

/// Whether some coefficient never gets its last bit.
pub fn are_missing(file: &[u8]) -> bool {
    // For each component, a bit for each of its 64 coefficients.
    let mut unfinished = BTreeMap::<u8, u64>::new();
    let mut rest = file;
    while let Some((marker, body)) = next_segment(&mut rest) {
        if PROGRESSIVE_FRAMES.contains(&marker) {
            let components = body.get(6..).unwrap_or_default().chunks(3);
            unfinished.extend(components.map(|component| (component[0], u64::MAX)));
        } else if marker == START_OF_SCAN {
            if unfinished.is_empty() {
                return false;
            }
            if let [_count, components @ .., first @ 0..64, last @ 0..64, bits] = body
                && bits & 0xF == 0
            {
                let finished = (u64::MAX << first) & (u64::MAX >> (63 - last));
                for component in components.chunks(2) {
                    unfinished
                        .entry(component[0])
                        .and_modify(|left| *left &= !finished);
                }
            }
        }
    }
    unfinished.values().any(|&left| left != 0)
}

/// The next marker that has a body, with that body. Compressed data is passed over.
fn next_segment<'a>(rest: &mut &'a [u8]) -> Option<(u8, &'a [u8])> {
    loop {
        *rest = &rest[memchr::memchr(0xFF, rest)? + 1..];
        match **rest {
            [END_OF_IMAGE, ..] => return None,
            [marker @ (0xC0..=0xCF | 0xDA..=0xFE), high, low, ..] => {
                let end = 1 + usize::from(u16::from_be_bytes([high, low]));
                let body = rest.get(3..end)?;
                *rest = &rest[end..];
                return Some((marker, body));
            }
            _ => {}
        }
    }
}

//! The chunks of a PNG file, for saying where it is broken and for keeping its metadata.

use super::thumbnails;
use crate::formats::picture::Orientation;
use crate::formats::picture::profile::Space;

const SIGNATURE_BYTES: usize = 8;
/// A chunk's length, name and checksum.
const FRAME_BYTES: usize = 12;
const AFTER_HEADER: usize = SIGNATURE_BYTES + FRAME_BYTES + 13;

pub struct Chunk<'a> {
    pub name: [u8; 4],
    pub offset: usize,
    /// All of it, from the length to the checksum or to the end of a file that is cut short.
    pub bytes: &'a [u8],
}

impl Chunk<'_> {
    fn data(&self) -> &[u8] {
        self.bytes.get(8..self.bytes.len() - 4).unwrap_or_default()
    }
}

/// The bytes of a new chunk.
fn framed(name: [u8; 4], data: &[u8]) -> Vec<u8> {
    let length = (data.len() as u32).to_be_bytes();
    let covered = [&name, data].concat();
    let checksum = crc32fast::hash(&covered).to_be_bytes();
    [&length[..], &covered, &checksum].concat()
}

/// Each chunk up to the one that ends the image.
pub fn of(file: &[u8]) -> impl Iterator<Item = Chunk<'_>> {
    let chunk_at = |offset: usize| {
        let rest = file.get(offset..)?;
        let (length, after_length) = rest.split_first_chunk()?;
        let size = (u32::from_be_bytes(*length) as usize).saturating_add(FRAME_BYTES);
        Some(Chunk {
            name: *after_length.first_chunk()?,
            offset,
            bytes: rest.get(..size).unwrap_or(rest),
        })
    };
    std::iter::successors(chunk_at(SIGNATURE_BYTES), move |chunk| {
        chunk_at(chunk.offset + chunk.bytes.len()).filter(|_| &chunk.name != b"IEND")
    })
}

/// `file` with the right checksum on every chunk that is whole.
pub fn with_true_checksums(file: &[u8]) -> Vec<u8> {
    let mut repaired = file.to_vec();
    for Chunk { offset, bytes, .. } in of(file) {
        if let Some((length, rest)) = repaired[offset..][..bytes.len()].split_first_chunk_mut()
            && u32::from_be_bytes(*length) as usize == bytes.len().wrapping_sub(FRAME_BYTES)
            && let Some((covered, checksum)) = rest.split_last_chunk_mut()
        {
            *checksum = crc32fast::hash(covered).to_be_bytes();
        }
    }
    repaired
}

/// What stays true when pixels change: the colour space, the scale, and chunks marked safe to copy.
#[derive(Clone, Debug, Default)]
pub struct Metadata {
    /// An ICC profile from another kind of file.
    pub profile: Option<Vec<u8>>,
    /// What that profile describes, or the one among the chunks.
    pub profile_space: Option<Space>,
    pub orientation: Option<Orientation>,
    /// The chunks before the pixels, and those after them.
    sides: [Vec<Vec<u8>>; 2],
}

impl Metadata {
    pub fn of(file: &[u8]) -> Self {
        const KEPT: [&[u8; 4]; 8] = [
            b"cHRM", b"cICP", b"cLLI", b"gAMA", b"iCCP", b"mDCV", b"sCAL", b"sRGB",
        ];
        let mut metadata = Self::default();
        let mut side = 0;
        for chunk in of(file) {
            let name = chunk.name;
            let is_safe_to_copy = name[0].is_ascii_lowercase() && name[3].is_ascii_lowercase();
            let kept = &mut metadata.sides[side];
            match &name {
                b"IDAT" => side = 1,
                b"eXIf" => {
                    let block = thumbnails::exif_without_them(chunk.data());
                    kept.extend(block.map(|block| framed(name, &block)));
                }
                b"tEXt" | b"zTXt" | b"iTXt" if thumbnails::may_be_in_text(chunk.data()) => {}
                // Early names of `eXIf`.
                b"exIf" | b"zxIf" => {}
                _ if is_safe_to_copy || KEPT.contains(&&name) => kept.push(chunk.bytes.to_vec()),
                _ => {}
            }
        }
        metadata
    }

    pub fn has_chunk(&self, name: &[u8; 4]) -> bool {
        let mut chunks = self.sides.iter().flatten();
        chunks.any(|chunk| &chunk[4..8] == name)
    }

    /// Puts each chunk into `file`, on its own side of the pixels.
    pub fn insert(&self, file: &mut Vec<u8>, keeps_profile: bool) {
        let places = [AFTER_HEADER, file.len() - FRAME_BYTES];
        for (place, chunks) in places.into_iter().zip(&self.sides).rev() {
            let kept = chunks
                .iter()
                .filter(|chunk| keeps_profile || &chunk[4..8] != b"iCCP");
            file.splice(place..place, kept.flatten().copied());
        }
    }
}

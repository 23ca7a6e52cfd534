//! The chunks of a PNG file, for saying where it is broken and for keeping its metadata.

const SIGNATURE_BYTES: usize = 8;
/// A chunk's length, name and checksum.
const FRAME_BYTES: usize = 12;
/// Where the header chunk ends. Every chunk that is kept may go here.
pub const AFTER_HEADER: usize = SIGNATURE_BYTES + FRAME_BYTES + 13;

#[derive(Clone, Debug)]
pub struct Chunk<Bytes> {
    pub name: [u8; 4],
    pub offset: usize,
    /// All of it, from the length to the checksum or to the end of a file that is cut short.
    pub bytes: Bytes,
}

/// Each chunk up to the one that ends the image.
pub fn of(file: &[u8]) -> impl Iterator<Item = Chunk<&[u8]>> {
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

/// The chunks that stay true when pixels change: the colour space, and any marked safe to copy.
pub fn notes(file: &[u8]) -> Vec<Chunk<Vec<u8>>> {
    const COLOUR_SPACE: [&[u8; 4]; 6] = [b"cHRM", b"cICP", b"gAMA", b"iCCP", b"mDCV", b"sRGB"];
    let is_safe_to_copy =
        |name: &[u8; 4]| name[0].is_ascii_lowercase() && name[3].is_ascii_lowercase();
    of(file)
        .filter(|chunk| COLOUR_SPACE.contains(&&chunk.name) || is_safe_to_copy(&chunk.name))
        .map(
            |Chunk {
                 name,
                 offset,
                 bytes,
             }| Chunk {
                name,
                offset,
                bytes: bytes.to_vec(),
            },
        )
        .collect()
}

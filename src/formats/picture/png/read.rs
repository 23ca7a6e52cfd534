//! From a PNG file to pixels.

use std::io::{Cursor, ErrorKind};

use png::{ColorType, Decoder, DecodingError, Info, Limits, Transformations};

use super::storage::layout_of;
use super::{Metadata, Storage, chunks};
use crate::formats::grids::claimed_cells;
use crate::formats::picture::profile::Space;
use crate::formats::picture::{Orientation, Picture, PictureError, Pixels, colour};

/// Deflate cannot make one byte into more than this many.
const MAX_EXPANSION: usize = 1032;

/// Reads a still PNG of any kind that has at most `max_pixels`.
pub fn read(file: &[u8], max_pixels: usize) -> Result<Picture, PictureError> {
    let mut cursor = Cursor::new(file);
    decode(&mut cursor, max_pixels).map_err(|Cause(cause)| {
        let offset = cursor.position() as usize;
        let begun = chunks::of(file).take_while(|chunk| chunk.offset < offset);
        let place = match begun.last() {
            Some(chunk) => format!("byte {offset}, in PNG chunk {}", chunk.name.escape_ascii()),
            None => format!("byte {offset} of the PNG"),
        };
        PictureError { place, cause }
    })
}

struct Cause(String);

impl From<DecodingError> for Cause {
    fn from(error: DecodingError) -> Self {
        Self(match error {
            DecodingError::IoError(error) if error.kind() == ErrorKind::UnexpectedEof => {
                "the file is cut short".into()
            }
            error => error.to_string(),
        })
    }
}

fn decode(cursor: &mut Cursor<&[u8]>, max_pixels: usize) -> Result<Picture, Cause> {
    let file = *cursor.get_ref();
    let most_bytes = file.len().saturating_mul(MAX_EXPANSION);
    // Our own limits, below, take the place of the crate's.
    let mut decoder = Decoder::new_with_limits(cursor, Limits { bytes: usize::MAX });
    decoder.set_transformations(Transformations::EXPAND);
    // These are copied as they are, so there is no need to inflate them.
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);

    let header = decoder.read_header_info()?;
    let (columns, rows) = header.size();
    let pixels = claimed_cells(rows.into(), columns.into(), max_pixels)
        .map_err(|cause| Cause(cause.to_string()))?;
    if (pixels / 8).saturating_mul(header.bits_per_pixel()) > most_bytes {
        let cause = format!("the file is too short for {rows} rows of {columns} pixels");
        return Err(Cause(cause));
    }

    let mut reader = decoder.read_info()?;
    if reader.info().animation_control.is_some() || reader.info().frame_control.is_some() {
        return Err(Cause("an animated PNG is not supported".into()));
    }
    // The crate would panic on it.
    if reader
        .info()
        .palette
        .as_ref()
        .is_some_and(|palette| palette.len() % 3 != 0)
    {
        return Err(Cause("the palette before it ends within a colour".into()));
    }
    let size = reader.output_buffer_size();
    let mut bytes = vec![0; size.ok_or(DecodingError::LimitsExceeded)?];
    let frame = reader.next_frame(&mut bytes)?;
    reader.finish()?;
    let layout = layout_of(frame.color_type, frame.bit_depth as u8);
    let columns = columns as usize;
    let storage = storage_of(reader.info());
    if let Some([key, ..]) = storage.key.filter(|_| storage.depth < 8) {
        hide_level(&mut bytes, (key / colour::step(8)) as u8);
    }
    Ok(Picture {
        metadata: metadata_of(file, &storage),
        storage,
        ..Picture::new(Pixels {
            layout,
            columns,
            bytes,
        })
    })
}

/// Makes grey pixels of this `level` transparent. The crate misses a key with bits above its depth.
fn hide_level(pixels: &mut [u8], level: u8) {
    for [grey, alpha] in pixels.as_chunks_mut().0 {
        if *grey == level {
            *alpha = 0;
        }
    }
}

fn metadata_of(file: &[u8], storage: &Storage) -> Metadata {
    let mut metadata = Metadata::of(file);
    if metadata.has_chunk(b"eXIf") {
        metadata.orientation = Orientation::of(file);
    }
    if metadata.has_chunk(b"iCCP") {
        let stored_space = Space::of_image(storage.is_grey());
        metadata.profile_space = profile_space(file).or(Some(stored_space));
    }
    metadata
}

/// A second decoder inflates the profile, since this one keeps the crate's limit on memory.
fn profile_space(file: &[u8]) -> Option<Space> {
    let mut decoder = Decoder::new(Cursor::new(file));
    decoder.set_ignore_text_chunk(true);
    let reader = decoder.read_info().ok()?;
    Space::of_profile(reader.info().icc_profile.as_deref()?)
}

fn storage_of(info: &Info) -> Storage {
    let mut storage = Storage {
        kind: info.color_type,
        depth: info.bit_depth as u8,
        palette: Vec::new(),
        key: None,
    };
    let transparency = info.trns.as_deref().unwrap_or_default();
    if storage.kind == ColorType::Indexed {
        let (entries, _) = info.palette.as_deref().unwrap_or_default().as_chunks();
        let alphas = transparency
            .iter()
            .copied()
            .chain(std::iter::repeat(u8::MAX));
        let entry = |(&[red, green, blue], alpha): (&[u8; 3], u8)| {
            [red, green, blue, alpha].map(|channel| u16::from(channel) * colour::step(8))
        };
        storage.palette = entries
            .iter()
            .zip(alphas)
            .take(1 << storage.depth)
            .map(entry)
            .collect();
    } else if !transparency.is_empty() {
        // Below 16 bits, the decoder gives one byte for each channel.
        let (width, step) = (
            usize::from(storage.depth).div_ceil(8),
            colour::step(storage.depth),
        );
        let key = |channel: usize| {
            let sample = &transparency[if storage.is_grey() {
                0
            } else {
                channel * width
            }..][..width];
            let value = sample
                .iter()
                .fold(0, |value, &byte| value << 8 | u16::from(byte));
            // The bits above the depth do not count.
            (value & (u16::MAX / step)) * step
        };
        storage.key = Some([0, 1, 2].map(key));
    }
    storage
}

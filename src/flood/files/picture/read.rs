//! From a PNG file to pixels.

use std::fmt::Display;
use std::io::{Cursor, ErrorKind};

use png::{ColorType, Decoder, DecodingError, Info};

use super::colour::{self, Colour};
use super::{Picture, Storage, chunks};
use crate::flood::files::{Grid, claimed_cells};

/// Deflate cannot make one byte into more than this many.
const MAX_EXPANSION: usize = 1032;

/// Where a PNG file stopped making sense, and why.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{place}: {cause}")]
pub struct PngError {
    place: String,
    cause: String,
}

impl PngError {
    /// An error found after reading `offset` bytes of `file`.
    fn at(file: &[u8], offset: usize, cause: impl Display) -> Self {
        let chunk = chunks::of(file)
            .take_while(|chunk| chunk.offset < offset)
            .last();
        let place = match chunk {
            Some(chunk) => format!("byte {offset}, in PNG chunk {}", chunk.name.escape_ascii()),
            None => format!("byte {offset} of the PNG"),
        };
        let cause = cause.to_string();
        Self { place, cause }
    }
}

impl Picture {
    /// Reads a still PNG of any kind that has at most `max_pixels`.
    pub fn read(file: &[u8], max_pixels: usize) -> Result<Self, PngError> {
        let mut cursor = Cursor::new(file);
        let raster = decode(&mut cursor, max_pixels)
            .map_err(|Cause(cause)| PngError::at(file, cursor.position() as usize, cause))?;
        Ok(Self {
            grid: raster.pixels()?,
            storage: raster.storage,
            notes: chunks::notes(file),
        })
    }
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

fn decode(file: &mut Cursor<&[u8]>, max_pixels: usize) -> Result<Raster, Cause> {
    let most_bytes = file.get_ref().len().saturating_mul(MAX_EXPANSION);
    let mut decoder = Decoder::new(file);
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
    let size = reader.output_buffer_size();
    let mut bytes = vec![0; size.ok_or(DecodingError::LimitsExceeded)?];
    let row_bytes = reader.next_frame(&mut bytes)?.line_size;
    reader.finish()?;
    Ok(Raster {
        storage: storage_of(reader.info()),
        columns: columns as usize,
        row_bytes,
        bytes,
    })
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
        let (step, depth) = (colour::step(storage.depth), storage.depth.max(8));
        let channel = |i| sample(transparency, if storage.is_grey() { 0 } else { i }, depth);
        storage.key = Some([0, 1, 2].map(|i| (channel(i) & (u16::MAX / step)) * step));
    }
    storage
}

/// The samples of an image, still packed.
struct Raster {
    storage: Storage,
    columns: usize,
    row_bytes: usize,
    bytes: Vec<u8>,
}

impl Raster {
    fn pixels(&self) -> Result<Grid<Colour>, PngError> {
        let (columns, rows) = (self.columns, self.bytes.chunks(self.row_bytes));
        let mut cells = Vec::with_capacity(rows.len() * columns);
        for (row, bytes) in rows.enumerate() {
            for column in 0..columns {
                cells.push(self.pixel(bytes, column).ok_or_else(|| PngError {
                    place: format!("pixel {row},{column}"),
                    cause: "its index is beyond the end of the PNG's palette".into(),
                })?);
            }
        }
        Ok(Grid { columns, cells })
    }

    fn pixel(&self, row: &[u8], column: usize) -> Option<Colour> {
        let storage = &self.storage;
        if storage.kind == ColorType::Indexed {
            let index = sample(row, column, storage.depth);
            return storage.palette.get(usize::from(index)).copied();
        }
        let (channels, step) = (storage.channels(), colour::step(storage.depth));
        let value = |i| sample(row, column * channels.len() + i, storage.depth) * step;
        let mut colour = colour::grey(value(0));
        for (i, &channel) in channels.iter().enumerate().skip(1) {
            colour[channel] = value(i);
        }
        colour[3] = colour[3].min(storage.implied_alpha(colour));
        Some(colour)
    }
}

/// Sample number `index` of a row of `depth`-bit samples.
fn sample(row: &[u8], index: usize, depth: u8) -> u16 {
    let bit = index * usize::from(depth);
    match depth {
        16 => u16::from_be_bytes([row[bit / 8], row[bit / 8 + 1]]),
        _ => u16::from(row[bit / 8] << (bit % 8) >> (8 - depth)),
    }
}

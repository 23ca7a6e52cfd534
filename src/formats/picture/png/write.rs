//! From pixels to a PNG file.

use std::borrow::Cow;
use std::io::{self, Write};

use png::{BitDepth, ColorType, DeflateCompression, Encoder, EncodingError, Info};
use rustc_hash::FxHashMap;

use super::Storage;
use crate::formats::picture::colour::{self, Colour, OPAQUE};
use crate::formats::picture::pixels::BLOCK;
use crate::formats::picture::profile::Space;
use crate::formats::picture::{Picture, Pixels};

const CHUNK_BYTES: usize = 1 << 18;

impl Picture {
    /// The bytes of a PNG file in which every pixel has exactly its colour.
    pub fn write(&self) -> Result<Vec<u8>, EncodingError> {
        let storage = match self.storage.kind {
            // A palette must know which of its entries are still in use.
            ColorType::Indexed => self.storage.widened_for(self.pixels.blocks().flatten()),
            _ => self.storage.widened_for(self.painted.iter().copied()),
        };
        let keeps_profile = self.metadata.profile_space == Some(Space::of_image(storage.is_grey()));
        let mut info = Info::default();
        if keeps_profile {
            info.icc_profile = self.metadata.profile.as_deref().map(Cow::from);
        }
        if let Some(orientation) = self.metadata.orientation
            && !self.metadata.has_chunk(b"eXIf")
        {
            info.exif_metadata = Some(orientation.exif().into());
        }
        let compression = compression_for(&self.pixels, &storage)?;
        let mut file = encode(&self.pixels, &storage, info, compression)?;
        self.metadata.insert(&mut file, keeps_profile);
        Ok(file)
    }
}

/// Searching for repeats takes most of the time, and gains little on a photo. A sample of the rows
/// tells whether it pays.
fn compression_for(
    pixels: &Pixels,
    storage: &Storage,
) -> Result<DeflateCompression, EncodingError> {
    const THOROUGH: DeflateCompression = DeflateCompression::Level(4);
    const QUICK: DeflateCompression = DeflateCompression::FdeflateUltraFast;
    let [rows, columns] = pixels.shape();
    if rows.min(columns) < 512 {
        return Ok(THOROUGH);
    }
    let bands = pixels.bytes.chunks(8 * pixels.bytes.len() / rows);
    let bytes = bands.skip(16).step_by(32).collect::<Vec<_>>().concat();
    let sample = Pixels { bytes, ..*pixels };
    let size =
        |compression| encode(&sample, storage, Info::default(), compression).map(|file| file.len());
    let pays = 7 * size(THOROUGH)? < 6 * size(QUICK)?;
    Ok(if pays { THOROUGH } else { QUICK })
}

fn encode(
    pixels: &Pixels,
    storage: &Storage,
    mut info: Info,
    compression: DeflateCompression,
) -> Result<Vec<u8>, EncodingError> {
    let [rows, columns] = pixels.shape();
    let side = |length| u32::try_from(length).map_err(|_| EncodingError::LimitsExceeded);
    info.width = side(columns)?;
    info.height = side(rows)?;

    // Pages that stay untouched cost nothing, while growing would leave copies behind.
    let mut file = Vec::with_capacity(pixels.bytes.len());
    let mut encoder = Encoder::with_info(&mut file, info)?;
    encoder.set_deflate_compression(compression);
    describe(storage, &mut encoder);
    let mut writer = encoder.write_header()?;
    let mut stream = writer.stream_writer_with_size(CHUNK_BYTES)?;
    pack(pixels, storage, &mut stream)?;
    stream.finish()?;
    writer.finish()?;
    Ok(file)
}

/// Writes the rows of `pixels` as `storage` holds them.
fn pack(pixels: &Pixels, storage: &Storage, out: &mut impl Write) -> io::Result<()> {
    if storage.layout() == Some(pixels.layout) {
        return out.write_all(&pixels.bytes);
    }
    // Reversed, so that the first of two equal entries wins.
    let entries = storage.palette.iter().enumerate().rev();
    let indices: FxHashMap<_, _> = entries.map(|(i, colour)| (colour, i as u8)).collect();
    let mut last = None;
    let mut sample = |colour: &Colour| match last {
        _ if storage.kind != ColorType::Indexed => (colour[0] >> (16 - storage.depth)) as u8,
        Some((known, index)) if known == *colour => index,
        _ => last.insert((*colour, indices[colour])).1,
    };

    let (size, depth) = (pixels.layout.pixel_bytes(), usize::from(storage.depth));
    let rows = pixels.bytes.chunks(pixels.columns * size);
    for block in rows.flat_map(|row| row.chunks(BLOCK * size)) {
        let colours = pixels.layout.load(block);
        let mut bytes = vec![0; (colours.len() * storage.kind.samples() * depth).div_ceil(8)];
        match storage.layout() {
            Some(layout) => layout.store(&colours, &mut bytes),
            None => {
                for (bit, colour) in (0..).step_by(depth).zip(&colours) {
                    bytes[bit / 8] |= sample(colour) << (8 - depth - bit % 8);
                }
            }
        }
        out.write_all(&bytes)?;
    }
    Ok(())
}

fn describe(storage: &Storage, encoder: &mut Encoder<&mut Vec<u8>>) {
    encoder.set_color(storage.kind);
    encoder.set_depth(BitDepth::from_u8(storage.depth).expect("a depth that PNG has"));
    if storage.kind == ColorType::Indexed {
        let channels = |range: std::ops::Range<usize>| -> Vec<u8> {
            let values = storage
                .palette
                .iter()
                .flat_map(|entry| &entry[range.clone()]);
            values
                .map(|value| (value / colour::step(8)) as u8)
                .collect()
        };
        encoder.set_palette(channels(0..3));
        if storage.palette.iter().any(|entry| entry[3] != OPAQUE) {
            encoder.set_trns(channels(3..4));
        }
    } else if let Some(key) = key_bytes(storage) {
        encoder.set_trns(key);
    }
}

fn key_bytes(storage: &Storage) -> Option<Vec<u8>> {
    let (key, step) = (storage.key?, colour::step(storage.depth));
    let samples = key[..storage.kind.samples()]
        .iter()
        .map(|value| value / step);
    Some(samples.flat_map(u16::to_be_bytes).collect())
}

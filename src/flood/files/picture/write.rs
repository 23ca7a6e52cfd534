//! From pixels to a PNG file.

use std::collections::BTreeMap;

use png::{BitDepth, ColorType, Encoder, EncodingError};

use super::colour::{self, Colour, OPAQUE};
use super::{Picture, Storage, chunks};

impl Picture {
    /// The bytes of a PNG file in which every pixel has exactly its colour.
    pub fn write(&self) -> Result<Vec<u8>, EncodingError> {
        let storage = self.storage.widened_for(&self.grid.cells);
        let [rows, columns] = self.grid.shape();
        let side = |length| u32::try_from(length).map_err(|_| EncodingError::LimitsExceeded);

        let mut file = Vec::new();
        let mut encoder = Encoder::new(&mut file, side(columns)?, side(rows)?);
        describe(&storage, &mut encoder);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&self.packed(&storage))?;
        writer.finish()?;

        // The profile of a grey image is not valid for a coloured one.
        let keeps_profile = storage.is_grey() == self.storage.is_grey();
        let notes = self
            .notes
            .iter()
            .filter(|note| keeps_profile || &note.name != b"iCCP");
        let note_bytes = notes.flat_map(|note| note.bytes.iter().copied());
        file.splice(chunks::AFTER_HEADER..chunks::AFTER_HEADER, note_bytes);
        Ok(file)
    }

    fn packed(&self, storage: &Storage) -> Vec<u8> {
        // Reversed, so that the first of two equal entries wins.
        let entries = storage.palette.iter().enumerate().rev();
        let indices: BTreeMap<_, _> = entries.map(|(i, colour)| (colour, i as u16)).collect();
        let (channels, step) = (storage.channels(), colour::step(storage.depth));

        let mut bytes = Vec::new();
        for row in self.grid.cells.chunks(self.grid.columns) {
            if storage.kind == ColorType::Indexed {
                let runs = row.chunk_by(Colour::eq);
                let samples = runs.flat_map(|run| std::iter::repeat_n(indices[&run[0]], run.len()));
                pack_row(samples, storage.depth, &mut bytes);
            } else {
                let samples = row
                    .iter()
                    .flat_map(|pixel| channels.iter().map(|&i| pixel[i] / step));
                pack_row(samples, storage.depth, &mut bytes);
            }
        }
        bytes
    }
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
    let samples = storage.channels().iter().map(|&i| key[i] / step);
    Some(samples.flat_map(u16::to_be_bytes).collect())
}

fn pack_row(samples: impl Iterator<Item = u16>, depth: u8, bytes: &mut Vec<u8>) {
    samples.enumerate().for_each(|(index, sample)| {
        let used_bits = index * usize::from(depth) % 8;
        match bytes.last_mut() {
            _ if depth == 16 => bytes.extend(sample.to_be_bytes()),
            Some(last) if used_bits > 0 => *last |= (sample as u8) << (8 - depth) >> used_bits,
            _ => bytes.push((sample as u8) << (8 - depth)),
        }
    });
}

//! Makes and inspects PNG files with the `png` crate alone, as a check on our own conversions.

use std::io::Cursor;

use png::ColorType::{self, Grayscale, GrayscaleAlpha, Indexed, Rgb, Rgba};
use png::{BitDepth, Decoder, Encoder, Transformations};

/// Every colour type with each depth that it can have.
#[rustfmt::skip]
pub const KINDS: [(ColorType, u8); 15] = [
    (Grayscale, 1), (Grayscale, 2), (Grayscale, 4), (Grayscale, 8), (Grayscale, 16),
    (Indexed, 1), (Indexed, 2), (Indexed, 4), (Indexed, 8),
    (GrayscaleAlpha, 8), (GrayscaleAlpha, 16), (Rgb, 8), (Rgb, 16), (Rgba, 8), (Rgba, 16),
];

pub struct PngFile {
    kind: ColorType,
    depth: u8,
    shape: [usize; 2],
    pub samples: Vec<u8>,
    pub palette: Vec<u8>,
    pub transparency: Option<Vec<u8>>,
    pub extra_chunks: Vec<([u8; 4], Vec<u8>)>,
    /// Chunks after the pixels.
    pub late_chunks: Vec<([u8; 4], Vec<u8>)>,
}

impl PngFile {
    /// All samples are zero, and a palette has every entry that its depth allows.
    pub fn blank(kind: ColorType, depth: u8, shape: [usize; 2]) -> Self {
        let row_bytes = (shape[1] * kind.samples() * usize::from(depth)).div_ceil(8);
        let entries = if kind == Indexed { 1 << depth } else { 0 };
        Self {
            kind,
            depth,
            shape,
            samples: vec![0; shape[0] * row_bytes],
            palette: (0..=255)
                .take(entries)
                .flat_map(|i| [i, 0, i / 2])
                .collect(),
            transparency: None,
            extra_chunks: Vec::new(),
            late_chunks: Vec::new(),
        }
    }

    /// A single row.
    pub fn row(kind: ColorType, depth: u8, samples: &[u8]) -> Self {
        let columns = samples.len() * 8 / kind.samples() / usize::from(depth);
        let samples = samples.to_vec();
        Self {
            samples,
            ..Self::blank(kind, depth, [1, columns])
        }
    }

    /// The tRNS chunk that hides black, for the kinds that can have one.
    pub fn transparency_for_black(&self) -> Option<Vec<u8>> {
        match self.kind {
            Indexed => Some(vec![0]),
            Grayscale | Rgb => Some(vec![0; 2 * self.kind.samples()]),
            GrayscaleAlpha | Rgba => None,
        }
    }

    pub fn encode(&self) -> Vec<u8> {
        let mut file = Vec::new();
        let mut encoder = Encoder::new(&mut file, self.shape[1] as u32, self.shape[0] as u32);
        encoder.set_color(self.kind);
        encoder.set_depth(BitDepth::from_u8(self.depth).unwrap());
        if self.kind == Indexed {
            encoder.set_palette(&self.palette);
        }
        if let Some(transparency) = &self.transparency {
            encoder.set_trns(transparency);
        }
        let mut writer = encoder.write_header().unwrap();
        let write_chunks = |writer: &mut png::Writer<_>, chunks: &[([u8; 4], Vec<u8>)]| {
            for (name, data) in chunks {
                writer
                    .write_chunk(png::chunk::ChunkType(*name), data)
                    .unwrap();
            }
        };
        write_chunks(&mut writer, &self.extra_chunks);
        writer.write_image_data(&self.samples).unwrap();
        write_chunks(&mut writer, &self.late_chunks);
        writer.finish().unwrap();
        file
    }
}

/// What a viewer makes of a file.
pub struct Seen {
    pub kind: (ColorType, u8),
    pub columns: usize,
    /// RGBA in 16 bits.
    pub pixels: Vec<[u16; 4]>,
}

pub fn see(file: &[u8]) -> Seen {
    let mut decoder = Decoder::new(Cursor::new(file));
    decoder.set_transformations(Transformations::EXPAND);
    let mut reader = decoder.read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let frame = reader.next_frame(&mut bytes).unwrap();
    let widen = |sample: &[u8]| u16::from_be_bytes([sample[0], sample[sample.len() - 1]]);
    let samples: Vec<_> = bytes
        .chunks(frame.bit_depth as usize / 8)
        .map(widen)
        .collect();
    let pixel = |samples: &[u16]| match *samples {
        [grey] => [grey, grey, grey, u16::MAX],
        [grey, alpha] => [grey, grey, grey, alpha],
        [red, green, blue] => [red, green, blue, u16::MAX],
        _ => samples.try_into().unwrap(),
    };
    Seen {
        kind: (reader.info().color_type, reader.info().bit_depth as u8),
        columns: frame.width as usize,
        pixels: samples
            .chunks(frame.color_type.samples())
            .map(pixel)
            .collect(),
    }
}

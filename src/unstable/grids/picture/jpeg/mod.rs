//! From a JPEG file to pixels, the way up that a viewer shows them.

use zune_jpeg::JpegDecoder;
use zune_jpeg::errors::DecodeErrors;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use super::{Layout, Picture, PictureError, Pixels};
use crate::unstable::grids::claimed_cells;

/// A block of 8 × 8 pixels takes at least one bit.
const MAX_PIXELS_PER_BYTE: usize = 64 * 8;

pub fn read(file: &[u8], max_pixels: usize) -> Result<Picture, PictureError> {
    // Unless it is strict, the decoder paints grey whatever is missing from a damaged file.
    let options = DecoderOptions::default()
        .set_strict_mode(true)
        .set_max_width(usize::MAX)
        .set_max_height(usize::MAX);
    let mut decoder = JpegDecoder::new_with_options(ZCursor::new(file), options);
    decode(&mut decoder, file.len(), max_pixels).map_err(|error| {
        let offset = decoder.inner_reader().position().unwrap_or(0);
        PictureError {
            place: format!("byte {} of the JPEG", offset.min(file.len() as u64)),
            cause: match error {
                DecodeErrors::ExhaustedData | DecodeErrors::IoErrors(_) => {
                    "the file is cut short".into()
                }
                DecodeErrors::Format(cause) => cause,
                DecodeErrors::FormatStatic(cause) => cause.into(),
                error => error.to_string(),
            },
        }
    })
}

fn decode(
    decoder: &mut JpegDecoder<ZCursor<&[u8]>>,
    file_bytes: usize,
    max_pixels: usize,
) -> Result<Picture, DecodeErrors> {
    decoder.decode_headers()?;
    let (columns, rows) = decoder.dimensions().ok_or(DecodeErrors::ZeroError)?;
    let count = claimed_cells(rows as u64, columns as u64, max_pixels)
        .map_err(|cause| DecodeErrors::Format(cause.to_string()))?;
    if count / MAX_PIXELS_PER_BYTE > file_bytes {
        let cause = format!("the file is too short for {rows} rows of {columns} pixels");
        return Err(DecodeErrors::Format(cause));
    }

    let stored = decoder.input_colorspace();
    let (layout, wanted) = match stored {
        Some(ColorSpace::Luma) => (Layout::GREY, ColorSpace::Luma),
        _ => (Layout::RGB, ColorSpace::RGB),
    };
    decoder.set_options(decoder.options().jpeg_set_out_colorspace(wanted));
    let bytes = decoder.decode()?;
    if count == 0 || bytes.len() != count * layout.pixel_bytes() {
        return Err(DecodeErrors::FormatStatic(
            "its size or its channels are not supported",
        ));
    }

    let pixels = Pixels {
        layout,
        columns,
        bytes,
    };
    let orientation = decoder.exif().and_then(|exif| orientation(exif));
    let mut picture = Picture::new(upright(pixels, orientation.unwrap_or(1)));
    // A profile for inks says nothing of the RGB that they became.
    let has_inks = matches!(stored, Some(ColorSpace::CMYK | ColorSpace::YCCK));
    picture.metadata.profile = decoder.icc_profile().filter(|_| !has_inks);
    Ok(picture)
}

fn orientation(exif: &[u8]) -> Option<u32> {
    let read = exif::Reader::new()
        .continue_on_error(true)
        .read_raw(exif.to_vec());
    let fields = read
        .or_else(|error| error.distill_partial_result(drop))
        .ok()?;
    fields
        .get_field(exif::Tag::Orientation, exif::In::PRIMARY)?
        .value
        .get_uint(0)
}

/// Turns and mirrors `stored` as Exif's `orientation` asks.
fn upright(stored: Pixels, orientation: u32) -> Pixels {
    if !(2..=8).contains(&orientation) {
        return stored;
    }
    let ([height, width], size) = (stored.shape(), stored.layout.pixel_bytes());
    let is_transposed = orientation >= 5;
    let starts_at_bottom = matches!(orientation, 3 | 4 | 6 | 7);
    let starts_at_right = matches!(orientation, 2 | 3 | 7 | 8);

    let [rows, columns] = if is_transposed {
        [width, height]
    } else {
        [height, width]
    };
    let mut bytes = Vec::with_capacity(stored.bytes.len());
    for row in 0..rows {
        for column in 0..columns {
            let [y, x] = if is_transposed {
                [column, row]
            } else {
                [row, column]
            };
            let y = if starts_at_bottom { height - 1 - y } else { y };
            let x = if starts_at_right { width - 1 - x } else { x };
            bytes.extend(&stored.bytes[(y * width + x) * size..][..size]);
        }
    }
    Pixels {
        columns,
        bytes,
        ..stored
    }
}

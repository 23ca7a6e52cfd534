//! From a JPEG file to pixels, the way up that a viewer shows them.
//!
//! Two limits are the decoder's: it refuses a horizontal sampling factor of 3, and does not notice a
//! cut within the last progressive scan if an end marker follows.

mod scans;

use zune_jpeg::JpegDecoder;
use zune_jpeg::errors::DecodeErrors;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use super::profile::Space;
use super::{Layout, Orientation, Picture, PictureError, Pixels};
use crate::formats::grids::claimed_cells;

/// With Huffman codes, a block of 8 × 8 pixels takes at least one bit.
const MAX_PIXELS_PER_BYTE: usize = 64 * 8;
const CUT_SHORT: &str = "the file is cut short";

pub fn read(file: &[u8], max_pixels: usize) -> Result<Picture, PictureError> {
    // Unless it is strict, the decoder says nothing of damage, and paints grey whatever is missing.
    let mut strict = decoder(file, true);
    let mut picture = match decode(&mut strict, file, max_pixels) {
        Ok(picture) => picture,
        Err(fault) => {
            let is_cut = matches!(
                fault,
                DecodeErrors::ExhaustedData | DecodeErrors::IoErrors(_)
            );
            let error = explain(fault, &mut strict, file);
            drop(strict);
            let Some(mut picture) = retry(file, is_cut, max_pixels) else {
                return Err(error);
            };
            picture.notes.push(if is_cut {
                "this JPEG has no end marker, and is read all the same".into()
            } else {
                format!("{error}. It is read all the same, so check the result")
            });
            picture
        }
    };
    if scans::are_missing(file) {
        let remark = "this progressive JPEG lacks its last scans, so some detail is missing";
        picture.notes.push(remark.into());
    }
    Ok(picture)
}

/// A lenient decoder would make up the rest of a file that is cut short. A strict one that is given
/// the end marker can tell whether anything else is missing.
fn retry(file: &[u8], is_cut: bool, max_pixels: usize) -> Option<Picture> {
    if !is_cut {
        return decode(&mut decoder(file, false), file, max_pixels).ok();
    }
    if scans::are_missing(file) {
        return None;
    }
    let ended = [file, &[0xFF, scans::END_OF_IMAGE]].concat();
    decode(&mut decoder(&ended, true), &ended, max_pixels).ok()
}

type Decoder<'a> = JpegDecoder<ZCursor<&'a [u8]>>;

fn decoder(file: &[u8], is_strict: bool) -> Decoder<'_> {
    let options = DecoderOptions::default()
        .set_strict_mode(is_strict)
        .set_max_width(usize::MAX)
        .set_max_height(usize::MAX);
    JpegDecoder::new_with_options(ZCursor::new(file), options)
}

fn explain(fault: DecodeErrors, decoder: &mut Decoder, file: &[u8]) -> PictureError {
    let offset = decoder.inner_reader().position().unwrap_or(0);
    let cause = match fault {
        DecodeErrors::ExhaustedData | DecodeErrors::IoErrors(_) => CUT_SHORT.into(),
        DecodeErrors::Format(cause) => cause,
        DecodeErrors::FormatStatic(cause) => cause.trim_start_matches("[strict-mode]: ").into(),
        fault => fault.to_string(),
    };
    PictureError {
        place: format!("byte {} of the JPEG", offset.min(file.len() as u64)),
        cause,
    }
}

fn decode(decoder: &mut Decoder, file: &[u8], max_pixels: usize) -> Result<Picture, DecodeErrors> {
    decoder.decode_headers()?;
    let (columns, rows) = decoder.dimensions().ok_or(DecodeErrors::ZeroError)?;
    let count = claimed_cells(rows as u64, columns as u64, max_pixels)
        .map_err(|cause| DecodeErrors::Format(cause.to_string()))?;
    if scans::are_arithmetic(file) {
        if !scans::have_an_end(file) {
            return Err(DecodeErrors::FormatStatic(CUT_SHORT));
        }
    } else if count / MAX_PIXELS_PER_BYTE > file.len() {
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

    let mut pixels = Pixels {
        layout,
        columns,
        bytes,
    };
    if decoder.exif().is_some()
        && let Some(orientation) = Orientation::of(file)
    {
        pixels = orientation.apply(&pixels);
    }
    let mut picture = Picture::new(pixels);
    if let Some(profile) = decoder.icc_profile() {
        let stored_space = match stored {
            Some(ColorSpace::CMYK | ColorSpace::YCCK) => Space::Other,
            _ => Space::of_image(layout == Layout::GREY),
        };
        picture.metadata.profile_space = Space::of_profile(&profile).or(Some(stored_space));
        picture.metadata.profile = Some(profile);
    }
    Ok(picture)
}

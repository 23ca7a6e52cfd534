//! Metadata may hold a small copy of the picture, which would still show what a fill painted over.

use std::io::Cursor;

use exif::experimental::Writer;
use exif::{Field, In, Tag, Value};

/// The fields of an Exif `block` that describe the picture itself, as a new block. Nothing is copied
/// unread, since a maker's note or an unknown field may hold a preview.
pub fn exif_without_them(block: &[u8]) -> Option<Vec<u8>> {
    let read = exif::Reader::new()
        .continue_on_error(true)
        .read_raw(block.to_vec());
    let exif = read
        .or_else(|error| error.distill_partial_result(drop))
        .ok()?;
    let is_harmless = |field: &&Field| {
        let is_known =
            field.tag.description().is_some() && !matches!(field.value, Value::Unknown(..));
        field.ifd_num == In::PRIMARY && is_known && field.tag != Tag::MakerNote
    };
    let mut writer = Writer::new();
    for field in exif.fields().filter(is_harmless) {
        writer.push_field(field);
    }
    let mut new_block = Cursor::new(Vec::new());
    writer.write(&mut new_block, exif.little_endian()).ok()?;
    Some(new_block.into_inner())
}

/// Whether the `data` of a text chunk may hold one: Exif as ImageMagick and GIMP store it, or XMP
/// that names an image or is compressed.
pub fn may_be_in_text(data: &[u8]) -> bool {
    let has = |word: &[u8]| memchr::memmem::find(data, word).is_some();
    let is_xmp = data.starts_with(b"XML:com.adobe.xmp\0");
    data.starts_with(b"Raw profile type")
        || is_xmp && (has(b"Thumbnail") || has(b"GImage") || !has(b"rdf:RDF"))
}

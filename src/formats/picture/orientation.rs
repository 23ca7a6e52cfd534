//! Exif's orientation: how a viewer turns and mirrors the stored pixels.

use std::io::Cursor;

use super::Pixels;

/// One of the values 2 to 8. The value 1 leaves a picture as it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Orientation(u8);

impl Orientation {
    /// That of the first Exif block in a JPEG or PNG `file`.
    pub(super) fn of(file: &[u8]) -> Option<Self> {
        let read = exif::Reader::new()
            .continue_on_error(true)
            .read_from_container(&mut Cursor::new(file));
        let fields = read
            .or_else(|error| error.distill_partial_result(drop))
            .ok()?;
        let field = fields.get_field(exif::Tag::Orientation, exif::In::PRIMARY)?;
        match field.value.get_uint(0)? {
            value @ 2..=8 => Some(Self(value as u8)),
            _ => None,
        }
    }

    /// An Exif block that says nothing else.
    pub(super) fn exif(self) -> Vec<u8> {
        let header = b"MM\0*\0\0\0\x08";
        let field_count = [0, 1];
        let one_short_orientation = [1, 0x12, 0, 3, 0, 0, 0, 1, 0, self.0, 0, 0];
        let no_next_directory = [0; 4];
        [
            &header[..],
            &field_count,
            &one_short_orientation,
            &no_next_directory,
        ]
        .concat()
    }

    /// The `stored` pixels as a viewer shows them.
    pub(super) fn apply(self, stored: &Pixels) -> Pixels {
        let [height, width] = stored.shape();
        let size = stored.layout.pixel_bytes();
        let is_transposed = self.0 >= 5;
        let starts_at_bottom = matches!(self.0, 3 | 4 | 6 | 7);
        let starts_at_right = matches!(self.0, 2 | 3 | 7 | 8);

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
            layout: stored.layout,
            columns,
            bytes,
        }
    }
}

//! How a PNG stores its pixels, and the least change that lets it store new ones.

use std::collections::BTreeSet;

use png::ColorType;

use super::colour::{self, Colour, OPAQUE};

const DEPTHS: [u8; 5] = [1, 2, 4, 8, 16];
const MAX_PALETTE: usize = 256;

#[derive(Clone, Debug)]
pub struct Storage {
    pub kind: ColorType,
    pub depth: u8,
    pub palette: Vec<Colour>,
    /// The one colour that is transparent, in an image with neither alpha nor a palette.
    pub key: Option<[u16; 3]>,
}

impl Storage {
    pub fn empty_palette() -> Self {
        Self {
            kind: ColorType::Indexed,
            depth: 8,
            palette: Vec::new(),
            key: None,
        }
    }

    pub fn is_grey(&self) -> bool {
        matches!(self.kind, ColorType::Grayscale | ColorType::GrayscaleAlpha)
    }

    /// The channels of a [`Colour`] that each pixel stores, unless it is a palette index.
    pub fn channels(&self) -> &'static [usize] {
        match self.kind {
            ColorType::Grayscale | ColorType::Indexed => &[0],
            ColorType::GrayscaleAlpha => &[0, 3],
            ColorType::Rgb => &[0, 1, 2],
            ColorType::Rgba => &[0, 1, 2, 3],
        }
    }

    /// The alpha of this colour when no alpha is stored.
    pub fn implied_alpha(&self, [red, green, blue, _]: Colour) -> u16 {
        if self.key == Some([red, green, blue]) {
            0
        } else {
            OPAQUE
        }
    }

    /// The nearest storage to this one that holds all `pixels` exactly.
    pub fn widened_for(&self, pixels: &[Colour]) -> Self {
        let colours = || pixels.chunk_by(Colour::eq).map(|run| run[0]);
        if self.kind == ColorType::Indexed
            && let Some(palette) = self.palette_for(colours())
        {
            let depth = least_depth(self.depth, |depth| palette.len() <= 1 << depth);
            return Self {
                depth,
                palette,
                ..self.clone()
            };
        }
        let is_grey = self.is_grey() && colours().all(colour::is_grey);
        let has_alpha = self.channels().contains(&3)
            || colours().any(|colour| colour[3] != self.implied_alpha(colour));
        let (kind, least) = match (is_grey, has_alpha) {
            (true, false) => (ColorType::Grayscale, 1),
            (true, true) => (ColorType::GrayscaleAlpha, 8),
            (false, false) => (ColorType::Rgb, 8),
            (false, true) => (ColorType::Rgba, 8),
        };
        let holds_all = |depth| colours().all(|colour| colour::fits(colour, depth));
        Self {
            kind,
            depth: least_depth(self.depth.max(least), holds_all),
            palette: Vec::new(),
            key: self.key.filter(|_| !has_alpha),
        }
    }

    /// This palette with the missing `colours` added, over unused entries once it is full.
    fn palette_for(&self, colours: impl Iterator<Item = Colour>) -> Option<Vec<Colour>> {
        let mut homeless = BTreeSet::new();
        for colour in colours {
            if homeless.insert(colour) && (homeless.len() > MAX_PALETTE || !colour::fits(colour, 8))
            {
                return None;
            }
        }
        let mut palette = self.palette.clone();
        let mut unused: Vec<_> = (0..palette.len())
            .filter(|&i| !homeless.remove(&palette[i]))
            .collect();
        for colour in homeless {
            if palette.len() < MAX_PALETTE {
                palette.push(colour);
            } else {
                palette[unused.pop()?] = colour;
            }
        }
        Some(palette)
    }
}

fn least_depth(least: u8, is_enough: impl Fn(u8) -> bool) -> u8 {
    let enough = DEPTHS
        .into_iter()
        .find(|&depth| depth >= least && is_enough(depth));
    enough.unwrap_or(16)
}

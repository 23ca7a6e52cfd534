//! How a PNG stores its pixels, and the least change that lets it store new ones.

use std::collections::BTreeSet;

use png::ColorType;
use rustc_hash::FxHashSet;

use crate::formats::picture::Layout;
use crate::formats::picture::colour::{self, Colour, OPAQUE};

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
    pub fn of(layout: Layout) -> Self {
        Self {
            kind: kind_of(layout.is_coloured, layout.has_alpha),
            depth: if layout.is_deep { 16 } else { 8 },
            palette: Vec::new(),
            key: None,
        }
    }

    pub fn empty_palette() -> Self {
        Self {
            kind: ColorType::Indexed,
            ..Self::of(Layout::RGB)
        }
    }

    /// The layout of the stored pixels, unless they are indices or parts of a byte.
    pub fn layout(&self) -> Option<Layout> {
        (self.kind != ColorType::Indexed && self.depth >= 8)
            .then(|| layout_of(self.kind, self.depth))
    }

    pub fn is_grey(&self) -> bool {
        !layout_of(self.kind, self.depth).is_coloured
    }

    /// The alpha of this colour when no alpha is stored.
    fn implied_alpha(&self, [red, green, blue, _]: Colour) -> u16 {
        if self.key == Some([red, green, blue]) {
            0
        } else {
            OPAQUE
        }
    }

    /// The nearest storage to this one that holds all `colours` exactly.
    pub fn widened_for(&self, colours: impl Iterator<Item = Colour> + Clone) -> Self {
        let colours = || colours.clone();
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
        let has_alpha = layout_of(self.kind, self.depth).has_alpha
            || colours().any(|colour| colour[3] != self.implied_alpha(colour));
        let least = if is_grey && !has_alpha { 1 } else { 8 };
        let holds_all = |depth| colours().all(|colour| colour::fits(colour, depth));
        Self {
            kind: kind_of(!is_grey, has_alpha),
            depth: least_depth(self.depth.max(least), holds_all),
            palette: Vec::new(),
            key: self.key.filter(|_| !has_alpha),
        }
    }

    /// This palette with the missing `colours` added, over unused entries once it is full.
    fn palette_for(&self, colours: impl Iterator<Item = Colour>) -> Option<Vec<Colour>> {
        let (mut used, mut last) = (FxHashSet::default(), None);
        for colour in colours.filter(|&colour| last.replace(colour) != Some(colour)) {
            if used.insert(colour) && (used.len() > MAX_PALETTE || !colour::fits(colour, 8)) {
                return None;
            }
        }
        let mut homeless = BTreeSet::from_iter(used);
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

pub fn layout_of(kind: ColorType, depth: u8) -> Layout {
    Layout {
        is_coloured: !matches!(kind, ColorType::Grayscale | ColorType::GrayscaleAlpha),
        has_alpha: matches!(kind, ColorType::GrayscaleAlpha | ColorType::Rgba),
        is_deep: depth == 16,
    }
}

fn kind_of(is_coloured: bool, has_alpha: bool) -> ColorType {
    match (is_coloured, has_alpha) {
        (false, false) => ColorType::Grayscale,
        (false, true) => ColorType::GrayscaleAlpha,
        (true, false) => ColorType::Rgb,
        (true, true) => ColorType::Rgba,
    }
}

fn least_depth(least: u8, is_enough: impl Fn(u8) -> bool) -> u8 {
    let enough = DEPTHS
        .into_iter()
        .find(|&depth| depth >= least && is_enough(depth));
    enough.unwrap_or(16)
}

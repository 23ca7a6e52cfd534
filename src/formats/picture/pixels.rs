//! Pixels at their own width: one to four samples of one or two bytes.

use bytemuck::{Pod, Zeroable, cast_slice, cast_slice_mut};

use super::colour::{self, Colour, OPAQUE};
use crate::flood::Tolerance;

/// How many pixels are held as [`Colour`]s at a time. They fill whole bytes at any depth.
pub const BLOCK: usize = 2048;

/// What the samples of a pixel are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    /// Red, green and blue, and not one grey.
    pub is_coloured: bool,
    /// Alpha follows them.
    pub has_alpha: bool,
    /// Two bytes each, the high one first.
    pub is_deep: bool,
}

/// Evaluates `$body` with `$pixel` as the [`Pixel`] type of `$layout`.
macro_rules! with_pixel_type {
    ($layout:expr, $pixel:ident => $body:expr) => {
        with_pixel_type!($layout, $pixel => $body; 1 1, 2 1, 3 1, 4 1, 1 2, 2 2, 3 2, 4 2)
    };
    ($layout:expr, $pixel:ident => $body:expr; $($channels:literal $width:literal),*) => {
        match ($layout.channels(), $layout.sample_bytes()) {
            $(($channels, $width) => {
                type $pixel = Samples<$channels, $width>;
                $body
            })*
            _ => unreachable!("a pixel has up to four samples of up to two bytes"),
        }
    };
}

impl Layout {
    /// One byte of grey.
    pub const GREY: Self = Self {
        is_coloured: false,
        has_alpha: false,
        is_deep: false,
    };
    /// Three bytes of colour.
    pub const RGB: Self = Self {
        is_coloured: true,
        ..Self::GREY
    };

    fn channels(self) -> usize {
        1 + 2 * usize::from(self.is_coloured) + usize::from(self.has_alpha)
    }

    fn sample_bytes(self) -> usize {
        1 + usize::from(self.is_deep)
    }

    pub(super) fn pixel_bytes(self) -> usize {
        self.channels() * self.sample_bytes()
    }

    pub(super) fn load(self, bytes: &[u8]) -> Vec<Colour> {
        with_pixel_type!(self, P => cast_slice(bytes).iter().map(P::colour).collect())
    }

    pub(super) fn store(self, colours: &[Colour], bytes: &mut [u8]) {
        with_pixel_type!(self, P => {
            let pixels = cast_slice_mut::<_, P>(bytes).iter_mut();
            pixels.zip(colours).for_each(|(pixel, &colour)| *pixel = P::of(colour));
        });
    }
}

/// At least one row and one column of pixels.
#[derive(Clone, Debug)]
pub struct Pixels {
    /// What each pixel is made of.
    pub layout: Layout,
    /// The length of each row.
    pub columns: usize,
    /// Row after row.
    pub bytes: Vec<u8>,
}

impl Pixels {
    /// The number of rows and of columns.
    pub fn shape(&self) -> [usize; 2] {
        [
            self.bytes.len() / self.layout.pixel_bytes() / self.columns,
            self.columns,
        ]
    }

    /// The colours in reading order, a block at a time.
    pub fn blocks(&self) -> impl Iterator<Item = Vec<Colour>> + Clone {
        let blocks = self.bytes.chunks(BLOCK * self.layout.pixel_bytes());
        blocks.map(|bytes| self.layout.load(bytes))
    }

    /// Gives `task` the pixels as a slice of their own type.
    pub fn run<T: PixelTask>(&self, task: T) -> T::Output {
        with_pixel_type!(self.layout, P => task.run::<P>(cast_slice(&self.bytes)))
    }

    /// Widens every pixel, in place, until one could be `colour`.
    pub fn make_room_for(&mut self, colour: Colour) {
        let old = self.layout;
        let new = Layout {
            is_coloured: old.is_coloured || !colour::is_grey(colour),
            has_alpha: old.has_alpha || colour[3] != OPAQUE,
            is_deep: old.is_deep || !colour::fits(colour, 8),
        };
        if new == old {
            return;
        }
        let (from, to) = (old.pixel_bytes(), new.pixel_bytes());
        let count = self.bytes.len() / from;
        self.bytes.reserve_exact(count * (to - from));
        self.bytes.resize(count * to, 0);
        // Going backwards overwrites only pixels that have been moved.
        for first in (0..count).step_by(BLOCK).rev() {
            let end = count.min(first + BLOCK);
            let colours = old.load(&self.bytes[first * from..end * from]);
            new.store(&colours, &mut self.bytes[first * to..end * to]);
        }
        self.layout = new;
    }

    pub(super) fn paint(&mut self, mask: &[bool], colour: Colour) {
        self.make_room_for(colour);
        with_pixel_type!(self.layout, P => {
            let (pixels, paint) = (cast_slice_mut::<_, P>(&mut self.bytes), P::of(colour));
            let region = pixels.iter_mut().zip(mask).filter(|&(_, &inside)| inside);
            region.for_each(|(pixel, _)| *pixel = paint);
        });
    }
}

/// Work that suits any type of pixel.
pub trait PixelTask {
    /// Its result.
    type Output;

    /// Does the work.
    fn run<P: Pixel>(self, pixels: &[P]) -> Self::Output;
}

/// A pixel that compares as it looks: a fully transparent one has no colour, whatever it hides.
pub trait Pixel: Copy + PartialEq + Tolerance {
    /// The pixel of this colour, which its layout must have room for.
    fn of(colour: Colour) -> Self;
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
struct Samples<const CHANNELS: usize, const WIDTH: usize>([[u8; WIDTH]; CHANNELS]);

impl<const CHANNELS: usize, const WIDTH: usize> Samples<CHANNELS, WIDTH> {
    const HAS_ALPHA: bool = CHANNELS.is_multiple_of(2);

    #[inline]
    fn channel(&self, index: usize) -> u16 {
        u16::from_be_bytes([self.0[index][0], self.0[index][WIDTH - 1]])
    }

    #[inline]
    fn is_hidden(&self) -> bool {
        Self::HAS_ALPHA && self.0[CHANNELS - 1] == [0; WIDTH]
    }

    #[inline]
    fn colour(&self) -> Colour {
        let channel = |index| self.channel(if CHANNELS < 3 { 0 } else { index });
        let alpha = if Self::HAS_ALPHA {
            self.channel(CHANNELS - 1)
        } else {
            OPAQUE
        };
        [channel(0), channel(1), channel(2), alpha]
    }
}

impl<const CHANNELS: usize, const WIDTH: usize> Pixel for Samples<CHANNELS, WIDTH> {
    #[inline]
    fn of(colour: Colour) -> Self {
        Self(std::array::from_fn(|index| {
            let is_alpha = Self::HAS_ALPHA && index == CHANNELS - 1;
            let bytes = colour[if is_alpha { 3 } else { index }].to_be_bytes();
            std::array::from_fn(|index| bytes[index])
        }))
    }
}

impl<const CHANNELS: usize, const WIDTH: usize> PartialEq for Samples<CHANNELS, WIDTH> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        (self.0 == other.0) | (self.is_hidden() & other.is_hidden())
    }
}

impl<const CHANNELS: usize, const WIDTH: usize> Tolerance for Samples<CHANNELS, WIDTH> {
    #[inline]
    fn is_within(&self, target: &Self, tolerance: &Self) -> bool {
        let is_near = |i| self.channel(i).abs_diff(target.channel(i)) <= tolerance.channel(i);
        let is_same_colour = (0..CHANNELS - 1).fold(true, |near, i| near & is_near(i));
        is_near(CHANNELS - 1) & (is_same_colour | self.is_hidden() | target.is_hidden())
    }
}

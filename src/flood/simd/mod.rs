//! Cells to bits and back, with the widest instructions that the processor has.
//!
//! Comparing and recolouring are plain loops over one word's cells, which the compiler vectorises
//! for any cell type that allows it. Intrinsics pack and unpack the bits, and serve [`Rgb`].

#[cfg(target_arch = "x86_64")]
mod avx2;
mod portable;

use std::hint::{black_box, select_unpredictable};

use castaway::cast;

use super::Tolerance;
use super::word::{WORD, first_cells, positions};

/// The one common cell whose size is no power of two, which defeats the compiler.
type Rgb = [u8; 3];

/// Up to this many cells are quicker to set one by one than by rewriting their word.
const FEW_CELLS: u32 = 4;

/// An instruction set that this processor is known to have.
#[derive(Clone, Copy, Debug)]
pub enum Simd {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(avx2::Avx2),
}

impl Simd {
    #[inline]
    pub fn best() -> Self {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = avx2::Avx2::detect() {
            return Self::Avx2(avx2);
        }
        Self::Portable
    }

    /// Runs a copy of `job` compiled for these instructions.
    ///
    /// That covers only what is inlined into it, hence the `inline(always)` on every hot path.
    #[inline(always)]
    pub fn run<R>(self, job: impl FnOnce(Self) -> R) -> R {
        // Out of line, the copy that is seldom used does not crowd the caller.
        #[inline(never)]
        fn portably<R>(job: impl FnOnce(Simd) -> R) -> R {
            job(Simd::Portable)
        }
        match self {
            Self::Portable => portably(job),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(avx2) => avx2.run(job),
        }
    }

    /// Which of the first 64 `cells` equal `value`.
    #[inline(always)]
    pub fn equal<T: PartialEq>(self, cells: &[T], value: &T) -> u64 {
        if let (Ok(pixels), Ok(&value)) = (cast!(cells, &[Rgb]), cast!(value, &Rgb)) {
            return self.rgb_between(pixels, value, value);
        }
        self.compare(cells, cells, |cell, _| cell == value)
    }

    /// Which of the first 64 `cells` are within `distance` of `value`.
    #[inline(always)]
    pub fn near<T: Tolerance>(self, cells: &[T], value: &T, distance: &T) -> u64 {
        if let (Ok(pixels), Ok(value), Ok(distance)) = (
            cast!(cells, &[Rgb]),
            cast!(value, &Rgb),
            cast!(distance, &Rgb),
        ) {
            let least = std::array::from_fn(|i| value[i].saturating_sub(distance[i]));
            let most = std::array::from_fn(|i| value[i].saturating_add(distance[i]));
            return self.rgb_between(pixels, least, most);
        }
        self.compare(cells, cells, |cell, _| cell.is_within(value, distance))
    }

    /// Which of the first 64 `cells` equal none of `values`.
    #[inline(always)]
    pub fn equal_to_none<T: PartialEq>(self, cells: &[T], values: &[T]) -> u64 {
        let mut bits = first_cells(cells.len());
        for value in values {
            bits &= !self.equal(cells, value);
        }
        bits
    }

    #[inline(always)]
    fn rgb_between(self, pixels: &[Rgb], least: Rgb, most: Rgb) -> u64 {
        #[cfg(target_arch = "x86_64")]
        if let (Self::Avx2(avx2), Some(pixels)) = (self, pixels.first_chunk()) {
            return avx2.rgb_between(pixels, least, most);
        }
        self.compare(pixels, pixels, |pixel, _| {
            (0..3).fold(true, |all, i| {
                all & (least[i] <= pixel[i]) & (pixel[i] <= most[i])
            })
        })
    }

    /// Which of the first 64 pairs from `left` and `right` pass `test`.
    #[inline(always)]
    pub fn compare<T>(self, left: &[T], right: &[T], test: impl Fn(&T, &T) -> bool) -> u64 {
        let (Some(left), Some(right)) = (left.first_chunk::<WORD>(), right.first_chunk::<WORD>())
        else {
            return compare_few(left, right, test);
        };
        let (left, right) = (left.as_chunks().0, right.as_chunks().0);
        let low = self.compare_half(&left[0], &right[0], &test);
        u64::from(low) | u64::from(self.compare_half(&left[1], &right[1], &test)) << 32
    }

    #[inline(always)]
    fn compare_half<T>(
        self,
        left: &[T; 32],
        right: &[T; 32],
        test: impl Fn(&T, &T) -> bool,
    ) -> u32 {
        match self {
            Self::Portable => portable::pack(flags(left, right, test, u8::MAX)),
            // Flags as wide as the cells are what a vector comparison gives.
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(avx2) => match size_of::<T>() {
                2 => avx2.pack_pairs(flags(left, right, test, u16::MAX)),
                4 => avx2.pack_quads(flags(left, right, test, u32::MAX)),
                _ => avx2.pack_bytes(flags(left, right, test, u8::MAX)),
            },
        }
    }

    /// Sets the `cells` that `bits` marks to `value`.
    #[inline(always)]
    pub fn paint<T: Clone>(self, cells: &mut [T], bits: u64, value: &T) {
        let is_plain_data = !std::mem::needs_drop::<T>() && size_of::<T>() <= 8;
        match cells.first_chunk_mut::<WORD>() {
            Some(cells) if bits == u64::MAX => self.fill(cells, value),
            Some(cells) if is_plain_data && bits.count_ones() > FEW_CELLS => {
                self.blend(cells, bits, value);
            }
            _ => positions(bits).for_each(|i| cells[i].clone_from(value)),
        }
    }

    /// Sets all the `cells` to `value`.
    #[inline(always)]
    pub fn fill<T: Clone>(self, cells: &mut [T; WORD], value: &T) {
        match cast!(value, &Rgb) {
            // A constant mask turns the blends into plain stores.
            Ok(_) if !matches!(self, Self::Portable) => self.blend(cells, u64::MAX, value),
            _ => cells.fill(value.clone()),
        }
    }

    /// Writes every cell, changed or not, which turns the loop into vector blends.
    #[inline(always)]
    fn blend<T: Clone>(self, cells: &mut [T; WORD], bits: u64, value: &T) {
        #[cfg(target_arch = "x86_64")]
        if let (Self::Avx2(avx2), Ok(pixels), Ok(&colour)) = (
            self,
            cast!(&mut *cells, &mut [Rgb; WORD]),
            cast!(value, &Rgb),
        ) {
            return avx2.paint_rgb(pixels, bits, colour);
        }
        // Seeing a cell written back, the compiler would use masked stores, which are slow on AMD.
        let old = black_box(&*cells).clone();
        let flags = match self {
            Self::Portable => portable::unpack(bits),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(avx2) => avx2.unpack(bits),
        };
        for i in 0..WORD {
            cells[i] =
                select_unpredictable(flags[i / 32][i % 32] != 0, value.clone(), old[i].clone());
        }
    }

    /// For each of eight cells, the one of `values` that `choices` names, or 0 if it is not `kept`.
    #[inline(always)]
    pub fn pick(self, values: &[u32; 8], choices: &[u8; 8], kept: u8) -> [u32; 8] {
        match self {
            Self::Portable => std::array::from_fn(|i| {
                values[usize::from(choices[i] % 8)] * u32::from(kept >> i & 1)
            }),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(avx2) => avx2.pick(values, choices, kept),
        }
    }
}

#[cold]
#[inline(never)]
fn compare_few<T>(left: &[T], right: &[T], test: impl Fn(&T, &T) -> bool) -> u64 {
    let passes = left.iter().zip(right).map(|(a, b)| u64::from(test(a, b)));
    passes.rfold(0, |bits, pass| bits << 1 | pass)
}

/// `ones` for each pair that passes `test`, and zero for the rest.
#[inline(always)]
fn flags<T, F: Copy + Default>(
    left: &[T; 32],
    right: &[T; 32],
    test: impl Fn(&T, &T) -> bool,
    ones: F,
) -> [F; 32] {
    let mut flags = [F::default(); 32];
    for i in 0..32 {
        flags[i] = if test(&left[i], &right[i]) {
            ones
        } else {
            F::default()
        };
    }
    flags
}

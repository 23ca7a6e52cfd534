//! The few steps for which the compiler does not find the AVX2 instructions by itself.

#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::mem::transmute;

use super::{Rgb, Simd};
use crate::flood::word::WORD;

/// Proof that the processor has AVX2, and the bit instructions that came with it.
#[derive(Clone, Copy, Debug)]
pub struct Avx2(());

/// An array of 32 bytes whose byte `$i` is `$byte`.
macro_rules! table {
    (|$i:ident| $byte:expr) => {{
        let (mut table, mut $i) = ([0_u8; 32], 0);
        while $i < 32 {
            table[$i] = $byte as u8;
            $i += 1;
        }
        table
    }};
}

/// What each byte of a vector stands for, in a word of cells that are `width` bytes wide.
struct Places {
    /// The byte of the word that holds its cell's bit.
    byte: [u8; 32],
    bit: [u8; 32],
    channel: [u8; 32],
}

impl Places {
    const fn of_each_vector<const VECTORS: usize>() -> [Self; VECTORS] {
        let width = VECTORS * 32 / WORD;
        let mut all = [const { Self::of(0, 1) }; VECTORS];
        let mut vector = 0;
        while vector < VECTORS {
            all[vector] = Self::of(vector * 32, width);
            vector += 1;
        }
        all
    }

    const fn of(first: usize, width: usize) -> Self {
        Self {
            byte: table!(|i| (first + i) / width / 8),
            bit: table!(|i| 1 << ((first + i) / width % 8)),
            channel: table!(|i| (first + i) % width),
        }
    }
}

#[inline(always)]
fn vector(bytes: [u8; 32]) -> __m256i {
    // SAFETY: any 32 bytes are a vector.
    unsafe { transmute(bytes) }
}

#[inline(always)]
fn bytes(vector: __m256i) -> [u8; 32] {
    // SAFETY: any vector is 32 bytes.
    unsafe { transmute(vector) }
}

impl Avx2 {
    #[inline]
    pub fn detect() -> Option<Self> {
        let found = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt");
        found.then_some(Self(()))
    }

    #[inline(always)]
    pub fn run<R>(self, job: impl FnOnce(Simd) -> R) -> R {
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        fn with_features<R>(proof: Avx2, job: impl FnOnce(Simd) -> R) -> R {
            job(Simd::Avx2(proof))
        }
        // SAFETY: only `detect` makes an `Avx2`, after finding each of these features.
        unsafe { with_features(self, job) }
    }

    /// One bit for each of 32 flags, which are all ones or all zeros.
    #[inline(always)]
    pub fn pack_bytes(self, flags: [u8; 32]) -> u32 {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_movemask_epi8(vector(flags)).cast_unsigned() }
    }

    #[inline(always)]
    pub fn pack_pairs(self, flags: [u16; 32]) -> u32 {
        // SAFETY: `self` proves AVX2, and any 64 bytes are two vectors.
        self.pack_bytes(bytes(unsafe {
            let [a, b] = transmute::<[u16; 32], [__m256i; 2]>(flags);
            _mm256_permute4x64_epi64::<0b11_01_10_00>(_mm256_packs_epi16(a, b))
        }))
    }

    #[inline(always)]
    pub fn pack_quads(self, flags: [u32; 32]) -> u32 {
        // SAFETY: any 128 bytes are four vectors.
        self.pack_vectors(unsafe { transmute::<[u32; 32], [__m256i; 4]>(flags) })
    }

    #[inline(always)]
    fn pack_vectors(self, [a, b, c, d]: [__m256i; 4]) -> u32 {
        // SAFETY: `self` proves AVX2.
        self.pack_bytes(bytes(unsafe {
            let packed = _mm256_packs_epi16(_mm256_packs_epi32(a, b), _mm256_packs_epi32(c, d));
            _mm256_permutevar8x32_epi32(packed, _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7))
        }))
    }

    /// A flag of all ones or all zeros for each bit.
    #[inline(always)]
    pub fn unpack(self, bits: u64) -> [[u8; 32]; 2] {
        const PLACES: [Places; 2] = Places::of_each_vector();
        let [low, high] = &PLACES;
        [bytes(self.flags(bits, low)), bytes(self.flags(bits, high))]
    }

    #[inline(always)]
    fn flags(self, bits: u64, places: &Places) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe {
            let words = _mm256_set1_epi64x(bits.cast_signed());
            let (byte, bit) = (vector(places.byte), vector(places.bit));
            _mm256_cmpeq_epi8(_mm256_and_si256(_mm256_shuffle_epi8(words, byte), bit), bit)
        }
    }

    /// See [`Simd::pick`].
    #[inline(always)]
    pub fn pick(self, values: &[u32; 8], choices: &[u8; 8], kept: u8) -> [u32; 8] {
        // SAFETY: `self` proves AVX2, and any 32 bytes are both a vector and eight integers.
        unsafe {
            let choices = _mm256_cvtepu8_epi32(_mm_cvtsi64_si128(i64::from_le_bytes(*choices)));
            let values = transmute::<[u32; 8], __m256i>(*values);
            let bit = _mm256_setr_epi32(1, 2, 4, 8, 16, 32, 64, 128);
            let kept = _mm256_and_si256(_mm256_set1_epi32(kept.into()), bit);
            let picked = _mm256_permutevar8x32_epi32(values, choices);
            transmute(_mm256_and_si256(picked, _mm256_cmpeq_epi32(kept, bit)))
        }
    }

    /// Which of `pixels` lie from `least` to `most` in every channel.
    #[inline(always)]
    pub fn rgb_between(self, pixels: &[Rgb; WORD], least: Rgb, most: Rgb) -> u64 {
        let (least, most) = (self.repeat_rgb(least), self.repeat_rgb(most));
        let mut bits = 0;
        for (half, pixels) in pixels.as_chunks::<32>().0.iter().enumerate() {
            let mut flags = [least; 4];
            for (flags, eight) in flags.iter_mut().zip(pixels.as_chunks().0) {
                let wide = self.widen_rgb(eight);
                // SAFETY: `self` proves AVX2.
                *flags = unsafe {
                    let above = _mm256_subs_epu8(wide, most);
                    let outside = _mm256_or_si256(above, _mm256_subs_epu8(least, wide));
                    _mm256_cmpeq_epi32(outside, _mm256_setzero_si256())
                };
            }
            bits |= u64::from(self.pack_vectors(flags)) << (32 * half);
        }
        bits
    }

    /// Sets the `pixels` that `bits` marks to `colour`.
    #[inline(always)]
    pub fn paint_rgb(self, pixels: &mut [Rgb; WORD], bits: u64, colour: Rgb) {
        const PLACES: [Places; 6] = Places::of_each_vector();
        let colours = self.repeat_rgb(colour);
        for (old, places) in pixels
            .as_flattened_mut()
            .as_chunks_mut()
            .0
            .iter_mut()
            .zip(&PLACES)
        {
            // SAFETY: `self` proves AVX2.
            *old = bytes(unsafe {
                let new = _mm256_shuffle_epi8(colours, vector(places.channel));
                _mm256_blendv_epi8(vector(*old), new, self.flags(bits, places))
            });
        }
    }

    /// Eight copies of a pixel, each followed by a zero.
    #[inline(always)]
    fn repeat_rgb(self, [red, green, blue]: Rgb) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_set1_epi32(i32::from_le_bytes([red, green, blue, 0])) }
    }

    /// Eight pixels, each followed by a zero.
    #[inline(always)]
    fn widen_rgb(self, pixels: &[Rgb; 8]) -> __m256i {
        const ZERO: usize = 0x80;
        // A shuffle stays within each half, and the upper half holds the last 16 of the 24 bytes.
        const ORDER: [u8; 32] = table!(|i| match i % 4 {
            3 => ZERO,
            channel => i / 4 * 3 + channel - i / 16 * 8,
        });
        let all = pixels.as_flattened();
        // SAFETY: `self` proves AVX2, and each unaligned load reads 16 of the 24 bytes.
        unsafe {
            let halves = _mm256_loadu2_m128i(all[8..].as_ptr().cast(), all.as_ptr().cast());
            _mm256_shuffle_epi8(halves, vector(ORDER))
        }
    }
}

//! Cells to bits and back, with the widest instructions that the processor has.
//!
//! Comparing and recolouring are plain loops over one word's cells, which the compiler vectorises
//! for any cell type that allows it. Only packing and unpacking the bits needs intrinsics.

use super::word::{WORD, first_cells, positions};

/// One byte for each cell of a word: all ones or all zeros.
type Flags = [u8; WORD];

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
        match self {
            Self::Portable => job(Self::Portable),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(avx2) => avx2.run(job),
        }
    }

    /// Which of the first 64 `cells` pass `test`.
    #[inline(always)]
    pub fn select<T>(self, cells: &[T], test: impl Fn(&T) -> bool) -> u64 {
        self.compare(cells, cells, |cell, _| test(cell))
    }

    /// Which of the first 64 `cells` equal none of `values`.
    #[inline(always)]
    pub fn select_except<T: PartialEq>(self, cells: &[T], values: &[T]) -> u64 {
        let mut bits = first_cells(cells.len());
        for value in values {
            bits &= !self.select(cells, |cell| cell == value);
        }
        bits
    }

    /// Which of the first 64 pairs from `left` and `right` pass `test`.
    #[inline(always)]
    pub fn compare<T>(self, left: &[T], right: &[T], test: impl Fn(&T, &T) -> bool) -> u64 {
        let (Some(left), Some(right)) = (left.first_chunk::<WORD>(), right.first_chunk::<WORD>())
        else {
            let passes = left.iter().zip(right).map(|(a, b)| u64::from(test(a, b)));
            return passes.rfold(0, |bits, pass| bits << 1 | pass);
        };
        let mut flags = [0; WORD];
        for i in 0..WORD {
            flags[i] = if test(&left[i], &right[i]) { 0xFF } else { 0 };
        }
        self.pack(&flags)
    }

    /// Sets the `cells` that `bits` marks to `value`.
    #[inline(always)]
    pub fn paint<T: Clone>(self, cells: &mut [T], bits: u64, value: &T) {
        let is_plain_data = !std::mem::needs_drop::<T>() && size_of::<T>() <= 8;
        match cells.first_chunk_mut::<WORD>() {
            Some(cells) if bits == u64::MAX => cells.fill(value.clone()),
            Some(cells) if is_plain_data && bits.count_ones() > FEW_CELLS => {
                let flags = self.unpack(bits);
                // Writing every cell, changed or not, turns the loop into vector blends.
                for i in 0..WORD {
                    let (old, new) = (cells[i].clone(), value.clone());
                    cells[i] = std::hint::select_unpredictable(flags[i] != 0, new, old);
                }
            }
            _ => positions(bits).for_each(|i| cells[i].clone_from(value)),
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

    #[inline(always)]
    fn pack(self, flags: &Flags) -> u64 {
        match self {
            Self::Portable => portable::pack(flags),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(avx2) => avx2.pack(flags),
        }
    }

    /// The reverse of `pack`, except that a set flag may be any byte but zero.
    #[inline(always)]
    fn unpack(self, bits: u64) -> Flags {
        let mut flags = [0; WORD];
        for (eight, byte) in flags.as_chunks_mut().0.iter_mut().zip(bits.to_le_bytes()) {
            *eight = ((u64::from(byte) * EVERY_BYTE) & DIAGONAL).to_le_bytes();
        }
        flags
    }
}

/// The lowest bit of each byte.
const EVERY_BYTE: u64 = 0x0101_0101_0101_0101;
/// Bit `i` of byte `i`.
const DIAGONAL: u64 = 0x8040_2010_0804_0201;

mod portable {
    use super::{DIAGONAL, EVERY_BYTE, Flags};

    #[inline(always)]
    pub fn pack(flags: &Flags) -> u64 {
        let mut bits = 0;
        for (i, eight) in flags.as_chunks().0.iter().enumerate() {
            // The product adds up all eight bytes in its top byte.
            let sum = (u64::from_le_bytes(*eight) & DIAGONAL).wrapping_mul(EVERY_BYTE) >> 56;
            bits |= sum << (8 * i);
        }
        bits
    }
}

#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod avx2 {
    use std::arch::x86_64::*;
    use std::mem::transmute;

    use super::{Flags, Simd};

    /// Proof that the processor has AVX2, and the bit instructions that came with it.
    #[derive(Clone, Copy, Debug)]
    pub struct Avx2(());

    impl Avx2 {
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

        #[inline(always)]
        pub fn pack(self, flags: &Flags) -> u64 {
            let mut bits = 0;
            for (i, half) in flags.as_chunks::<32>().0.iter().enumerate() {
                // SAFETY: `self` proves AVX2, and the unaligned load reads the 32 bytes of `half`.
                let mask =
                    unsafe { _mm256_movemask_epi8(_mm256_loadu_si256(half.as_ptr().cast())) };
                bits |= u64::from(mask.cast_unsigned()) << (32 * i);
            }
            bits
        }
    }
}

//! Packing and unpacking bits, eight at a time in an integer.

/// The lowest bit of each byte.
const EVERY_BYTE: u64 = 0x0101_0101_0101_0101;
/// Bit `i` of byte `i`.
const DIAGONAL: u64 = 0x8040_2010_0804_0201;

/// One bit for each of 32 flags, which are all ones or all zeros.
#[inline(always)]
pub fn pack(flags: [u8; 32]) -> u32 {
    let mut bits = 0;
    for (i, eight) in flags.as_chunks().0.iter().enumerate() {
        // The product adds up all eight bytes in its top byte.
        let sum = (u64::from_le_bytes(*eight) & DIAGONAL).wrapping_mul(EVERY_BYTE) >> 56;
        bits |= (sum as u32) << (8 * i);
    }
    bits
}

/// A flag for each bit, which is zero if the bit is.
#[inline(always)]
pub fn unpack(bits: u64) -> [[u8; 32]; 2] {
    let mut flags = [[0; 32]; 2];
    let (eights, _) = flags.as_flattened_mut().as_chunks_mut();
    for (eight, byte) in eights.iter_mut().zip(bits.to_le_bytes()) {
        *eight = ((u64::from(byte) * EVERY_BYTE) & DIAGONAL).to_le_bytes();
    }
    flags
}

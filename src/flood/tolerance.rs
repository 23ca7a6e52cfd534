//! What "near enough" means for each kind of cell.

/// A cell type that [`Fill::tolerance`](super::Fill::tolerance) can work with.
///
/// Integers and floats have it, and so do arrays of them, which must be near in every channel.
///
/// ```
/// use grasshopper::flood::Tolerance;
///
/// assert!(255_u8.is_within(&250, &10));
/// assert!(!3_u8.is_within(&250, &10));
/// assert!(![10, 20, 99].is_within(&[12, 18, 30], &[5; 3]));
/// ```
pub trait Tolerance {
    /// Whether `self` differs from `target` by `tolerance` or less.
    fn is_within(&self, target: &Self, tolerance: &Self) -> bool;
}

macro_rules! for_integers {
    ($($integer:ty)*) => {$(
        impl Tolerance for $integer {
            #[inline]
            fn is_within(&self, target: &Self, tolerance: &Self) -> bool {
                let least = target.saturating_sub(*tolerance);
                let most = target.saturating_add(*tolerance);
                (least <= *self) & (*self <= most)
            }
        }
    )*};
}
for_integers!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);

macro_rules! for_floats {
    ($($float:ty)*) => {$(
        impl Tolerance for $float {
            #[inline]
            fn is_within(&self, target: &Self, tolerance: &Self) -> bool {
                // Equal infinities are no distance apart, though their difference is NaN.
                let distance = if self == target { 0.0 } else { (self - target).abs() };
                distance <= *tolerance
            }
        }
    )*};
}
for_floats!(f32 f64);

impl<T: Tolerance, const CHANNELS: usize> Tolerance for [T; CHANNELS] {
    #[inline]
    fn is_within(&self, target: &Self, tolerance: &Self) -> bool {
        (0..CHANNELS).fold(true, |near, i| {
            near & self[i].is_within(&target[i], &tolerance[i])
        })
    }
}

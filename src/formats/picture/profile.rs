//! Which images an ICC profile is valid for.

/// The colour space that a profile describes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Space {
    Grey,
    Rgb,
    /// Such as CMYK, which no PNG has.
    Other,
}

impl Space {
    pub fn of_image(is_grey: bool) -> Self {
        if is_grey { Self::Grey } else { Self::Rgb }
    }

    /// What the header of `profile` says, if it has one.
    pub fn of_profile(profile: &[u8]) -> Option<Self> {
        const HEADER_BYTES: usize = 128;
        match &profile.get(..HEADER_BYTES)?[16..20] {
            b"GRAY" => Some(Self::Grey),
            b"RGB " => Some(Self::Rgb),
            _ => Some(Self::Other),
        }
    }
}

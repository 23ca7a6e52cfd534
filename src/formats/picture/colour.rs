//! Pixels, and how users spell them.

/// Red, green, blue and alpha in 16 bits, which hold a sample of any PNG depth exactly.
pub type Colour = [u16; 4];

/// The alpha of a pixel that hides what is behind it.
pub const OPAQUE: u16 = u16::MAX;

/// The distance between the channel values that `depth` bits can express.
pub fn step(depth: u8) -> u16 {
    u16::MAX / (u16::MAX >> (16 - depth))
}

/// Whether `depth` bits can express every channel of `colour`.
pub fn fits(colour: Colour, depth: u8) -> bool {
    colour.iter().all(|channel| channel % step(depth) == 0)
}

/// The opaque grey whose channels are all `value`.
pub fn grey(value: u16) -> Colour {
    [value, value, value, OPAQUE]
}

/// Whether red, green and blue are equal.
#[inline]
pub fn is_grey([red, green, blue, _]: Colour) -> bool {
    red == green && green == blue
}

/// How bright `colour` looks, in levels of `bits` bits: ITU-R BT.601, rounded as OpenCV rounds it.
#[inline]
pub fn brightness(colour: Colour, bits: u8) -> u16 {
    let [red, green, blue, _] = colour.map(|channel| u32::from(channel >> (16 - bits)));
    ((9798 * red + 19_235 * green + 3735 * blue + (1 << 14)) >> 15) as u16
}

/// Reads `#rgb`, `#rrggbb` or `#rrrrggggbbbb`, each with alpha as an optional fourth channel.
pub fn from_hex(text: &str) -> Option<Colour> {
    let hex = text
        .strip_prefix('#')?
        .chars()
        .map(|digit| digit.to_digit(16));
    let digits: Vec<u32> = hex.collect::<Option<_>>()?;
    let width = match digits.len() {
        3 | 4 => 1,
        6 | 8 => 2,
        12 | 16 => 4,
        _ => return None,
    };
    let mut colour = [OPAQUE; 4];
    for (channel, digits) in colour.iter_mut().zip(digits.chunks(width)) {
        let value = digits
            .iter()
            .fold(0, |value, &digit| value << 4 | digit as u16);
        *channel = value * step(4 * width as u8);
    }
    Some(colour)
}

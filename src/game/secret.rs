//! The attack of every button.

use std::fmt;
use std::str::FromStr;

use super::{Size, SizeError, damage};

/// An assignment of attacks to buttons that keeps the statement's promises: button 0 is `A`, and
/// every attack is on some button. It displays as its letters, and parses from them.
///
/// ```
/// use grasshopper::game::Secret;
///
/// let secret: Secret = "ABCBBA".parse()?;
/// assert_eq!(secret.size().to_string(), "N = 6, S = 3");
/// assert_eq!(secret.attack(1), Some(1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Secret {
    size: Size,
    attacks: Vec<u8>,
}

/// Why some letters are not a secret.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SecretError {
    /// There is not one letter for each button.
    #[error("its length is {found}, but N is {expected}")]
    #[non_exhaustive]
    Length {
        /// The number of letters.
        found: usize,
        /// The number of buttons.
        expected: usize,
    },
    /// A character is not one of the first `S` letters.
    #[error("button {button} is {found:?}, but S allows only the letters up to {last}")]
    #[non_exhaustive]
    Letter {
        /// The first such button.
        button: usize,
        /// Its character.
        found: char,
        /// The last legal letter.
        last: char,
    },
    /// Button 0 has this letter.
    #[error("button 0 is {0}, but it must be A")]
    FirstButton(char),
    /// No button has this letter.
    #[error("attack {0} never appears, but every attack must")]
    MissingAttack(char),
    /// Letters that came without a size are too few or too many.
    #[error(transparent)]
    Size(SizeError),
}

impl Secret {
    /// Checks that `letters`, in upper case, are a secret of `size`.
    pub fn new(size: Size, letters: &str) -> Result<Self, SecretError> {
        Self::from_attacks(size, parse_attacks(letters, size.attacks())?)
    }

    /// Checks the length and the promises. Each of `attacks` is below `S`.
    pub(crate) fn from_attacks(size: Size, attacks: Vec<u8>) -> Result<Self, SecretError> {
        if attacks.len() != size.buttons() {
            return Err(SecretError::Length {
                found: attacks.len(),
                expected: size.buttons(),
            });
        }
        if attacks[0] != 0 {
            return Err(SecretError::FirstButton(letter(attacks[0])));
        }
        match (0..size.attacks() as u8).find(|attack| !attacks.contains(attack)) {
            Some(missing) => Err(SecretError::MissingAttack(letter(missing))),
            None => Ok(Self { size, attacks }),
        }
    }

    /// The numbers of buttons and of attacks.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The attack of `button`, numbered from 0, which is `A`. `None` if there is no such button.
    pub fn attack(&self, button: usize) -> Option<u8> {
        self.attacks.get(button).copied()
    }

    /// The number of presses in `combo` that hit, or `None` if it names a button that does not
    /// exist. Only a [`Simulator`](super::Simulator) enforces the other limits.
    pub fn damage(&self, combo: &[usize]) -> Option<usize> {
        damage(&self.attacks, self.size.attacks(), combo)
    }

    /// The attack of each button.
    pub(crate) fn attacks(&self) -> &[u8] {
        &self.attacks
    }
}

impl FromStr for Secret {
    type Err = SecretError;

    /// Takes `N` from the number of letters, and `S` from the highest, since every attack appears.
    fn from_str(letters: &str) -> Result<Self, SecretError> {
        let attacks = parse_attacks(letters, *Size::ATTACKS.end())?;
        let highest = attacks.iter().copied().max().unwrap_or(0);
        let size = Size::new(attacks.len(), usize::from(highest) + 1).map_err(SecretError::Size)?;
        Self::from_attacks(size, attacks)
    }
}

impl fmt::Display for Secret {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Collecting bytes is quicker than collecting characters, and every game spells its secret.
        let letters = self.attacks.iter().map(|&attack| letter(attack) as u8);
        out.write_str(&String::from_utf8(letters.collect()).expect("they are ASCII"))
    }
}

impl fmt::Debug for Secret {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "Secret({self})")
    }
}

/// The attack that each of `letters` names, among the first `attacks`.
fn parse_attacks(letters: &str, attacks: usize) -> Result<Vec<u8>, SecretError> {
    let last = letter(attacks as u8 - 1);
    let mut parsed = Vec::with_capacity(letters.len());
    for (button, found) in letters.chars().enumerate() {
        let Some(attack) = attack_named(found, attacks) else {
            return Err(SecretError::Letter {
                button,
                found,
                last,
            });
        };
        parsed.push(attack);
    }
    Ok(parsed)
}

/// The name of an attack.
pub(crate) fn letter(attack: u8) -> char {
    char::from(b'A' + attack)
}

/// The attack with this name, if it is one of the first `attacks`.
pub(crate) fn attack_named(name: char, attacks: usize) -> Option<u8> {
    (0..attacks as u8).find(|&attack| letter(attack) == name)
}

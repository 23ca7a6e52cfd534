//! The attack of every button.

use std::fmt;

use super::{Size, Tally};

/// An assignment of attacks to buttons that keeps the statement's promises: button 0 is `A`, and
/// every attack is on some button. It displays as its letters.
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
}

impl Secret {
    /// Checks that `letters`, in upper case, are a secret of `size`.
    pub fn new(size: Size, letters: &str) -> Result<Self, SecretError> {
        let attacks = letters.chars().enumerate().map(|(button, found)| {
            attack_named(found, size.attacks()).ok_or(SecretError::Letter {
                button,
                found,
                last: letter(size.attacks() as u8 - 1),
            })
        });
        Self::from_attacks(size, attacks.collect::<Result<_, _>>()?)
    }

    /// Checks the length and the promises. Each of `attacks` is below `S`.
    pub(crate) fn from_attacks(size: Size, attacks: Vec<u8>) -> Result<Self, SecretError> {
        let (found, expected) = (attacks.len(), size.buttons());
        if found != expected {
            return Err(SecretError::Length { found, expected });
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

    /// The number of presses in `combo` that hit, or `None` if it names a button that does not
    /// exist. Only a [`Simulator`](super::Simulator) enforces the other limits.
    pub fn damage(&self, combo: &[usize]) -> Option<usize> {
        let mut tally = Tally::new(self.size.attacks());
        for &button in combo {
            tally.press(*self.attacks.get(button)?);
        }
        Some(tally.damage)
    }

    pub(crate) fn attacks(&self) -> &[u8] {
        &self.attacks
    }
}

impl fmt::Display for Secret {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letters = self.attacks.iter().map(|&attack| letter(attack) as u8);
        out.write_str(&String::from_utf8_lossy(&Vec::from_iter(letters)))
    }
}

impl fmt::Debug for Secret {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "Secret({self})")
    }
}

/// The name of an attack.
pub(crate) fn letter(attack: u8) -> char {
    char::from(b'A' + attack)
}

/// The attack with this name, if it is one of the first `attacks`.
pub(crate) fn attack_named(name: char, attacks: usize) -> Option<u8> {
    (0..attacks as u8).find(|&attack| letter(attack) == name)
}

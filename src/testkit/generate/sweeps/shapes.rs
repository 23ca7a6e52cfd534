//! Secrets of the shapes on which solutions go wrong. Attacks are numbered from 0, which is `A`.

use crate::game::{Secret, Size};
use crate::testkit::Family;
use crate::testkit::generate::{Choices, Rng};

/// The attack opposite `A` when there are four, which button 0 alone cannot tell from `A`.
const OPPOSITE: u8 = 2;

#[derive(Clone, Copy, Debug)]
pub enum Shape {
    Family(Family),
    /// The first button that is next to `A` in the cycle is this one, with this attack.
    FirstNeighbour {
        button: usize,
        attack: u8,
    },
    /// The same, counted from the last button, which is 1.
    LastNeighbour {
        button: usize,
        attack: u8,
    },
    /// One attack is on every button that can have it, so each reply is at one of its extremes.
    Mostly(u8),
}

impl Shape {
    /// The shapes that any size of two or more attacks is tried with, the most telling first.
    pub fn assortment(size: Size) -> Vec<Self> {
        let last = last_place(size);
        let late =
            |button| neighbours(size).map(move |attack| Self::FirstNeighbour { button, attack });
        let mut shapes = Vec::from_iter(late(last));
        shapes.extend((0..size.attacks() as u8).map(Self::Mostly));
        shapes.extend(Family::ALL.iter().copied().map(Self::Family));
        shapes.extend(late(last - 1));
        shapes.extend([Self::Family(Family::Random); 5]);
        shapes
    }

    pub fn secret(self, size: Size, rng: &mut Rng) -> Secret {
        let attacks = match self {
            Self::Family(family) => return family.secret(size, rng),
            Self::Mostly(attack) => complete(size, vec![attack; size.buttons()], 0, rng),
            Self::FirstNeighbour { button, attack } => quiet_until(size, button, attack, rng),
            Self::LastNeighbour { button, attack } => {
                let mut attacks = quiet_until(size, button, attack, rng);
                attacks[1..].reverse();
                attacks
            }
        };
        Secret::from_attacks(size, attacks).expect("it starts with A, and lacks no attack")
    }
}

/// Each neighbour of `A` as the first, at each button where it can be. Where a solution must search
/// for one, and may do so from the right, the last neighbour is at each button too.
pub fn neighbour_places(size: Size) -> Vec<Shape> {
    let (places, kinds) = (1..=last_place(size), Vec::from_iter(neighbours(size)));
    let mut shapes = Vec::new();
    for button in places {
        shapes.extend((kinds.iter()).map(|&attack| Shape::FirstNeighbour { button, attack }));
        if kinds.len() == 2 {
            let attack = kinds[button % 2];
            shapes.push(Shape::LastNeighbour { button, attack });
        }
    }
    shapes
}

/// No neighbour of `A` before `button`, which has `attack`, and every later button at random.
fn quiet_until(size: Size, button: usize, attack: u8, rng: &mut Rng) -> Vec<u8> {
    let quiet: &[u8] = match size.attacks() {
        4 => rng.pick(&[&[0, OPPOSITE][..], &[0], &[OPPOSITE]]),
        _ => &[0],
    };
    let mut attacks: Vec<u8> = (0..button).map(|_| rng.pick(quiet)).collect();
    attacks.push(attack);
    attacks.resize_with(size.buttons(), || rng.below(size.attacks()) as u8);
    complete(size, attacks, button, rng)
}

/// The attacks next to `A` in the cycle: none, `B`, or `B` and the last.
fn neighbours(size: Size) -> impl Iterator<Item = u8> {
    let last = size.attacks() as u8 - 1;
    (1..=last).filter(move |&attack| attack == 1 || attack == last)
}

/// The last button for a first neighbour, since the other neighbour must follow it.
fn last_place(size: Size) -> usize {
    size.buttons() - neighbours(size).count()
}

/// Keeps the statement's promises, by putting each missing attack on a random button. Button `first` stays as it
/// is, and no neighbour of `A` is put before it.
fn complete(size: Size, mut attacks: Vec<u8>, first: usize, rng: &mut Rng) -> Vec<u8> {
    attacks[0] = 0;
    // One may replace the only button of another, which is then missing in its turn.
    while let Some(missing) = (1..size.attacks() as u8).find(|attack| !attacks.contains(attack)) {
        let is_neighbour = neighbours(size).any(|attack| attack == missing);
        let button = rng.among(if is_neighbour { first + 1 } else { 1 }..size.buttons());
        if button != first {
            attacks[button] = missing;
        }
    }
    attacks
}

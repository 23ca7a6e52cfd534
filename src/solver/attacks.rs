//! Sets of attacks, and the two known buttons that the others are measured against.

/// The first attack. The others are numbered on from it.
pub const A: u8 = 0;

/// The attack that a hit of [`A`] blocks.
pub const B: u8 = 1;

/// The attacks that a button may have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct AttackSet {
    /// Bit 0 stands for `A`, bit 1 for `B`, and so on.
    pub mask: u8,
}

impl AttackSet {
    /// Each of the first `attacks`.
    pub fn all(attacks: usize) -> Self {
        Self {
            mask: (1 << attacks) - 1,
        }
    }

    pub fn only(attack: u8) -> Self {
        Self { mask: 1 << attack }
    }

    /// Each of the first `attacks` but those of a neighbour. See [`Naming`].
    pub fn without_neighbours(attacks: usize) -> Self {
        (0..attacks as u8)
            .filter(|&attack| attack != B && attack != last(attacks))
            .collect()
    }

    /// The attacks with these letters, such as `"AC"`.
    pub fn named(letters: &str) -> Self {
        letters.bytes().map(|letter| letter - b'A').collect()
    }

    pub fn contains(self, attack: u8) -> bool {
        self.mask & (1 << attack) != 0
    }

    pub fn union(self, other: Self) -> Self {
        Self {
            mask: self.mask | other.mask,
        }
    }

    /// The attack, if there is exactly one.
    pub fn single(self) -> Option<u8> {
        let lowest = self.mask.trailing_zeros() as u8;
        self.mask.is_power_of_two().then_some(lowest)
    }

    pub fn iter(self) -> impl Iterator<Item = u8> {
        (0..4).filter(move |&attack| self.contains(attack))
    }
}

impl FromIterator<u8> for AttackSet {
    fn from_iter<I: IntoIterator<Item = u8>>(attacks: I) -> Self {
        let empty = Self { mask: 0 };
        attacks.into_iter().map(Self::only).fold(empty, Self::union)
    }
}

/// What the solver calls the attacks.
///
/// It needs two buttons of which the first blocks the second, and calls their attacks `A` and `B`.
/// One is button 0, and the other is a *neighbour*: a button with the attack just after or just
/// before that of button 0. Moving every name on by one changes no damage, so either will do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Naming {
    /// The true names. The neighbour is `B`.
    Same,
    /// Each attack has the name of its successor. The neighbour is called `A`, and button 0 `B`.
    Rotated,
}

impl Naming {
    /// The true attack of a neighbour that calls for these names.
    pub fn neighbour_attack(self, attacks: usize) -> u8 {
        match self {
            Self::Same => B,
            Self::Rotated => last(attacks),
        }
    }

    /// What the solver calls a true attack.
    pub fn rename(self, attack: u8, attacks: usize) -> u8 {
        match self {
            Self::Same => attack,
            Self::Rotated if attack == last(attacks) => A,
            Self::Rotated => attack + 1,
        }
    }

    /// What the solver calls each of some true attacks.
    pub fn rename_set(self, set: AttackSet, attacks: usize) -> AttackSet {
        if self == Self::Same || set == AttackSet::all(attacks) {
            return set;
        }
        set.iter()
            .map(|attack| self.rename(attack, attacks))
            .collect()
    }

    /// The true attack that the solver calls so.
    pub fn restore(self, attack: u8, attacks: usize) -> u8 {
        match self {
            Self::Same => attack,
            Self::Rotated if attack == A => last(attacks),
            Self::Rotated => attack - 1,
        }
    }
}

fn last(attacks: usize) -> u8 {
    attacks as u8 - 1
}

/// The buttons that the solver presses when it wants an `A` or a `B`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Anchors {
    pub a: usize,
    pub b: usize,
    /// The names under which they are `A` and `B`.
    pub naming: Naming,
}

impl Anchors {
    /// For presses that need no `B`: those of a scout, and all of a game of two attacks.
    pub const WITHOUT_NEIGHBOUR: Self = Self::new(0, Naming::Same);

    /// Button 0 and its `neighbour`.
    pub const fn new(neighbour: usize, naming: Naming) -> Self {
        match naming {
            Naming::Same => Self {
                a: 0,
                b: neighbour,
                naming,
            },
            Naming::Rotated => Self {
                a: neighbour,
                b: 0,
                naming,
            },
        }
    }

    /// The anchor that is not button 0, if there is one.
    pub fn neighbour(self) -> usize {
        match self.naming {
            Naming::Same => self.b,
            Naming::Rotated => self.a,
        }
    }
}

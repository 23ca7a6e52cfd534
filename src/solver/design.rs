//! Everything that differs between 2, 3 and 4 attacks, as data in the notation of
//! [`pattern`](super::pattern). The proof checks all of it.

use std::ops::RangeInclusive;

/// The strategy for one number of attacks.
#[derive(Clone, Copy, Debug)]
pub struct Design {
    pub attacks: usize,
    /// The weight of a ladder's lowest digit, and so the number of answers to a probe.
    pub modulus: usize,
    /// The attacks that a digit tells apart, from the lowest score up, and its presses. The first
    /// digit reads a *fresh* button, about which nothing is known. The others read *bits*.
    pub digits: &'static [(&'static str, &'static str)],
    /// Cycle `i` starts at state `i` of the table.
    pub cycles: &'static [CycleSize],
    pub table: &'static str,
    /// The buttons that the scout presses. Two attacks need no `B`, and so no scout.
    pub window: usize,
    pub scout: &'static str,
    /// The first that applies is played.
    pub follow_ups: &'static [FollowUpRule],
}

/// A second combo for a window: the most real buttons that the window may have, the numbers of the
/// scout's presses that were blocked, and the presses.
pub type FollowUpRule = (usize, &'static [RangeInclusive<usize>], &'static str);

/// What a cycle does, on every path through the table.
#[derive(Clone, Copy, Debug)]
pub struct CycleSize {
    pub buttons: usize,
    pub combos: usize,
    /// With fewer fresh buttons than this, the later cycles are cheaper.
    pub least_fresh: usize,
}

impl Design {
    pub fn of(attacks: usize) -> &'static Self {
        match attacks {
            4 => &FOUR_ATTACKS,
            3 => &THREE_ATTACKS,
            // With one attack no button is fresh, so any design without a scout plays no combo.
            _ => &TWO_ATTACKS,
        }
    }

    /// The second combo for a window of so many `real` buttons, after the scout's `loss`. It is
    /// empty if none is needed.
    pub fn follow_up(&self, real: usize, loss: usize) -> &'static str {
        let mut choices = self.follow_ups.iter().filter(|each| real <= each.0);
        let chosen = choices.find(|each| each.1.iter().any(|losses| losses.contains(&loss)));
        chosen.map_or("", |each| each.2)
    }

    /// The whole planner: the first cycle that is worth playing on so many `fresh` buttons.
    pub fn plan(&self, fresh: usize) -> Option<usize> {
        (self.cycles.iter()).position(|cycle| fresh >= cycle.least_fresh)
    }
}

#[rustfmt::skip]
static TWO_ATTACKS: Design = Design {
    attacks: 2,
    modulus: 3,
    digits: &[("BA", "a(k)")],
    cycles: &[
        CycleSize { buttons: 17, combos: 2, least_fresh: 9 },
        CycleSize { buttons: 8, combos: 1, least_fresh: 1 },
    ],
    table: include_str!("tables/2.txt"),
    window: 0,
    scout: "",
    follow_ups: &[],
};

#[rustfmt::skip]
static THREE_ATTACKS: Design = Design {
    attacks: 3,
    modulus: 14,
    digits: &[("BAC", "a(k) B(k) A")],
    cycles: &[
        CycleSize { buttons: 16, combos: 3, least_fresh: 11 },
        CycleSize { buttons: 5, combos: 1, least_fresh: 1 },
    ],
    table: include_str!("tables/3.txt"),
    window: 6,
    scout: "f2 A c3 A24 b4 a2 b3 e5 a11 A3 e45 d9 A195 d91",
    follow_ups: &[],
};

#[rustfmt::skip]
static FOUR_ATTACKS: Design = Design {
    attacks: 4,
    modulus: 6,
    digits: &[
        ("BACD", "a(k-1) A B(k+1) a B(k) A"),
        ("AC", "a B(k) A"),
        ("BC", "a(k) A"),
        ("DB", "a A(k+2) B A"),
        ("DC", "a A(k+1) B A"),
    ],
    cycles: &[
        CycleSize { buttons: 30, combos: 7, least_fresh: 26 },
        CycleSize { buttons: 17, combos: 4, least_fresh: 13 },
        CycleSize { buttons: 4, combos: 1, least_fresh: 1 },
    ],
    table: include_str!("tables/4.txt"),
    window: 10,
    scout: "a117 A117 b47 A47 c23 A23 d A e A f A g A4 h A i2 A2 j3 A3",
    follow_ups: &[
        // The usual one for this loss would read only padding, and cost a combo at N = 34.
        (3, &[164..=164], "a46 b16 a32 b16 A16 a32 A"),
        (10, &[1..=1, 13..=13], "d64 A128 e16 A32 f4 A8 h A2"),
        (10, &[2..=2], "e83 A9 f34 A89 g10 A23 i8 A11 h47 A12"),
        (10, &[3..=3], "j3 A54 e42 A180 i6 A19 h75 A9 g i5"),
        (10, &[4..=4], "e82 A12 f42 A158 g6 A7 j20 A16 h47 A9"),
        (10, &[5..=5], "g87 A43 e48 A154 h2 A9 i21 A j18 A15"),
        (10, &[6..=6], "d53 A63 g31 A44 h17 A116 i4 A45 j3 A"),
        (10, &[7..=7], "d A e10 A52 g40 A12 h158 A20 i16 A77"),
        (10, &[8..=8], "d4 A8 f2 A44 g24 A12 i90 A23 j A136"),
        (10, &[9..=9], "e A f28 A167 g108 A22 h4 A49 i8 A6"),
        (10, &[10..=10], "j2 A155 i5 A68 g7 A12 i86 d i4 d23 A3 i33"),
        (10, &[11..=11, 14..=15], "d64 A128 e16 A32 f4 A8 i A2"),
        (10, &[12..=12], "d25 A134 e45 A119 g5 A7 h A36 g"),
        (10, &[16..=19], "d64 A128 e16 A32 f4 A8 g A2"),
        (
            10,
            &[
                20..=21, 44..=45, 67..=68, 91..=92, 117..=138, 140..=162, 164..=165, 184..=185,
                187..=210, 231..=233,
            ],
            "a46 d16 a32 d16 A16 a32 A e4 a8 e4 A4 a8 A f a2 f A a2 A",
        ),
        (10, &[23..=43], "c46 d16 c32 d16 A16 c32 A e4 c8 e4 A4 c8 A f c2 f A c2 A"),
        (
            10,
            &[47..=66, 70..=90, 93..=93, 166..=183, 211..=211],
            "b46 d16 b32 d16 A16 b32 A e4 b8 e4 A4 b8 A f b2 f A b2 A",
        ),
        (10, &[212..=212], "a46 b16 a32 b16 A16 a32 A d4 a8 d4 A4 a8 A e a2 e A a2 A"),
        (10, &[213..=230], "a46 c16 a32 c16 A16 a32 A d4 a8 d4 A4 a8 A e a2 e A a2 A"),
    ],
};

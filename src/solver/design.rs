//! Everything that differs between 2, 3 and 4 attacks, as data in the notation of
//! [`pattern`](super::pattern) and [`digit`](super::digit). The proof checks all of it.

use std::ops::RangeInclusive;

use super::row::PLACES;

/// The strategy for one number of attacks.
#[derive(Clone, Copy, Debug)]
pub struct Design {
    pub attacks: usize,
    /// The lowest weight of a ladder, and so the number of residues that a probe can give.
    pub modulus: usize,
    /// Reads a *fresh* button: one that may have any attack.
    pub fresh_digit: DigitDesign,
    /// Each reads a *half-known* button: one that has only the digit's two attacks left. A button
    /// with any other choice of attacks is read as fresh.
    pub half_known_digits: &'static [DigitDesign],
    /// From the longest down. Cycle `i` starts at state `i` of the table.
    pub cycles: &'static [CycleDesign],
    /// The text of a [`Table`](super::table::Table).
    pub table: &'static str,
    /// Two attacks need no `B`, and so no scout.
    pub scout: Option<ScoutDesign>,
}

#[derive(Clone, Copy, Debug)]
pub struct DigitDesign {
    /// The letters of the attacks that it tells apart, from the lowest score up.
    pub values: &'static str,
    pub presses: &'static str,
}

/// What a cycle does, whatever the replies.
#[derive(Clone, Copy, Debug)]
pub struct CycleDesign {
    /// The fresh buttons that it reads.
    pub buttons: usize,
    pub combos: usize,
    /// With fewer fresh buttons left than this, the shorter cycles finish as soon or sooner.
    pub least_fresh: usize,
}

/// The combo that looks for a neighbour.
#[derive(Clone, Copy, Debug)]
pub struct ScoutDesign {
    /// How many unknown buttons it presses.
    pub window: usize,
    pub presses: &'static str,
    /// The first that applies is played.
    pub follow_ups: &'static [FollowUpRule],
}

/// When to play a second combo on the scout's window, and which.
#[derive(Clone, Debug)]
pub struct FollowUpRule {
    /// It applies only to a window with at most so many buttons that are not padding.
    pub most_real_buttons: usize,
    /// It applies only when so many of the scout's presses were blocked.
    pub losses: &'static [RangeInclusive<usize>],
    pub presses: &'static str,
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

    /// The number of the longest cycle that is worth playing on so many `fresh` buttons. `None` if
    /// there are none.
    pub fn choose_cycle(&self, fresh: usize) -> Option<usize> {
        self.cycles
            .iter()
            .position(|cycle| fresh >= cycle.least_fresh)
    }

    /// The combos of the cycles that read so many `fresh` buttons.
    pub fn combos_to_read(&self, mut fresh: usize) -> usize {
        let mut combos = 0;
        while let Some(number) = self.choose_cycle(fresh) {
            let cycle = self.cycles[number];
            combos += cycle.combos;
            fresh = fresh.saturating_sub(cycle.buttons);
        }
        combos
    }
}

impl ScoutDesign {
    /// The presses of the follow-up, if a window needs one after this `loss`.
    pub fn follow_up(&self, real_buttons: usize, loss: usize) -> Option<&'static str> {
        self.follow_ups
            .iter()
            .find(|rule| rule.applies(real_buttons, loss))
            .map(|rule| rule.presses)
    }
}

impl FollowUpRule {
    fn applies(&self, real_buttons: usize, loss: usize) -> bool {
        real_buttons <= self.most_real_buttons
            && self.losses.iter().any(|losses| losses.contains(&loss))
    }
}

#[rustfmt::skip]
static TWO_ATTACKS: Design = Design {
    attacks: 2,
    modulus: 3,
    fresh_digit: DigitDesign { values: "BA", presses: "a(k)" },
    half_known_digits: &[],
    cycles: &[
        CycleDesign { buttons: 17, combos: 2, least_fresh: 9 },
        CycleDesign { buttons: 8, combos: 1, least_fresh: 1 },
    ],
    table: include_str!("tables/2.txt"),
    scout: None,
};

#[rustfmt::skip]
static THREE_ATTACKS: Design = Design {
    attacks: 3,
    modulus: 14,
    fresh_digit: DigitDesign { values: "BAC", presses: "a(k) B(k) A" },
    half_known_digits: &[],
    cycles: &[
        CycleDesign { buttons: 16, combos: 3, least_fresh: 11 },
        CycleDesign { buttons: 5, combos: 1, least_fresh: 1 },
    ],
    table: include_str!("tables/3.txt"),
    scout: Some(ScoutDesign {
        window: 6,
        presses: "f2 A c3 A24 b4 a2 b3 e5 a11 A3 e45 d9 A195 d91",
        follow_ups: &[],
    }),
};

#[rustfmt::skip]
static FOUR_ATTACKS: Design = Design {
    attacks: 4,
    modulus: 6,
    fresh_digit: DigitDesign { values: "BACD", presses: "a(k-1) A B(k+1) a B(k) A" },
    half_known_digits: &[
        DigitDesign { values: "AC", presses: "a B(k) A" },
        DigitDesign { values: "BC", presses: "a(k) A" },
        DigitDesign { values: "DB", presses: "a A(k+2) B A" },
        DigitDesign { values: "DC", presses: "a A(k+1) B A" },
    ],
    cycles: &[
        CycleDesign { buttons: 30, combos: 7, least_fresh: 26 },
        CycleDesign { buttons: 17, combos: 4, least_fresh: 13 },
        CycleDesign { buttons: 4, combos: 1, least_fresh: 1 },
    ],
    table: include_str!("tables/4.txt"),
    scout: Some(ScoutDesign {
        window: 10,
        presses: "a117 A117 b47 A47 c23 A23 d A e A f A g A4 h A i2 A2 j3 A3",
        follow_ups: FOLLOW_UPS_FOR_FOUR,
    }),
};

/// They are chosen so that the scout and its follow-up always do the work of reading five buttons.
/// Any other loss but 0 names a neighbour at once, and tells enough of the other buttons.
#[rustfmt::skip]
const FOLLOW_UPS_FOR_FOUR: &[FollowUpRule] = &[
    // The usual one for this loss would read only padding, and cost a combo at N = 34.
    FollowUpRule { most_real_buttons: 3, losses: &[164..=164], presses: "a46 b16 a32 b16 A16 a32 A" },
    follow_up(&[1..=1, 13..=13], "d64 A128 e16 A32 f4 A8 h A2"),
    follow_up(&[2..=2], "e83 A9 f34 A89 g10 A23 i8 A11 h47 A12"),
    follow_up(&[3..=3], "j3 A54 e42 A180 i6 A19 h75 A9 g i5"),
    follow_up(&[4..=4], "e82 A12 f42 A158 g6 A7 j20 A16 h47 A9"),
    follow_up(&[5..=5], "g87 A43 e48 A154 h2 A9 i21 A j18 A15"),
    follow_up(&[6..=6], "d53 A63 g31 A44 h17 A116 i4 A45 j3 A"),
    follow_up(&[7..=7], "d A e10 A52 g40 A12 h158 A20 i16 A77"),
    follow_up(&[8..=8], "d4 A8 f2 A44 g24 A12 i90 A23 j A136"),
    follow_up(&[9..=9], "e A f28 A167 g108 A22 h4 A49 i8 A6"),
    follow_up(&[10..=10], "j2 A155 i5 A68 g7 A12 i86 d i4 d23 A3 i33"),
    follow_up(&[11..=11, 14..=15], "d64 A128 e16 A32 f4 A8 i A2"),
    follow_up(&[12..=12], "d25 A134 e45 A119 g5 A7 h A36 g"),
    follow_up(&[16..=19], "d64 A128 e16 A32 f4 A8 g A2"),
    follow_up(
        &[
            20..=21, 44..=45, 67..=68, 91..=92, 117..=138, 140..=162, 164..=165, 184..=185,
            187..=210, 231..=233,
        ],
        "a46 d16 a32 d16 A16 a32 A e4 a8 e4 A4 a8 A f a2 f A a2 A",
    ),
    follow_up(&[23..=43], "c46 d16 c32 d16 A16 c32 A e4 c8 e4 A4 c8 A f c2 f A c2 A"),
    follow_up(
        &[47..=66, 70..=90, 93..=93, 166..=183, 211..=211],
        "b46 d16 b32 d16 A16 b32 A e4 b8 e4 A4 b8 A f b2 f A b2 A",
    ),
    follow_up(&[212..=212], "a46 b16 a32 b16 A16 a32 A d4 a8 d4 A4 a8 A e a2 e A a2 A"),
    follow_up(&[213..=230], "a46 c16 a32 c16 A16 a32 A d4 a8 d4 A4 a8 A e a2 e A a2 A"),
];

/// A rule for a window of any length.
const fn follow_up(
    losses: &'static [RangeInclusive<usize>],
    presses: &'static str,
) -> FollowUpRule {
    FollowUpRule {
        most_real_buttons: PLACES,
        losses,
        presses,
    }
}

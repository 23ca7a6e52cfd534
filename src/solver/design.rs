//! Everything that differs between 2, 3 and 4 attacks, as data in the notation of
//! [`pattern`](super::pattern). The proof checks all of it.

/// The most kinds of pool in any design.
pub const MAX_KINDS: usize = 11;

/// The presses that give a button the weight `k`.
///
/// A digit starts and ends with `A` as the last hit, so the digits of a combo add up. It scores a
/// constant plus a multiple of `k` that names the button's attack.
pub type Digit = fn(k: usize) -> String;

/// What is still unknown about a *pool*: the rows that its *key* buttons may have.
#[derive(Clone, Copy, Debug)]
pub struct Kind {
    /// One letter for each key.
    pub rows: &'static [&'static str],
    /// The end of a narrow combo. Its scores on the rows differ modulo the number of rows.
    pub probe: &'static str,
    /// A kind with no digit is a *carry*, and only a probe can read it.
    pub digit: Option<Digit>,
    /// How many of these digits one combo has the presses for.
    pub most_per_combo: u16,
}

/// The fields that a kind leaves out.
const KIND: Kind = Kind {
    rows: &[],
    probe: "",
    digit: None,
    most_per_combo: u16::MAX,
};

impl Kind {
    pub fn keys(&self) -> usize {
        self.rows[0].len()
    }

    pub fn radix(&self) -> usize {
        self.rows.len()
    }
}

/// The end of a wide combo: fresh buttons with more rows than `ladder_weight` can keep apart.
#[derive(Clone, Copy, Debug)]
pub struct WideBottom {
    pub notation: &'static str,
    pub buttons: u16,
    /// The weight of the lowest digit above it.
    pub ladder_weight: usize,
}

/// The search for a *neighbour*: a button whose attack is next to `A` in the cycle.
#[derive(Clone, Copy, Debug)]
pub struct Opener {
    /// The buttons that a scout and its follow-up may press.
    pub window: usize,
    /// How far the window moves on when every press of the scout hits.
    pub stride: usize,
    pub scout: &'static str,
    /// The second combo, chosen by how many of the scout's presses were blocked.
    pub follow_up: fn(loss: usize) -> String,
}

/// The strategy for one number of attacks.
#[derive(Clone, Copy, Debug)]
pub struct Design {
    pub attacks: usize,
    /// Carries, then *bits* (one key, two rows), then the *fresh* button, about which nothing is
    /// known. Earlier kinds take the lower weights.
    pub kinds: &'static [Kind],
    pub wide: WideBottom,
    /// A digit of radix 2 that reads half of a fresh button, and leaves a bit.
    pub half: Option<Digit>,
    /// Needed where the digits press `B`.
    pub opener: Option<Opener>,
}

impl Design {
    pub fn of(attacks: usize) -> &'static Self {
        match attacks {
            4 => &FOUR_ATTACKS,
            3 => &THREE_ATTACKS,
            // With one attack nothing is unknown, so any design without an opener plays no combo.
            _ => &TWO_ATTACKS,
        }
    }

    /// The index of the fresh kind.
    pub fn fresh(&self) -> usize {
        self.kinds.len() - 1
    }
}

#[rustfmt::skip]
const KINDS_FOR_TWO: &[Kind] = &[
    Kind { rows: &["BBB", "ABA", "BAA"], probe: "c a", ..KIND },
    Kind { rows: &["ABB", "BAB", "AAA"], probe: "c a", ..KIND },
    Kind { rows: &["A", "B"], probe: "a", digit: Some(one_of_two), ..KIND },
];

static TWO_ATTACKS: Design = Design {
    attacks: 2,
    kinds: KINDS_FOR_TWO,
    wide: WideBottom {
        notation: "a b c2",
        buttons: 3,
        ladder_weight: 3,
    },
    half: None,
    opener: None,
};

#[rustfmt::skip]
const KINDS_FOR_THREE: &[Kind] = &[
    Kind { rows: &["B", "C"], probe: "a", digit: Some(b_or_last), ..KIND },
    Kind { rows: &["A", "B", "C"], probe: "a B", digit: Some(one_of_three), ..KIND },
];

static THREE_ATTACKS: Design = Design {
    attacks: 3,
    kinds: KINDS_FOR_THREE,
    wide: WideBottom {
        notation: "c5 B5 A b3 B3 A a B A",
        buttons: 3,
        ladder_weight: 14,
    },
    half: None,
    opener: Some(Opener {
        window: 7,
        stride: 6,
        scout: "a100 A200 b25 A50 c6 A12 d A e A f A",
        follow_up: |_| four_read(*b"defg"),
    }),
};

#[rustfmt::skip]
const KINDS_FOR_FOUR: &[Kind] = &[
    Kind { rows: &["AB", "CB", "DA"], probe: "b a B", ..KIND },
    Kind { rows: &["BC", "DB", "DD"], probe: "b A A", ..KIND },
    Kind { rows: &["AC", "BA", "CC"], probe: "a B", ..KIND },
    Kind { rows: &["AA", "BD", "CA"], probe: "a B", ..KIND },
    Kind { rows: &["C", "D"], probe: "a A", digit: Some(c_or_d), most_per_combo: 1 },
    Kind { rows: &["A", "D"], probe: "a B", digit: Some(a_or_far), ..KIND },
    Kind { rows: &["B", "C"], probe: "a", digit: Some(b_or_near), ..KIND },
    Kind { rows: &["A", "B"], probe: "a", digit: Some(b_or_near), ..KIND },
    Kind { rows: &["A", "C"], probe: "a B", digit: Some(a_or_far), ..KIND },
    Kind { rows: &["B", "D"], probe: "a", digit: Some(b_or_last), ..KIND },
    Kind { rows: &["A", "B", "C", "D"], probe: "a A A a B", digit: Some(one_of_four), ..KIND },
];

static FOUR_ATTACKS: Design = Design {
    attacks: 4,
    kinds: KINDS_FOR_FOUR,
    wide: WideBottom {
        notation: "a A3 b B b2",
        buttons: 2,
        ladder_weight: 6,
    },
    half: Some(half_of_four),
    opener: Some(Opener {
        window: 10,
        stride: 10,
        scout: "a117 A117 b47 A47 c23 A23 d A e A f A g A4 h A i2 A2 j3 A3",
        // A small loss leaves d to j in doubt. Each such list is the first four of them that name
        // a neighbour whatever the reply.
        follow_up: |loss| match loss {
            117.. => read_after_neighbour(*b"abcd"),
            47.. => read_after_neighbour(*b"bcde"),
            23.. => read_after_neighbour(*b"cdef"),
            1 | 8 => four_read(*b"defh"),
            2 => four_read(*b"defi"),
            3 | 4 => four_read(*b"deij"),
            5 => four_read(*b"defj"),
            6 => four_read(*b"dfhj"),
            _ => four_read(*b"defg"),
        },
    }),
};

/// `B` scores 0, and `A` scores `k`.
fn one_of_two(k: usize) -> String {
    format!("a{k}")
}

/// `B`, `A` and `C` score 0, `k` and `2k`.
fn one_of_three(k: usize) -> String {
    format!("a{k} B{k} A")
}

/// `B`, `A`, `C` and `D` score 0, `k`, `2k` and `3k`.
fn one_of_four(k: usize) -> String {
    format!("a{} A B{} a B{k} A", k - 1, k + 1)
}

/// `B` and `D` score 0, and `A` and `C` score `k`.
fn half_of_four(k: usize) -> String {
    format!("a{k} A{} B A", k + 1)
}

/// `D` blocks the run of `A`, and `C` does not.
fn c_or_d(k: usize) -> String {
    format!("a A{} B A", k + 1)
}

/// `B` is blocked, and the last attack hits and then lets `B` through.
fn b_or_last(k: usize) -> String {
    format!("a{} B A", k - 1)
}

/// `B` is blocked, and the other attack hits without blocking `A`.
fn b_or_near(k: usize) -> String {
    format!("a{k} A")
}

/// `A` blocks the run of `B`, and the other attack does not.
fn a_or_far(k: usize) -> String {
    format!("a B{k} A")
}

/// Names the first neighbour among four buttons, with no need for a `B`.
fn four_read(slots: [u8; 4]) -> String {
    let [w, x, y, z] = slots.map(char::from);
    format!("{w}64 A128 {x}16 A32 {y}4 A8 {z} A2")
}

/// Tells whether the first button is `B` or `D`, and uses it to read the other three.
fn read_after_neighbour(slots: [u8; 4]) -> String {
    let [r, x, y, z] = slots.map(char::from);
    let digit = |x, k| format!("{x}{k} {r}{0} {x}{k} A{k} {r}{0} A", 2 * k);
    format!("{r}46 {} {} {}", digit(x, 16), digit(y, 4), digit(z, 1))
}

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

impl Kind {
    const fn button(rows: &'static [&'static str], probe: &'static str, digit: Digit) -> Self {
        Self {
            digit: Some(digit),
            ..Self::carry(rows, probe)
        }
    }

    const fn carry(rows: &'static [&'static str], probe: &'static str) -> Self {
        Self {
            rows,
            probe,
            digit: None,
            most_per_combo: u16::MAX,
        }
    }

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

static TWO_ATTACKS: Design = Design {
    attacks: 2,
    kinds: &[
        Kind::carry(&["BBB", "ABA", "BAA"], "c a"),
        Kind::carry(&["ABB", "BAB", "AAA"], "c a"),
        Kind::button(&["A", "B"], "a", |k| format!("a{k}")),
    ],
    wide: WideBottom {
        notation: "a b c2",
        buttons: 3,
        ladder_weight: 3,
    },
    half: None,
    opener: None,
};

static THREE_ATTACKS: Design = Design {
    attacks: 3,
    kinds: &[
        Kind::button(&["B", "C"], "a", b_or_last),
        Kind::button(&["A", "B", "C"], "a B", |k| format!("a{k} B{k} A")),
    ],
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

static FOUR_ATTACKS: Design = Design {
    attacks: 4,
    kinds: &[
        Kind::carry(&["AB", "CB", "DA"], "b a B"),
        Kind::carry(&["BC", "DB", "DD"], "b A A"),
        Kind::carry(&["AC", "BA", "CC"], "a B"),
        Kind::carry(&["AA", "BD", "CA"], "a B"),
        Kind {
            most_per_combo: 1,
            ..Kind::button(&["C", "D"], "a A", |k| format!("a A{} B A", k + 1))
        },
        Kind::button(&["A", "D"], "a B", a_or_far),
        Kind::button(&["B", "C"], "a", b_or_near),
        Kind::button(&["A", "B"], "a", b_or_near),
        Kind::button(&["A", "C"], "a B", a_or_far),
        Kind::button(&["B", "D"], "a", b_or_last),
        Kind::button(&["A", "B", "C", "D"], "a A A a B", |k| {
            format!("a{} A B{} a B{k} A", k - 1, k + 1)
        }),
    ],
    wide: WideBottom {
        notation: "a A3 b B b2",
        buttons: 2,
        ladder_weight: 6,
    },
    half: Some(|k| format!("a{k} A{} B A", k + 1)),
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

//! Bugs that spoil an answer, each behind a chain of branches on letters or on replies.

use std::hint::black_box;

/// What a solver knows just before it answers.
pub struct Game {
    pub letters: String,
    pub replies: Vec<usize>,
}

pub struct Bug {
    pub name: &'static str,
    pub strikes: fn(&Game) -> bool,
}

/// Whether `$test` holds for each of the values. Each gets a branch of its own, which the optimizer
/// cannot merge with the next.
macro_rules! chain {
    ($test:expr, [$($value:expr),+]) => {
        $(black_box(($test)($value)))&&+
    };
}

pub const BUGS: [Bug; 7] = [
    Bug {
        name: "A word of 12 letters, anywhere",
        strikes: |game| {
            game.letters.as_bytes().windows(12).any(|stretch| {
                let matches = |place: usize| stretch[place] == b"CABDDACBBCAD"[place];
                chain!(matches, [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11])
            })
        },
    },
    Bug {
        name: "A word of 10 letters, at the start",
        strikes: |game| {
            let matches = |place: usize| game.has(1 + place, b"DBCCADBACD"[place]);
            chain!(matches, [0, 1, 2, 3, 4, 5, 6, 7, 8, 9])
        },
    },
    Bug {
        name: "A word of 14 letters, at the end",
        strikes: |game| {
            let start = game.letters.len().saturating_sub(14);
            let matches = |place: usize| game.has(start + place, b"BCAACBBACBCCAB"[place]);
            chain!(matches, [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13])
        },
    },
    Bug {
        name: "Nine letters, scattered up to button 399",
        strikes: |game| {
            let has = |button: usize| game.has(button, b"DBCA"[button % 4]);
            chain!(has, [5, 18, 47, 64, 129, 202, 255, 332, 399])
        },
    },
    Bug {
        name: "A palindrome of 24 letters, around ABCD",
        strikes: |game| {
            game.letters.as_bytes().windows(24).any(|stretch| {
                let is_in_order = |place: usize| stretch[8 + place] == b"ABCD"[place];
                let is_mirrored = |place: usize| stretch[11 - place] == stretch[12 + place];
                chain!(is_in_order, [0, 1, 2, 3])
                    && chain!(is_mirrored, [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11])
            })
        },
    },
    Bug {
        name: "Eight replies in a row that rise",
        strikes: |game| {
            game.replies.windows(8).any(|replies| {
                let rises = |place: usize| replies[place] < replies[place + 1];
                chain!(rises, [0, 1, 2, 3, 4, 5, 6])
            })
        },
    },
    Bug {
        name: "Fourteen replies in a row with given remainders",
        strikes: |game| {
            const REMAINDERS: [usize; 14] = [0, 2, 1, 1, 0, 2, 2, 0, 1, 0, 0, 1, 2, 1];
            game.replies.windows(14).any(|replies| {
                let matches = |place: usize| replies[place] % 3 == REMAINDERS[place];
                chain!(matches, [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13])
            })
        },
    },
];

impl Game {
    fn has(&self, button: usize, letter: u8) -> bool {
        self.letters.as_bytes().get(button) == Some(&letter)
    }
}

//! The small game that the probes play on a few *side* buttons.
//!
//! Every weight of a ladder is a multiple of the modulus. So the *residue* of a combo's score, what
//! is left after dividing by the modulus, comes from the probe alone. Each reply rules out the rows
//! that give another residue, until one row is left.
//!
//! Sorting the rows by residue takes far longer than the rest of a combo. So all games share one
//! tree of positions, which grows when a reply first reaches a branch.

use std::sync::OnceLock;

use super::design::Design;
use super::pattern::{Pattern, Slot};
use super::row::{Row, extended};
use super::table::{Link, State};

#[derive(Debug)]
pub struct SideGame {
    attacks: usize,
    modulus: usize,
    states: Vec<State>,
    /// Where each of the design's cycles starts.
    pub starts: Vec<Position>,
}

/// What is known of the side buttons before a probe. Their places are in the order of adding.
#[derive(Debug)]
pub struct Position {
    /// Those that give every residue so far.
    rows: Vec<Row>,
    side_buttons: usize,
    /// The state of the table that has the next probe.
    pub link: Link,
    probe: OnceLock<Probe>,
}

/// The question at a position.
#[derive(Debug)]
pub struct Probe {
    /// How many fresh buttons it adds to the side buttons.
    pub added: usize,
    pub pattern: Pattern,
    /// What follows each residue.
    pub outcomes: Vec<Outcome>,
}

#[derive(Debug)]
pub enum Outcome {
    /// No row gives this residue.
    Impossible,
    /// Only this row does, which ends the cycle.
    Solved(Row),
    /// The game goes on.
    Open(Box<Position>),
}

impl SideGame {
    pub fn new(design: &Design, states: Vec<State>) -> Self {
        let start = |state| {
            let handed_over = Vec::new();
            Position::new(vec![Row::BLANK], 0, Link { state, handed_over })
        };
        Self {
            attacks: design.attacks,
            modulus: design.modulus,
            states,
            starts: (0..design.cycles.len()).map(start).collect(),
        }
    }

    /// What to ask at `position`.
    pub fn probe_at<'a>(&self, position: &'a Position) -> &'a Probe {
        position.probe.get_or_init(|| self.work_out_probe(position))
    }

    fn work_out_probe(&self, position: &Position) -> Probe {
        let state = &self.states[position.link.state];
        let side_buttons = position.side_buttons + state.added;
        let added_places = position.side_buttons..side_buttons;

        // Many positions share a state, so the state has its own letters for their places.
        let mut place_of_letter = position.link.handed_over.clone();
        place_of_letter.extend(added_places.clone());
        let mut pattern = state.probe.clone();
        for run in &mut pattern.runs {
            if let Slot::Unknown(letter) = run.slot {
                run.slot = Slot::Unknown(place_of_letter[letter]);
            }
        }

        let mut rows_by_residue = vec![Vec::new(); self.modulus];
        for row in extended(position.rows.clone(), added_places, self.attacks) {
            let residue = pattern.score(row, self.attacks) % self.modulus;
            rows_by_residue[residue].push(row);
        }

        let mut outcomes = Vec::with_capacity(self.modulus);
        for (rows, link) in rows_by_residue.into_iter().zip(&state.links) {
            let outcome = match link {
                _ if rows.is_empty() => Outcome::Impossible,
                // The proof checks that the table ends a cycle only when one row is left.
                None => Outcome::Solved(rows[0]),
                Some(link) => {
                    let mut link = link.clone();
                    for letter in &mut link.handed_over {
                        *letter = place_of_letter[*letter];
                    }
                    Outcome::Open(Box::new(Position::new(rows, side_buttons, link)))
                }
            };
            outcomes.push(outcome);
        }
        Probe {
            added: state.added,
            pattern,
            outcomes,
        }
    }
}

impl Position {
    pub fn new(rows: Vec<Row>, side_buttons: usize, link: Link) -> Self {
        Self {
            rows,
            side_buttons,
            link,
            probe: OnceLock::new(),
        }
    }
}

impl Probe {
    /// No presses and the modulus 1, which leaves the whole reply to the ladder.
    pub fn empty() -> Self {
        Self {
            added: 0,
            pattern: Pattern::default(),
            outcomes: vec![Outcome::Solved(Row::BLANK)],
        }
    }

    pub fn modulus(&self) -> usize {
        self.outcomes.len()
    }
}

//! The small game that the probes play on a few *side* buttons.
//!
//! Every weight of a ladder is a multiple of the modulus, so a reply's residue is the probe's own.
//! Each probe keeps the rows that give that residue, until one is left. All games share one tree of
//! these positions, which grows when a reply first reaches a branch.

use std::sync::OnceLock;

use smallvec::{SmallVec, smallvec};

use super::pattern::Pattern;
use super::playbook::Playbook;
use super::row::{FIRST_UNKNOWN, Row, extended};
use super::table::Link;

/// What is known of the side buttons before a probe.
#[derive(Debug)]
pub struct Position {
    rows: Vec<Row>,
    /// The side buttons so far.
    buttons: usize,
    pub link: Link,
    probe: OnceLock<Probe>,
}

/// The question at a position.
#[derive(Debug)]
pub struct Probe {
    /// How many side buttons it adds.
    pub fresh: usize,
    /// Its slots are the side buttons, in the order in which they were added.
    pub pattern: Pattern,
    /// One for each residue. These and the pattern lie in place, which saves two cache misses.
    pub answers: SmallVec<[Answer; 6]>,
}

#[derive(Debug)]
pub enum Answer {
    Impossible,
    Solved(Row),
    Open(Box<Position>),
}

impl Position {
    pub fn new(rows: Vec<Row>, buttons: usize, link: Link) -> Self {
        Self {
            rows,
            buttons,
            link,
            probe: OnceLock::new(),
        }
    }

    pub fn probe(&self, book: &Playbook) -> &Probe {
        self.probe.get_or_init(|| self.grow(book))
    }

    fn grow(&self, book: &Playbook) -> Probe {
        let (state, attacks) = (&book.table.states[self.link.state], book.design.attacks);
        let buttons = self.buttons + state.fresh;
        let fresh = FIRST_UNKNOWN + self.buttons..FIRST_UNKNOWN + buttons;
        // The slot that each of the state's letters stands for.
        let keys = self.link.keys.iter().copied();
        let slots = Vec::from_iter((0..FIRST_UNKNOWN).chain(keys).chain(fresh.clone()));
        let mut pattern = state.probe.clone();
        for run in &mut pattern.0 {
            run.of = slots[usize::from(run.of)] as u16;
        }

        let mut by_residue = vec![Vec::new(); book.design.modulus];
        for row in extended(self.rows.clone(), fresh, attacks) {
            by_residue[pattern.score(row, attacks) % book.design.modulus].push(row);
        }
        let answer = |(rows, link): (Vec<Row>, Option<Link>)| match (rows.first(), link) {
            (None, _) => Answer::Impossible,
            (Some(&row), None) => Answer::Solved(row),
            (Some(_), Some(mut link)) => {
                link.keys.iter_mut().for_each(|key| *key = slots[*key]);
                Answer::Open(Self::new(rows, buttons, link).into())
            }
        };
        let answers = by_residue.into_iter().zip(state.links.clone()).map(answer);
        Probe {
            fresh: state.fresh,
            pattern,
            answers: answers.collect(),
        }
    }
}

impl Probe {
    /// No presses and one answer, which leaves the whole reply to the ladder.
    pub fn empty() -> Self {
        Self {
            fresh: 0,
            pattern: Pattern::default(),
            answers: smallvec![Answer::Solved(Row::BLANK)],
        }
    }
}

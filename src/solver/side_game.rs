//! The small game that the probes play on a few *side* buttons.
//!
//! Every weight of a ladder is a multiple of the modulus, so a reply's residue is the probe's own.
//! Each probe keeps the rows that give that residue, until one is left. All games share one tree of
//! these positions, which grows when a reply first reaches a branch.

use std::sync::OnceLock;

use super::pattern::{Pattern, Run};
use super::row::{FIRST_UNKNOWN, Row};
use super::table::{Link, Table};

/// What is known of the side buttons before a probe.
#[derive(Debug)]
pub struct Position {
    rows: Vec<Row>,
    /// The slots that the rows use.
    slots: usize,
    pub link: Link,
    probe: OnceLock<Result<Probe, String>>,
}

/// The question at a position.
#[derive(Debug)]
pub struct Probe {
    /// How many side buttons it adds.
    pub fresh: usize,
    /// Its slots are the side buttons, in the order in which they were added.
    pub pattern: Pattern,
    /// One for each residue.
    pub answers: Vec<Answer>,
}

#[derive(Debug)]
pub enum Answer {
    Impossible,
    Solved(Row),
    Open(Box<Position>),
}

impl Position {
    /// `rows` use `buttons` slots besides the anchors'.
    pub fn new(rows: Vec<Row>, buttons: usize, link: Link) -> Self {
        Self {
            rows,
            slots: FIRST_UNKNOWN + buttons,
            link,
            probe: OnceLock::new(),
        }
    }

    /// The error is a flaw in the table.
    pub fn probe(&self, table: &Table, attacks: usize) -> Result<&Probe, &String> {
        let place = |flaw| format!("state {} {flaw}", self.link.state);
        let grow = || self.grow(table, attacks).map_err(place);
        self.probe.get_or_init(grow).as_ref()
    }

    fn grow(&self, table: &Table, attacks: usize) -> Result<Probe, &'static str> {
        let state = table.states.get(self.link.state).ok_or("is missing")?;
        let added = self.slots..self.slots + state.fresh;
        let mut rows = self.rows.clone();
        for slot in added.clone() {
            let choices = |&row: &Row| (0..attacks as u8).map(move |attack| row.with(slot, attack));
            rows = rows.iter().flat_map(choices).collect();
        }

        let keys = self.link.keys.iter().copied();
        let slots: Vec<usize> = (0..FIRST_UNKNOWN)
            .chain(keys)
            .chain(added.clone())
            .collect();
        let slot_of = |letter: usize| slots.get(letter).copied().ok_or("has no such letter");
        let runs = state.probe.0.iter().map(|&run| {
            slot_of(run.of.into()).map(|slot| Run {
                of: slot as u16,
                ..run
            })
        });
        let pattern = Pattern(runs.collect::<Result<_, _>>()?);

        let mut by_residue = vec![Vec::new(); state.links.len()];
        for row in rows {
            by_residue[pattern.score(row, attacks) % state.links.len()].push(row);
        }
        let answer = |(rows, link): (Vec<Row>, &Option<Link>)| match (&rows[..], link) {
            ([], _) => Ok(Answer::Impossible),
            (&[row], None) => Ok(Answer::Solved(row)),
            (_, None) => Err("ends with several rows"),
            (_, Some(link)) => {
                let keys = link.keys.iter().map(|&letter| slot_of(letter));
                let link = Link {
                    state: link.state,
                    keys: keys.collect::<Result<_, _>>()?,
                };
                Ok(Answer::Open(
                    Self::new(rows, added.end - FIRST_UNKNOWN, link).into(),
                ))
            }
        };
        let answers = by_residue.into_iter().zip(&state.links).map(answer);
        Ok(Probe {
            fresh: state.fresh,
            pattern,
            answers: answers.collect::<Result<_, _>>()?,
        })
    }
}

impl Probe {
    /// No presses and one answer, which leaves the whole reply to the ladder.
    pub fn empty() -> Self {
        Self {
            fresh: 0,
            pattern: Pattern::default(),
            answers: vec![Answer::Solved(Row::BLANK)],
        }
    }
}

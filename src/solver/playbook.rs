//! A design, parsed and ready to play. All games share it.

use std::sync::OnceLock;

use super::design::Design;
use super::ladder::Digit;
use super::pattern::Pattern;
use super::row::Row;
use super::scout::Finding;
use super::side_game::{Position, Probe};
use super::table::{Link, Table};
use crate::game::MAX_PRESSES;

#[derive(Debug)]
pub struct Playbook {
    pub design: Design,
    pub fresh_digit: Digit,
    pub bit_digits: Vec<Digit>,
    pub table: Table,
    /// Where each of the design's cycles starts.
    pub roots: Vec<Position>,
    /// What a ladder of bits stands on.
    pub empty_probe: Probe,
    pub scout: Pattern,
    /// By the number of real buttons in the scout's window, and then by its loss.
    pub findings: Vec<[OnceLock<Option<Box<Finding>>>; MAX_PRESSES]>,
}

impl Playbook {
    pub fn new(design: Design) -> Result<Self, String> {
        let digit = |&(values, notation)| Digit::new(values, notation, design.attacks);
        let start = |state| Link {
            state,
            keys: vec![],
        };
        let root = |cycle| Position::new(vec![Row::BLANK], 0, start(cycle));
        Ok(Self {
            design,
            fresh_digit: digit(&design.digits[0]),
            bit_digits: design.digits[1..].iter().map(digit).collect(),
            table: Table::parse(design.table)?,
            roots: (0..design.cycles.len()).map(root).collect(),
            empty_probe: Probe::empty(),
            scout: Pattern::parse(design.scout, None)?,
            findings: (0..=design.window)
                .map(|_| [const { OnceLock::new() }; _])
                .collect(),
        })
    }

    pub fn of(attacks: usize) -> &'static Self {
        static BOOKS: [OnceLock<Playbook>; 5] = [const { OnceLock::new() }; 5];
        BOOKS[attacks].get_or_init(|| Self::new(*Design::of(attacks)).expect(super::PROVEN))
    }
}

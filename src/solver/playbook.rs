//! A design, parsed and ready to play. All games share it.

use std::sync::OnceLock;

use super::PROVEN;
use super::attacks::AttackSet;
use super::design::Design;
use super::digit::Digit;
use super::scout::Scout;
use super::side_game::{Probe, SideGame};
use super::table::Table;

#[derive(Debug)]
pub struct Playbook {
    pub design: Design,
    pub fresh_digit: Digit,
    pub half_known_digits: Vec<Digit>,
    pub side_game: SideGame,
    /// What goes with a ladder of half-known buttons.
    pub empty_probe: Probe,
    pub scout: Option<Scout>,
}

impl Playbook {
    pub fn new(design: Design) -> Result<Self, String> {
        let table = Table::parse(design.table)?;
        let mut half_known_digits = Vec::new();
        for digit in design.half_known_digits {
            half_known_digits.push(Digit::new(digit, design.attacks)?);
        }
        let scout = match design.scout {
            Some(scout) => Some(Scout::new(scout, design.attacks, table.entries)?),
            None => None,
        };
        Ok(Self {
            design,
            fresh_digit: Digit::new(&design.fresh_digit, design.attacks)?,
            half_known_digits,
            side_game: SideGame::new(&design, table.states),
            empty_probe: Probe::empty(),
            scout,
        })
    }

    /// The shipped design for so many `attacks`, which is parsed on first use.
    pub fn of(attacks: usize) -> &'static Self {
        static BOOKS: [OnceLock<Playbook>; 5] = [const { OnceLock::new() }; 5];
        BOOKS[attacks].get_or_init(|| Self::new(*Design::of(attacks)).expect(PROVEN))
    }

    /// The digit that tells exactly these two attacks apart, if the design has one.
    pub fn half_known_digit(&self, possible: AttackSet) -> Option<&Digit> {
        self.half_known_digits
            .iter()
            .find(|digit| digit.reads == possible)
    }
}

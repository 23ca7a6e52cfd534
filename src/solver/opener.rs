//! The opener's decision tree: a scout, and then at most one follow-up.
//!
//! A window has up to 4¹⁰ rows, so each branch is grown only when its reply first comes.

use std::sync::OnceLock;

use super::design::{Design, Opener};
use super::facts::{Names, Possible};
use super::pattern::{BLANK_ROW, FIRST_UNKNOWN, Pattern, Phase, Row, Run};
use crate::game::Tally;

/// What some replies say about each button of the window. Correlations are forgotten.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Facts(pub Vec<Possible>);

impl Facts {
    /// Widens `facts` to allow `row`.
    fn admit(facts: &mut Option<Self>, row: &Row, window: usize) {
        let facts = facts.get_or_insert_with(|| Self(vec![Possible::default(); window]));
        for (possible, &attack) in facts.0.iter_mut().zip(&row[FIRST_UNKNOWN..]) {
            possible.allow(attack);
        }
    }

    /// The first place in the window that is known to hold a neighbour.
    pub fn neighbour(&self, attacks: usize) -> Option<(usize, Names)> {
        let mut places = self.0.iter().enumerate();
        places.find_map(|(place, possible)| Some((place, possible.as_neighbour(attacks)?)))
    }
}

/// What to do after a reply to the scout.
#[derive(Debug)]
pub enum Branch {
    /// Either the facts name a neighbour, or every press hit and the window has none.
    Leaf(Facts),
    FollowUp(FollowUp),
}

/// A second combo on the same window.
#[derive(Debug)]
pub struct FollowUp {
    pub pattern: Pattern,
    leaves: Vec<Option<Facts>>,
}

impl FollowUp {
    /// `None` if no window gives both replies.
    pub fn leaf(&self, damage: usize) -> Option<&Facts> {
        self.leaves.get(damage)?.as_ref()
    }

    pub fn leaves(&self) -> impl Iterator<Item = &Facts> {
        self.leaves.iter().flatten()
    }
}

#[derive(Debug)]
pub struct Tree {
    pub opener: Opener,
    pub scout: Pattern,
    branches: Vec<OnceLock<Option<Branch>>>,
}

impl Tree {
    /// `None` if the design needs no opener.
    pub fn new(design: &Design) -> Option<Self> {
        let opener = design.opener?;
        let scout = Pattern::new(Phase::Scout, design.attacks).then(opener.scout, FIRST_UNKNOWN);
        let branches = (0..=scout.presses()).map(|_| OnceLock::new()).collect();
        Some(Self {
            opener,
            scout,
            branches,
        })
    }

    /// The one tree that all games of this design share.
    pub fn cached(design: &Design) -> Option<&'static Self> {
        static TREES: [OnceLock<Option<Tree>>; 5] = [const { OnceLock::new() }; 5];
        let tree = TREES[design.attacks].get_or_init(|| Self::new(design));
        tree.as_ref()
    }

    /// `None` if no window gives this reply.
    pub fn branch(&self, damage: usize) -> Option<&Branch> {
        let branch = self.branches.get(damage)?.get_or_init(|| self.grow(damage));
        branch.as_ref()
    }

    fn grow(&self, damage: usize) -> Option<Branch> {
        let (attacks, window) = (self.scout.attacks, self.opener.window);
        let loss = self.scout.presses() - damage;
        let mut search = Search {
            attacks,
            slots: FIRST_UNKNOWN + window,
            damage,
            loss,
            row: BLANK_ROW,
            found: Vec::new(),
        };
        search.extend(FIRST_UNKNOWN, &self.scout.runs, Tally::new(attacks), 0);

        let mut facts = None;
        for row in &search.found {
            Facts::admit(&mut facts, row, window);
        }
        let facts = facts?;
        if loss == 0 || facts.neighbour(attacks).is_some() {
            return Some(Branch::Leaf(facts));
        }

        let notation = (self.opener.follow_up)(loss);
        let pattern = Pattern::new(Phase::FollowUp, attacks).then(&notation, FIRST_UNKNOWN);
        let mut leaves = vec![None; pattern.presses() + 1];
        for row in &search.found {
            Facts::admit(&mut leaves[pattern.damage(row)], row, window);
        }
        Some(Branch::FollowUp(FollowUp { pattern, leaves }))
    }
}

/// A depth-first search for the rows on which the scout has this `damage` and `loss`.
struct Search {
    attacks: usize,
    slots: usize,
    damage: usize,
    loss: usize,
    row: Row,
    found: Vec<Row>,
}

impl Search {
    /// The slots below `slot` are set, `pressed` presses gave `tally`, and `runs` remain.
    fn extend(&mut self, slot: usize, mut runs: &[Run], mut tally: Tally, mut pressed: usize) {
        while let [run, rest @ ..] = runs
            && run.slot < slot
        {
            tally.press_run(self.row[run.slot], run.presses);
            pressed += run.presses;
            runs = rest;
        }
        if tally.damage > self.damage || pressed - tally.damage > self.loss {
            return;
        }
        if slot == self.slots {
            return self.found.push(self.row);
        }
        for attack in 0..self.attacks as u8 {
            self.row[slot] = attack;
            self.extend(slot + 1, runs, tally, pressed);
        }
    }
}

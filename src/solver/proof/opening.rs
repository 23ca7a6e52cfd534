//! Every way in which the opener can end, found by playing it on every window.

use std::collections::{BTreeMap, HashSet};

use super::cycles::{self, Left};
use super::{Flaw, check_length};
use crate::solver::attacks::{Anchors, Naming};
use crate::solver::playbook::Playbook;
use crate::solver::reader::{Clue, Opening, Reader};
use crate::solver::row::{PLACES, Row, extended};
use crate::solver::scout::{Finding, Report, Scout};

/// The combos of an opening, and the buttons that it leaves to read.
#[derive(Clone, Copy)]
pub struct Ending {
    pub combos: usize,
    pub left: Left,
}

/// How the opener may leave the last window that it looks at.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct LastWindow {
    /// Those of the scout, its follow-up, and the side game that it enters.
    combos: usize,
    /// What is left to read of the window.
    left: Left,
    /// The buttons after the window that its side game reads.
    read_beyond: usize,
}

/// A design whose opener is sound.
#[derive(Default)]
pub struct Openings {
    /// The scout's window, or 0 if there is no scout.
    window: usize,
    /// The half-known buttons that a scout leaves when every press hits. It leaves no fresh ones.
    half_known_per_scout: usize,
    /// By the number of real buttons in the window, from 1 up.
    last_windows: Vec<HashSet<LastWindow>>,
}

impl Openings {
    /// Every way to open a game of so many `buttons`: some scouts in which every press hits, and
    /// then a last window.
    pub fn endings(&self, buttons: usize) -> Vec<Ending> {
        if self.window == 0 {
            let left = Left {
                fresh: buttons - 1,
                half_known: 0,
            };
            return vec![Ending { combos: 0, left }];
        }
        let mut endings = Vec::new();
        for (earlier_scouts, start) in (1..buttons).step_by(self.window).enumerate() {
            let real_buttons = self.window.min(buttons - start);
            let beyond = buttons - start - real_buttons;
            for last in &self.last_windows[real_buttons - 1] {
                let left = Left {
                    fresh: last.left.fresh + beyond.saturating_sub(last.read_beyond),
                    half_known: last.left.half_known + earlier_scouts * self.half_known_per_scout,
                };
                let combos = earlier_scouts + last.combos;
                endings.push(Ending { combos, left });
            }
        }
        endings
    }
}

pub fn check(book: &'static Playbook) -> Result<Openings, Flaw> {
    let mut openings = Openings::default();
    let Some(scout) = &book.scout else {
        return Ok(openings);
    };
    check_length(scout.pattern.presses())?;
    openings.window = scout.design.window;
    for real_buttons in 1..=openings.window {
        let mut last_windows = HashSet::new();
        for leaf in leaves(scout, real_buttons)? {
            if let Some(neighbour) = leaf.finding.neighbour {
                last_windows.insert(leave_window(book, scout, &leaf, neighbour.naming)?);
                continue;
            }
            check_has_no_neighbour(scout, &leaf)?;
            if real_buttons == openings.window {
                openings.half_known_per_scout = half_known_in_passing(book, scout, leaf.finding)?;
            }
            // If no window follows this one, the game ends here with an error.
            last_windows.insert(LastWindow {
                combos: leaf.combos,
                left: Left::default(),
                read_beyond: 0,
            });
        }
        openings.last_windows.push(last_windows);
    }
    Ok(openings)
}

/// A finding, with the windows that lead to it and the combos that they take.
struct Leaf {
    finding: &'static Finding,
    rows: Vec<Row>,
    combos: usize,
}

/// The scores that lead to a leaf.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Scores {
    scout: usize,
    follow_up: Option<usize>,
}

/// Plays the opener on each window of `real_buttons`, and checks that what it learns is true.
fn leaves(scout: &'static Scout, real_buttons: usize) -> Result<Vec<Leaf>, Flaw> {
    let mut leaves: BTreeMap<Scores, Leaf> = BTreeMap::new();
    for row in extended(vec![Row::BLANK], 0..real_buttons, scout.attacks) {
        let ruled_out = || format!("the opener rules out the true window {row:?}");
        let mut scores = Scores {
            scout: scout.pattern.score(row, scout.attacks),
            follow_up: None,
        };
        let report = scout.report(real_buttons, scores.scout);
        let finding = match report.map_err(|_| ruled_out())? {
            Report::Final(finding) => finding,
            Report::NeedsFollowUp(follow_up) => {
                check_length(follow_up.pattern.presses())?;
                let score = follow_up.pattern.score(row, scout.attacks);
                scores.follow_up = Some(score);
                follow_up.finding(score).map_err(|_| ruled_out())?
            }
        };
        let is_allowed = |place| finding.facts.possible(place).contains(row.attack(place));
        if !(0..PLACES).all(is_allowed) {
            return Err(ruled_out());
        }
        let leaf = leaves.entry(scores).or_insert_with(|| Leaf {
            finding,
            rows: Vec::new(),
            combos: if scores.follow_up.is_some() { 2 } else { 1 },
        });
        leaf.rows.push(row);
    }
    // False replies could reach a finding that no window does, and the bound would not cover it.
    if count_findings(scout, real_buttons) != leaves.len() {
        return Err("the opener accepts replies that no window gives".into());
    }
    // The simplest flaws show at the least losses, so those come first.
    Ok(leaves.into_values().rev().collect())
}

/// The number of findings that any replies at all lead to.
fn count_findings(scout: &Scout, real_buttons: usize) -> usize {
    let mut findings = 0;
    for score in 0..=scout.pattern.presses() {
        findings += match scout.report(real_buttons, score) {
            Err(_) => 0,
            Ok(Report::Final(_)) => 1,
            Ok(Report::NeedsFollowUp(follow_up)) => (0..=follow_up.pattern.presses())
                .filter(|&score| follow_up.finding(score).is_ok())
                .count(),
        };
    }
    findings
}

/// What a window with a neighbour costs, and what it leaves.
fn leave_window(
    book: &'static Playbook,
    scout: &Scout,
    leaf: &Leaf,
    naming: Naming,
) -> Result<LastWindow, Flaw> {
    let Some(entry) = &leaf.finding.entry else {
        return Ok(LastWindow {
            combos: leaf.combos,
            left: left_to_read(book, scout, leaf.finding, naming),
            read_beyond: 0,
        });
    };
    let window = scout.design.window;
    let renamed = |row: &Row| row.renamed(window, naming, scout.attacks);
    let cost = cycles::walk(book, entry, leaf.rows.iter().map(renamed).collect(), window)?;
    Ok(LastWindow {
        combos: leaf.combos + cost.combos,
        left: Left::default(),
        read_beyond: cost.buttons,
    })
}

/// The opener may move on only after one combo, and only if the window truly has no neighbour.
fn check_has_no_neighbour(scout: &Scout, leaf: &Leaf) -> Result<(), Flaw> {
    if leaf.combos > 1 || !leaf.rows.contains(&Row::BLANK) {
        return Err(format!("{:?} names no neighbour", leaf.rows[0]));
    }
    for place in 0..scout.design.window {
        let possible = leaf.finding.facts.possible(place);
        for naming in [Naming::Same, Naming::Rotated] {
            if possible.contains(naming.neighbour_attack(scout.attacks)) {
                return Err(TOO_MUCH_DOUBT.into());
            }
        }
    }
    Ok(())
}

const TOO_MUCH_DOUBT: &str = "a scout in which every press hits leaves too much doubt";

/// The half-known buttons of a window that the opener passes. Whichever neighbour comes later, they
/// must be as many, and no button may be left fresh.
fn half_known_in_passing(
    book: &'static Playbook,
    scout: &Scout,
    finding: &Finding,
) -> Result<usize, Flaw> {
    let same = left_to_read(book, scout, finding, Naming::Same);
    let rotated = left_to_read(book, scout, finding, Naming::Rotated);
    if same != rotated || same.fresh > 0 {
        return Err(TOO_MUCH_DOUBT.into());
    }
    Ok(same.half_known)
}

/// What a reader makes of the facts of one window.
fn left_to_read(book: &'static Playbook, scout: &Scout, finding: &Finding, naming: Naming) -> Left {
    let clue = |place| Clue {
        button: place,
        possible: finding.facts.possible(place),
    };
    let opening = Opening {
        anchors: Anchors::new(0, naming),
        clues: (0..scout.design.window).map(clue).collect(),
        entry: None,
    };
    let unread = Reader::new(book, opening).unread;
    Left {
        fresh: unread.fresh.len(),
        half_known: unread.half_known.len(),
    }
}

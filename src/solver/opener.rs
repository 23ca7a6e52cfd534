//! The start of a game: move the scout's window along the buttons until it names a neighbour.

use std::ops::Range;

use super::PADDING;
use super::attacks::{Anchors, AttackSet};
use super::combo::Combo;
use super::error::Impossible;
use super::reader::{Clue, Entry, Opening};
use super::scout::{Finding, FollowUp, Report, Scout};

#[derive(Clone, Debug)]
pub struct Opener {
    scout: &'static Scout,
    /// The buttons of the window, and those after it.
    ahead: Range<usize>,
    /// What is known of the buttons before the window.
    clues: Vec<Clue>,
    /// Set between the reply to a scout and that to its follow-up.
    follow_up: Option<&'static FollowUp>,
}

/// Where a reply leaves the opener.
#[derive(Debug)]
pub enum Progress {
    Searching,
    Found(Opening),
}

impl Opener {
    /// Looks for a neighbour among `buttons`.
    pub fn new(scout: &'static Scout, buttons: Range<usize>) -> Self {
        Self {
            scout,
            ahead: buttons,
            clues: Vec::new(),
            follow_up: None,
        }
    }

    /// `None` if the buttons have run out, with no neighbour among them.
    pub fn next_combo(&self) -> Option<Combo> {
        if self.ahead.is_empty() {
            return None;
        }
        let pattern = match self.follow_up {
            Some(follow_up) => &follow_up.pattern,
            None => &self.scout.pattern,
        };
        let anchors = Anchors::WITHOUT_NEIGHBOUR;
        let mut combo = Combo::starting_with(anchors.a);
        pattern.press(anchors, &self.window(), &mut combo);
        Some(combo)
    }

    pub fn hear(&mut self, damage: usize) -> Result<Progress, Impossible> {
        // The combo's first `A` always hits, and is no part of the pattern.
        let score = damage.checked_sub(1).ok_or(Impossible)?;
        if let Some(follow_up) = self.follow_up.take() {
            return Ok(self.leave_window(follow_up.finding(score)?));
        }
        match self.scout.report(self.real_buttons(), score)? {
            Report::Final(finding) => Ok(self.leave_window(finding)),
            Report::NeedsFollowUp(follow_up) => {
                self.follow_up = Some(follow_up);
                Ok(Progress::Searching)
            }
        }
    }

    /// What the combo that awaits its reply is for.
    pub fn purpose(&self) -> &'static str {
        match self.follow_up {
            Some(_) => "follow-up",
            None => "scout",
        }
    }

    /// Keeps what is known of the window, and then moves on or ends the search.
    fn leave_window(&mut self, finding: &'static Finding) -> Progress {
        let window = self.window();
        let real_buttons = self.real_buttons();
        self.ahead.start += real_buttons;
        // With an entry, a side game reads the window's buttons, and needs no clue for them.
        if finding.entry.is_none() {
            for (place, &button) in window[..real_buttons].iter().enumerate() {
                let possible = finding.facts.possible(place);
                self.clues.push(Clue { button, possible });
            }
        }
        let Some(neighbour) = finding.neighbour else {
            return Progress::Searching;
        };

        let possible = AttackSet::all(self.scout.attacks);
        let mut clues = std::mem::take(&mut self.clues);
        clues.extend(self.ahead.clone().map(|button| Clue { button, possible }));
        Progress::Found(Opening {
            anchors: Anchors::new(window[neighbour.place], neighbour.naming),
            clues,
            entry: finding.entry.as_deref().map(|position| Entry {
                position,
                side_buttons: window,
            }),
        })
    }

    /// The button in each place of the scout. Padding fills a window that runs past the last button.
    fn window(&self) -> Vec<usize> {
        let mut window: Vec<usize> = self.ahead.clone().take(self.real_buttons()).collect();
        window.resize(self.scout.design.window, PADDING);
        window
    }

    /// How many of the window's buttons are not padding.
    fn real_buttons(&self) -> usize {
        self.ahead.len().min(self.scout.design.window)
    }
}

//! What the replies to a scout, and to its follow-up, say about a *window* of unknown buttons.
//!
//! The scout presses the window's buttons, and button 0 between them. If none is a neighbour, every
//! press hits. Otherwise its *loss*, the number of presses that are blocked, tells which one is.
//!
//! Working out what a loss means takes longer than many whole games. So that is done when the loss
//! first comes, and all games share the result.

use std::collections::HashMap;
use std::sync::OnceLock;

use super::PROVEN;
use super::attacks::Naming;
use super::design::ScoutDesign;
use super::error::Impossible;
use super::pattern::{Pattern, Slot};
use super::row::{Facts, Row};
use super::side_game::Position;
use super::table::Link;
use super::windows::{self, Bundle};

#[derive(Debug)]
pub struct Scout {
    pub design: ScoutDesign,
    pub attacks: usize,
    pub pattern: Pattern,
    /// The table's link for each loss that leads straight into a side game.
    entries: HashMap<usize, Link>,
    /// By the window's number of real buttons, and then by the loss. `None` if no window has it.
    reports: Vec<Vec<OnceLock<Option<Report>>>>,
}

/// What the reply to the scout says.
#[derive(Debug)]
pub enum Report {
    Final(Finding),
    NeedsFollowUp(FollowUp),
}

/// A second combo on the same window.
#[derive(Debug)]
pub struct FollowUp {
    pub pattern: Pattern,
    /// By its score. `None` if no window has it.
    findings: Vec<Option<Finding>>,
}

/// What the solver takes from a window.
#[derive(Debug)]
pub struct Finding {
    pub facts: Facts,
    pub neighbour: Option<Neighbour>,
    /// Where a side game starts, with the window as its side buttons. Without this, the solver keeps
    /// only the facts, and forgets how the buttons depend on each other.
    pub entry: Option<Box<Position>>,
}

/// A button of the window that can be an anchor beside button 0.
#[derive(Clone, Copy, Debug)]
pub struct Neighbour {
    pub place: usize,
    pub naming: Naming,
}

impl Scout {
    pub fn new(
        design: ScoutDesign,
        attacks: usize,
        entries: HashMap<usize, Link>,
    ) -> Result<Self, String> {
        let pattern = Pattern::parse(design.presses)?;
        let for_each_loss = || (0..=pattern.presses()).map(|_| OnceLock::new()).collect();
        let reports = (0..=design.window).map(|_| for_each_loss()).collect();
        Ok(Self {
            design,
            attacks,
            pattern,
            entries,
            reports,
        })
    }

    /// What the scout's `score` says of a window in which all but `real_buttons` are padding.
    pub fn report(&self, real_buttons: usize, score: usize) -> Result<&Report, Impossible> {
        let presses = self.pattern.presses();
        let loss = presses.checked_sub(score).ok_or(Impossible)?;
        let cached = &self.reports[real_buttons][loss];
        let report = cached.get_or_init(|| self.work_out_report(real_buttons, loss));
        report.as_ref().ok_or(Impossible)
    }

    fn work_out_report(&self, real_buttons: usize, loss: usize) -> Option<Report> {
        if let Some(presses) = self.design.follow_up(real_buttons, loss) {
            let pattern = Pattern::parse(presses).expect(PROVEN);
            self.follow_up(real_buttons, loss, pattern)
                .map(Report::NeedsFollowUp)
        } else if let Some(link) = self.entries.get(&loss) {
            self.finding_with_entry(real_buttons, loss, link)
                .map(Report::Final)
        } else {
            let bundles = self.windows(real_buttons, loss, |_| false);
            self.finding(&bundles).map(Report::Final)
        }
    }

    /// Sorts the windows with this `loss` by their score on `pattern`. `None` if there are none.
    fn follow_up(&self, real_buttons: usize, loss: usize, pattern: Pattern) -> Option<FollowUp> {
        let is_pressed = |place| pattern.uses(Slot::Unknown(place));
        let bundles = self.windows(real_buttons, loss, is_pressed);
        if bundles.is_empty() {
            return None;
        }
        let mut by_score = vec![Vec::new(); pattern.presses() + 1];
        for bundle in bundles {
            by_score[pattern.score(bundle.row, self.attacks)].push(bundle);
        }
        let findings = by_score.iter().map(|each| self.finding(each)).collect();
        Some(FollowUp { pattern, findings })
    }

    /// Makes the windows with this `loss` the rows of a side game. `None` if there are none.
    fn finding_with_entry(&self, real_buttons: usize, loss: usize, link: &Link) -> Option<Finding> {
        let window = self.design.window;
        let bundles = self.windows(real_buttons, loss, |_| true);
        let mut finding = self.finding(&bundles)?;
        if real_buttons < window {
            // No fresh button follows a padded window, so if it is solved there is nothing to play.
            let is_solved = bundles.len() == 1;
            if is_solved {
                return Some(finding);
            }
            // The table was made for the neighbour of a whole window, whatever padding rules out.
            finding.neighbour = self.neighbour_in_whole_window(loss);
        }
        let rows = self.renamed_rows(&bundles, finding.neighbour?.naming);
        finding.entry = Some(Box::new(Position::new(rows, window, link.clone())));
        Some(finding)
    }

    /// The neighbour that this `loss` names when there is no padding.
    pub fn neighbour_in_whole_window(&self, loss: usize) -> Option<Neighbour> {
        let bundles = self.windows(self.design.window, loss, |_| false);
        self.finding(&bundles)?.neighbour
    }

    /// The row of each bundle, under the solver's names.
    pub fn renamed_rows(&self, bundles: &[Bundle], naming: Naming) -> Vec<Row> {
        bundles
            .iter()
            .map(|bundle| bundle.row.renamed(self.design.window, naming, self.attacks))
            .collect()
    }

    /// See [`windows::with_loss`].
    pub fn windows(
        &self,
        real_buttons: usize,
        loss: usize,
        keep_apart: impl Fn(usize) -> bool,
    ) -> Vec<Bundle> {
        windows::with_loss(&self.pattern, self.attacks, real_buttons, loss, keep_apart)
    }

    /// What all of `bundles` agree on. `None` if there are none.
    fn finding(&self, bundles: &[Bundle]) -> Option<Finding> {
        let facts = bundles.iter().map(|each| each.facts).reduce(Facts::union)?;
        Some(Finding {
            facts,
            neighbour: self.first_neighbour(facts),
            entry: None,
        })
    }

    fn first_neighbour(&self, facts: Facts) -> Option<Neighbour> {
        for place in 0..self.design.window {
            for naming in [Naming::Same, Naming::Rotated] {
                if facts.possible(place).single() == Some(naming.neighbour_attack(self.attacks)) {
                    return Some(Neighbour { place, naming });
                }
            }
        }
        None
    }
}

impl FollowUp {
    /// What its `score` says of the window.
    pub fn finding(&self, score: usize) -> Result<&Finding, Impossible> {
        match self.findings.get(score) {
            Some(Some(finding)) => Ok(finding),
            _ => Err(Impossible),
        }
    }
}

//! What the judge finds.

use std::collections::{BTreeMap, HashSet};
use std::fmt::{self, Display};

use grasshopper::game::{Fault, Turn};
use grasshopper::testkit::Lie;

use super::{Printing, Usage};

/// A kind of failure. It displays as the line on standard output.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Rule(Fault),
    /// A right answer, in more combos than `--max-combos` allows.
    TooManyCombos,
    Time,
    Memory,
    Idleness,
    Runtime,
    Protocol,
}

impl Display for Verdict {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Rule(fault) => fault.fmt(out),
            Self::TooManyCombos => Fault::ComboLimit.fmt(out),
            Self::Time => out.write_str("Time limit exceeded"),
            Self::Memory => out.write_str("Memory limit exceeded"),
            Self::Idleness => out.write_str("Idleness limit exceeded"),
            Self::Runtime => out.write_str("Runtime error"),
            Self::Protocol => out.write_str("Protocol error"),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Failure {
    pub verdict: Verdict,
    pub detail: String,
    /// The first that a wrong answer gets wrong.
    pub wrong_button: Option<usize>,
    /// The end of the solution's standard error, on the last failure of each process.
    pub stderr: String,
}

impl Failure {
    pub fn new(verdict: Verdict, detail: impl Display) -> Self {
        Self {
            verdict,
            detail: detail.to_string(),
            wrong_button: None,
            stderr: String::new(),
        }
    }

    /// Adds the place in the scenario, for a failure that is not a combo's own.
    pub(super) fn after(mut self, combos: usize) -> Self {
        self.detail = match combos {
            0 => format!("before the first combo, {}", self.detail),
            _ => format!("after combo {combos}, {}", self.detail),
        };
        self
    }
}

impl Display for Failure {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}: {}", self.verdict, self.detail)?;
        if !self.stderr.is_empty() {
            write!(out, "\n  Its standard error ends with:")?;
        }
        for line in self.stderr.lines() {
            write!(out, "\n  | {line}")?;
        }
        Ok(())
    }
}

#[derive(Clone, Debug, Default)]
pub struct Scenario {
    /// The legal combos played.
    pub combos: usize,
    pub failure: Option<Failure>,
    /// This and the printing are empty unless the rules ask to record them.
    pub transcript: Vec<Turn>,
    pub printing: Printing,
    /// The combo that broke a rule, and so is not in the transcript.
    pub illegal_combo: Option<Vec<usize>>,
    /// By the number of the combo, from 1.
    pub false_replies: BTreeMap<usize, usize>,
    pub untold_lies: Vec<Lie>,
}

impl Scenario {
    /// `None` for a right answer.
    pub fn verdict(&self) -> Option<Verdict> {
        self.failure.as_ref().map(|failure| failure.verdict)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Report {
    pub scenarios: Vec<Scenario>,
    /// Over all the solution's processes. The built-in solver has none.
    pub usage: Option<Usage>,
    /// A C++ function wrote to standard output.
    pub printed: bool,
}

impl Report {
    /// Each failure, with the number of its scenario, from 1.
    pub fn failures(&self) -> impl Iterator<Item = (usize, &Failure)> {
        let numbered = (1..).zip(&self.scenarios);
        numbered.filter_map(|(number, scenario)| Some((number, scenario.failure.as_ref()?)))
    }

    /// A solution that crashes in every scenario needs its last words shown only once.
    pub(super) fn drop_repeated_stderr(&mut self) {
        let mut shown = HashSet::new();
        for scenario in &mut self.scenarios {
            if let Some(failure) = &mut scenario.failure
                && !shown.insert(failure.stderr.clone())
            {
                failure.stderr.clear();
            }
        }
    }

    /// A solution to the islands exercise waits, crashes or prints no message, and plays nothing.
    pub(super) fn suggest_the_other_problem(&mut self) {
        let signs = [Verdict::Idleness, Verdict::Runtime, Verdict::Protocol];
        if let Some(first) = self.scenarios.first_mut()
            && let Some(failure) = &mut first.failure
            && first.combos == 0
            && signs.contains(&failure.verdict)
        {
            failure.detail += "\n  If it solves the islands exercise, add --problem islands.";
        }
    }

    /// The lies that made no reply false in any scenario.
    pub fn untold_lies(&self) -> Vec<Lie> {
        let Some(first) = self.scenarios.first() else {
            return Vec::new();
        };
        let with_replies = self.scenarios.iter().filter(|each| each.combos > 0);
        in_every_list(
            &first.untold_lies,
            with_replies.map(|each| &each.untold_lies),
        )
    }

    pub fn first_failure(&self) -> Option<(usize, &Failure)> {
        self.failures().next()
    }
}

/// Those of `lies` that each of `lists` has. A case file may hold tens of thousands.
pub fn in_every_list<'a>(lies: &[Lie], lists: impl Iterator<Item = &'a Vec<Lie>>) -> Vec<Lie> {
    let mut kept = lies.to_vec();
    for list in lists {
        let listed: HashSet<&Lie> = list.iter().collect();
        kept.retain(|lie| listed.contains(lie));
    }
    kept
}

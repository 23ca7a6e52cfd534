//! What a check or a hunt reports.

use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};

use crate::testkit::{Case, ParseError};

/// A broken property. It displays, and unwraps, as a report for people.
#[derive(Clone, PartialEq, Eq)]
pub struct Failure(pub(crate) Box<Parts>);

/// These travel between processes. No public type is tied to serde.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Parts {
    pub kind: Kind,
    detail: String,
    /// The rest of the report, such as the game.
    sections: String,
    pub death: Option<Death>,
    case: Option<CaseText>,
}

/// What went wrong, as far as that does not depend on the case. Those that a hunt treats
/// specially have a variant.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Kind {
    Slow,
    TimeLimit,
    Hang,
    Memory,
    /// Such as a wrong answer, the place of a panic, or what a check of the user's calls it.
    Named(String),
}

/// How a solver never returned, so that its process cannot go on.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Death {
    /// By an exit or a crash.
    Ended,
    /// Past its time or its memory.
    RanOn,
}

impl Kind {
    pub fn name(&self) -> &str {
        match self {
            Self::Slow => "slow",
            Self::TimeLimit => "too slow for the time limit",
            Self::Hang => "hang",
            Self::Memory => "runaway memory",
            Self::Named(name) => name,
        }
    }

    /// A failure of this kind.
    pub fn because(self, detail: impl Display) -> Failure {
        Failure(Box::new(Parts {
            kind: self,
            detail: detail.to_string(),
            sections: String::new(),
            death: None,
            case: None,
        }))
    }
}

impl Failure {
    /// A failure of `kind`, which must not depend on the case, with particulars that may.
    pub fn new(kind: impl Display, detail: impl Display) -> Self {
        Kind::Named(kind.to_string()).because(detail)
    }

    /// The same failure, on `case`.
    #[must_use]
    pub fn with_case(mut self, case: impl Into<Case>) -> Self {
        self.0.case = Some(CaseText(case.into()));
        self
    }

    /// What went wrong, such as `wrong answer`, `hang` or the place of a panic. Shrink only while
    /// this stays the same, and the small case shows the same bug. A later release may reword it.
    pub fn kind(&self) -> &str {
        self.0.kind.name()
    }

    /// The particulars.
    pub fn detail(&self) -> &str {
        &self.0.detail
    }

    /// The case that fails, with any earlier game that it needs.
    pub fn case(&self) -> Option<&Case> {
        self.0.case.as_ref().map(|text| &text.0)
    }

    pub(crate) fn is_fatal(&self) -> bool {
        self.0.death.is_some()
    }

    pub(crate) fn fatal(mut self, death: Death) -> Self {
        self.0.death = Some(death);
        self
    }

    /// The same report, of a solver that may not be the caller's.
    pub(crate) fn unconfirmed(mut self) -> Self {
        self.0.kind = Kind::Named(format!("unconfirmed {}", self.kind()));
        self
    }

    /// Adds a line to the particulars.
    pub(crate) fn noting(mut self, note: impl Display) -> Self {
        self.0.detail += &format!("\n{note}");
        self
    }

    /// Adds to the report alone, unless `text` is empty.
    pub(crate) fn with_section(mut self, heading: &str, text: impl Display) -> Self {
        let text = text.to_string();
        if !text.is_empty() {
            self.0.sections += &format!("\n\n{heading}:\n{}", text.trim_end());
        }
        self
    }
}

impl Display for Failure {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}: {}{}", self.kind(), self.detail(), self.0.sections)?;
        match self.case() {
            Some(case) => write!(out, "\n\nThe case:\n{case}\n"),
            None => Ok(()),
        }
    }
}

impl fmt::Debug for Failure {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(self, out)
    }
}

impl std::error::Error for Failure {}

/// A case that travels as its file.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub(crate) struct CaseText(pub Case);

impl From<CaseText> for String {
    fn from(text: CaseText) -> Self {
        text.0.to_string()
    }
}

impl TryFrom<String> for CaseText {
    type Error = ParseError;

    fn try_from(text: String) -> Result<Self, ParseError> {
        text.parse().map(Self)
    }
}

//! What came of a pupil's files, and which of them counts.

use std::cmp::Ordering;

use super::hand_in::Item;
use crate::commands::exit::Error;
use crate::commands::puzzle::score::notes::Notes;
use crate::commands::puzzle::score::sheet::{OK, Sheet, TOO_MANY_COMBOS};
use crate::judge::{self, printable};

/// A compiler's first errors are the ones that matter.
const SHOWN_ERROR_LINES: usize = 30;

pub struct Pupil<'a> {
    pub name: &'a str,
    pub attempts: Vec<Attempt<'a>>,
}

pub struct Attempt<'a> {
    pub item: &'a Item,
    pub mark: Mark,
}

pub enum Mark {
    Scored(Sheet),
    /// With the compiler's words.
    DoesNotCompile(String),
    /// This is not the same as earning nothing.
    NotJudged(Error),
}

impl From<judge::Error> for Mark {
    fn from(error: judge::Error) -> Self {
        match error {
            judge::Error::Compile(words) => Self::DoesNotCompile(words),
            _ => Self::NotJudged(error.into()),
        }
    }
}

impl Pupil<'_> {
    pub fn judged(&self) -> impl Iterator<Item = &Attempt<'_>> {
        self.attempts.iter().filter(|each| each.total().is_some())
    }

    /// The attempt that gives the mark. There is none while a source file that the judge could not
    /// run might earn more.
    pub fn best(&self) -> Option<&Attempt<'_>> {
        let best = self.judged().max_by(|one, other| one.compare(other))?;
        let is_unbeatable = best.sheet().is_some_and(|sheet| !sheet.has_lost_points());
        let is_pending = |each: &Attempt| each.item.obstacle.is_none() && each.total().is_none();
        (is_unbeatable || !self.attempts.iter().any(is_pending)).then_some(best)
    }

    pub fn is_best(&self, attempt: &Attempt) -> bool {
        self.best()
            .is_some_and(|best| std::ptr::eq(best.item, attempt.item))
    }

    /// The best attempt, and then each that was not judged.
    pub fn rows(&self) -> impl Iterator<Item = &Attempt<'_>> {
        let unjudged = self.attempts.iter().filter(|each| each.total().is_none());
        self.best().into_iter().chain(unjudged)
    }
}

impl Attempt<'_> {
    /// With equal points, a file that runs and then a longer one has more to tell the teacher.
    fn compare(&self, other: &Self) -> Ordering {
        let length = |attempt: &Self| attempt.item.path.metadata().map_or(0, |file| file.len());
        let by_points = self.total().partial_cmp(&other.total());
        by_points
            .expect("points are numbers")
            .then(self.sheet().is_some().cmp(&other.sheet().is_some()))
            .then_with(|| length(self).cmp(&length(other)))
    }

    pub fn sheet(&self) -> Option<&Sheet> {
        match &self.mark {
            Mark::Scored(sheet) => Some(sheet),
            Mark::DoesNotCompile(_) | Mark::NotJudged(_) => None,
        }
    }

    /// Why it has no sheet.
    pub fn error(&self) -> Option<&str> {
        match &self.mark {
            Mark::Scored(_) => None,
            Mark::DoesNotCompile(words) => Some(words),
            Mark::NotJudged(error) => Some(&error.message),
        }
    }

    pub fn total(&self) -> Option<f64> {
        match &self.mark {
            Mark::Scored(sheet) => Some(sheet.total()),
            Mark::DoesNotCompile(_) => Some(0.0),
            Mark::NotJudged(_) => None,
        }
    }

    pub fn has_failed(&self) -> bool {
        self.sheet()
            .is_none_or(|sheet| sheet.first_failure().is_some())
    }

    /// For a program to read.
    pub fn verdict(&self) -> String {
        match &self.mark {
            Mark::Scored(sheet) => match sheet.first_failure() {
                Some(failed) => format!("{}: {}", failed.name, failed.verdict_or_ok()),
                None => OK.into(),
            },
            Mark::DoesNotCompile(_) => "Does not compile".into(),
            Mark::NotJudged(_) => "Not judged".into(),
        }
    }

    /// For a person to read, on one line.
    pub fn verdict_with_cause(&self) -> String {
        let verdict = self.verdict();
        let lines = self.error_lines();
        match (&self.mark, &lines[..]) {
            (Mark::Scored(sheet), _) if !self.has_failed() && sheet.has_lost_points() => {
                TOO_MANY_COMBOS.into()
            }
            (Mark::DoesNotCompile(_), [cause]) | (Mark::NotJudged(_), [cause, ..]) => {
                format!("{verdict}: {cause}")
            }
            _ => verdict,
        }
    }

    /// Why it has no sheet, or else the first loss of each kind.
    pub fn explanations(&self, notes: &Notes) -> Vec<String> {
        if let Some(sheet) = self.sheet() {
            return notes.brief(sheet);
        }
        let mut lines = self.error_lines();
        if lines.len() > SHOWN_ERROR_LINES {
            // The last line may be the judge's own advice.
            lines.splice(SHOWN_ERROR_LINES - 2..lines.len() - 1, ["…".to_string()]);
        }
        let gap = if lines.len() > 1 { "\n" } else { " " };
        vec![format!("{}:{gap}{}", self.verdict(), lines.join("\n"))]
    }

    /// A compiler quotes the source, which may hold commands for the terminal.
    fn error_lines(&self) -> Vec<String> {
        let lines = self.error().unwrap_or_default().lines();
        lines.map(|line| printable(line).collect()).collect()
    }
}

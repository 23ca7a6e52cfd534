//! What came of one solution of a class.

use std::path::Path;

use super::hand_in::HandIn;
use crate::commands::exit::Error;
use crate::commands::puzzle::score::notes::Notes;
use crate::commands::puzzle::score::points::{OK, Score, TOO_MANY_COMBOS};
use crate::judge::{self, printable, shown};

/// A compiler's first errors are the ones that matter.
const SHOWN_ERROR_LINES: usize = 30;

pub struct Row<'a> {
    pub hand_in: &'a HandIn,
    /// The solution, or the pupil's folder if that has none.
    pub path: &'a Path,
    pub mark: Mark<'a>,
}

pub enum Mark<'a> {
    Scored(Score<'a>),
    DoesNotCompile(String),
    /// This is not the same as earning nothing.
    NotJudged(Error),
}

impl From<judge::Error> for Mark<'_> {
    fn from(error: judge::Error) -> Self {
        match error {
            judge::Error::Compile(_) => Self::DoesNotCompile(error.to_string()),
            _ => Self::NotJudged(error.into()),
        }
    }
}

impl Row<'_> {
    pub fn score(&self) -> Option<&Score<'_>> {
        match &self.mark {
            Mark::Scored(score) => Some(score),
            Mark::DoesNotCompile(_) | Mark::NotJudged(_) => None,
        }
    }

    /// Why it has no score.
    pub fn error(&self) -> Option<&str> {
        match &self.mark {
            Mark::Scored(_) => None,
            Mark::DoesNotCompile(words) => Some(words),
            Mark::NotJudged(error) => Some(&error.message),
        }
    }

    pub fn points(&self, attacks: usize) -> Option<f64> {
        let subtasks = &self.score()?.subtasks;
        let subtask = subtasks.iter().find(|each| each.attacks == attacks)?;
        Some(subtask.outcome.points())
    }

    pub fn total(&self) -> Option<f64> {
        match &self.mark {
            Mark::Scored(score) => Some(score.total()),
            Mark::DoesNotCompile(_) => Some(0.0),
            Mark::NotJudged(_) => None,
        }
    }

    pub fn has_failed(&self) -> bool {
        self.score()
            .is_none_or(|score| score.first_failure().is_some())
    }

    /// For a program to read.
    pub fn verdict(&self) -> String {
        match &self.mark {
            Mark::Scored(score) => match score.first_failure() {
                Some(failed) => format!("S = {}: {}", failed.attacks, failed.verdict()),
                None => OK.into(),
            },
            Mark::DoesNotCompile(_) => "Does not compile".into(),
            Mark::NotJudged(_) => "Not judged".into(),
        }
    }

    /// For a person to read, on one line.
    pub fn verdict_with_cause(&self) -> String {
        let verdict = self.verdict();
        let cause = match &self.mark {
            Mark::Scored(score) if !self.has_failed() && score.has_lost_points() => {
                return TOO_MANY_COMBOS.into();
            }
            Mark::Scored(_) => None,
            Mark::DoesNotCompile(words) => self.missing_part(words),
            Mark::NotJudged(error) => error.message.lines().next().map(safe),
        };
        match cause {
            Some(cause) => format!("{verdict}: {cause}"),
            None => verdict,
        }
    }

    /// Says so if the compiler's `words` suggest that it needed another of the pupil's files.
    fn missing_part(&self, words: &str) -> Option<String> {
        let is_missed = |part: &Path| {
            let stem = part.file_stem().unwrap_or_default().to_string_lossy();
            let lacks_it = words.contains("cannot find symbol") && words.contains(&*stem);
            lacks_it || words.contains("undefined reference")
        };
        let part = self.hand_in.parts.iter().find(|part| is_missed(part))?;
        let name = shown(self.hand_in.own_name(part));
        Some(format!(
            "a solution is one file, so {name} is not built with it"
        ))
    }

    /// Why it has no score, or else the first loss of each kind.
    pub fn explanations(&self, notes: &Notes) -> Vec<String> {
        if let Some(score) = self.score() {
            return notes.brief(score);
        }
        let error = self.error().unwrap_or_default();
        let mut lines: Vec<String> = error.lines().map(safe).collect();
        if lines.len() > SHOWN_ERROR_LINES {
            // The last line may be the judge's own advice.
            lines.splice(SHOWN_ERROR_LINES - 2..lines.len() - 1, ["…".to_string()]);
        }
        vec![lines.join("\n")]
    }
}

/// A compiler quotes the source, which may hold commands for the terminal.
fn safe(line: &str) -> String {
    printable(line).collect()
}

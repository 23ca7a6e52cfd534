//! What every hunt does with a player: it shows progress, shrinks a failure, saves it and reports.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Instant;

use grasshopper::testkit::engine::{
    Doubt, Found, Played, Player, Problem, Purpose, Tried, minimize,
};
use indicatif::ProgressBar;

use super::out;
use crate::commands::console::print_line;
use crate::commands::exit::{Error, Result, Status};
use crate::commands::files::{is_stream, write_new, write_whole};
use crate::commands::progress;
use crate::commands::puzzle::setup::Entry;
use crate::commands::puzzle::shell::as_argument;
use crate::judge::players::Failed;
use crate::judge::process::Cleanup;
use crate::judge::{self, shown};

const CAUSES_OF_FLAKINESS: &str = "Look for uninitialised memory, randomness or timing.";

/// A player whose cases can be put into words.
pub trait Described: Player<Failure = Failed, Error = judge::Error> {
    /// What its games are called.
    const GAMES: &str;

    /// The size of `case`, in a few words.
    fn summary(&self, case: &Self::Case) -> String;

    /// What there is to add to the line of progress, while `case` is played.
    fn best_so_far(&self, _case: &Self::Case) -> String {
        String::new()
    }

    /// The text of its file.
    fn file(&self, case: &Self::Case) -> String;

    /// The case and its failure, laid out for a person.
    fn explain(&self, case: &Self::Case, failed: &Failed) -> String;

    /// What `grade` needs to replay it, beside the file and the solution.
    fn grade_options(&self, case: &Self::Case) -> Vec<OsString>;
}

/// A player that shows what it plays, and heeds Ctrl-C between cases.
pub struct Watched<P> {
    pub player: P,
    progress: ProgressBar,
    started: Instant,
    games: usize,
    /// Once there is a failure to lose, Ctrl-C waits until it is saved.
    held_signals: Option<Cleanup>,
}

impl<P> Watched<P> {
    pub fn new(player: P) -> Self {
        Self {
            player,
            progress: progress::line(),
            started: Instant::now(),
            games: 0,
            held_signals: None,
        }
    }

    /// Clears the line of progress.
    pub fn finish(self) -> P {
        self.player
    }
}

impl<P: Described> Player for Watched<P> {
    type Case = P::Case;
    type Failure = Failed;
    type Error = judge::Error;

    fn play(
        &mut self,
        case: &P::Case,
        purpose: Purpose<'_, Failed>,
    ) -> std::result::Result<Played<Failed>, judge::Error> {
        let now = self.player.summary(case);
        if let Some(held_signals) = &self.held_signals {
            held_signals.check()?;
            self.progress.set_message(format!("shrinking: {now}"));
        } else {
            self.progress.set_message(format!(
                "searching: {:.0} s, {} {}, {}now {now}",
                self.started.elapsed().as_secs_f64(),
                self.games,
                P::GAMES,
                self.player.best_so_far(case),
            ));
        }
        let played = self.player.play(case, purpose)?;
        self.games += played.games.len();
        Ok(played)
    }
}

/// A case that is ready to be saved and reported.
pub struct Catch {
    /// The name of its file, without the extension, unless `--out` gives one.
    pub stem: String,
    pub file: String,
    pub report: String,
    pub grade_options: Vec<OsString>,
    /// The end of the command, once the case is safe.
    pub ending: Result,
    pub held_signals: Option<Cleanup>,
}

impl<P: Described> Watched<P> {
    /// Shrinks what the search found.
    pub fn shrink(
        &mut self,
        problem: &impl Problem<Case = P::Case>,
        found: Found<P::Case, Failed>,
        tried: Tried,
    ) -> Result<Catch> {
        self.held_signals = Some(Cleanup::begin().map_err(Error::tool)?);
        let first = self.player.summary(&found.case);
        let finding = minimize(self, problem, found);
        let heading = match finding.doubt {
            None => "The smallest case found:".into(),
            Some(doubt @ Doubt::Flaky { .. }) => format!(
                "{doubt}\nIt failed in 1 of {} {} of the search. {CAUSES_OF_FLAKINESS}",
                tried.games,
                P::GAMES
            ),
            Some(doubt) => format!("{doubt} The smallest case so far:"),
        };
        let explanation = self.player.explain(&finding.case, &finding.failure);
        Ok(Catch {
            stem: "failing".into(),
            file: self.player.file(&finding.case),
            report: format!("Found a failure at {first}.\n{heading}\n\n{explanation}\n"),
            grade_options: self.player.grade_options(&finding.case),
            ending: finding
                .error
                .map_or(Ok(Status::Failed), |error| Err(error.into())),
            held_signals: self.held_signals.take(),
        })
    }
}

impl Catch {
    /// Saves the case before it prints anything, since printing may fail.
    pub fn deliver(mut self, out: Option<&Path>, entry: Entry) -> Result {
        if out.is_some_and(is_stream) {
            // A pipe may never be read, and then Ctrl-C must work.
            self.held_signals = None;
        }
        let saved = self.save(out);
        // A signal that has come waits for the report. One that comes later need not.
        self.held_signals.take_if(|held| held.check().is_ok());

        if !self.report.is_empty() {
            print_line(&self.report)?;
        }
        let path = saved?;
        let mut grade = vec!["grade".into(), as_argument(&path)];
        grade.append(&mut self.grade_options);
        let command = entry.command_line(grade);
        print_line(format_args!(
            "Saved as {}. Replay it with:\n{command}",
            shown(&path)
        ))?;
        self.ending
    }

    fn save(&self, out: Option<&Path>) -> Result<PathBuf> {
        let bytes = self.file.as_bytes();
        // The user may have put something else there during the search.
        match out.filter(|path| out::check(path).is_ok()) {
            Some(path) => write_whole(path, bytes).map(|()| path.into()),
            None => write_new(Path::new(""), &self.stem, "in", bytes),
        }
    }
}

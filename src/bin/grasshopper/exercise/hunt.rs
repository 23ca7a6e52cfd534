//! The hunt for a failure in the islands exercise.

use std::ffi::OsString;

use grasshopper::exercise::{Exercise, FairGrid, USUAL_SIDE};
use grasshopper::testkit::engine::{Budget, Search, Stop, Tried};

use super::player::IslandsPlayer;
use super::{explain, summary, warn_of_words};
use crate::commands::console::print_line;
use crate::commands::exit::Result;
use crate::commands::puzzle::hunt::catch::{Catch, Described, Watched};
use crate::commands::puzzle::problem::Problem;
use crate::judge::Judge;
use crate::judge::players::Failed;

pub fn hunt(judge: Judge, max_side: usize, seed: u64, budget: Budget) -> Result<Option<Catch>> {
    let mut exercise = Exercise::new(max_side, seed);
    let mut watched = Watched::new(IslandsPlayer::new(judge)?);
    let mut search = Search::new(&mut watched, budget);
    let stop = search.run(&mut exercise);
    let tried = search.tried;
    let mut catch = match stop {
        Stop::Found(found) => Some(watched.shrink(&exercise, found, tried)?),
        Stop::Spent => None,
        Stop::Error(error) => return Err(error.into()),
    };
    let player = watched.finish();
    warn_of_words(player.has_printed_words);
    let setting = format!(
        "Sides went up to {max_side}, which --max-side sets. The input had {}.",
        player.layout
    );
    match &mut catch {
        Some(catch) => catch.report += &format!("{setting}\n"),
        None => print_tried(&exercise, tried, seed, &setting)?,
    }
    Ok(catch)
}

fn print_tried(exercise: &Exercise, tried: Tried, seed: u64, setting: &str) -> Result<()> {
    print_line(format_args!(
        "No failure in {} grids, with seed {seed}.",
        tried.games
    ))?;
    if let Some(cells) = exercise.exhausted_cells {
        let unit = if cells == 1 { "cell" } else { "cells" };
        print_line(format_args!(
            "That includes every fair grid of up to {cells} {unit}."
        ))?;
    }
    print_line(match tried.rounds {
        0 => "The time ran out before the end of the shapes; --seconds gives it more.",
        _ => "It played all the shapes.",
    })?;
    print_line(setting)
}

impl Described for IslandsPlayer<'_> {
    const GAMES: &'static str = "grids";

    fn summary(&self, grid: &FairGrid) -> String {
        summary(grid)
    }

    fn file(&self, grid: &FairGrid) -> String {
        grid.to_text(self.layout)
    }

    fn explain(&self, grid: &FairGrid, failed: &Failed) -> String {
        format!("{}\n{}", summary(grid), explain(grid, failed.failure()))
    }

    fn grade_options(&self, grid: &FairGrid) -> Vec<OsString> {
        let max_side = grid.rows().max(grid.columns()).max(USUAL_SIDE);
        let options = Problem::Islands { max_side }.options();
        options.into_iter().map(OsString::from).collect()
    }
}

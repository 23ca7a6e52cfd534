//! The hunt for a failure in the puzzle.

use std::ffi::OsString;

use grasshopper::game::Size;
use grasshopper::testkit::Case;
use grasshopper::testkit::engine::{Puzzle, Search, Sizes, Stop, Tried};

use super::catch::{Catch, Described, Watched};
use super::{Args, MOST_TIME, MOST_TIME_FOR_COST};
use crate::commands::console::print_line;
use crate::commands::exit::Result;
use crate::commands::puzzle::setup::warn_of_printing;
use crate::commands::puzzle::trace::excerpt;
use crate::judge::players::{Failed, PuzzlePlayer};
use crate::judge::{Judge, MaxCombos};

pub fn hunt(args: &Args, judge: Judge) -> Result<Option<Catch>> {
    let sizes = sizes(args.attacks);
    let most_time = match args.max_combos {
        Some(_) => MOST_TIME_FOR_COST * subtasks_with_cost(&sizes),
        None => MOST_TIME,
    };
    let mut puzzle = Puzzle::new(sizes, args.seed);
    puzzle.seeks_cost = args.max_combos.is_some();

    let mut watched = Watched::new(PuzzlePlayer::new(judge));
    let mut search = Search::new(&mut watched, args.budget(most_time));
    let stop = search.run(&mut puzzle);
    let tried = search.tried;
    let catch = match stop {
        Stop::Found(found) => Some(watched.shrink(&puzzle, found, tried)?),
        Stop::Spent => None,
        Stop::Error(error) => return Err(error.into()),
    };
    warn_of_printing(watched.finish().has_printed);
    if catch.is_none() {
        print_tried(&puzzle, tried, args.seed)?;
    }
    Ok(catch)
}

pub fn sizes(attacks: Option<usize>) -> Sizes {
    Sizes {
        buttons: Size::BUTTONS,
        attacks: attacks.map_or(Size::ATTACKS, |only| only..=only),
    }
}

/// With one attack there is one secret of each size, and nothing to seek.
pub fn subtasks_with_cost(sizes: &Sizes) -> u32 {
    let count = sizes.attacks.clone().filter(|&attacks| attacks > 1).count();
    count.max(1) as u32
}

fn print_tried(puzzle: &Puzzle, tried: Tried, seed: u64) -> Result<()> {
    print_line(format_args!(
        "No failure in {} scenarios over {} tests, with N up to {} and seed {seed}.",
        tried.games, tried.cases, puzzle.coverage.most_buttons
    ))?;
    if let Some(buttons) = puzzle.exhausted_buttons {
        print_line(format_args!(
            "That includes every secret up to N = {buttons}."
        ))?;
    }
    print_line(if puzzle.has_swept {
        "It played all the sweeps."
    } else {
        "The time ran out before the end of the sweeps; --seconds gives it more."
    })?;
    for (attacks, climber) in &puzzle.climbers {
        if let Some(costly) = climber.costliest().first() {
            print_line(format_args!(
                "S = {attacks}: the worst count was {}, at N = {}.",
                costly.combos,
                costly.secret.size().buttons()
            ))?;
        }
    }
    Ok(())
}

impl Described for PuzzlePlayer<'_> {
    const GAMES: &'static str = "scenarios";

    fn summary(&self, case: &Case) -> String {
        format!("T = {}, {}", case.secrets().len(), case.size())
    }

    fn best_so_far(&self, case: &Case) -> String {
        match self.most_combos.get(&case.size().attacks()) {
            Some(combos) => format!("worst count {combos}, "),
            None => String::new(),
        }
    }

    fn file(&self, case: &Case) -> String {
        format!("{case}\n")
    }

    fn explain(&self, case: &Case, failed: &Failed) -> String {
        // A failure that never came again is shown with its own scenario alone.
        let number = failed.number.min(case.secrets().len());
        let trace = excerpt(number, &case.secrets()[number - 1], &failed.scenario);
        format!("{case}\n\n{trace}\n{}", failed.failure())
    }

    fn grade_options(&self, _: &Case) -> Vec<OsString> {
        let limit = match self.max_combos() {
            None => return Vec::new(),
            Some(MaxCombos::Count(count)) => count.to_string(),
            Some(MaxCombos::FullScore) => "full".into(),
        };
        vec!["--max-combos".into(), limit.into()]
    }
}

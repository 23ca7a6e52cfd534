//! `hunt --worst`: the costliest secret of each subtask.

use std::time::Duration;

use grasshopper::game::Subtask;
use grasshopper::testkit::engine::{Budget, Puzzle, Search, Stop};
use grasshopper::testkit::{Case, Worst};

use super::catch::{Catch, Watched};
use super::puzzle::{sizes, subtasks_with_cost};
use super::{Args, MOST_TIME_FOR_COST, USUAL_TIME};
use crate::commands::console::print_line;
use crate::commands::exit::{Result, Status};
use crate::commands::puzzle::setup::warn_of_printing;
use crate::judge::Judge;
use crate::judge::players::PuzzlePlayer;

/// One attack leaves one secret of each size, so it gets this share of another subtask's time.
const SHARE_FOR_ONE_ATTACK: f64 = 0.1;

/// Prints each subtask as it ends. It returns a failure, or the case that `--out` is to get.
pub fn hunt(args: &Args, judge: Judge) -> Result<Option<Catch>> {
    let mut found = Vec::new();
    let mut has_printed = false;
    for attacks in sizes(args.attacks).attacks {
        let mut puzzle = Puzzle::new(sizes(Some(attacks)), args.seed);
        puzzle.seeks_cost = true;
        let mut watched = Watched::new(PuzzlePlayer::new(judge));
        let mut search = Search::new(&mut watched, budget(args, attacks));
        let result = match search.run(&mut puzzle) {
            Stop::Spent => puzzle.worst(&mut search, attacks),
            stop => Err(stop),
        };
        let tried = search.tried;
        let worst = match result {
            Ok(worst) => worst.expect("the first test is always played"),
            Err(Stop::Found(found)) => return watched.shrink(&puzzle, found, tried).map(Some),
            Err(Stop::Error(error)) => return Err(error.into()),
            Err(Stop::Spent) => unreachable!("a replay is free"),
        };
        has_printed |= watched.finish().has_printed;

        if args.out.is_some() {
            print_line(format_args!("{worst}\n"))?;
        } else {
            catch(&worst, worst.to_string()).deliver(None, args.solution.entry())?;
            print_line("")?;
        }
        found.push(worst);
    }
    warn_of_printing(has_printed);

    // One file holds one test, so it gets the subtask that loses most.
    let dearest = found
        .iter()
        .max_by(|one, other| lost_points(one).total_cmp(&lost_points(other)));
    Ok(dearest
        .filter(|_| args.out.is_some())
        .map(|worst| catch(worst, String::new())))
}

fn budget(args: &Args, attacks: usize) -> Budget {
    let share_of = |time: Duration| match attacks {
        1 if args.attacks.is_none() => time.mul_f64(SHARE_FOR_ONE_ATTACK),
        _ => time,
    };
    let subtasks = subtasks_with_cost(&sizes(args.attacks));
    let given = args.seconds.map(|seconds| seconds / subtasks);
    Budget::Time {
        usual: share_of(given.unwrap_or(USUAL_TIME)),
        most: share_of(given.unwrap_or(MOST_TIME_FOR_COST)),
    }
}

fn lost_points(worst: &Worst) -> f64 {
    let subtask = Subtask::of(worst.secret().size());
    subtask.max_points() - subtask.points(worst.combos())
}

fn catch(worst: &Worst, report: String) -> Catch {
    Catch {
        stem: format!("worst-s{}", worst.secret().size().attacks()),
        file: format!("{}\n", Case::from(worst.secret())),
        report,
        grade_options: Vec::new(),
        ending: Ok(Status::Success),
        held_signals: None,
    }
}

//! `grasshopper hunt`

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use grasshopper::game::Size;
use grasshopper::game::test_file::Test;
use grasshopper::testkit::draw::rng;

use super::options::{SolutionArgs, as_argument, max_combos, seconds, warn_of_printing, within};
use super::trace::trace;
use crate::cli::console::print_line;
use crate::cli::exit::{Error, Result, Status};
use crate::cli::files::{write_new, write_whole};
use crate::cli::progress;
use crate::judge::hunt::{Doubt, Finding, Search, Tried, minimize};
use crate::judge::{Judge, MaxCombos};

/// More would push the case itself off the screen.
const TRACED_COMBOS: usize = 10;

/// Search for a test that a solution fails, and shrink it to a small one
///
/// It plays every secret at the smallest sizes, then every family of secrets at growing N. A
/// failing case is saved, and printed with the command that replays it.
#[derive(clap::Args)]
pub struct Args {
    /// Chooses the secrets
    #[arg(long, value_name = "K", default_value_t = 0)]
    seed: u64,

    /// How long to search; shrinking may take 15 s more
    #[arg(long, value_name = "X", default_value = "10", value_parser = seconds)]
    seconds: Duration,

    /// Search only this number of attacks
    #[arg(short = 's', value_name = "S", value_parser = within(Size::ATTACKS))]
    attacks: Option<usize>,

    /// Also search for a secret that takes more than Q combos; "full" is the count for full score
    #[arg(long, value_name = "Q|full", value_parser = max_combos)]
    max_combos: Option<MaxCombos>,

    /// Where to save the case [default: failing.in, or the next free name]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,

    #[command(flatten)]
    solution: SolutionArgs,
}

pub fn run(args: Args) -> Result {
    let real = |path: &Option<PathBuf>| path.as_ref()?.canonicalize().ok();
    if real(&args.out).is_some_and(|out| Some(out) == real(&args.solution.solution)) {
        return Err(Error::bad_input("--out names the solution itself"));
    }
    let solution = args.solution.prepare()?;
    let judge = Judge {
        max_combos: args.max_combos,
        stop_at_failure: true,
        ..args.solution.judge(&solution)
    };

    let (found, tried) = search(&args, judge)?;
    let Some(found) = found else {
        warn_of_printing(tried.printed);
        print_tried(&args, &tried)?;
        return Ok(Status::Success);
    };
    let first = summary(&found.test);
    let progress = progress::line();
    let (finding, doubt) = minimize(judge, found, &mut |best| {
        progress.set_message(format!("shrinking: {}", summary(best)));
    })?;
    drop(progress);

    warn_of_printing(tried.printed);
    print_line(format_args!("Found a failure at {first}."))?;
    print_finding(&finding, doubt)?;
    save(&args, &finding.test)?;
    Ok(Status::Failed)
}

fn search(args: &Args, judge: Judge) -> Result<(Option<Finding>, Tried)> {
    let (started, progress) = (Instant::now(), progress::line());
    let mut search = Search {
        judge,
        attacks: args.attacks.map_or(Size::ATTACKS, |only| only..=only),
        rng: rng(args.seed),
        started,
        duration: args.seconds,
        tried: Tried::default(),
        on_progress: &mut |tried, size| {
            progress.set_message(format!(
                "searching: {:.0} of {} s, {} scenarios, now N = {}, S = {}",
                started.elapsed().as_secs_f64(),
                args.seconds.as_secs_f64(),
                tried.scenarios,
                size.buttons(),
                size.attacks()
            ));
        },
    };
    Ok((search.run()?, search.tried))
}

fn summary(test: &Test) -> String {
    let (scenarios, size) = (test.secrets().len(), test.size());
    format!(
        "T = {scenarios}, N = {}, S = {}",
        size.buttons(),
        size.attacks()
    )
}

fn print_tried(args: &Args, tried: &Tried) -> Result<()> {
    print_line(format_args!(
        "No failure in {} scenarios over {} tests, with N up to {} and seed {}.",
        tried.scenarios, tried.tests, tried.most_buttons, args.seed
    ))?;
    if let Some(buttons) = tried.exhausted_buttons {
        print_line(format_args!(
            "That includes every secret up to N = {buttons}."
        ))?;
    }
    tried
        .costliest
        .iter()
        .try_for_each(|(attacks, (combos, secret))| {
            let buttons = secret.size().buttons();
            print_line(format_args!(
                "S = {attacks}: the worst count was {combos}, at N = {buttons}."
            ))
        })
}

fn print_finding(finding: &Finding, doubt: Option<Doubt>) -> Result<()> {
    let heading = match doubt {
        None => "The smallest case found:",
        Some(Doubt::OutOfTime) => "Shrinking ran out of time. The smallest case so far:",
        Some(Doubt::Flaky) => {
            "It is flaky: the same test did not get the same verdict each time. Look for \
             uninitialised memory, randomness or timing. The case:"
        }
    };
    print_line(format_args!("{heading}\n\n{}\n", finding.test))?;
    let (number, failure) = finding.failure();
    let secret = &finding.test.secrets()[number - 1];
    let transcript = &finding.report.scenarios[number - 1].transcript;
    print_line(trace(number, secret, transcript, TRACED_COMBOS))?;
    print_line(format_args!("{failure}\n"))
}

fn save(args: &Args, test: &Test) -> Result<()> {
    let text = format!("{test}\n");
    let path = match &args.out {
        Some(path) => write_whole(path, text.as_bytes()).map(|()| path.clone())?,
        None => write_new(Path::new(""), "failing", "in", text.as_bytes())?,
    };
    let mut grade = vec!["grade".into(), as_argument(&path)];
    match args.max_combos {
        Some(MaxCombos::Count(count)) => grade.extend(["--max-combos".into(), count.to_string()]),
        Some(MaxCombos::FullScore) => grade.extend(["--max-combos".into(), "full".into()]),
        None => {}
    }
    let command = args.solution.command_line(grade);
    print_line(format_args!(
        "Saved as {}. Replay it with:\n{command}",
        path.display()
    ))
}

//! `grasshopper hunt`

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use grasshopper::game::Size;
use grasshopper::unstable::draw::rng;
use grasshopper::unstable::test_file::Test;

use super::options::{max_combos, seconds, within};
use super::setup::{Entry, OneSolution, warn_of_printing};
use super::shell::as_argument;
use super::trace::excerpt;
use crate::cli::console::print_line;
use crate::cli::exit::{Error, Result, Status};
use crate::cli::files::{write_new, write_whole};
use crate::cli::progress;
use crate::judge::hunt::{Doubt, Finding, Search, Tried, minimize};
use crate::judge::{Judge, Language, MaxCombos, shown};

const DEFAULT_DURATION: Duration = Duration::from_secs(10);
/// A fault may show in only one test of the sweeps, so they are worth finishing.
const DEFAULT_GRACE: Duration = Duration::from_secs(20);

/// Search for a test that a solution fails, and shrink it to a small one
///
/// It plays every secret at the smallest sizes, then the sweeps of `score` with new secrets. A
/// failing case is saved, and printed with the command that replays it.
#[derive(clap::Args)]
pub struct Args {
    /// Chooses the secrets
    #[arg(long, value_name = "K", default_value_t = 0)]
    seed: u64,

    /// How long to search; shrinking may take 15 s more [default: 10, or up to 30 to finish the sweeps]
    #[arg(long, value_name = "X", value_parser = seconds)]
    seconds: Option<Duration>,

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
    solution: OneSolution,
}

pub fn run(args: Args) -> Result {
    let entry = args.solution.entry();
    if let Some(out) = &args.out {
        refuse_to_overwrite(out, entry)?;
    }
    entry
        .check(Size::all().filter(|size| args.attacks.is_none_or(|only| size.attacks() == only)))?;
    let solution = &entry.prepare()?;
    let mut rules = args.solution.setup.rules();
    (rules.max_combos, rules.stop_at_failure) = (args.max_combos, true);
    let judge = Judge { solution, rules };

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
    print_finding(&finding, doubt, &tried)?;
    save(&args, &finding.test)?;
    Ok(Status::Failed)
}

/// Saving must not replace the solution, or any other source file.
fn refuse_to_overwrite(out: &Path, entry: Entry) -> Result<()> {
    let is_out = |file: &PathBuf| same_file::is_same_file(file, out).unwrap_or(false);
    let is_header = out.extension().is_some_and(|it| it == "h" || it == "hpp");
    let what = match out.is_file() {
        true if entry
            .named_files()
            .iter()
            .filter(|file| file.is_file())
            .any(is_out) =>
        {
            "the solution itself"
        }
        true if is_header || Language::of(out).is_some() => "a source file",
        _ => return Ok(()),
    };
    Err(Error::bad_input(format_args!(
        "--out names {what}, {}",
        shown(out)
    )))
}

fn search(args: &Args, judge: Judge) -> Result<(Option<Finding>, Tried)> {
    let (started, progress) = (Instant::now(), progress::line());
    let mut search = Search {
        judge,
        attacks: args.attacks.map_or(Size::ATTACKS, |only| only..=only),
        rng: rng(args.seed),
        started,
        duration: args.seconds.unwrap_or(DEFAULT_DURATION),
        grace: args.seconds.map_or(DEFAULT_GRACE, |_| Duration::ZERO),
        tried: Tried::default(),
        on_progress: &mut |tried, size| {
            progress.set_message(format!(
                "searching: {:.0} s, {} scenarios, now N = {}, S = {}",
                started.elapsed().as_secs_f64(),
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
    print_line(if tried.has_swept {
        "It played all the sweeps."
    } else {
        "The time ran out before the end of the sweeps; --seconds gives it more."
    })?;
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

fn print_finding(finding: &Finding, doubt: Option<Doubt>, tried: &Tried) -> Result<()> {
    let heading = match doubt {
        None => "The smallest case found:".into(),
        Some(Doubt::OutOfTime) => "Shrinking ran out of time. The smallest case so far:".into(),
        Some(Doubt::Flaky {
            failures,
            scenarios,
        }) => format!(
            "It is flaky: the same test did not get the same verdict each time. Look for \
             uninitialised memory, randomness or timing.\n\
             It failed in 1 of {} scenarios of the search, and in {failures} of {scenarios} \
             scenarios when this case was replayed:",
            tried.scenarios
        ),
    };
    print_line(format_args!("{heading}\n\n{}\n", finding.test))?;
    let (number, failure) = finding.failure();
    let secret = &finding.test.secrets()[number - 1];
    print_line(excerpt(
        number,
        secret,
        &finding.report.scenarios[number - 1],
    ))?;
    print_line(format_args!("{failure}\n"))
}

fn save(args: &Args, test: &Test) -> Result<()> {
    let text = format!("{test}\n");
    let path = match &args.out {
        Some(path) => write_whole(path, text.as_bytes()).map(|()| path.clone())?,
        None => write_new(Path::new(""), "failing", "in", text.as_bytes())?,
    };
    let mut grade: Vec<OsString> = vec!["grade".into(), as_argument(&path)];
    match args.max_combos {
        Some(MaxCombos::Count(count)) => {
            grade.extend(["--max-combos".into(), count.to_string().into()])
        }
        Some(MaxCombos::FullScore) => grade.extend(["--max-combos".into(), "full".into()]),
        None => {}
    }
    let command = args.solution.entry().command_line(grade);
    print_line(format_args!(
        "Saved as {}. Replay it with:\n{command}",
        shown(&path)
    ))
}

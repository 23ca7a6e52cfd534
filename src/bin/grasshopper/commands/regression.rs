//! `cargo replay` and `cargo shrink`: from a fuzzer's artifact to a stored regression.

use std::fs;
use std::panic::catch_unwind;
use std::path::{Path, PathBuf};

use grasshopper::game::test_file::MAX_BYTES;
use grasshopper::properties::{self, TARGETS, Target, solver};
use grasshopper::testkit::{Case, Outcome};

use super::console::{note, print_line};
use super::exit::{Error, Result, Status};
use super::files::{Input, write_new};
use super::progress;
use crate::judge::{in_every_list, shown};

/// Run a fuzz target's oracle on one input
#[derive(clap::Args)]
pub struct ReplayArgs {
    /// The fuzz target
    #[arg(value_parser = target)]
    target: Target,

    /// A fuzzer's artifact, or a case in a .txt or .in file [default: a case on standard input]
    file: Option<PathBuf>,
}

/// Shrink a failure of our solver, and save it as a regression
#[derive(clap::Args)]
pub struct ShrinkArgs {
    #[command(flatten)]
    input: ReplayArgs,

    /// What to call the bug [default: the kind of failure]
    #[arg(long)]
    name: Option<String>,

    /// The folder of regressions, which has one folder for each target
    #[arg(long, value_name = "FOLDER", default_value = "tests/regressions")]
    into: PathBuf,
}

fn target(name: &str) -> std::result::Result<Target, String> {
    let names = TARGETS.map(|target| target.name);
    Target::named(name).ok_or_else(|| format!("the targets are {}", names.join(", ")))
}

impl ReplayArgs {
    /// Standard input goes by the name of a case file, so that a typo in it is an error.
    fn name(&self) -> &Path {
        let file = self.file.as_deref().filter(|&path| path != "-");
        file.unwrap_or(Path::new("input.txt"))
    }

    /// The file, and its case if the target plays cases.
    fn read(&self) -> Result<(Input, Option<Case>)> {
        let input = Input::read(self.file.as_deref(), MAX_BYTES)?;
        let case = self.target.case(self.name(), &input.bytes);
        let case = case.map_err(|error| input.error(error))?;
        if let Some(case) = &case {
            let bound = case.guard().bound(case.size());
            bound.map_err(|error| input.error(error))?;
        }
        Ok((input, case))
    }
}

pub fn replay(args: ReplayArgs) -> Result {
    let (input, case) = args.read()?;
    if let properties::Input::Bytes { describe, .. } = args.target.input {
        print_line(describe(&input.bytes) + "\n")?;
    }
    // The kit goes first, since it shows the game, and is quick to notice a hang.
    if let Some(case) = case {
        match solver::check(&case) {
            Ok(outcomes) => show_games(&case, &outcomes)?,
            Err(failure) => {
                print_line(failure.to_string().trim_end())?;
                return Ok(Status::Failed);
            }
        }
    }
    // An oracle that fails has printed its panic.
    let fails = catch_unwind(|| args.target.check(args.name(), &input.bytes)).is_err();
    print_line(if fails { "It fails." } else { "It passes." })?;
    Ok(Status::failed_if(fails))
}

/// The case, and how each of its games ended.
fn show_games(case: &Case, outcomes: &[Outcome]) -> Result<()> {
    let untold = outcomes.iter().map(|outcome| &outcome.untold_lies);
    for lie in in_every_list(case.lies(), untold) {
        note(format_args!("warning: \"{lie}\" made no reply false"));
    }
    print_line(format_args!("{case}\n"))?;
    outcomes.iter().try_for_each(print_line)
}

pub fn shrink(args: ShrinkArgs) -> Result {
    // Before the input is read, since a child's standard input is its parent's orders.
    solver::serve_if_child();
    let target = args.input.target;
    let (input, Some(case)) = args.input.read()? else {
        return Err(Error::bad_input(
            "only the targets that play the solver shrink; use `cargo fuzz tmin`",
        ));
    };
    let progress = progress::line();
    progress.set_message("shrinking");
    let result = solver::shrink(case);
    drop(progress);
    let Err(failure) = result else {
        return Err(input.error(
            "our solver passes it, so there is nothing to shrink. For a solver of your own, use \
             `testkit::Hunt::shrink`",
        ));
    };
    let small = failure.case().expect("a hunt's failure has its case");
    print_line(&failure)?;

    let folder = args.into.join(target.name);
    make_folder(&folder)?;
    let stem = file_stem(args.name.as_deref().unwrap_or(failure.kind()));
    let path = write_new(&folder, &stem, "txt", format!("{small}\n").as_bytes())?;
    print_line(format_args!("Saved as {}", shown(&path)))?;
    Ok(Status::Success)
}

fn make_folder(folder: &Path) -> Result<()> {
    let failed = |error| Error::tool(format_args!("cannot create {}: {error}", shown(folder)));
    fs::create_dir_all(folder).map_err(failed)
}

/// The words of `name`, joined by hyphens.
fn file_stem(name: &str) -> String {
    let words = name.split(|each: char| !each.is_alphanumeric());
    let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
    if words.is_empty() {
        "case".into()
    } else {
        words.join("-").to_lowercase()
    }
}

//! `cargo replay` and `cargo shrink`: from a fuzzer's artifact to a stored regression.

use std::fs;
use std::path::{Path, PathBuf};

use grasshopper::testkit::{Case, Failure};
use grasshopper::unstable::isolation::{self, NewProcess};
use grasshopper::unstable::targets::{Target, solver};
use grasshopper::unstable::test_file::MAX_BYTES;

use super::console::{note, print_line};
use super::exit::{Error, Result, Status};
use super::files::{Input, write_new};
use super::progress;

/// Run a fuzz target's oracle on one input
#[derive(clap::Args)]
pub struct ReplayArgs {
    /// The fuzz target
    #[arg(value_parser = target)]
    target: Target,

    /// A fuzzer's artifact, or a case in a .txt or .in file [default: a case on standard input]
    file: Option<PathBuf>,
}

/// Shrink a failure of `honest`, `lying` or `mislead`, and save it as a regression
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
    let named = Target::ALL.into_iter().find(|target| target.name == name);
    named.ok_or_else(|| {
        format!(
            "the targets are {}",
            Target::ALL.map(|each| each.name).join(", ")
        )
    })
}

impl ReplayArgs {
    /// The file, and its case if the target plays cases.
    fn read(&self) -> Result<(Input, Option<Case>)> {
        let path = self.file.as_deref();
        let is_text = path.is_none_or(|path| path == "-" || Target::is_text(path));
        let input = Input::read(path, MAX_BYTES)?;
        let case = self
            .target
            .case(&input.bytes, is_text)
            .map_err(|error| input.error(error))?;
        if let Some(case) = &case {
            case.guard()
                .bound(case.size())
                .map_err(|error| input.error(error))?;
        }
        Ok((input, case))
    }

    /// Runs `replay` again, where nothing is left of another game and a hang can be ended.
    fn new_process(&self) -> NewProcess {
        NewProcess::new(&["replay", self.target.name], self.target.name, "")
    }
}

pub fn replay(args: ReplayArgs) -> Result {
    let target = args.target;
    isolation::serve(
        || target.name.into(),
        |_, case| solver::check(case).map(drop),
    );
    let result = match args.read()? {
        (_, Some(case)) => replay_case(&args, &case),
        (input, None) => target
            .run_bytes(&input.bytes)
            .map(|()| target.describe(&input.bytes) + "\n"),
    };
    match &result {
        Ok(shown) => print_line(format_args!("{shown}\nIt passes."))?,
        Err(report) => print_line(report.trim_end())?,
    }
    Ok(Status::failed_if(result.is_err()))
}

/// The case and how each of its games ended, or the report of its failure.
fn replay_case(args: &ReplayArgs, case: &Case) -> std::result::Result<String, String> {
    let outcomes = args.target.run_case(case)?;
    if let Some(failure) = args.new_process().failure_after_an_earlier_game(case) {
        return Err(args.target.report(&failure));
    }
    for lie in case.lies() {
        if outcomes
            .iter()
            .all(|outcome| outcome.untold_lies.contains(lie))
        {
            note(format_args!("warning: \"{lie}\" made no reply false"));
        }
    }
    Ok(outcomes.iter().fold(format!("{case}\n"), |shown, outcome| {
        format!("{shown}\n{outcome}")
    }))
}

pub fn shrink(args: ShrinkArgs) -> Result {
    let (target, process) = (args.input.target, args.input.new_process());
    let (input, Some(case)) = args.input.read()? else {
        return Err(Error::bad_input(
            "only `honest`, `lying` and `mislead` shrink; use `cargo fuzz tmin`",
        ));
    };
    // A process that gives no verdict has crashed, as on a stack overflow.
    let fails = |case: &Case| {
        process
            .play(case)
            .unwrap_or_else(|end| Err(Failure::new("crash", end)))
            .err()
    };
    let Some(failure) = fails(&case).or_else(|| process.failure_after_an_earlier_game(&case))
    else {
        return Err(input.error("it passes, so there is nothing to shrink"));
    };
    let progress = progress::line();
    let case = failure.case().cloned().unwrap_or(case);
    let (small, failure) = grasshopper::unstable::shrink_failure(failure, case, |case| {
        progress.set_message(format!("shrinking: trying N = {}", case.size().buttons()));
        fails(case)
    });
    drop(progress);
    let needs = if small.earlier().is_empty() {
        ""
    } else {
        "\nIt needs the earlier game below."
    };
    print_line(format_args!(
        "{}: {}{needs}\n\n{small}\n",
        failure.kind(),
        failure.detail()
    ))?;

    let folder = args.into.join(target.name);
    make_folder(&folder)?;
    let stem = file_stem(args.name.as_deref().unwrap_or(failure.kind()));
    let path = write_new(&folder, &stem, "txt", format!("{small}\n").as_bytes())?;
    print_line(format_args!("Saved as {}", path.display()))?;
    Ok(Status::Success)
}

fn make_folder(folder: &Path) -> Result<()> {
    let failed = |error| Error::tool(format_args!("cannot create {}: {error}", folder.display()));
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

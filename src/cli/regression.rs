//! `cargo replay` and `cargo shrink`: from a fuzzer's artifact to a stored regression.

use std::fs;
use std::path::{Path, PathBuf};

use grasshopper::game::test_file::MAX_BYTES;
use grasshopper::targets::Target;
use grasshopper::testkit;

use super::console::print_line;
use super::exit::{Error, Result, Status};
use super::files::{Input, write_new};

/// Run a fuzz target's oracle on one input
#[derive(clap::Args)]
pub struct ReplayArgs {
    /// The fuzz target
    #[arg(value_parser = target)]
    target: Target,

    /// A fuzzer's artifact, or a case in a .txt or .in file [default: a case on standard input]
    file: Option<PathBuf>,
}

/// Shrink a failure of `honest` or `lying`, and save it as a regression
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
    /// The file, and whether it is text.
    fn read(&self) -> Result<(Input, bool)> {
        let path = self.file.as_deref();
        let is_text = path.is_none_or(|path| path == "-" || Target::is_text(path));
        Ok((Input::read(path, MAX_BYTES)?, is_text))
    }
}

pub fn replay(args: ReplayArgs) -> Result {
    let (input, is_text) = args.read()?;
    let result = args.target.run_stored(&input.bytes, is_text);
    let result = result.map_err(|error| input.error(error))?;
    print_line(
        result
            .as_ref()
            .map_or_else(|report| report.trim_end(), |()| "It passes."),
    )?;
    Ok(Status::failed_if(result.is_err()))
}

pub fn shrink(args: ShrinkArgs) -> Result {
    let (target, (input, is_text)) = (args.input.target, args.input.read()?);
    let case = target.case(&input.bytes, is_text);
    let Some(case) = case.map_err(|error| input.error(error))? else {
        return Err(Error::bad_input(
            "only `honest` and `lying` shrink; use `cargo fuzz tmin`",
        ));
    };
    let Err(mut failure) = target.check(&case) else {
        return Err(input.error("it passes, so there is nothing to shrink"));
    };
    let small = testkit::shrink(case, |case| {
        let again = target.check(case).err();
        let same = again.filter(|again| again.kind == failure.kind);
        same.map(|same| failure = same).is_some()
    });
    print_line(format_args!("{failure}\n\n{small}\n"))?;

    let folder = args.into.join(target.name);
    make_folder(&folder)?;
    let stem = file_stem(args.name.as_ref().unwrap_or(&failure.kind));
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

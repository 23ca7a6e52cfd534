//! The user's compiler, with our flags and theirs.

use std::env;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use super::Toolchain;
use crate::judge::process::{Launch, ToolRun, run_tool};
use crate::judge::{Error, Result};

pub type Args<'a> = &'a [&'a dyn AsRef<OsStr>];

pub struct Compiler {
    /// Such as `$CXX`, which may have flags of its own, and then our flags.
    command: Vec<String>,
    /// Such as `$CXXFLAGS`. They follow the files, so that they can name libraries.
    user_flags: Vec<String>,
    /// Takes its temporary files, so that none outlives an interrupted build.
    scratch: PathBuf,
    if_missing: String,
}

impl Compiler {
    pub fn new(toolchain: &Toolchain, sanitize: bool, scratch: &Path) -> Result<Self> {
        let variable = toolchain.compiler_variable;
        let mut command = words_of(variable)?;
        let user_flags = words_of(toolchain.flags_variable)?;
        if command.is_empty() {
            command.push(toolchain.compiler.into());
        }
        for flag in toolchain.flags {
            let replaces_it =
                |word: &String| flag.replaced_by.iter().any(|it| word.starts_with(it));
            if !command.iter().chain(&user_flags).any(replaces_it) {
                command.push(flag.text.into());
            }
        }
        if sanitize {
            command.extend(toolchain.sanitizers.iter().map(|&flag| flag.into()));
        }
        Ok(Self {
            command,
            user_flags,
            scratch: scratch.into(),
            if_missing: format!(
                "install {}, or set {variable} to a compiler",
                toolchain.install
            ),
        })
    }

    /// What the compiler has said, which a failure has as [`Error::Compile`].
    pub fn run(&self, args: Args) -> Result<String> {
        self.run_overriding(args, &[])
    }

    /// `last` follows even the user's flags: it overrides them, and an `-x` in it is not for their files.
    pub fn run_overriding(&self, args: Args, last: Args) -> Result<String> {
        let mut command: Vec<OsString> = self.command.iter().map(OsString::from).collect();
        command.extend(args.iter().map(|arg| arg.as_ref().into()));
        command.extend(self.user_flags.iter().map(OsString::from));
        command.extend(last.iter().map(|arg| arg.as_ref().into()));
        let run = self.start(command)?;
        if run.succeeded {
            Ok(run.words())
        } else {
            Err(Error::Compile(run.words()))
        }
    }

    /// Runs any tool of the build.
    pub fn start(&self, command: Vec<OsString>) -> Result<ToolRun> {
        let mut launch = Launch::new(command);
        launch.env = vec![
            ("TMPDIR", self.scratch.clone().into()),
            // Its messages are read in English, and in UTF-8.
            ("LANGUAGE", "en".into()),
            ("LC_ALL", "C.UTF-8".into()),
            // Cargo may have set this for us. It unlocks features that a real judge refuses.
            ("RUSTC_BOOTSTRAP", "".into()),
        ];
        run_tool(&launch, &self.if_missing)
    }
}

/// The value of an environment variable, split as a shell would.
fn words_of(variable: &str) -> Result<Vec<String>> {
    let value = env::var_os(variable).unwrap_or_default();
    value.to_str().and_then(shlex::split).ok_or_else(|| {
        Error::BadSolution(format!("{variable} has an unclosed quote, or is not UTF-8"))
    })
}

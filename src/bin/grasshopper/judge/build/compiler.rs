//! The user's compiler, with our flags and theirs.

use std::env;
use std::ffi::{OsStr, OsString};
use std::path::Path;

use super::{Toolchain, contains};
use crate::judge::process::{Launch, MEGABYTE, ToolRun, address_space_allowed, run_tool};
use crate::judge::{Error, Result};

/// What compilers, linkers and the system say when the machine is at fault. No exit status tells.
const BREAKDOWNS: [&str; 17] = [
    "No space left on device",
    "Disk quota exceeded",
    "File size limit exceeded",
    "File too large",
    "Cannot allocate memory",
    "out of memory",
    "memory exhausted",
    "memory allocation of",
    "insufficient memory",
    "insufficient resources",
    "error while loading shared libraries",
    "signal terminated program",
    "unable to execute command",
    "Error occurred during initialization of VM",
    // After these, GCC may give a wrong reason for a full disk.
    "fatal error: when writing output to",
    "fatal error: error writing to",
    "fatal error: error closing",
];

/// Flags that bring in a library or more flags, from a file that may change unseen.
const READING_FLAGS: [&str; 4] = ["@", "-l", "-L", "-Wl,"];

pub type Args<'a> = &'a [&'a dyn AsRef<OsStr>];

pub struct Compiler<'a> {
    /// Such as `$CXX`, which may have flags of its own.
    command: Vec<String>,
    our_flags: Vec<&'static str>,
    /// Such as `$CXXFLAGS`. They follow the files, so that they can name libraries.
    user_flags: Vec<String>,
    version: String,
    /// Takes its temporary files, so that none outlives an interrupted build.
    scratch: &'a Path,
    source_text: &'a [u8],
    if_missing: String,
}

impl<'a> Compiler<'a> {
    pub fn new(
        toolchain: &Toolchain,
        sanitize: bool,
        scratch: &'a Path,
        source_text: &'a [u8],
    ) -> Result<Self> {
        let variable = toolchain.compiler_variable;
        let mut command = words_of(variable)?;
        let user_flags = words_of(toolchain.flags_variable)?;
        if command.is_empty() {
            command.push(toolchain.compiler.into());
        }
        let mut our_flags = Vec::new();
        for flag in toolchain.flags {
            let mut given = command.iter().chain(&user_flags);
            if !given.any(|word| starts_with_any(word, flag.replaced_by)) {
                our_flags.push(flag.text);
            }
        }
        if sanitize {
            our_flags.extend(toolchain.sanitizers);
        }
        let mut compiler = Self {
            command,
            our_flags,
            user_flags,
            version: String::new(),
            scratch,
            source_text,
            if_missing: format!(
                "install {}, or set {variable} to a compiler",
                toolchain.install
            ),
        };
        let mut ask_version = compiler.bare_command();
        ask_version.push("--version".into());
        compiler.version = compiler.start(ask_version)?.stdout;
        Ok(compiler)
    }

    /// Everything about the compiler that can change a build, or `None` if that is not known.
    pub fn identity(&self) -> Option<String> {
        if self.given_flags().any(|flag| reads_a_file(flag)) {
            return None;
        }
        Some(format!(
            "{:?} {:?} {:?} {}",
            self.command, self.our_flags, self.user_flags, self.version
        ))
    }

    /// The user's flags, from either variable.
    pub fn given_flags(&self) -> impl Iterator<Item = &String> {
        // The compiler's name may follow a wrapper's, as in `ccache g++`.
        let is_program = |word: &&String| !word.starts_with(['-', '@']);
        self.command
            .iter()
            .skip_while(is_program)
            .chain(&self.user_flags)
    }

    fn bare_command(&self) -> Vec<OsString> {
        self.command.iter().map(OsString::from).collect()
    }

    /// Another program of the same installation.
    pub fn sibling(&self, name: &str) -> OsString {
        Path::new(&self.command[0]).with_file_name(name).into()
    }

    /// The error has the compiler's own words.
    pub fn run(&self, args: Args) -> Result<()> {
        self.run_overriding(args, &[])
    }

    /// `last` follows even the user's flags: it overrides them, and an `-x` in it is not for their files.
    pub fn run_overriding(&self, args: Args, last: Args) -> Result<()> {
        let mut command = self.bare_command();
        command.extend(self.our_flags.iter().map(OsString::from));
        command.extend(args.iter().map(|arg| arg.as_ref().into()));
        command.extend(self.user_flags.iter().map(OsString::from));
        command.extend(last.iter().map(|arg| arg.as_ref().into()));
        let run = self.start(command)?;
        if run.succeeded {
            return Ok(());
        }
        let printed = run.stderr + &run.stdout;
        let words = printed.trim_end();
        if self.has_broken_down(words) {
            let mut message = "the compiler could not finish".to_string();
            if let Some(allowed) = address_space_allowed() {
                message += &format!(" in the {} MB that `ulimit -v` allows", allowed / MEGABYTE);
            }
            return Err(Error::Tool(format!("{message}\n{words}")));
        }
        Err(Error::Compile(words.into()))
    }

    fn has_broken_down(&self, words: &str) -> bool {
        // An error may quote the source, which can say anything.
        BREAKDOWNS
            .iter()
            .any(|sign| words.contains(sign) && !contains(self.source_text, sign))
    }

    /// Runs any tool of the build.
    pub fn start(&self, command: Vec<OsString>) -> Result<ToolRun> {
        let mut launch = Launch::new(command);
        launch.env = vec![
            ("TMPDIR", self.scratch.into()),
            // Its messages are read in English.
            ("LANGUAGE", "en".into()),
            // Cargo may have set this for us. It unlocks features that a real judge refuses.
            ("RUSTC_BOOTSTRAP", "".into()),
        ];
        run_tool(&launch, &self.if_missing)
    }
}

fn starts_with_any(word: &str, starts: &[&str]) -> bool {
    starts.iter().any(|start| word.starts_with(start))
}

fn reads_a_file(flag: &str) -> bool {
    let value = flag.rsplit('=').next().unwrap_or(flag);
    starts_with_any(flag, &READING_FLAGS) || Path::new(value).is_file()
}

/// The value of an environment variable, split as a shell would.
fn words_of(variable: &str) -> Result<Vec<String>> {
    let value = env::var_os(variable).unwrap_or_default();
    value.to_str().and_then(shlex::split).ok_or_else(|| {
        Error::BadSolution(format!("{variable} has an unclosed quote, or is not UTF-8"))
    })
}

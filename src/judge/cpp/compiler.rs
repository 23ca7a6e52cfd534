//! The user's C++ compiler, with our flags and theirs.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use crate::judge::process::{Launch, ToolRun, run_tool};
use crate::judge::{Error, Result};

const FLAGS: [&str; 2] = ["-O2", "-std=gnu++20"];

/// Undefined behaviour must end the run, or it would get no verdict.
const SANITIZE: [&str; 3] = [
    "-g",
    "-fsanitize=address,undefined",
    "-fno-sanitize-recover=all",
];

pub struct Compiler {
    /// `$CXX`, then our flags.
    command: Vec<String>,
    /// `$CXXFLAGS`. They go last, so that they override ours and can name libraries.
    user_flags: Vec<String>,
    /// Takes its temporary files, so that none outlives an interrupted build.
    scratch: PathBuf,
    identity: String,
}

impl Compiler {
    pub fn new(sanitize: bool, scratch: &Path) -> Result<Self> {
        let mut command = words_of("CXX")?;
        if command.is_empty() {
            command.push("g++".into());
        }
        command.extend(FLAGS.map(String::from));
        if sanitize {
            command.extend(SANITIZE.map(String::from));
        }
        let mut compiler = Self {
            command,
            user_flags: words_of("CXXFLAGS")?,
            scratch: scratch.into(),
            identity: String::new(),
        };
        let version = compiler.run(&["--version".as_ref()])?.stdout;
        compiler.identity = format!("{:?} {:?} {version}", compiler.command, compiler.user_flags);
        Ok(compiler)
    }

    /// Everything about the compiler that can change a build.
    pub fn identity(&self) -> &str {
        &self.identity
    }

    pub fn build(&self, args: &[&Path], output: &Path) -> Result<()> {
        self.output_of(&[args, &["-o".as_ref(), output]].concat())
            .map(drop)
    }

    /// Its standard output, or its own words if it fails.
    pub fn output_of(&self, args: &[&Path]) -> Result<String> {
        let run = self.run(args)?;
        if run.succeeded {
            Ok(run.stdout)
        } else {
            Err(Error::Compile(run.stderr.trim_end().into()))
        }
    }

    fn run(&self, args: &[&Path]) -> Result<ToolRun> {
        let mut command: Vec<OsString> = self.command.iter().map(OsString::from).collect();
        command.extend(args.iter().map(OsString::from));
        command.extend(self.user_flags.iter().map(OsString::from));
        let mut launch = Launch::new(command);
        launch.env.push(("TMPDIR", self.scratch.clone().into()));
        let advice = "install g++ (on Debian or Ubuntu: apt install g++), or set CXX to a compiler";
        run_tool(&launch, advice)
    }
}

fn words_of(variable: &str) -> Result<Vec<String>> {
    let value = env::var_os(variable).unwrap_or_default();
    value.to_str().and_then(shlex::split).ok_or_else(|| {
        Error::BadSolution(format!("{variable} has an unclosed quote, or is not UTF-8"))
    })
}

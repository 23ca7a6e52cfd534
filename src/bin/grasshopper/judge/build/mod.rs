//! Builds a source file as a judge would.

pub mod c_family;
mod compiler;
mod headers;
pub mod java;

use std::path::{Path, PathBuf};
use std::{env, fs};

use super::process::{MEGABYTE, address_space_allowed};
use super::solution::Program;
use super::{Error, Result, shown};
use compiler::Compiler;

/// What the sanitizers are told, unless the user has set these. Leaks are no fault on a judge, and
/// freed memory held in quarantine would count as used. A fault inside the library needs a stack
/// trace to name the solution's line.
const SANITIZER_OPTIONS: [(&str, &str); 2] = [
    (
        "ASAN_OPTIONS",
        "detect_leaks=0:quarantine_size_mb=16:print_legend=0:handle_abort=1",
    ),
    ("UBSAN_OPTIONS", "print_stacktrace=1"),
];

/// The address sanitizer reserves a shadow of all memory that there could be.
const SANITIZER_RESERVED_BYTES: u64 = 24 << 40;

const TRY_SANITIZERS: &str = "Add --sanitize to see the line";

const NEEDS_THE_PROTOCOL: &str = "Only C++ may submit a function: this needs a `main` that speaks \
    the text protocol. It reads \"T N S\". Then it prints each combo as \"? k b1 … bk\" and reads its \
    damage, and prints each answer as \"! ABCBBA\".";

/// What the user asks of a build.
#[derive(Clone, Copy)]
pub struct Options {
    pub sanitize: bool,
    /// The limit under which it will run, in bytes.
    pub memory: u64,
}

/// How a language is built.
pub struct Toolchain {
    /// The environment variables for the user's own compiler and flags.
    pub compiler_variable: &'static str,
    pub flags_variable: &'static str,
    pub compiler: &'static str,
    /// What to install if the compiler is missing.
    pub install: &'static str,
    pub flags: &'static [Flag],
    /// Empty if it has none.
    pub sanitizers: &'static [&'static str],
    /// Whether a solution may be the statement's function alone.
    pub takes_a_function: bool,
    /// A source that any working compiler builds.
    pub trivial: &'static str,
    pub recipe: fn(&Compilation) -> Result<Program>,
}

/// A flag of ours.
pub struct Flag {
    pub text: &'static str,
    /// It is left out if a flag of the user's begins with one of these.
    pub replaced_by: &'static [&'static str],
}

/// One source file on its way to a program.
pub struct Compilation<'a> {
    source: &'a Path,
    text: &'a [u8],
    /// It takes all that the build writes.
    folder: &'a Path,
    compiler: &'a Compiler,
    options: Options,
}

/// Builds `source`, which holds `text`, in `folder`.
pub fn build(
    toolchain: &Toolchain,
    source: &Path,
    text: &[u8],
    folder: &Path,
    options: Options,
) -> Result<Program> {
    if options.sanitize {
        check_address_space("--sanitize", SANITIZER_RESERVED_BYTES)?;
    }
    let compilation = Compilation {
        source,
        text,
        folder,
        compiler: &Compiler::new(toolchain, options.sanitize, folder)?,
        options,
    };
    let mut program = match (toolchain.recipe)(&compilation) {
        Err(Error::Compile(words)) => {
            compilation.check_compiler(toolchain)?;
            return Err(compilation.explain(toolchain, &words));
        }
        other => other?,
    };
    if options.sanitize {
        for (variable, ours) in SANITIZER_OPTIONS {
            let value = env::var_os(variable).unwrap_or(ours.into());
            program.launch.env.push((variable, value));
        }
    } else if !toolchain.sanitizers.is_empty() {
        program.advice.if_it_crashes = Some(TRY_SANITIZERS);
    }
    Ok(program)
}

/// The recipe for Rust.
pub fn rust(compilation: &Compilation) -> Result<Program> {
    let program = compilation.program();
    let compiler = compilation.compiler;
    compiler.run(&[&compilation.source, &"-o", &program])?;
    Ok(Program::new(vec![program.into()]))
}

impl Compilation<'_> {
    /// A failed build is the solution's fault only if the same compiler and flags can build another.
    fn check_compiler(&self, toolchain: &Toolchain) -> Result<()> {
        let folder = &self.folder.join("check");
        let extension = self.source.extension().unwrap_or_default();
        let source = &folder.join("trivial").with_extension(extension);
        fs::create_dir(folder)?;
        fs::write(source, toolchain.trivial)?;
        let trivial = Compilation {
            source,
            text: toolchain.trivial.as_bytes(),
            folder,
            ..*self
        };
        match (toolchain.recipe)(&trivial) {
            Err(Error::Compile(words)) => Err(Error::Tool(format!(
                "the compiler cannot build even a trivial program here; check {} and {}\n{words}",
                toolchain.compiler_variable, toolchain.flags_variable
            ))),
            other => other.map(drop),
        }
    }

    /// The error for a solution of which the compiler has said `words`.
    fn explain(&self, toolchain: &Toolchain, words: &str) -> Error {
        let mut words = words.replace(&*self.source.to_string_lossy(), &shown(self.source));
        let is_only_a_function = self.mentions("olumsuz") && !self.mentions("main");
        if is_only_a_function && !toolchain.takes_a_function {
            words += &format!("\n{NEEDS_THE_PROTOCOL}");
        }
        Error::Compile(words)
    }

    fn program(&self) -> PathBuf {
        self.folder.join("program")
    }

    fn mentions(&self, text: &str) -> bool {
        contains(self.text, text)
    }
}

/// A runtime that cannot start would fail every test, through no fault of the solution.
fn check_address_space(what: &str, needed: u64) -> Result<()> {
    match address_space_allowed() {
        Some(allowed) if allowed < needed => Err(Error::Tool(format!(
            "`ulimit -v` allows {} MB of address space, and {what} reserves up to {} MB, \
             though it uses far less",
            allowed / MEGABYTE,
            needed / MEGABYTE
        ))),
        _ => Ok(()),
    }
}

fn contains(bytes: &[u8], text: &str) -> bool {
    memchr::memmem::find(bytes, text.as_bytes()).is_some()
}

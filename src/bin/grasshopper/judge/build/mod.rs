//! Builds a source file as a judge would, and caches the result.

pub mod c_family;
mod cache;
mod compiler;
mod headers;
pub mod java;
mod makefile;
pub mod rust;
mod scratch;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{env, fs};

use sha2::{Digest, Sha256};

use super::process::{Launch, MEGABYTE, Wiring, address_space_allowed};
use super::{Error, Result, shown};
use cache::Cache;
use compiler::Compiler;
pub use scratch::Scratch;

/// Leaks are no fault on a judge, and freed memory held in quarantine would count as used.
const ASAN_OPTIONS: &str = "detect_leaks=0:quarantine_size_mb=16:print_legend=0";

/// The address sanitizer reserves a shadow of all memory that there could be.
const SANITIZER_RESERVED_BYTES: u64 = 24 << 40;

/// It changes whenever a build that is already in a cache could be wrong for its key.
const CACHE_FORMAT: &str = "2";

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
    pub recipe: &'static dyn Recipe,
}

/// A flag of ours.
pub struct Flag {
    pub text: &'static str,
    /// It is left out if a flag of the user's begins with one of these.
    pub replaced_by: &'static [&'static str],
}

/// The steps that differ from one language to another.
pub trait Recipe: Sync {
    /// All that the build reads besides the source, or `None` if that is not known for certain.
    fn inputs(&self, compilation: &Compilation) -> Result<Option<Vec<Vec<u8>>>>;

    /// Writes [`Compilation::program`]. It follows [`inputs`](Self::inputs), and may use what that left.
    fn compile(&self, compilation: &Compilation) -> Result<Wiring>;

    /// What runs the build under a limit of so much `memory`.
    fn command(&self, compilation: &Compilation, _memory: u64) -> Vec<OsString> {
        vec![compilation.program().into()]
    }

    /// The address space that its runtime takes just to start, under the same limit.
    fn reserved_bytes(&self, _memory: u64) -> u64 {
        0
    }

    /// Whether a solution may be the statement's function alone.
    fn takes_a_function(&self) -> bool {
        false
    }

    /// The likely cause, if the build turns out not to speak the protocol at all.
    fn advice(&self, _: &Compilation, _: Wiring) -> Option<&'static str> {
        None
    }
}

/// One source file on its way to a program.
pub struct Compilation<'a> {
    source: &'a Path,
    /// The source as it was when the compilation began.
    text: &'a [u8],
    scratch: &'a Path,
    compiler: Compiler<'a>,
}

pub struct Build {
    pub launch: Launch,
    pub advice: Option<&'static str>,
    /// It has the program's own copy, so the cache can be deleted at any time.
    pub scratch: Scratch,
}

pub fn build(toolchain: &Toolchain, source: &Path, options: Options) -> Result<Build> {
    let Options { sanitize, memory } = options;
    let recipe = toolchain.recipe;
    if sanitize {
        check_address_space("--sanitize", SANITIZER_RESERVED_BYTES)?;
    }
    check_address_space("the language's runtime", recipe.reserved_bytes(memory))?;

    let scratch = Scratch::new()?;
    let text = read(source)?;
    let compilation = Compilation {
        source,
        text: &text,
        scratch: scratch.path(),
        compiler: Compiler::new(toolchain, sanitize, scratch.path(), &text)?,
    };
    let wiring = match compilation.fetch_or_compile(recipe) {
        Err(Error::Compile(words)) => {
            let mut words = words.replace(&*source.to_string_lossy(), &shown(source));
            let is_only_a_function =
                compilation.mentions("olumsuz") && !compilation.mentions("main");
            if is_only_a_function && !recipe.takes_a_function() {
                words += &format!("\n{NEEDS_THE_PROTOCOL}");
            }
            return Err(Error::Compile(words));
        }
        other => other?,
    };
    let mut launch = Launch::new(recipe.command(&compilation, memory));
    launch.wiring = wiring;
    if sanitize && env::var_os("ASAN_OPTIONS").is_none() {
        launch.env.push(("ASAN_OPTIONS", ASAN_OPTIONS.into()));
    }
    Ok(Build {
        launch,
        advice: recipe.advice(&compilation, wiring),
        scratch,
    })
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

impl Compilation<'_> {
    fn program(&self) -> PathBuf {
        self.scratch.join("program")
    }

    fn mentions(&self, text: &str) -> bool {
        contains(self.text, text)
    }

    fn fetch_or_compile(&self, recipe: &dyn Recipe) -> Result<Wiring> {
        let (Some(key), Some(cache)) = (self.key(recipe)?, Cache::find()) else {
            return recipe.compile(self);
        };
        if let Some(wiring) = cache.fetch(&key, &self.program()) {
            return Ok(wiring);
        }
        let wiring = recipe.compile(self)?;
        // A file that was saved again during the build must not be cached as its old self.
        if self.key(recipe)?.as_ref() == Some(&key) && read(self.source)? == self.text {
            cache.store(&key, &self.program(), wiring)?;
        }
        Ok(wiring)
    }

    /// A hash of all that goes into the build, if that is known.
    fn key(&self, recipe: &dyn Recipe) -> Result<Option<String>> {
        let (Some(inputs), Some(compiler)) = (recipe.inputs(self)?, self.compiler.identity())
        else {
            return Ok(None);
        };
        // Each part is hashed alone, so that bytes cannot pass from one part to the next unseen.
        let mut hasher = Sha256::new();
        hasher.update(Sha256::digest(env!("CARGO_PKG_VERSION")));
        hasher.update(Sha256::digest(CACHE_FORMAT));
        hasher.update(Sha256::digest(compiler));
        hasher.update(Sha256::digest(self.text));
        for input in inputs {
            hasher.update(Sha256::digest(input));
        }
        let hash = hasher.finalize();
        Ok(Some(
            hash.iter().map(|byte| format!("{byte:02x}")).collect(),
        ))
    }

    /// Reads a file that the compiler wrote, without the scratch folder's ever-changing name.
    fn read_output(&self, path: &Path) -> Result<Vec<u8>> {
        let name = self.scratch.file_name().unwrap_or_default();
        let name = name.as_encoded_bytes();
        let mut bytes = fs::read(path)?;
        let starts: Vec<usize> = memchr::memmem::find_iter(&bytes, name).collect();
        for start in starts {
            bytes[start..][..name.len()].fill(b'-');
        }
        Ok(bytes)
    }
}

fn contains(bytes: &[u8], text: &str) -> bool {
    memchr::memmem::find(bytes, text.as_bytes()).is_some()
}

fn read(source: &Path) -> Result<Vec<u8>> {
    fs::read(source).map_err(|error| Error::bad_solution(source, error))
}

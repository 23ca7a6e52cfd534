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

use super::process::{Launch, Wiring};
use super::{Error, Result};
use cache::Cache;
use compiler::Compiler;
pub use scratch::Scratch;

/// Leaks are no fault on a judge, and freed memory held in quarantine would count as used.
const ASAN_OPTIONS: &str = "detect_leaks=0:quarantine_size_mb=16:print_legend=0";

/// How a language is built.
pub struct Toolchain {
    /// The environment variables for the user's compiler and flags.
    pub variables: [&'static str; 2],
    pub compiler: &'static str,
    /// What to install if the compiler is missing.
    pub install: &'static str,
    pub flags: &'static [Flag],
    /// Empty if it has none.
    pub sanitizers: &'static [&'static str],
    pub recipe: &'static dyn Recipe,
}

/// A flag of ours, and the beginnings of the user's flags that replace it.
pub struct Flag(pub &'static str, pub &'static [&'static str]);

/// The steps that differ from one language to another.
pub trait Recipe: Sync {
    /// All that the build reads besides the source, or `None` if that is not known for certain.
    fn inputs(&self, job: &Job) -> Result<Option<Vec<Vec<u8>>>>;

    /// Writes [`Job::program`]. It follows [`inputs`](Self::inputs), and may use what that left.
    fn compile(&self, job: &Job) -> Result<Wiring>;

    fn command(&self, job: &Job) -> Vec<OsString> {
        vec![job.program().into()]
    }

    /// The likely cause, if the build turns out not to speak the protocol at all.
    fn advice(&self, _: &Job, _: Wiring) -> Option<&'static str> {
        None
    }
}

/// One source file on its way to a program.
pub struct Job<'a> {
    source: &'a Path,
    /// The source as it was when the job began.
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

pub fn build(toolchain: &Toolchain, source: &Path, sanitize: bool) -> Result<Build> {
    let (scratch, text, recipe) = (Scratch::new()?, read(source)?, toolchain.recipe);
    let job = Job {
        source,
        text: &text,
        scratch: scratch.path(),
        compiler: Compiler::new(toolchain, sanitize, scratch.path(), &text)?,
    };
    let wiring = job.fetch_or_compile(recipe)?;
    let mut launch = Launch::new(recipe.command(&job));
    launch.wiring = wiring;
    if sanitize && env::var_os("ASAN_OPTIONS").is_none() {
        launch.env.push(("ASAN_OPTIONS", ASAN_OPTIONS.into()));
    }
    Ok(Build {
        launch,
        advice: recipe.advice(&job, wiring),
        scratch,
    })
}

impl Job<'_> {
    fn program(&self) -> PathBuf {
        self.scratch.join("program")
    }

    fn mentions(&self, text: &str) -> bool {
        contains(self.text, text)
    }

    fn fetch_or_compile(&self, recipe: &dyn Recipe) -> Result<Wiring> {
        let Some((key, cache)) = self.key(recipe)?.zip(Cache::find()) else {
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
        let Some((inputs, compiler)) = recipe.inputs(self)?.zip(self.compiler.identity()) else {
            return Ok(None);
        };
        let known = [
            env!("CARGO_PKG_VERSION").as_bytes(),
            compiler.as_bytes(),
            self.text,
        ];
        let mut hasher = Sha256::new();
        for part in known.into_iter().chain(inputs.iter().map(Vec::as_slice)) {
            hasher.update(Sha256::digest(part));
        }
        let digits = hasher
            .finalize()
            .into_iter()
            .map(|byte| format!("{byte:02x}"));
        Ok(Some(digits.collect()))
    }

    /// Reads a file that the compiler wrote, without the scratch folder's ever-changing name.
    fn read_output(&self, path: &Path) -> Result<Vec<u8>> {
        let name = self.scratch.file_name().unwrap_or_default();
        let (mut bytes, name) = (fs::read(path)?, name.as_encoded_bytes());
        for start in Vec::from_iter(memchr::memmem::find_iter(&bytes, name)) {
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

//! Builds a C++ file as a judge would, and caches the result.

mod cache;
mod compiler;
mod headers;

use std::path::{Path, PathBuf};
use std::{env, fs};

use sha2::{Digest, Sha256};

use super::process::{Launch, Wiring};
use super::{Error, Result};
use cache::Cache;
pub use cache::Scratch;
use compiler::Compiler;

const SHIM: &str = include_str!("shim.cpp");

/// Leaks are no fault on a judge, and freed memory held in quarantine would count as used.
const ASAN_OPTIONS: &str = "detect_leaks=0:quarantine_size_mb=16:print_legend=0";

/// How to start the build of `source`, and the folder that holds it if the cache cannot.
pub fn build(source: &Path, sanitize: bool) -> Result<(Launch, Option<Scratch>)> {
    let (cache, scratch) = Cache::open()?;
    let compiler = Compiler::new(sanitize, scratch.path())?;
    let headers = headers::list(&compiler, source)?;
    let key = fingerprint(&compiler, source, &headers)?;

    let (program, wiring) = match cache.find(&key) {
        Some(cached) => cached,
        None => {
            let (program, wiring) = compile(&compiler, source, &headers, scratch.path())?;
            // A file that was saved again during the build must not be cached as its old self.
            if fingerprint(&compiler, source, &headers)? != key {
                return Err(Error::Tool(
                    "the source changed while it was compiled".into(),
                ));
            }
            (cache.store(&key, &program, wiring)?, wiring)
        }
    };

    let mut launch = Launch::new(vec![program.into()]);
    launch.wiring = wiring;
    if sanitize && env::var_os("ASAN_OPTIONS").is_none() {
        launch.env.push(("ASAN_OPTIONS", ASAN_OPTIONS.into()));
    }
    Ok((launch, cache.is_temporary().then_some(scratch)))
}

fn fingerprint(compiler: &Compiler, source: &Path, headers: &[PathBuf]) -> Result<String> {
    let mut hasher = Sha256::new();
    let mut add = |bytes: &[u8]| hasher.update(Sha256::digest(bytes));
    for part in [SHIM, headers::STAND_IN, compiler.identity()] {
        add(part.as_bytes());
    }
    add(&read(source)?);
    for header in headers {
        // A header that cannot be read gets the stand-in, so it differs from an empty one.
        add(&fs::read(header).unwrap_or(headers::STAND_IN.into()));
    }
    Ok(hasher
        .finalize()
        .iter()
        .map(|byte| format!("{byte:02x}"))
        .collect())
}

/// The linker decides what kind of solution it is: one that links alone has its own `main`.
fn compile(
    compiler: &Compiler,
    source: &Path,
    headers: &[PathBuf],
    scratch: &Path,
) -> Result<(PathBuf, Wiring)> {
    let [object, shim, program] =
        ["solution.o", "shim.cpp", "program"].map(|name| scratch.join(name));
    let stand_ins = headers::write_stand_ins(headers, scratch)?;
    // `-idirafter` is searched last, so a real header always wins.
    let source_args = ["-idirafter".as_ref(), &*stand_ins, "-c".as_ref(), source];
    compiler.build(&source_args, &object)?;

    let alone = match compiler.build(&[&object], &program) {
        Ok(()) => return Ok((program, Wiring::Standard)),
        Err(Error::Compile(words)) => words,
        Err(other) => return Err(other),
    };
    fs::write(&shim, SHIM)?;
    match compiler.build(&[&object, &shim], &program) {
        Ok(()) => Ok((program, Wiring::Private)),
        Err(Error::Compile(with_shim)) => {
            let is_function = String::from_utf8_lossy(&read(source)?).contains("olumsuz_cekirge");
            let words = if is_function { with_shim } else { alone };
            let hint = "A C++ solution defines either `std::string olumsuz_cekirge(int N, int S)` \
                        and no `main`, or a `main` that speaks the text protocol.";
            Err(Error::Compile(format!("{words}\n{hint}")))
        }
        Err(other) => Err(other),
    }
}

fn read(source: &Path) -> Result<Vec<u8>> {
    fs::read(source).map_err(|error| Error::BadSolution(format!("{}: {error}", source.display())))
}

//! How C and C++ are built.

use std::fs;

use super::compiler::Args;
use super::headers::{stand_in_folder, write_stand_ins};
use super::{Job, Recipe, contains};
use crate::judge::cpp::SHIM;
use crate::judge::process::Wiring;
use crate::judge::{Error, Result};

const FUNCTION: &str = "olumsuz_cekirge";

const TWO_KINDS: &str = "A C++ solution defines either `std::string olumsuz_cekirge(int N, int S)` \
    and neither `main` nor `kombo`, or a `main` that speaks the text protocol.";

const NO_MAIN: &str = "A C++ solution needs a `main`. Only one for the grasshopper puzzle may define \
    `std::string olumsuz_cekirge(int N, int S)` instead.";

const OWN_GRADER: &str = "It has its own `main`, so it was run as a program on the text protocol. \
    To submit `olumsuz_cekirge`, remove `main` and `kombo`, or put them under `#ifdef LOCAL`.";

pub struct C;

impl Recipe for C {
    fn inputs(&self, job: &Job) -> Result<Option<Vec<Vec<u8>>>> {
        Ok(preprocess(job, "-xc", &[])?.map(|text| vec![text]))
    }

    fn compile(&self, job: &Job) -> Result<Wiring> {
        let program = job.program();
        (job.compiler).run(&[&"-xc", &job.source, &"-xnone", &"-lm", &"-o", &program])?;
        Ok(Wiring::Standard)
    }
}

pub struct Cpp;

impl Recipe for Cpp {
    fn inputs(&self, job: &Job) -> Result<Option<Vec<Vec<u8>>>> {
        write_stand_ins(job)?;
        // `-idirafter` is searched last, so a real header always wins.
        let text = preprocess(job, "-xc++", &[&"-idirafter", &stand_in_folder(job)])?;
        Ok(text.map(|text| vec![text, SHIM.into()]))
    }

    /// The linker decides what kind of solution it is: one that links alone has its own `main`.
    fn compile(&self, job: &Job) -> Result<Wiring> {
        let [object, shim] = ["solution.o", "shim.cpp"].map(|name| job.scratch.join(name));
        let (compiler, source, program) = (&job.compiler, job.source, job.program());
        let stand_ins = stand_in_folder(job);
        compiler.run_overriding(
            &[&"-idirafter", &stand_ins, &"-c", &"-o", &object],
            &[&"-xc++", &source],
        )?;

        let alone = match compiler.run(&[&object, &"-o", &program]) {
            Err(Error::Compile(words)) => words,
            other => return other.map(|()| Wiring::Standard),
        };
        fs::write(&shim, SHIM)?;
        let with_shim = match compiler.run(&[&object, &shim, &"-o", &program]) {
            Err(Error::Compile(words)) => words,
            other => return other.map(|()| Wiring::Private),
        };
        Err(Error::Compile(if job.mentions(FUNCTION) {
            format!("{with_shim}\n{TWO_KINDS}")
        } else if alone.contains("undefined reference to `main'") || !job.mentions("main") {
            format!("{alone}\n{NO_MAIN}")
        } else {
            alone
        }))
    }

    fn advice(&self, job: &Job, wiring: Wiring) -> Option<&'static str> {
        let may_send_combos = job.mentions("\"?") || job.mentions("'?'");
        (wiring == Wiring::Standard && job.mentions(FUNCTION) && !may_send_combos)
            .then_some(OWN_GRADER)
    }
}

/// The source with every header in it, wherever that was found and whatever its name.
fn preprocess(job: &Job, language: &str, search: Args) -> Result<Option<Vec<u8>>> {
    let output = job.scratch.join("preprocessed");
    let args = [search, &[&"-E", &"-o", &output]].concat();
    (job.compiler).run_overriding(&args, &[&language, &job.source])?;
    let text = job.read_output(&output)?;
    // The assembler reads files too, and lists none.
    Ok((!contains(&text, ".incbin")).then_some(text))
}

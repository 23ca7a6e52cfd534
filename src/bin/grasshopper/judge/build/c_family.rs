//! How C and C++ are built.

use std::fs;

use super::compiler::Args;
use super::headers::{stand_in_folder, write_stand_ins};
use super::{Compilation, Recipe, contains};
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
    fn inputs(&self, compilation: &Compilation) -> Result<Option<Vec<Vec<u8>>>> {
        Ok(preprocess(compilation, "-xc", &[])?.map(|text| vec![text]))
    }

    fn compile(&self, compilation: &Compilation) -> Result<Wiring> {
        let program = compilation.program();
        compilation.compiler.run(&[
            &"-xc",
            &compilation.source,
            &"-xnone",
            &"-lm",
            &"-o",
            &program,
        ])?;
        Ok(Wiring::Standard)
    }
}

pub struct Cpp;

impl Recipe for Cpp {
    fn inputs(&self, compilation: &Compilation) -> Result<Option<Vec<Vec<u8>>>> {
        write_stand_ins(compilation)?;
        // `-idirafter` is searched last, so a real header always wins.
        let text = preprocess(
            compilation,
            "-xc++",
            &[&"-idirafter", &stand_in_folder(compilation)],
        )?;
        Ok(text.map(|text| vec![text, SHIM.into()]))
    }

    /// The linker decides what kind of solution it is: one that links alone has its own `main`.
    fn compile(&self, compilation: &Compilation) -> Result<Wiring> {
        let compiler = &compilation.compiler;
        let object = compilation.scratch.join("solution.o");
        let shim = compilation.scratch.join("shim.cpp");
        let program = compilation.program();
        let stand_ins = stand_in_folder(compilation);
        compiler.run_overriding(
            &[&"-idirafter", &stand_ins, &"-c", &"-o", &object],
            &[&"-xc++", &compilation.source],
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
        let lacks_main =
            alone.contains("undefined reference to `main'") || !compilation.mentions("main");
        let words = if compilation.mentions(FUNCTION) {
            format!("{with_shim}\n{TWO_KINDS}")
        } else if lacks_main {
            format!("{alone}\n{NO_MAIN}")
        } else {
            alone
        };
        Err(Error::Compile(words))
    }

    fn takes_a_function(&self) -> bool {
        true
    }

    fn advice(&self, compilation: &Compilation, wiring: Wiring) -> Option<&'static str> {
        let may_send_combos = compilation.mentions("\"?") || compilation.mentions("'?'");
        let has_both_kinds = wiring == Wiring::Standard && compilation.mentions(FUNCTION);
        if has_both_kinds && !may_send_combos {
            Some(OWN_GRADER)
        } else {
            None
        }
    }
}

/// The source with every header in it, wherever that was found and whatever its name.
fn preprocess(compilation: &Compilation, language: &str, search: Args) -> Result<Option<Vec<u8>>> {
    let output = compilation.scratch.join("preprocessed");
    let args = [search, &[&"-E", &"-fpch-preprocess", &"-o", &output]].concat();
    compilation
        .compiler
        .run_overriding(&args, &[&language, &compilation.source])?;
    let text = compilation.read_output(&output)?;
    // The text does not show what the assembler reads, nor what a precompiled header holds.
    if contains(&text, ".incbin") || contains(&text, "#pragma GCC pch_preprocess") {
        return Ok(None);
    }
    Ok(Some(text))
}

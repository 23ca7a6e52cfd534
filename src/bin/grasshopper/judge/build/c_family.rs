//! How C and C++ are built.

use std::fs;

use super::Compilation;
use super::headers::write_stand_ins;
use crate::judge::cpp::SHIM;
use crate::judge::process::Wiring;
use crate::judge::solution::Program;
use crate::judge::{Error, Result};

/// These take as much memory and disk to build as a real solution, so a lack of either shows too.
pub const TRIVIAL_C: &str = "#include <stdio.h>
char room[1 << 20] = {1};
int main(void) { return puts(room); }
";
pub const TRIVIAL_CPP: &str = "#if __has_include(<bits/stdc++.h>)
#include <bits/stdc++.h>
#endif
#include <cekirge.h>
char room[1 << 20] = {1};
std::string olumsuz_cekirge(int, int) { return room; }
";

const FUNCTION: &str = "olumsuz_cekirge";

const TWO_KINDS: &str = "A C++ solution defines either `std::string olumsuz_cekirge(int N, int S)` \
    and neither `main` nor `kombo`, or a `main` that speaks the text protocol.";

const NO_MAIN: &str = "A C++ solution needs a `main`. Only one for the grasshopper puzzle may define \
    `std::string olumsuz_cekirge(int N, int S)` instead.";

const OWN_GRADER: &str = "It has its own `main`, so it was run as a program on the text protocol. \
    To submit `olumsuz_cekirge`, remove `main` and `kombo`, or put them under `#ifdef LOCAL`.";

/// The recipe for C.
pub fn c(compilation: &Compilation) -> Result<Program> {
    let program = compilation.program();
    let source = compilation.source;
    let compiler = compilation.compiler;
    compiler.run(&[&"-xc", &source, &"-xnone", &"-lm", &"-o", &program])?;
    Ok(Program::new(vec![program.into()]))
}

/// The recipe for C++. The linker decides what kind of solution it is: one that links alone has
/// its own `main`.
pub fn cpp(compilation: &Compilation) -> Result<Program> {
    let compiler = compilation.compiler;
    let object = compilation.folder.join("solution.o");
    let stand_ins = write_stand_ins(compilation)?;
    // `-idirafter` is searched last, so a real header always wins.
    compiler.run_overriding(
        &[&"-idirafter", &stand_ins, &"-c", &"-o", &object],
        &[&"-xc++", &compilation.source],
    )?;

    let executable = compilation.program();
    let mut program = Program::new(vec![executable.clone().into()]);
    let may_send_combos = compilation.mentions("\"?") || compilation.mentions("'?'");
    let alone = match compiler.run(&[&object, &"-o", &executable]) {
        Err(Error::Compile(words)) => words,
        linked => {
            if compilation.mentions(FUNCTION) && !may_send_combos {
                program.advice.if_it_is_silent = Some(OWN_GRADER);
            }
            return linked.map(|_| program);
        }
    };

    let shim = compilation.folder.join("shim.cpp");
    fs::write(&shim, SHIM)?;
    program.launch.wiring = Wiring::Private;
    let with_shim = match compiler.run(&[&object, &shim, &"-o", &executable]) {
        Err(Error::Compile(words)) => words,
        linked => return linked.map(|_| program),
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

//! How Rust is built.

use std::fs;

use super::{Compilation, Recipe, makefile};
use crate::judge::Result;
use crate::judge::process::Wiring;

pub struct Rust;

impl Recipe for Rust {
    fn inputs(&self, compilation: &Compilation) -> Result<Option<Vec<Vec<u8>>>> {
        let rule = compilation.scratch.join("modules.d");
        compilation
            .compiler
            .run(&[&compilation.source, &"--emit=dep-info", &"-o", &rule])?;
        // The rule itself has the values of the environment variables that the source reads.
        let rule = compilation.read_output(&rule)?;
        let files = makefile::prerequisites(&rule);
        if files.is_empty() {
            return Ok(None);
        }
        let mut inputs = Vec::new();
        for file in files {
            let Ok(text) = fs::read(file) else {
                return Ok(None);
            };
            inputs.push(text);
        }
        inputs.push(rule);
        Ok(Some(inputs))
    }

    fn compile(&self, compilation: &Compilation) -> Result<Wiring> {
        compilation
            .compiler
            .run(&[&compilation.source, &"-o", &compilation.program()])?;
        Ok(Wiring::Standard)
    }
}

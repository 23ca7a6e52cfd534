//! How Rust is built.

use std::fs;

use super::{Job, Recipe, makefile};
use crate::judge::Result;
use crate::judge::process::Wiring;

pub struct Rust;

impl Recipe for Rust {
    fn inputs(&self, job: &Job) -> Result<Option<Vec<Vec<u8>>>> {
        let rule = job.scratch.join("modules.d");
        (job.compiler).run(&[&job.source, &"--emit=dep-info", &"-o", &rule])?;
        // The rule itself has the values of the environment variables that the source reads.
        let rule = job.read_output(&rule)?;
        let files = makefile::prerequisites(&rule);
        let texts: Option<Vec<_>> = files.iter().map(|file| fs::read(file).ok()).collect();
        let texts = texts.filter(|texts| !texts.is_empty());
        Ok(texts.map(|texts| [texts, vec![rule]].concat()))
    }

    fn compile(&self, job: &Job) -> Result<Wiring> {
        job.compiler.run(&[&job.source, &"-o", &job.program()])?;
        Ok(Wiring::Standard)
    }
}

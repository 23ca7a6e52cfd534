//! How Java is built: one file, into a jar that names its main class.

mod class_file;
mod main_class;

use std::ffi::OsString;
use std::path::Path;
use std::{env, fs};

use super::{Compilation, Recipe};
use crate::judge::process::{MEGABYTE, Wiring};
use crate::judge::{Error, Result};

/// A small young generation keeps garbage from counting as used memory. The optimising compiler is
/// off, since its own work would take much of a second.
const JVM_FLAGS: [&str; 6] = [
    "-XX:+UseSerialGC",
    "-XX:TieredStopAtLevel=1",
    "-XX:-UsePerfData",
    "-Xms32m",
    "-Xmn16m",
    "-DONLINE_JUDGE=true",
];

/// What the virtual machine keeps resident beside its heap, with a little to spare.
const OWN_MEMORY: u64 = 40 * MEGABYTE;
/// As `-Xms` above.
const SMALLEST_HEAP: u64 = 32 * MEGABYTE;
/// With more, references would double in size.
const LARGEST_HEAP: u64 = 30 * 1024 * MEGABYTE;
/// The statement's memory limit. Each of the virtual machine's threads reserves as much.
const LARGEST_STACK: u64 = 256 * MEGABYTE;
/// What it reserves beside its heap, for classes, code and a dozen such threads.
const OWN_ADDRESS_SPACE: u64 = 6 * 1024 * MEGABYTE;

const NO_MAIN: &str = "no class has `public static void main(String[])`";

const ONE_FILE: &str = "A solution is one file. If what is missing is in another, move it into \
    this one, and take `public` off its class.";

pub struct Java;

impl Recipe for Java {
    fn inputs(&self, compilation: &Compilation) -> Result<Option<Vec<Vec<u8>>>> {
        // Only a flag can make `javac` read another file, and it takes flags from a variable too.
        let has_flags = compilation.compiler.given_flags().next().is_some();
        if has_flags || env::var_os("JDK_JAVAC_OPTIONS").is_some() {
            return Ok(None);
        }
        Ok(Some(Vec::new()))
    }

    fn compile(&self, compilation: &Compilation) -> Result<Wiring> {
        let classes = compilation.scratch.join("classes");
        fs::create_dir_all(&classes)?;
        // `javac` refuses a byte-order mark, and a comment in another encoding.
        let (text, _, _) = encoding_rs::UTF_8.decode(compilation.text);
        // The file may have any name, so it is given the one that `javac` asks for.
        let mut compiled = compile_as("Main", &text, compilation, &classes);
        if let Err(Error::Compile(words)) = &compiled
            && let Some(name) = demanded_name(words)
        {
            compiled = compile_as(name, &text, compilation, &classes);
        }
        compiled?;

        let Some(main) = main_class::choose(&classes, &text)? else {
            return Err(Error::Compile(NO_MAIN.into()));
        };
        let mut jar = vec![compilation.compiler.sibling("jar"), "cfe".into()];
        jar.extend([compilation.program().into(), main.into()]);
        jar.extend(["-C".into(), classes.into(), ".".into()]);
        let run = compilation.compiler.start(jar)?;
        if !run.succeeded {
            return Err(Error::Tool(format!("jar failed\n{}", run.stderr)));
        }
        Ok(Wiring::Standard)
    }

    fn command(&self, compilation: &Compilation, memory: u64) -> Vec<OsString> {
        let mut command = vec![compilation.compiler.sibling("java")];
        command.extend(JVM_FLAGS.map(OsString::from));
        command.push(format!("-Xmx{}", heap_for(memory)).into());
        command.push(format!("-Xss{}", memory.min(LARGEST_STACK)).into());
        command.extend(["-jar".into(), compilation.program().into()]);
        command
    }

    fn reserved_bytes(&self, memory: u64) -> u64 {
        OWN_ADDRESS_SPACE + heap_for(memory)
    }
}

/// A heap that knows the memory limit collects its garbage, where another would grow past it.
fn heap_for(memory: u64) -> u64 {
    let room = memory.saturating_sub(OWN_MEMORY);
    room.clamp(SMALLEST_HEAP, LARGEST_HEAP)
}

fn compile_as(name: &str, text: &str, compilation: &Compilation, classes: &Path) -> Result<()> {
    let copy = compilation.scratch.join(format!("{name}.java"));
    fs::write(&copy, text)?;
    let compiled = compilation.compiler.run(&[
        &"-J-Duser.language=en",
        &"-encoding",
        &"UTF-8",
        &"-cp",
        &classes,
        &"-d",
        &classes,
        &copy,
    ]);
    let Err(Error::Compile(words)) = compiled else {
        return compiled;
    };
    let source = compilation.source.to_string_lossy();
    let mut words = words.replace(&*copy.to_string_lossy(), &source);
    if lacks_a_class(&words) {
        words += &format!("\n{ONE_FILE}");
    }
    Err(Error::Compile(words))
}

/// By custom, only the name of a class begins with a capital.
fn lacks_a_class(errors: &str) -> bool {
    errors.lines().any(|line| {
        let words: Vec<&str> = line.split_whitespace().collect();
        match words[..] {
            ["symbol:", "class", _] => true,
            ["symbol:", "variable", name] => name.starts_with(char::is_uppercase),
            [.., "package", _, "does", "not", "exist"] => true,
            _ => false,
        }
    })
}

fn demanded_name(errors: &str) -> Option<&str> {
    let (_, rest) = errors.split_once("is public, should be declared in a file named ")?;
    let name = rest.lines().next()?.strip_suffix(".java")?;
    if name.contains('/') { None } else { Some(name) }
}

//! How Java is built: one file, into a jar that names its main class.

use std::ffi::OsString;
use std::path::Path;
use std::{fs, io};

use super::{Compilation, Recipe, contains};
use crate::judge::process::Wiring;
use crate::judge::{Error, Result};

/// A small young generation keeps garbage from counting as used memory. The optimising compiler is
/// off, since its own work would take much of a second. The stack is the statement's memory limit.
const JVM_FLAGS: [&str; 7] = [
    "-XX:+UseSerialGC",
    "-XX:TieredStopAtLevel=1",
    "-XX:-UsePerfData",
    "-Xms32m",
    "-Xmn16m",
    "-Xss256m",
    "-DONLINE_JUDGE=true",
];

pub struct Java;

impl Recipe for Java {
    fn inputs(&self, compilation: &Compilation) -> Result<Option<Vec<Vec<u8>>>> {
        // Only a flag can make `javac` read another file.
        Ok(compilation
            .compiler
            .given_flags()
            .next()
            .is_none()
            .then(Vec::new))
    }

    fn compile(&self, compilation: &Compilation) -> Result<Wiring> {
        let classes = compilation.scratch.join("classes");
        fs::create_dir_all(&classes)?;
        // The file may have any name, so it is given the one that `javac` asks for.
        match compile_as("Main", compilation, &classes) {
            Err(Error::Compile(words)) => match demanded_name(&words) {
                Some(name) => compile_as(name, compilation, &classes)?,
                None => return Err(Error::Compile(words)),
            },
            other => other?,
        }

        let mut mains = classes_with_main(&classes, "")?;
        mains.sort_by_key(|name| (name != "Main", name.clone()));
        let no_main = || Error::Compile("no class has `public static void main(String[])`".into());
        let main = mains.first().ok_or_else(no_main)?;
        let mut jar = vec![compilation.compiler.sibling("jar"), "cfe".into()];
        jar.extend([compilation.program().into(), main.into()]);
        jar.extend(["-C".into(), classes.into(), ".".into()]);
        match compilation.compiler.start(jar)? {
            run if run.succeeded => Ok(Wiring::Standard),
            run => Err(Error::Tool(format!("jar failed\n{}", run.stderr))),
        }
    }

    fn command(&self, compilation: &Compilation) -> Vec<OsString> {
        let mut command = vec![compilation.compiler.sibling("java")];
        command.extend(JVM_FLAGS.map(OsString::from));
        command.extend(["-jar".into(), compilation.program().into()]);
        command
    }
}

fn compile_as(name: &str, compilation: &Compilation, classes: &Path) -> Result<()> {
    let copy = compilation.scratch.join(format!("{name}.java"));
    // `javac` refuses a byte-order mark, and a comment in another encoding.
    fs::write(
        &copy,
        encoding_rs::UTF_8.decode(compilation.text).0.as_bytes(),
    )?;
    let english = "-J-Duser.language=en";
    let (encoding, utf8) = ("-encoding", "UTF-8");
    let run = compilation.compiler.run(&[
        &english, &encoding, &utf8, &"-cp", &classes, &"-d", &classes, &copy,
    ]);
    run.map_err(|error| match error {
        Error::Compile(words) => Error::Compile(words.replace(
            &*copy.to_string_lossy(),
            &compilation.source.to_string_lossy(),
        )),
        other => other,
    })
}

fn demanded_name(errors: &str) -> Option<&str> {
    let (_, rest) = errors.split_once("is public, should be declared in a file named ")?;
    let name = rest.lines().next()?.strip_suffix(".java")?;
    (!name.contains('/')).then_some(name)
}

/// The full names of the classes under `folder` whose constants have the name and type of `main`.
fn classes_with_main(folder: &Path, package: &str) -> io::Result<Vec<String>> {
    let mut found = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        let name = format!(
            "{package}{}",
            path.file_stem().unwrap_or_default().display()
        );
        if path.is_dir() {
            found.extend(classes_with_main(&path, &format!("{name}."))?);
            continue;
        }
        let class = fs::read(path)?;
        if contains(&class, "\0\x04main") && contains(&class, "([Ljava/lang/String;)V") {
            found.push(name);
        }
    }
    Ok(found)
}

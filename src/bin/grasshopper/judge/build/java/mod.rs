//! How Java is built and run.

mod main_class;

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::{Compilation, check_address_space};
use crate::judge::process::MEGABYTE;
use crate::judge::solution::Program;
use crate::judge::{Error, Result};

pub const TRIVIAL: &str = "class Main { public static void main(String[] args) {} }\n";

const JVM_FLAGS: &[&str] = &[
    // A small young generation keeps garbage from counting as used memory.
    "-XX:+UseSerialGC",
    "-Xms32m",
    "-Xmn16m",
    // The optimising compiler's own work would take much of a second.
    "-XX:TieredStopAtLevel=1",
    "-XX:-UsePerfData",
    // Its own warnings are no messages to the judge. Java 8 has no `-Xlog`.
    "-XX:+IgnoreUnrecognizedVMOptions",
    "-XX:+DisplayVMOutputToStderr",
    "-Xlog:disable",
    "-Xlog:all=warning:stderr",
    // In some locales, `printf` has other digits.
    "-Duser.language=en",
    "-Duser.country=US",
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

/// The recipe for Java.
pub fn build(compilation: &Compilation) -> Result<Program> {
    let memory = compilation.options.memory;
    // A heap that knows the memory limit collects its garbage, where another would grow past it.
    let room = memory.saturating_sub(OWN_MEMORY);
    let heap = room.clamp(SMALLEST_HEAP, LARGEST_HEAP);
    check_address_space("Java", OWN_ADDRESS_SPACE + heap)?;
    let mut flags: Vec<String> = JVM_FLAGS.iter().map(|&flag| flag.into()).collect();
    flags.push(format!("-Xmx{heap}"));
    flags.push(format!("-Xss{}", memory.min(LARGEST_STACK)));

    let classes = compilation.folder.join("classes");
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

    let tools = tools_beside_compiler(compilation)?;
    let listing = list_classes(compilation, &tools, &flags, &classes)?;
    let main = main_class::choose(&listing, &text).ok_or(Error::Compile(NO_MAIN.into()))?;
    let mut command = vec![tools.join("java").into()];
    command.extend(flags.into_iter().map(OsString::from));
    command.extend(["-cp".into(), classes.into(), main.into()]);
    let mut program = Program::new(command);
    program.launch.env.push(("LC_ALL", "C.UTF-8".into()));
    Ok(program)
}

/// The compiler is asked where it is, since its name may be a link or a version manager's script.
fn tools_beside_compiler(compilation: &Compilation) -> Result<PathBuf> {
    let compiler = compilation.compiler;
    let settings = compiler.run(&[&"-J-XshowSettings:properties", &"-version"])?;
    let mut lines = settings.lines().map(str::trim);
    let Some(home) = lines.find_map(|line| line.strip_prefix("java.home = ")) else {
        return Err(Error::Tool("the compiler is not part of a JDK".into()));
    };
    // In Java 8, the home is a folder inside the JDK.
    Ok(Path::new(home.trim_end_matches("/jre")).join("bin"))
}

/// `javap` gets the solution's own `flags`, so this also shows that the virtual machine can start.
fn list_classes(
    compilation: &Compilation,
    tools: &Path,
    flags: &[String],
    classes: &Path,
) -> Result<String> {
    let mut javap = vec![tools.join("javap").into(), "-version".into()];
    javap.extend(flags.iter().map(|flag| format!("-J{flag}").into()));
    let entries = WalkDir::new(classes).into_iter().flatten();
    let paths = entries.map(|entry| entry.into_path());
    let files = paths.filter(|path| path.is_file() && path.extension() == Some("class".as_ref()));
    javap.extend(files.map(OsString::from));
    let run = compilation.compiler.start(javap)?;
    if !run.succeeded {
        return Err(Error::Tool(format!("Java cannot start\n{}", run.words())));
    }
    Ok(run.stdout)
}

fn compile_as(name: &str, text: &str, compilation: &Compilation, classes: &Path) -> Result<()> {
    let copy = compilation.folder.join(format!("{name}.java"));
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
        return compiled.map(drop);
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

//! The languages whose source files the judge can run.

use std::path::Path;

use super::build::{Flag, Toolchain, c_family, java, rust};

pub struct Language {
    pub name: &'static str,
    extensions: &'static [&'static str],
    /// `None` for Python, which is not built.
    pub toolchain: Option<Toolchain>,
}

/// Undefined behaviour must end the run, or it would get no verdict. The library's own assertions
/// find an index that is past a vector's size, but inside its capacity.
const SANITIZERS: &[&str] = &[
    "-g",
    "-fsanitize=address,undefined",
    "-fno-sanitize-recover=all",
    "-D_GLIBCXX_ASSERTIONS",
];

const OPTIMIZE: Flag = Flag("-O2", &["-O"]);
const ONLINE_JUDGE: Flag = Flag("-DONLINE_JUDGE", &["-DONLINE_JUDGE", "-UONLINE_JUDGE"]);
const STANDARD: &[&str] = &["-std=", "--std", "-ansi"];

pub const PYTHON_VARIABLE: &str = "PYTHON";

static LANGUAGES: [Language; 5] = [
    Language {
        name: "C++",
        extensions: &["cpp", "cc", "cxx", "c++", "C"],
        toolchain: Some(Toolchain {
            variables: ["CXX", "CXXFLAGS"],
            compiler: "g++",
            install: "g++ (on Debian or Ubuntu: apt install g++)",
            flags: &[OPTIMIZE, Flag("-std=gnu++20", STANDARD), ONLINE_JUDGE],
            sanitizers: SANITIZERS,
            recipe: &c_family::Cpp,
        }),
    },
    Language {
        name: "C",
        extensions: &["c"],
        toolchain: Some(Toolchain {
            variables: ["CC", "CFLAGS"],
            compiler: "gcc",
            install: "gcc (on Debian or Ubuntu: apt install gcc)",
            flags: &[OPTIMIZE, Flag("-std=gnu17", STANDARD), ONLINE_JUDGE],
            sanitizers: SANITIZERS,
            recipe: &c_family::C,
        }),
    },
    Language {
        name: "Rust",
        extensions: &["rs"],
        toolchain: Some(Toolchain {
            variables: ["RUSTC", "RUSTFLAGS"],
            compiler: "rustc",
            install: "Rust",
            flags: &[
                Flag("-Copt-level=2", &["-O", "-Copt-level", "opt-level"]),
                Flag("--edition=2021", &["--edition"]),
                // A file's own name may be none that a crate can have.
                Flag("--crate-name=solution", &["--crate-name"]),
            ],
            sanitizers: &[],
            recipe: &rust::Rust,
        }),
    },
    Language {
        name: "Java",
        extensions: &["java"],
        toolchain: Some(Toolchain {
            variables: ["JAVAC", "JAVACFLAGS"],
            compiler: "javac",
            install: "a JDK (on Debian or Ubuntu: apt install default-jdk-headless)",
            flags: &[],
            sanitizers: &[],
            recipe: &java::Java,
        }),
    },
    Language {
        name: "Python",
        extensions: &["py"],
        toolchain: None,
    },
];

impl Language {
    /// By the extension, in any case. Only `.C` differs from `.c`, as it does for compilers.
    pub fn of(path: &Path) -> Option<&'static Self> {
        let extension = path.extension()?.to_str()?;
        let with = |extension: &str| {
            (LANGUAGES.iter()).find(|language| language.extensions.contains(&extension))
        };
        with(extension).or_else(|| with(&extension.to_ascii_lowercase()))
    }

    /// The environment variables that choose its tools.
    pub fn variables(&self) -> &[&'static str] {
        (self.toolchain.as_ref()).map_or(&[PYTHON_VARIABLE], |toolchain| &toolchain.variables)
    }

    pub fn has_sanitizers(&self) -> bool {
        (self.toolchain.as_ref()).is_some_and(|toolchain| !toolchain.sanitizers.is_empty())
    }

    /// Every language, for a message.
    pub fn list() -> String {
        let named = |language: &Self| format!("{} (.{})", language.name, language.extensions[0]);
        LANGUAGES.each_ref().map(named).join(", ")
    }
}

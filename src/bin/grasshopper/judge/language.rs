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

const OPTIMIZE: Flag = Flag {
    text: "-O2",
    replaced_by: &["-O"],
};
const ONLINE_JUDGE: Flag = Flag {
    text: "-DONLINE_JUDGE",
    replaced_by: &["-DONLINE_JUDGE", "-UONLINE_JUDGE"],
};
const CPP_STANDARD: Flag = Flag {
    text: "-std=gnu++20",
    replaced_by: &["-std=", "--std", "-ansi"],
};
const C_STANDARD: Flag = Flag {
    text: "-std=gnu17",
    ..CPP_STANDARD
};

pub const PYTHON_VARIABLE: &str = "PYTHON";

static LANGUAGES: [Language; 5] = [
    Language {
        name: "C++",
        extensions: &["cpp", "cc", "cxx", "c++", "C"],
        toolchain: Some(Toolchain {
            compiler_variable: "CXX",
            flags_variable: "CXXFLAGS",
            compiler: "g++",
            install: "g++ (on Debian or Ubuntu: apt install g++)",
            flags: &[OPTIMIZE, CPP_STANDARD, ONLINE_JUDGE],
            sanitizers: SANITIZERS,
            takes_a_function: true,
            trivial: c_family::TRIVIAL_CPP,
            recipe: c_family::cpp,
        }),
    },
    Language {
        name: "C",
        extensions: &["c"],
        toolchain: Some(Toolchain {
            compiler_variable: "CC",
            flags_variable: "CFLAGS",
            compiler: "gcc",
            install: "gcc (on Debian or Ubuntu: apt install gcc)",
            flags: &[OPTIMIZE, C_STANDARD, ONLINE_JUDGE],
            sanitizers: SANITIZERS,
            takes_a_function: false,
            trivial: c_family::TRIVIAL_C,
            recipe: c_family::c,
        }),
    },
    Language {
        name: "Rust",
        extensions: &["rs"],
        toolchain: Some(Toolchain {
            compiler_variable: "RUSTC",
            flags_variable: "RUSTFLAGS",
            compiler: "rustc",
            install: "Rust",
            flags: &[
                Flag {
                    text: "-Copt-level=2",
                    replaced_by: &["-O", "-Copt-level", "opt-level"],
                },
                Flag {
                    text: "--edition=2021",
                    replaced_by: &["--edition"],
                },
                // A file's own name may be none that a crate can have.
                Flag {
                    text: "--crate-name=solution",
                    replaced_by: &["--crate-name"],
                },
            ],
            sanitizers: &[],
            takes_a_function: false,
            trivial: "fn main() {}\n",
            recipe: rust,
        }),
    },
    Language {
        name: "Java",
        extensions: &["java"],
        toolchain: Some(Toolchain {
            compiler_variable: "JAVAC",
            flags_variable: "JAVACFLAGS",
            compiler: "javac",
            install: "a JDK (on Debian or Ubuntu: apt install default-jdk-headless)",
            flags: &[],
            sanitizers: &[],
            takes_a_function: false,
            trivial: java::TRIVIAL,
            recipe: java::build,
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
        Self::with_extension(extension)
            .or_else(|| Self::with_extension(&extension.to_ascii_lowercase()))
    }

    fn with_extension(extension: &str) -> Option<&'static Self> {
        LANGUAGES
            .iter()
            .find(|language| language.extensions.contains(&extension))
    }

    /// The environment variable that names its compiler or interpreter.
    pub fn tool_variable(&self) -> &'static str {
        match &self.toolchain {
            Some(toolchain) => toolchain.compiler_variable,
            None => PYTHON_VARIABLE,
        }
    }

    /// The environment variable that holds the user's flags for its compiler.
    pub fn flags_variable(&self) -> Option<&'static str> {
        Some(self.toolchain.as_ref()?.flags_variable)
    }

    pub fn has_sanitizers(&self) -> bool {
        match &self.toolchain {
            Some(toolchain) => !toolchain.sanitizers.is_empty(),
            None => false,
        }
    }

    /// Every language, for a message.
    pub fn list() -> String {
        let named = |language: &Self| format!("{} (.{})", language.name, language.extensions[0]);
        LANGUAGES.each_ref().map(named).join(", ")
    }
}

/// The names and keywords of a source, in any of these languages.
pub fn words(source: &str) -> impl Iterator<Item = &str> {
    let pieces = source.split(|each: char| !each.is_alphanumeric() && each != '_');
    pieces.filter(|piece| !piece.is_empty())
}

//! Which class a Java program starts from, when helpers have a `main` too.

use crate::judge::language::words;

const DECLARATIONS: [&str; 4] = ["class", "enum", "interface", "record"];

/// From this version on, `main` need not be public or static, nor take arguments.
const FIRST_WITH_SHORT_MAIN: u32 = 25;

/// From the best claim to the worst.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Claim {
    Public,
    /// Judges ask for this name.
    CalledMain,
    /// By its place in the source, since `java FILE` runs the first.
    Declared(usize),
    Nested,
}

/// The full name of the class to run, from what `javap -version` says of the classes of `source`.
pub fn choose<'a>(listing: &'a str, source: &str) -> Option<&'a str> {
    let version = listing.split(['.', '-', '\n']).next()?;
    let takes_short_main = version.parse().unwrap_or(0) >= FIRST_WITH_SHORT_MAIN;
    let mut claims = Vec::new();
    // Each class is a heading, then a line for each member that is not private, then a brace.
    for class in listing.split("\n}") {
        if class.lines().any(|line| is_main(line, takes_short_main)) {
            let heading = class.lines().find(|line| line.ends_with('{'))?;
            let mut words = heading.split([' ', '<']);
            words.find(|word| DECLARATIONS.contains(word));
            let name = words.next()?;
            claims.push((claim(name, heading, source), name));
        }
    }
    claims.into_iter().min().map(|(_, name)| name)
}

fn is_main(member: &str, takes_short_main: bool) -> bool {
    let Some((modifiers, rest)) = member.split_once(" void main(") else {
        return false;
    };
    let takes_strings =
        rest.starts_with("java.lang.String[])") || rest.starts_with("java.lang.String...)");
    if takes_short_main {
        takes_strings || rest.starts_with(')')
    } else {
        takes_strings && modifiers.contains("public static")
    }
}

fn claim(full_name: &str, heading: &str, source: &str) -> Claim {
    let name = full_name.rsplit('.').next().unwrap_or(full_name);
    if name.contains('$') {
        Claim::Nested
    } else if heading.starts_with("public ") {
        Claim::Public
    } else if name == "Main" {
        Claim::CalledMain
    } else {
        Claim::Declared(place_of_declaration(name, source).unwrap_or(usize::MAX))
    }
}

fn place_of_declaration(name: &str, source: &str) -> Option<usize> {
    let words: Vec<&str> = words(source).collect();
    let declares_it = |pair: &[&str]| DECLARATIONS.contains(&pair[0]) && pair[1] == name;
    words.windows(2).position(declares_it)
}

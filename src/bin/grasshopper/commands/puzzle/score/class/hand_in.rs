//! Finds each pupil's solutions among all that a class handed in.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::commands::console::note;
use crate::commands::exit::{Error, Result};
use crate::judge::{Language, shown, words, wrong_packaging};

/// What archivers and desktops leave anywhere, beside hidden files.
const LITTER: [&str; 4] = ["__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini"];

/// What tools leave in a project. They hold source that is not the pupil's.
const TOOL_FOLDERS: [&str; 4] = ["CMakeFiles", "node_modules", "site-packages", "venv"];

/// So much of a file is read to tell a solution from a part of one.
const MOST_BYTES_READ: u64 = 1 << 20;

/// All that one pupil handed in: a folder, or a single file.
pub struct HandIn {
    /// The folder's name, or the file's without its extension.
    pub pupil: String,
    pub path: PathBuf,
    /// Each file that is a solution, or else why there is none.
    pub attempts: std::result::Result<Vec<PathBuf>, String>,
    /// The source files that only serve another.
    pub parts: Vec<PathBuf>,
}

/// The hand-ins at `paths`, each of which is a solution or a class's folder. The folder `feedback`
/// is ours, and so no pupil's.
pub fn find(paths: &[PathBuf], feedback: Option<&Path>) -> Result<Vec<HandIn>> {
    let mut hand_ins = Vec::new();
    for path in paths {
        let bad = |cause: String| Error::bad_input(format_args!("{}: {cause}", shown(path)));
        let found = fs::metadata(path).map_err(|error| bad(error.to_string()))?;
        if !found.is_dir() {
            hand_ins.push(HandIn::of_file(path));
            continue;
        }
        let class = of_class(path, feedback).map_err(|error| bad(error.to_string()))?;
        if class.is_empty() {
            return Err(bad(no_source()));
        }
        hand_ins.extend(class);
    }
    Ok(hand_ins)
}

fn of_class(folder: &Path, feedback: Option<&Path>) -> io::Result<Vec<HandIn>> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let path = entry.path();
        let is_ours = feedback.is_some_and(|ours| is_same_folder(ours, &path));
        if !is_ours && !is_litter(&entry.file_name()) {
            paths.push(path);
        }
    }
    paths.sort();

    // Beside loose solutions, a folder with none is more likely the coach's tests than a pupil's.
    let has_loose_files = paths.iter().any(|path| is_loose_solution(path));
    let has_pupils_folders = paths.iter().any(|path| holds_a_solution(path));
    let takes_folders = has_pupils_folders || !has_loose_files;

    let mut hand_ins = Vec::new();
    let mut left_out = Vec::new();
    for path in paths {
        if path.is_dir() && takes_folders {
            hand_ins.push(HandIn::of_folder(&path));
        } else if is_loose_solution(&path) {
            hand_ins.push(HandIn::of_file(&path));
        } else if let Some(cause) = wrong_packaging(&path) {
            note(format_args!("note: left out {}: {cause}", shown(&path)));
        } else {
            left_out.push(shown(&path));
        }
    }
    if !hand_ins.is_empty() && !left_out.is_empty() {
        note(format_args!(
            "note: left out, as not solutions: {}",
            left_out.join(", ")
        ));
    }
    Ok(hand_ins)
}

impl HandIn {
    fn of_file(path: &Path) -> Self {
        let stem = path.file_stem().unwrap_or_default();
        Self {
            pupil: stem.to_string_lossy().into(),
            path: path.into(),
            attempts: Ok(vec![path.into()]),
            parts: Vec::new(),
        }
    }

    fn of_folder(folder: &Path) -> Self {
        let name = folder.file_name().unwrap_or_default();
        let mut hand_in = Self {
            pupil: name.to_string_lossy().into(),
            path: folder.into(),
            attempts: Ok(Vec::new()),
            parts: Vec::new(),
        };
        hand_in.attempts = hand_in.find_attempts();
        hand_in
    }

    /// It also fills in the parts.
    fn find_attempts(&mut self) -> std::result::Result<Vec<PathBuf>, String> {
        let files =
            files_below(&self.path).map_err(|error| format!("it cannot be read: {error}"))?;
        let mut sources: Vec<Source> = files.iter().filter_map(|file| Source::read(file)).collect();
        if sources.iter().any(|source| !source.is_our_grader()) {
            sources.retain(|source| !source.is_our_grader());
        } else if let Some(cause) = self.wrongly_packaged(&files) {
            return Err(cause);
        } else if files.is_empty() {
            return Err("the folder has no files".into());
        } else if sources.is_empty() {
            return Err(no_source());
        }
        // If only our grader is left, the pupil may have written a solution into it.

        let mut attempts = Vec::new();
        for source in &sources {
            if source.is_part(&sources) {
                self.parts.push(source.path.clone());
            } else {
                attempts.push(source.path.clone());
            }
        }
        if attempts.is_empty() {
            // The compiler will say what each lacks.
            attempts.append(&mut self.parts);
        }
        Ok(attempts)
    }

    fn wrongly_packaged(&self, files: &[PathBuf]) -> Option<String> {
        files.iter().find_map(|file| {
            let cause = wrong_packaging(file)?;
            Some(format!("{}: {cause}", shown(self.own_name(file))))
        })
    }

    /// The path of one of its files, as the pupil knows it.
    pub fn own_name<'a>(&self, file: &'a Path) -> &'a Path {
        if file == self.path {
            return file.file_name().map_or(file, Path::new);
        }
        file.strip_prefix(&self.path).unwrap_or(file)
    }
}

struct Source {
    path: PathBuf,
    language: &'static Language,
    text: String,
}

impl Source {
    /// `None` if it is in no language. If it cannot be read, judging it will say why.
    fn read(path: &Path) -> Option<Self> {
        let language = Language::of(path)?;
        let mut bytes = Vec::new();
        // Opening a pipe could wait forever.
        if path.is_file()
            && let Ok(file) = File::open(path)
        {
            let _ = file.take(MOST_BYTES_READ).read_to_end(&mut bytes);
        }
        Some(Self {
            path: path.into(),
            language,
            text: String::from_utf8_lossy(&bytes).into(),
        })
    }

    fn stem(&self) -> &str {
        self.path
            .file_stem()
            .and_then(OsStr::to_str)
            .unwrap_or_default()
    }

    fn has_word(&self, wanted: &str) -> bool {
        words(&self.text).any(|word| word == wanted)
    }

    /// Whether it is the grader that `export` writes, from any release and however it was saved.
    fn is_our_grader(&self) -> bool {
        let has_its_name = self.language.name == "C++" && self.stem().starts_with("grader");
        has_its_name && self.has_word("main") && self.has_word("kombo")
    }

    /// Whether it only serves another of the pupil's `sources`.
    fn is_part(&self, sources: &[Source]) -> bool {
        if self.language.toolchain.is_some() {
            return !self.has_word("main") && !self.has_word("olumsuz_cekirge");
        }
        // Any Python file can be run, so a part is known by its use.
        let mut others = sources.iter().filter(|other| other.path != self.path);
        let is_imported = others.any(|other| other.imports(self.stem()));
        self.stem() == "__init__" || (is_imported && !self.has_word("__main__"))
    }

    fn imports(&self, module: &str) -> bool {
        let mut imports = self.text.lines().filter(|line| line.contains("import"));
        imports.any(|line| words(line).any(|word| word == module))
    }
}

fn is_loose_solution(path: &Path) -> bool {
    !path.is_dir() && Source::read(path).is_some_and(|source| !source.is_our_grader())
}

/// Whether it is a folder with a solution in it, even one that is packed or misnamed.
fn holds_a_solution(path: &Path) -> bool {
    let may_be_one =
        |file: &PathBuf| Language::of(file).is_some() || wrong_packaging(file).is_some();
    path.is_dir() && files_below(path).is_ok_and(|files| files.iter().any(may_be_one))
}

/// At any depth, in the order of their names. Links to folders are not followed.
fn files_below(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let is_wanted = |name: &OsStr| !is_litter(name) && !TOOL_FOLDERS.iter().any(|it| name == *it);
    let walk = WalkDir::new(folder).min_depth(1).sort_by_file_name();
    let mut files = Vec::new();
    for entry in walk
        .into_iter()
        .filter_entry(|entry| is_wanted(entry.file_name()))
    {
        // The error's own words would show a raw path.
        let entry = entry.map_err(|error| io::Error::from(error).kind())?;
        if !entry.path().is_dir() {
            files.push(entry.into_path());
        }
    }
    Ok(files)
}

fn is_litter(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".") || LITTER.iter().any(|litter| name == *litter)
}

fn is_same_folder(one: &Path, other: &Path) -> bool {
    other.is_dir() && same_file::is_same_file(one, other).unwrap_or(false)
}

fn no_source() -> String {
    format!("it has no file in {}", Language::list())
}

//! Finds what each pupil of a class handed in.
//!
//! Nothing here guesses which source file is the solution, since a wrong guess costs a pupil their
//! mark. All are judged, but for those that the pupil was given.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::{fs, io};

use grasshopper::text;
use same_file::Handle;
use walkdir::WalkDir;

use crate::commands::console::note;
use crate::commands::exit::{Error, Result};
use crate::commands::puzzle::export::{self, Handout};
use crate::judge::{Language, shown, wrong_packaging};

/// What archivers, desktops and build tools leave behind, beside hidden files.
const LITTER: [&str; 7] = [
    "__MACOSX",
    "__pycache__",
    "Thumbs.db",
    "desktop.ini",
    "CMakeFiles",
    "node_modules",
    "site-packages",
];

const MOST_HANDOUT_BYTES: u64 = 1 << 20;

/// All that one pupil handed in.
pub struct HandIn {
    /// The folder's name, or the file's without its extension.
    pub pupil: String,
    /// There is at least one.
    pub items: Vec<Item>,
}

/// A file to judge, or something that cannot be judged.
pub struct Item {
    pub path: PathBuf,
    /// Its path as the pupil knows it.
    pub own_name: PathBuf,
    pub obstacle: Option<String>,
}

impl Item {
    /// One that is in no pupil's folder.
    fn loose(path: &Path, obstacle: Option<String>) -> Self {
        Self {
            path: path.into(),
            own_name: path.file_name().unwrap_or_default().into(),
            obstacle,
        }
    }
}

/// The hand-ins at `paths`, each of which is a solution or a class's folder.
pub fn find(paths: &[PathBuf], feedback: Option<&Path>) -> Result<Vec<HandIn>> {
    let feedback = feedback.and_then(|folder| Handle::from_path(folder).ok());
    let finder = Finder {
        handouts: export::plain(),
        outputs: feedback.into_iter().chain(Handle::stdout()).collect(),
    };
    let mut hand_ins = Vec::new();
    for path in paths {
        let bad = |cause: String| Error::bad_input(format_args!("{}: {cause}", shown(path)));
        let found = fs::metadata(path).map_err(|error| bad(error.to_string()))?;
        if !found.is_dir() {
            hand_ins.push(HandIn {
                pupil: pupil_of(path).to_string_lossy().into(),
                items: vec![Item::loose(path, None)],
            });
            continue;
        }
        let class = finder.class(path).map_err(|error| bad(error.to_string()))?;
        if class.is_empty() {
            return Err(bad(no_source()));
        }
        hand_ins.extend(class);
    }
    Ok(hand_ins)
}

struct Finder {
    handouts: Vec<Handout>,
    /// Where this run writes, which may be in the class's folder.
    outputs: Vec<Handle>,
}

impl Finder {
    fn class(&self, folder: &Path) -> io::Result<Vec<HandIn>> {
        let mut paths = Vec::new();
        for entry in fs::read_dir(folder)? {
            let entry = entry?;
            let path = entry.path();
            if !is_litter(&entry.file_name()) && !self.is_ours(&path) {
                paths.push(path);
            }
        }
        paths.sort();

        let mut wrapped = Vec::new();
        if let Some(top) = self.top_folder(&paths) {
            note(format_args!(
                "note: {} is the only folder, so it is taken for the class",
                shown(&top)
            ));
            wrapped = self.class(&top)?;
            paths.retain(|path| *path != top);
        }
        let mut pupils: BTreeMap<OsString, Vec<PathBuf>> = BTreeMap::new();
        for path in paths {
            pupils.entry(pupil_of(&path).into()).or_default().push(path);
        }
        let found = pupils.iter().map(|(name, paths)| self.hand_in(name, paths));
        Ok(wrapped.into_iter().chain(found).collect())
    }

    /// The one folder that has all the solutions, if there are several. It could be a class of one,
    /// but that mistake only gives a pupil more rows, where the other would drop all pupils but one.
    fn top_folder(&self, paths: &[PathBuf]) -> Option<PathBuf> {
        let mut holders = paths
            .iter()
            .filter(|path| path.is_dir() || Language::of(path).is_some());
        let top = holders.next()?;
        // A link may lead back to the class.
        let is_alone = holders.next().is_none() && !top.is_symlink();
        (is_alone && self.items(top).len() > 1).then(|| top.clone())
    }

    fn hand_in(&self, pupil: &OsStr, paths: &[PathBuf]) -> HandIn {
        let mut items: Vec<Item> = paths.iter().flat_map(|path| self.items(path)).collect();
        if items.is_empty() {
            let mut files = paths.iter().flat_map(|path| files_at(path)).flatten();
            let cause = if files.any(|file| Language::of(&file).is_some()) {
                "it has no source but the handout's, unchanged".into()
            } else {
                no_source()
            };
            items.push(Item::loose(&paths[0], Some(cause)));
        }
        let pupil = pupil.to_string_lossy().into();
        HandIn { pupil, items }
    }

    /// Whatever is or may hold a solution, at `root` or below it.
    fn items(&self, root: &Path) -> Vec<Item> {
        let mut items = Vec::new();
        for file in files_at(root) {
            let mut item = match file {
                Ok(path) if Language::of(&path).is_some() && !self.is_handout(&path) => {
                    Item::loose(&path, None)
                }
                Ok(path) => match wrong_packaging(&path) {
                    Some(cause) => Item::loose(&path, Some(cause)),
                    None => continue,
                },
                Err(error) => {
                    let path = error.path().unwrap_or(root).to_owned();
                    // The error's own words would show a raw path.
                    let cause = format!("it cannot be read: {}", io::Error::from(error).kind());
                    Item::loose(&path, Some(cause))
                }
            };
            if item.path != root {
                item.own_name = item.path.strip_prefix(root).unwrap_or(&item.path).into();
            }
            items.push(item);
        }
        items
    }

    /// Whether this run writes it, or `export` did under that name.
    fn is_ours(&self, path: &Path) -> bool {
        let name = path.file_name().unwrap_or_default();
        if self.handouts.iter().any(|it| it.path.starts_with(name)) {
            return files_at(path).all(|file| file.is_ok_and(|file| self.is_handout(&file)));
        }
        // Opening a pipe could wait forever.
        let can_open = path.is_file() || path.is_dir();
        can_open && Handle::from_path(path).is_ok_and(|found| self.outputs.contains(&found))
    }

    /// An editor may have changed its encoding, line endings or indentation.
    fn is_handout(&self, path: &Path) -> bool {
        let is_small = |found: fs::Metadata| found.is_file() && found.len() < MOST_HANDOUT_BYTES;
        if !fs::metadata(path).is_ok_and(is_small) {
            return false;
        }
        let bytes = fs::read(path).unwrap_or_default();
        let text = text::decode(&bytes).unwrap_or_default();
        let has_its_words =
            |ours: &Handout| ours.text.split_whitespace().eq(text.split_whitespace());
        self.handouts.iter().any(has_its_words)
    }
}

/// The file at `root`, or those at any depth below it, in the order of their names. Links to
/// folders below it are not followed.
fn files_at(root: &Path) -> impl Iterator<Item = walkdir::Result<PathBuf>> {
    let walk = WalkDir::new(root).sort_by_file_name().into_iter();
    let entries = walk.filter_entry(|entry| !is_litter(entry.file_name()));
    let paths = entries.map(|entry| Ok(entry?.into_path()));
    paths.filter(|path| !path.as_ref().is_ok_and(|path| path.is_dir()))
}

fn pupil_of(path: &Path) -> &OsStr {
    let name = if path.is_dir() {
        path.file_name()
    } else {
        path.file_stem()
    };
    name.unwrap_or_default()
}

fn is_litter(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".") || LITTER.iter().any(|litter| name == *litter)
}

fn no_source() -> String {
    format!("it has no file in {}", Language::list())
}

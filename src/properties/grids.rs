//! The `grids` target. A grid that is written in any form reads back as itself or is refused, and
//! never becomes another. No bytes make a reader panic, and what one accepts survives a fill.

use std::fmt::Debug;

use crate::exercise::file as exercise;
use crate::formats::grids::rows::{
    self, Header, Kind, Options, Reading, WouldBeMisread, characters,
};
use crate::formats::grids::{self, Grid};
use crate::testkit::generate::tape::Tape;

pub(super) const TARGET: super::Target = super::Target {
    name: "grids",
    input: super::Input::Bytes {
        describe: |bytes| bytes.escape_ascii().to_string(),
        check: |bytes| check_bytes(bytes).unwrap(),
    },
};

/// Takes `bytes` both as a [`Sample`] and as a file.
pub fn check_bytes(bytes: &[u8]) -> Result<(), String> {
    check_sample(&Sample::from_bytes(bytes))?;
    check_file(bytes).map(drop)
}

/// How a [`Sample`] fared with a reader that was told nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// The grid came back.
    Same,
    /// There was an error.
    Refused,
    /// The text is, letter for letter, the usual way to write another grid.
    Conventional,
}

/// With the options that name its form, `sample` must read back. With none, it may be refused.
pub fn check_sample(sample: &Sample) -> Result<Outcome, String> {
    let text = sample.text();
    let is_read = |options| {
        expect(
            &sample.grid,
            rows::read(&text, options).map(|read| read.grid),
        )
    };
    let told = is_read(sample.options());
    told.map_err(|fault| format!("{text:?} with {}: {fault}", sample.options()))?;
    check_text(&text, sample.options())?;
    if !check_text(&text, Options::default())? {
        return Ok(Outcome::Refused);
    }
    match is_read(Options::default()) {
        Ok(()) => Ok(Outcome::Same),
        Err(_) if sample.spells_another_grid() => Ok(Outcome::Conventional),
        Err(fault) => Err(format!("{text:?}: {fault}")),
    }
}

/// Gives `bytes` to each reader, and returns whether one accepts them.
pub fn check_file(bytes: &[u8]) -> Result<bool, String> {
    #[cfg(feature = "pictures")]
    if let Some(format) = crate::formats::picture::Format::of(bytes) {
        return check_picture(bytes, format);
    }
    let Ok(text) = grids::decode(bytes) else {
        return Ok(false);
    };
    if grids::encode_like(bytes, text.to_string()) != bytes {
        return Err(format!("{text:?} is not encoded as it was"));
    }
    let mut is_accepted = check_text(&text, Options::default())?;
    is_accepted |= check_text(&text, Kind::Characters.into())?;
    if let Ok(parsed) = exercise::read(bytes) {
        let as_exercise = Options {
            header: Some(Header::Exercise),
            ..Options::default()
        };
        // The two differ in what they take for a title.
        if parsed.notes.is_empty() {
            expect(
                &parsed.grid,
                rows::read(&text, as_exercise).map(|read| read.grid),
            )?;
        }
        is_accepted = true;
    }
    Ok(is_accepted)
}

/// Returns whether `text` is read. If it is, it must survive a fill.
fn check_text(text: &str, options: Options) -> Result<bool, String> {
    let Ok(reading) = rows::read(text, options) else {
        return Ok(false);
    };
    let saved = check_saving(text, &reading, options);
    saved.map_err(|fault| format!("{text:?} with [{options}]: {fault}"))?;
    Ok(true)
}

/// With no cell changed, the text must be the same. With the first changed, it must read back.
fn check_saving(
    text: &str,
    Reading { grid, form }: &Reading,
    options: Options,
) -> Result<(), String> {
    expect(
        &text.to_string(),
        form.save(grid.clone(), None, options)
            .map(|saved| saved.text),
    )?;
    let values = match form.kind {
        Kind::Numbers => vec![2, 101, -1],
        Kind::Characters => cells_of("2x ,\"\\"),
    };
    for (value, separator) in values
        .into_iter()
        .zip([None, None, Some(',')].into_iter().cycle())
    {
        let mut filled = grid.clone();
        filled.cells[0] = value;
        let mut options = options;
        let saved = match form.save(filled.clone(), separator, options) {
            Err(WouldBeMisread::Without(more)) => {
                options = more.or(options);
                form.save(filled.clone(), separator, options)
            }
            Err(WouldBeMisread::Always) => continue,
            saved => saved,
        };
        let saved = saved.map_err(|error| format!("{options} did not help: {error}"))?;
        let again = rows::read(&saved.text, saved.needs.unwrap_or_default().or(options));
        expect(&filled, again.map(|again| again.grid))
            .map_err(|fault| format!("saved as {:?}: {fault}", saved.text))?;
    }
    Ok(())
}

/// A picture that is read must survive being painted and saved.
#[cfg(feature = "pictures")]
fn check_picture(bytes: &[u8], format: crate::formats::picture::Format) -> Result<bool, String> {
    use crate::formats::picture::{Format, Picture, colour, with_true_checksums};

    /// A few honest kilobytes can hold millions of pixels, which would only slow a fuzzer down.
    const MAX_PIXELS: usize = 1 << 16;

    // The png crate skips checksums in a fuzzer's build only. Were they left wrong, a finding would
    // not replay, and no damage in a test would get past them.
    let file = match format {
        Format::Png => with_true_checksums(bytes),
        Format::Jpeg => bytes.to_vec(),
    };
    let Ok(mut picture) = Picture::read(&file, format, MAX_PIXELS) else {
        return Ok(false);
    };
    let is_saved_as = |expected: &Grid<colour::Colour>, picture: &Picture| {
        let file = picture.write().map_err(|error| error.to_string())?;
        let again = Picture::read(&file, Format::Png, MAX_PIXELS);
        expect(expected, again.map(|again| again.map(|colour| colour)))
    };
    let mut expected = picture.map(|colour| colour);
    is_saved_as(&expected, &picture)?;
    // Each of these may force a wider kind of PNG.
    for hex in ["#777", "#f80", "#0000", "#123456789abc"] {
        expected.cells[0] = colour::from_hex(hex).ok_or(hex)?;
        picture.paint(&[true], expected.cells[0]);
        is_saved_as(&expected, &picture)?;
    }
    Ok(true)
}

fn expect<T: Debug + PartialEq>(expected: &T, found: Result<T, impl Debug>) -> Result<(), String> {
    match found {
        Ok(found) if found == *expected => Ok(()),
        _ => Err(format!("expected {expected:?}, but got {found:?}")),
    }
}

fn cells_of(text: &str) -> Vec<i64> {
    text.chars().filter_map(characters::cell).collect()
}

/// A small grid, and a way to write it that shares no code with the readers.
#[derive(Clone, Debug)]
pub struct Sample {
    grid: Grid,
    kind: Kind,
    /// It is empty where characters are packed.
    separator: &'static str,
    is_quoted: bool,
    /// What follows each integer, such as `.0`.
    fraction: &'static str,
    frame: Frame,
    has_index: bool,
}

/// What surrounds the rows.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Frame {
    None,
    Title,
    Names,
    /// The columns are numbered from this.
    Numbers(usize),
    /// The text between the two sides.
    Size(&'static str),
    Exercise,
    /// What stands before the first cell, between two rows and after the last cell.
    Brackets([&'static str; 3]),
}

const FRAMES: [Frame; 14] = [
    Frame::None,
    Frame::None,
    Frame::None,
    Frame::Title,
    Frame::Names,
    Frame::Numbers(0),
    Frame::Numbers(1),
    Frame::Size(" "),
    Frame::Size("\n"),
    Frame::Exercise,
    Frame::Brackets(["[[", "],[", "]]"]),
    Frame::Brackets(["grid = [\n  [", "],\n  [", "]\n]"]),
    Frame::Brackets(["array([[", "],\n       [", "]], dtype=uint8)"]),
    Frame::Brackets(["[", "]\n[", "]"]),
];
/// Those that could be taken for a size, a label, a row of digits or a wall.
const NUMBERS: [i64; 12] = [0, 1, 2, 3, 1, 0, -1, 10, 101, 110, 123, i64::MIN];
/// Those that could be taken for a number, a title, a margin or punctuation.
const CHARACTERS: &str = "01#. 2xO01#. 3Se-,|\"[]';\\é";

impl Sample {
    /// Fewer or smaller bytes make a simpler one.
    pub fn from_bytes(bytes: &[u8]) -> Self {
        let input = &mut Tape(bytes);
        let kind = input.choose(&[Kind::Numbers, Kind::Characters]);
        let grid = draw_grid(input, kind);
        let mut frame = input.choose(&FRAMES);
        if frame == Frame::Exercise
            && (kind == Kind::Characters || grid.cells.iter().any(|&cell| cell < 0))
        {
            frame = Frame::None;
        }
        let may_be_packed = kind == Kind::Characters
            && matches!(frame, Frame::None | Frame::Title | Frame::Size(_));
        let separator = match frame {
            Frame::Brackets(_) => input.choose(&[",", ", ", " "]),
            _ if may_be_packed && input.below(2) == 0 => "",
            _ => input.choose(&[" ", ",", "\t", ", ", "|", "  ", ";"]),
        };
        let may_have_index = !separator.is_empty()
            && matches!(frame, Frame::None | Frame::Names | Frame::Numbers(0));
        let has_index = may_have_index && input.below(3) == 2;
        // Any program that writes a table or a list puts its own punctuation in quotes.
        let punctuation = cells_of(" ,;|\"'[]");
        let has_punctuation = grid.cells.iter().any(|cell| punctuation.contains(cell));
        let needs_quotes =
            kind == Kind::Characters && (has_punctuation || matches!(frame, Frame::Brackets(_)));
        let is_quoted = !separator.is_empty() && (needs_quotes || input.below(6) == 5);
        let fraction = input.choose(&["", "", "", ".0", ".00e+00"]);
        Self {
            grid,
            kind,
            separator,
            is_quoted,
            fraction,
            frame,
            has_index,
        }
    }

    fn text(&self) -> String {
        let [rows, columns] = self.grid.shape();
        let labels = |label: &dyn Fn(usize) -> String| {
            let corner = self.has_index.then(String::new);
            let labels: Vec<String> = corner.into_iter().chain((0..columns).map(label)).collect();
            labels.join(self.separator) + "\n"
        };
        let head = match self.frame {
            Frame::Brackets([before, between, after]) => {
                return format!("{before}{}{after}\n", self.rows().join(between));
            }
            Frame::None => String::new(),
            Frame::Title => "Map of the pond\n".into(),
            Frame::Names => labels(&|column| format!("col{}", char::from(b'a' + column as u8))),
            Frame::Numbers(first) => labels(&|column| (first + column).to_string()),
            Frame::Size(gap) => format!("{rows}{gap}{columns}\n"),
            Frame::Exercise => format!(
                "{} {rows} {columns}\n",
                self.grid.cells.iter().max().unwrap_or(&0)
            ),
        };
        head + &self.rows().join("\n") + "\n"
    }

    fn rows(&self) -> Vec<String> {
        let row = |(number, cells): (usize, &[i64])| {
            let label = self.has_index.then(|| number.to_string());
            let fields: Vec<String> = label
                .into_iter()
                .chain(cells.iter().map(|&cell| self.field(cell)))
                .collect();
            fields.join(self.separator)
        };
        self.grid
            .cells
            .chunks(self.grid.columns)
            .enumerate()
            .map(row)
            .collect()
    }

    fn field(&self, cell: i64) -> String {
        let plain = match self.kind {
            Kind::Numbers => format!("{cell}{}", self.fraction),
            Kind::Characters => characters::character(cell).into(),
        };
        match self.frame {
            _ if !self.is_quoted => plain,
            Frame::Brackets(_) => serde_json::Value::from(plain).to_string(),
            _ => format!("\"{}\"", plain.replace('"', "\"\"")),
        }
    }

    fn options(&self) -> Options {
        let header = match self.frame {
            Frame::None | Frame::Brackets(_) => Header::None,
            Frame::Title | Frame::Names | Frame::Numbers(_) => Header::Title,
            Frame::Size(_) => Header::Size,
            Frame::Exercise => Header::Exercise,
        };
        Options {
            kind: Some(self.kind),
            header: Some(header),
            separators: Some(!self.separator.is_empty()),
            has_index: self.has_index,
            is_bare: false,
        }
    }

    /// The manual's list of readings that nobody would mean, from the writer's side.
    fn spells_another_grid(&self) -> bool {
        let [rows, columns] = self.grid.shape();
        let is_plain = match self.kind {
            Kind::Numbers => self.fraction.is_empty(),
            Kind::Characters => self.grid.cells.iter().all(|&cell| cell <= 9),
        };
        let is_spaced = self.separator.trim_matches(' ').is_empty();
        let pass_for_cells = |labels: usize| labels < 2 || is_plain && (labels < 3 || is_spaced);
        match self.frame {
            Frame::None if self.has_index => pass_for_cells(rows),
            Frame::Numbers(_) if !self.has_index => pass_for_cells(columns),
            _ if self.kind == Kind::Characters && !self.separator.is_empty() => {
                self.has_words_above_digits()
            }
            _ if self.kind == Kind::Characters => self.packs_another_form(),
            _ => {
                let is_one_list =
                    rows == 1 && self.is_quoted && matches!(self.frame, Frame::Brackets(_));
                (columns == 1 || is_one_list)
                    && matches!(self.grid.cells[..], [.., 101 | 110, 101 | 110])
            }
        }
    }

    fn has_words_above_digits(&self) -> bool {
        let first_row = &self.grid.cells[..self.grid.columns];
        let last_row = &self.grid.cells[self.grid.cells.len() - self.grid.columns..];
        let has_letter = first_row
            .iter()
            .any(|&cell| characters::character(cell).is_alphabetic());
        has_letter && last_row.iter().all(|&cell| cell <= 9)
    }

    /// Packed characters may spell numbers, a table, quotes, lists or a margin.
    fn packs_another_form(&self) -> bool {
        let lines = self.rows();
        let text = lines.join("\n");
        let is_number = |word: &str| word.is_empty() || word.parse::<f64>().is_ok();
        let spells_numbers = |line: &String| line.split([' ', '|']).all(is_number);
        let is_digits = text
            .chars()
            .all(|mark| mark.is_ascii_digit() || mark == '\n');
        let has_title = lines[0].contains(char::is_alphabetic);
        let is_numbers = lines.iter().all(spells_numbers)
            || has_title && lines.last().is_some_and(spells_numbers);
        let is_table = text.contains([' ', '|'])
            && text
                .split([' ', '|', '\n'])
                .all(|word| word.chars().count() <= 1);
        let is_size = lines[0].contains([' ', '|']) && spells_numbers(&lines[0]);
        let has_margin = lines.iter().all(|line| line.ends_with(' '));
        is_numbers && !is_digits
            || is_size
            || is_table
            || has_margin
            || text.contains([',', ';', '"', '\'', '['])
    }
}

/// Two or three values fill it, so that rows are often alike.
fn draw_grid(input: &mut Tape, kind: Kind) -> Grid {
    let values = match kind {
        Kind::Numbers => NUMBERS.to_vec(),
        Kind::Characters => cells_of(CHARACTERS),
    };
    let rows = input.within(1..=4);
    let columns = input.within(1..=5);
    let count = input.within(2..=3);
    let alphabet: Vec<i64> = (0..count).map(|_| input.choose(&values)).collect();
    let cells = (0..rows * columns)
        .map(|_| input.choose(&alphabet))
        .collect();
    Grid { columns, cells }
}

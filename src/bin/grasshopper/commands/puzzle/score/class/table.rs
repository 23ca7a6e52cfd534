//! A class's rows on standard output, each as soon as its format allows.

use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use super::csv::{Cell, Csv};
use super::hand_in::HandIn;
use super::pupil::{Attempt, Pupil};
use super::{Args, Tally, teachers_notes};
use crate::commands::console::{print_json, print_line, write_stdout};
use crate::commands::exit::Result;
use crate::commands::puzzle::problem::Problem;
use crate::commands::puzzle::score::sheet::JsonSubtask;
use crate::judge::shown;

const SOLUTION: &str = "solution";
const BYTE_ORDER_MARK: &str = "\u{FEFF}";

pub struct Table<'a> {
    args: &'a Args,
    subtasks: usize,
    has_combos: bool,
    format: Format,
}

enum Format {
    Text {
        /// Of the first column, on a terminal.
        width: usize,
    },
    Csv(Csv),
    /// It is one value, so its rows wait for the end.
    Json(Vec<JsonRow>),
}

/// The cells of a row that hold numbers, or their headings. A missing number is empty.
#[derive(Default)]
struct Figures {
    /// The last is the total.
    points: Vec<String>,
    combos: Vec<String>,
    seconds: Vec<String>,
}

impl<'a> Table<'a> {
    /// Prints the header, with a column for each of the subtasks' `names`.
    pub fn begin(
        args: &'a Args,
        problem: Problem,
        names: Vec<String>,
        hand_ins: &[HandIn],
    ) -> Result<Self> {
        let format = if args.json {
            Format::Json(Vec::new())
        } else if args.wants_csv() {
            let has_decimal_comma = args.decimal_comma;
            Format::Csv(Csv { has_decimal_comma })
        } else {
            let items = hand_ins.iter().flat_map(|each| &each.items);
            let widths = items.map(|item| shown(&item.path).width());
            let width = widths.fold(SOLUTION.len(), usize::max);
            Format::Text { width }
        };
        let table = Self {
            args,
            subtasks: names.len(),
            has_combos: matches!(problem, Problem::Grasshopper),
            format,
        };
        table.print_header(&names)?;
        Ok(table)
    }

    fn print_header(&self, names: &[String]) -> Result<()> {
        let points = [names, &["total".into()]].concat();
        match self.format {
            Format::Text { width } => {
                let headings = Figures {
                    points,
                    combos: vec!["combos".into()],
                    seconds: vec!["seconds".into()],
                };
                self.print_text(SOLUTION, width, &headings, "verdict")
            }
            Format::Csv(csv) => {
                if self.args.excel {
                    write_stdout(|out| out.write_all(BYTE_ORDER_MARK.as_bytes()))?;
                }
                let mut headings = vec!["pupil".into(), SOLUTION.into()];
                headings.extend(points);
                headings.push("verdict".into());
                if self.has_combos {
                    headings.extend(names.iter().map(|name| format!("{name} combos")));
                }
                headings.extend(names.iter().map(|name| format!("{name} seconds")));
                headings.push("files judged".into());
                csv.print(headings.into_iter().map(Cell::Text))
            }
            Format::Json(_) => Ok(()),
        }
    }

    pub fn add(&mut self, pupil: &Pupil) -> Result<()> {
        if let Format::Json(rows) = &mut self.format {
            let attempts = pupil.attempts.iter();
            rows.extend(attempts.map(|each| JsonRow::new(self.args, pupil, each)));
            return Ok(());
        }
        pupil.rows().try_for_each(|row| self.print_row(pupil, row))
    }

    fn print_row(&self, pupil: &Pupil, row: &Attempt) -> Result<()> {
        let solution = shown(&row.item.path);
        let figures = self.figures(row);
        let mut verdict = row.verdict_with_cause();
        let files = pupil.judged().count();
        match self.format {
            Format::Text { width } => {
                if files > 1 && row.total().is_some() {
                    verdict += &format!(" (best of {files} files)");
                }
                self.print_text(&solution, width, &figures, &verdict)
            }
            Format::Csv(csv) => {
                let mut cells = vec![Cell::Text(shown(pupil.name.as_ref())), Cell::Text(solution)];
                cells.extend(figures.points.into_iter().map(Cell::Number));
                cells.push(Cell::Text(verdict));
                if self.has_combos {
                    cells.extend(figures.combos.into_iter().map(Cell::Number));
                }
                cells.extend(figures.seconds.into_iter().map(Cell::Number));
                cells.push(Cell::Number(files.to_string()));
                csv.print(cells)
            }
            Format::Json(_) => Ok(()),
        }
    }

    fn figures(&self, row: &Attempt) -> Figures {
        let decimal = |number: Option<f64>| number.map_or(String::new(), |it| format!("{it:.2}"));
        let mut figures = Figures::default();
        for index in 0..self.subtasks {
            let subtask = row.sheet().map(|sheet| &sheet.subtasks[index]);
            let combos = subtask.and_then(|it| it.worst_count());
            let time = subtask.and_then(|it| it.usage).map(|usage| usage.cpu);
            figures.points.push(decimal(subtask.map(|it| it.points)));
            figures
                .combos
                .push(combos.map_or(String::new(), |it| it.to_string()));
            figures
                .seconds
                .push(decimal(time.map(|it| it.as_secs_f64())));
        }
        figures.points.push(decimal(row.total()));
        figures
    }

    fn print_text(&self, first: &str, width: usize, figures: &Figures, last: &str) -> Result<()> {
        // The padding of `format!` counts characters, and some take two columns or none.
        let mut line = first.to_string() + &" ".repeat(width - first.width());
        for cell in dashed(&figures.points) {
            line += &format!("{cell:>9}");
        }
        if self.has_combos {
            let room = (4 * self.subtasks).max(7);
            line += &format!(" {:>room$}", dashed(&figures.combos).join("/"));
        }
        let room = (5 * self.subtasks).max(8);
        line += &format!(" {:>room$}", dashed(&figures.seconds).join("/"));
        print_line(format_args!("{line}  {last}"))
    }

    pub fn end(self, tally: &Tally) -> Result<()> {
        match self.format {
            Format::Json(solutions) => print_json(&JsonClass { solutions, tally }),
            Format::Text { .. } | Format::Csv(_) => Ok(()),
        }
    }
}

/// With a dash for each that is empty.
fn dashed(cells: &[String]) -> Vec<&str> {
    let shown = cells.iter().map(|it| if it.is_empty() { "-" } else { it });
    shown.collect()
}

#[derive(Serialize)]
struct JsonClass<'a> {
    solutions: Vec<JsonRow>,
    #[serde(flatten)]
    tally: &'a Tally,
}

#[derive(Serialize)]
struct JsonRow {
    pupil: String,
    solution: String,
    /// Its total is the pupil's mark.
    best: bool,
    total: Option<f64>,
    verdict: String,
    error: Option<String>,
    subtasks: Vec<JsonSubtask>,
}

impl JsonRow {
    fn new(args: &Args, pupil: &Pupil, attempt: &Attempt) -> Self {
        Self {
            pupil: pupil.name.into(),
            solution: attempt.item.path.to_string_lossy().into(),
            best: pupil.is_best(attempt),
            total: attempt.total(),
            verdict: attempt.verdict(),
            error: attempt.error().map(String::from),
            subtasks: match attempt.sheet() {
                Some(sheet) => sheet.json(&teachers_notes(args, attempt.item)).subtasks,
                None => Vec::new(),
            },
        }
    }
}

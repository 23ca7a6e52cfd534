//! A scenario's combos, laid out for a person.

use std::mem;
use std::ops::Range;

use grasshopper::game::{MAX_PRESSES, Secret, Turn};

use crate::judge::process::Stream;
use crate::judge::{Passage, Scenario, Verdict, printable};

const WIDTH: usize = 100;
const LABELS: [&str; 3] = ["    button", "    attack", "    hits  "];

/// More would push the case itself off the screen.
const MOST_LINES: usize = 40;
const EXCERPT_COMBOS: usize = 4;
const EXCERPT_BANDS: usize = 2;

/// The whole scenario, with what the solution printed.
pub fn trace(number: usize, secret: &Secret, scenario: &Scenario) -> String {
    let letters = secret.to_string();
    let mut lines = vec![heading(number, &letters)];
    let mut passages = scenario.printing.passages.iter().peekable();
    for (index, turn) in scenario.transcript.iter().enumerate() {
        while let Some(passage) = passages.next_if(|passage| passage.combos == index) {
            lines.extend(printed(passage));
        }
        lines.push(summary(index, scenario));
        lines.extend(bands(&letters, turn).into_iter().flat_map(|band| band.rows));
    }
    lines.extend(passages.flat_map(printed));
    lines.extend(illegal_combo(scenario));
    if let left_out @ 1.. = scenario.printing.bytes_left_out() {
        lines.push(format!(
            "  … it printed {left_out} more bytes, which are left out"
        ));
    }
    lines.join("\n")
}

/// All of a short scenario. Of a long one, the combos that pressed the button that the answer got
/// wrong, or a line for each if there are too many, or else the first and the last.
pub fn excerpt(number: usize, secret: &Secret, scenario: &Scenario) -> String {
    let whole = trace(number, secret, scenario);
    if whole.lines().count() <= MOST_LINES {
        return whole;
    }
    let failure = scenario.failure.as_ref();
    if failure.is_some_and(|failure| failure.verdict == Verdict::TooManyCombos) {
        return one_line_each(number, secret, scenario);
    }
    let button = failure.and_then(|failure| failure.wrong_button);
    let matters = |presses: &[usize]| button.is_none_or(|button| presses.contains(&button));
    let mut turns: Vec<(usize, &Turn)> = scenario.transcript.iter().enumerate().collect();
    turns.retain(|(_, turn)| matters(&turn.buttons));

    let letters = secret.to_string();
    let mut lines = vec![heading(number, &letters)];
    if let Some(button) = button {
        lines.push(format!(
            "  button {button} is pressed in {} of the {} combos",
            turns.len(),
            scenario.transcript.len()
        ));
    }
    let gap = EXCERPT_COMBOS / 2..turns.len().saturating_sub(EXCERPT_COMBOS / 2);
    for (place, &(index, turn)) in turns.iter().enumerate() {
        if !gap.contains(&place) {
            lines.push(summary(index, scenario));
            lines.extend(some_bands(&letters, turn, matters));
        } else if place == gap.start {
            lines.push(format!("  … {} more", gap.len()));
        }
    }
    lines.extend(illegal_combo(scenario));
    lines.push("  `grade --trace` shows the whole game".into());
    lines.join("\n")
}

/// When the count is the fault, no combo matters more than another.
fn one_line_each(number: usize, secret: &Secret, scenario: &Scenario) -> String {
    let mut lines = vec![heading(number, &secret.to_string())];
    for (index, turn) in scenario.transcript.iter().enumerate() {
        let mut line = summary(index, scenario) + ",";
        for run in turn.buttons.chunk_by(usize::eq) {
            let pressed = pressed(run);
            if line.chars().count() + pressed.chars().count() + " …".len() >= WIDTH {
                line += " …";
                break;
            }
            line = format!("{line} {pressed}");
        }
        lines.push(line.trim_end_matches(',').into());
    }
    lines.join("\n")
}

/// Only its buttons, since it has no damage.
fn illegal_combo(scenario: &Scenario) -> Vec<String> {
    let Some(buttons) = &scenario.illegal_combo else {
        return Vec::new();
    };
    let mut lines = vec![format!("  combo {}: illegal", scenario.combos + 1)];
    let mut row = String::from(LABELS[0]);
    for run in buttons.chunk_by(usize::eq).map(pressed) {
        if row.chars().count() + run.chars().count() >= WIDTH {
            lines.push(mem::replace(&mut row, LABELS[0].into()));
        }
        row += &format!(" {run}");
    }
    if buttons.len() > MAX_PRESSES {
        row += " …";
    }
    lines.push(row);
    lines
}

/// A run of presses of one button, such as `7×4`.
fn pressed(run: &[usize]) -> String {
    let button = match run[0] {
        // The protocol has read a negative or huge number.
        usize::MAX => "?".into(),
        button => button.to_string(),
    };
    match run.len() {
        1 => button,
        presses => format!("{button}×{presses}"),
    }
}

/// The first few bands whose presses matter, with a mark wherever others are left out.
fn some_bands(letters: &str, turn: &Turn, matters: impl Fn(&[usize]) -> bool) -> Vec<String> {
    let mut lines = Vec::new();
    let mut shown = 0;
    for band in bands(letters, turn) {
        if shown < EXCERPT_BANDS && matters(&turn.buttons[band.presses]) {
            shown += 1;
            lines.extend(band.rows);
        } else {
            lines.push("    …".into());
        }
    }
    lines.dedup();
    lines
}

fn heading(number: usize, letters: &str) -> String {
    format!("scenario {number}: secret {letters}")
}

fn summary(index: usize, scenario: &Scenario) -> String {
    let turn = &scenario.transcript[index];
    let combo = index + 1;
    let truth = format!(
        "  combo {combo}: damage {} of {}",
        turn.damage,
        turn.buttons.len()
    );
    match scenario.false_replies.get(&combo) {
        Some(reply) => format!("{truth}, but the reply was {reply}"),
        None => truth,
    }
}

fn printed(passage: &Passage) -> Vec<String> {
    let stream = match passage.stream {
        Stream::Errors => "stderr",
        Stream::Output | Stream::Stray => "stdout",
    };
    let text = String::from_utf8_lossy(&passage.text);
    let labelled = |line| format!("  {stream} | {}", String::from_iter(printable(line)));
    text.lines().map(labelled).collect()
}

/// As many presses as fit the screen, in three aligned rows.
struct Band {
    presses: Range<usize>,
    rows: [String; 3],
}

/// One column for each run of a button: the button, its attack, and its hits or `.` for none.
fn bands(letters: &str, turn: &Turn) -> Vec<Band> {
    let mut bands: Vec<Band> = Vec::new();
    let mut used = WIDTH;
    let mut start = 0;
    for run in turn.buttons.chunk_by(usize::eq) {
        let button = run[0];
        let end = start + run.len();
        let pressed = pressed(run);
        let landed = match turn.hits[start..end].iter().filter(|&&hit| hit).count() {
            0 => ".".into(),
            count => count.to_string(),
        };
        let width = 1 + pressed.chars().count();
        if used + width > WIDTH {
            bands.push(Band {
                presses: start..end,
                rows: LABELS.map(String::from),
            });
            used = LABELS[0].len();
        }
        let band = bands.last_mut().expect("the first run starts one");
        let column = [&pressed, &letters[button..=button], &landed];
        for (row, cell) in band.rows.iter_mut().zip(column) {
            row.push_str(&format!("{cell:>width$}"));
        }
        band.presses.end = end;
        start = end;
        used += width;
    }
    bands
}

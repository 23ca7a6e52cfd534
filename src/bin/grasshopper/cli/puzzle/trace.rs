//! A scenario's combos, laid out for a person.

use std::ops::Range;

use grasshopper::game::{Secret, Turn};

use crate::judge::process::Stream;
use crate::judge::{Passage, Scenario, printable};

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
    if let left_out @ 1.. = scenario.printing.bytes_left_out() {
        lines.push(format!(
            "  … it printed {left_out} more bytes, which are left out"
        ));
    }
    lines.join("\n")
}

/// All of a short scenario. Of a long one, the combos that pressed the button that the answer got
/// wrong, or else the first and the last.
pub fn excerpt(number: usize, secret: &Secret, scenario: &Scenario) -> String {
    let whole = trace(number, secret, scenario);
    if whole.lines().count() <= MOST_LINES {
        return whole;
    }
    let button = scenario.failure.as_ref().and_then(|it| it.wrong_button);
    let matters = |presses: &[usize]| button.is_none_or(|button| presses.contains(&button));
    let mut turns = Vec::from_iter(scenario.transcript.iter().enumerate());
    turns.retain(|(_, turn)| matters(&turn.buttons));

    let letters = secret.to_string();
    let mut lines = vec![heading(number, &letters)];
    if let Some(button) = button {
        let (some, all) = (turns.len(), scenario.transcript.len());
        lines.push(format!(
            "  button {button} is pressed in {some} of the {all} combos"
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
    lines.push("  `grade --trace` shows the whole game".into());
    lines.join("\n")
}

/// The first few bands whose presses matter, with a mark wherever others are left out.
fn some_bands(letters: &str, turn: &Turn, matters: impl Fn(&[usize]) -> bool) -> Vec<String> {
    let (mut lines, mut shown) = (Vec::new(), 0);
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
    let (combo, damage, presses) = (index + 1, turn.damage, turn.buttons.len());
    let lie =
        (scenario.false_replies.get(&combo)).map(|reply| format!(", but the reply was {reply}"));
    format!(
        "  combo {combo}: damage {damage} of {presses}{}",
        lie.unwrap_or_default()
    )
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
    let (mut used, mut start) = (WIDTH, 0);
    for run in turn.buttons.chunk_by(usize::eq) {
        let (button, end) = (run[0], start + run.len());
        let pressed = match run.len() {
            1 => button.to_string(),
            presses => format!("{button}×{presses}"),
        };
        let landed = match turn.hits[start..end].iter().filter(|&&hit| hit).count() {
            0 => ".".into(),
            count => count.to_string(),
        };
        let width = 1 + pressed.chars().count();
        if used + width > WIDTH {
            let (presses, rows) = (start..end, LABELS.map(String::from));
            bands.push(Band { presses, rows });
            used = LABELS[0].len();
        }
        let band = bands.last_mut().expect("the first run starts one");
        for (row, cell) in
            (band.rows.iter_mut()).zip([&pressed, &letters[button..=button], &landed])
        {
            row.push_str(&format!("{cell:>width$}"));
        }
        (band.presses.end, start, used) = (end, end, used + width);
    }
    bands
}

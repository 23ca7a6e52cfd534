//! A scenario's combos, laid out for a person.

use grasshopper::game::{Secret, Turn};

const WIDTH: usize = 100;
const LABELS: [&str; 3] = ["    button", "    attack", "    hits  "];

/// Shows at most `most_combos`, and leaves out the middle ones if there are more.
pub fn trace(number: usize, secret: &Secret, transcript: &[Turn], most_combos: usize) -> String {
    let letters = secret.to_string();
    let mut lines = vec![format!("scenario {number}: secret {letters}")];
    let left_out = transcript.len().saturating_sub(most_combos);
    let gap = most_combos / 2..most_combos / 2 + left_out;
    for (index, turn) in transcript.iter().enumerate() {
        if !gap.contains(&index) {
            let (combo, damage, presses) = (index + 1, turn.damage, turn.buttons.len());
            lines.push(format!("  combo {combo}: damage {damage} of {presses}"));
            lines.extend(rows(&columns(&letters, turn)));
        } else if index == gap.start {
            lines.push(format!("  … {left_out} more, which `grade --trace` shows"));
        }
    }
    lines.join("\n")
}

/// One column for each run of a button: the button, its attack, and its hits or `.` for none.
fn columns(letters: &str, turn: &Turn) -> Vec<[String; 3]> {
    let mut hits = turn.hits.iter();
    let column = |run: &[usize]| {
        let (button, presses) = (run[0], run.len());
        let pressed = match presses {
            1 => button.to_string(),
            _ => format!("{button}×{presses}"),
        };
        let landed = match hits.by_ref().take(presses).filter(|&&hit| hit).count() {
            0 => ".".into(),
            count => count.to_string(),
        };
        [pressed, letters[button..=button].into(), landed]
    };
    turn.buttons.chunk_by(usize::eq).map(column).collect()
}

/// Three aligned rows, and three more each time they reach the margin.
fn rows(columns: &[[String; 3]]) -> Vec<String> {
    let mut rows: Vec<String> = Vec::new();
    let mut used = WIDTH;
    for column in columns {
        let width = 1 + column[0].chars().count();
        if used + width > WIDTH {
            rows.extend(LABELS.map(String::from));
            used = LABELS[0].len();
        }
        used += width;
        let first = rows.len() - LABELS.len();
        for (row, cell) in rows[first..].iter_mut().zip(column) {
            row.push_str(&format!("{cell:>width$}"));
        }
    }
    rows
}

//! What is said beside a score: where points were lost, and where it may be too kind.

use super::sheet::{Loss, Replayed, Sheet};
use crate::commands::puzzle::setup::Entry;
use crate::commands::puzzle::shell::{PROGRAM, as_argument, own_command, quoted};

/// Where the commands in a note will be run.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Machine {
    This,
    /// It has the solution and this program, but none of our paths or other files.
    Pupils,
}

pub struct Notes<'a> {
    pub entry: Entry<'a>,
    pub machine: Machine,
}

impl Notes<'_> {
    /// It explains each subtask that lost points.
    pub fn all(&self, sheet: &Sheet) -> Vec<String> {
        let losses = sheet.subtasks.iter().filter_map(|each| each.loss.as_ref());
        let explained = losses.map(|loss| self.explain(loss));
        explained.chain(self.doubts(sheet)).collect()
    }

    /// It explains only the first loss of each kind.
    pub fn brief(&self, sheet: &Sheet) -> Vec<String> {
        let mut notes = Vec::new();
        let mut kinds = Vec::new();
        for subtask in &sheet.subtasks {
            if let Some(loss) = &subtask.loss
                && !kinds.contains(&subtask.verdict)
            {
                kinds.push(subtask.verdict);
                notes.push(self.explain(loss));
            }
        }
        notes.extend(self.doubts(sheet));
        notes
    }

    fn explain(&self, loss: &Loss) -> String {
        let what = if loss.is_whole_test {
            "the whole test"
        } else {
            "it"
        };
        let cause = &loss.cause;
        let replay = self.replay(loss);
        let hunt = self.with_solution(&loss.hunt);
        format!("{cause}\n  To replay {what}: {replay}\n  For a small case: {hunt}")
    }

    fn doubts(&self, sheet: &Sheet) -> Vec<String> {
        // The built-in solver's worst case is proven.
        if self.entry.is_built_in() {
            return Vec::new();
        }
        let mut notes = sheet.doubts.clone();
        if !sheet.has_lost_points() {
            let hunt = self.with_solution(&sheet.harder_test);
            notes.push(format!(
                "note: full points here are no proof. To test it harder: {hunt}"
            ));
        }
        notes
    }

    /// The shell command that shows why a subtask lost points.
    pub fn replay(&self, loss: &Loss) -> String {
        let is_here = self.machine == Machine::This;
        let writer = match &loss.input {
            Replayed::Generated(call) if is_here => own_command(call.split(' ')),
            Replayed::Generated(call) => format!("{PROGRAM} {call}"),
            // A pipe cannot be read again, and a pupil does not have our files.
            Replayed::File { path, .. } if is_here && path.is_file() => {
                format!("cat {}", quoted(&as_argument(path)))
            }
            Replayed::File { text, .. } | Replayed::Text(text) => {
                format!("echo {}", text.replace('\n', " "))
            }
        };
        format!("{writer} | {}", self.with_solution(&loss.grade))
    }

    fn with_solution(&self, call: &str) -> String {
        match self.machine {
            Machine::This => self.entry.command_line(call.split(' ')),
            Machine::Pupils => self.entry.portable_command_line(call.split(' ')),
        }
    }
}

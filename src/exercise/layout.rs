//! Where the lines of the input end, which the statement leaves open.

use std::fmt;

use super::FairGrid;

/// A way to write a grid. It displays as a phrase.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// `n l c`, and then the rows.
    HeaderAboveRows,
    /// `n`, then `l c`, and then the rows.
    HeaderOnTwoLines,
    /// Every number on one line.
    OneLine,
}

impl Layout {
    /// In the order in which a solution is tried with them.
    pub const ALL: [Self; 3] = [Self::HeaderAboveRows, Self::HeaderOnTwoLines, Self::OneLine];
}

impl fmt::Display for Layout {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::HeaderAboveRows => "\"n l c\" on a line above the rows",
            Self::HeaderOnTwoLines => "\"n\" and \"l c\" on two lines above the rows",
            Self::OneLine => "all its numbers on one line",
        })
    }
}

impl FairGrid {
    /// The exercise's input, with a newline at its end and no blank line.
    pub fn to_text(&self, layout: Layout) -> String {
        let (after_count, after_line) = match layout {
            Layout::HeaderAboveRows => (' ', "\n"),
            Layout::HeaderOnTwoLines => ('\n', "\n"),
            Layout::OneLine => (' ', " "),
        };
        let islands = self.islands();
        let mut lines = vec![format!(
            "{islands}{after_count}{} {}",
            self.rows(),
            self.columns()
        )];
        for row in self.cells().chunks(self.columns()) {
            let numbers: Vec<String> = row.iter().map(u32::to_string).collect();
            lines.push(numbers.join(" "));
        }
        lines.join(after_line) + "\n"
    }
}

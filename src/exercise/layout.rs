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
    /// `n`, `l` and `c` on a line each, and then the rows.
    HeaderOnThreeLines,
    /// Every number on a line of its own.
    OneColumn,
}

impl Layout {
    /// In the order in which a solution is tried with them.
    pub const ALL: [Self; 5] = [
        Self::HeaderAboveRows,
        Self::HeaderOnTwoLines,
        Self::OneLine,
        Self::HeaderOnThreeLines,
        Self::OneColumn,
    ];
}

impl fmt::Display for Layout {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::HeaderAboveRows => "\"n l c\" on a line above the rows",
            Self::HeaderOnTwoLines => "\"n\" and \"l c\" on two lines above the rows",
            Self::OneLine => "all its numbers on one line",
            Self::HeaderOnThreeLines => "\"n\", \"l\" and \"c\" on three lines above the rows",
            Self::OneColumn => "one number on each line",
        })
    }
}

impl FairGrid {
    /// The exercise's input, with a newline at its end and no blank line.
    pub fn to_text(&self, layout: Layout) -> String {
        let (n, l, c) = (self.islands(), self.rows(), self.columns());
        let mut lines = vec![match layout {
            Layout::HeaderOnTwoLines => format!("{n}\n{l} {c}"),
            Layout::HeaderOnThreeLines => format!("{n}\n{l}\n{c}"),
            _ => format!("{n} {l} {c}"),
        }];
        for row in self.cells().chunks(self.columns()) {
            let numbers: Vec<String> = row.iter().map(u32::to_string).collect();
            lines.push(numbers.join(" "));
        }
        let text = match layout {
            Layout::OneLine => lines.join(" "),
            Layout::OneColumn => lines.join(" ").replace(' ', "\n"),
            _ => lines.join("\n"),
        };
        text + "\n"
    }
}

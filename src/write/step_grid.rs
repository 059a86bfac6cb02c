//! Pencil marks with a step's candidates marked, the rows and columns named, and a key.

use anstyle::{AnsiColor, Style};

use super::paint::{CLUE, Paint};
use super::text::Text;
use crate::grid::board::{Cell, DigitSet, Unit};
use crate::techniques::highlights::{Highlight, highlights};
use crate::techniques::{Position, Step};

/// What stands before and after a candidate, for each [`Highlight`]. The signs suffice without colour.
const SIGNS: [(&str, &str, Style); 4] = [
    ("[", "]", AnsiColor::Green.on_default().bold()),
    ("(", ")", AnsiColor::Cyan.on_default().bold()),
    ("{", "}", AnsiColor::Yellow.on_default().bold()),
    ("×", "", AnsiColor::Red.on_default().bold()),
];

pub(super) fn draw(out: &mut Text, paint: Paint, position: &Position, step: &Step) {
    let marked = highlights(step, position);
    let signs = |highlight| SIGNS[highlight as usize];
    let text = |cell: Cell, paint: Paint| -> String {
        let own = |digit| {
            marked
                .iter()
                .find(|(candidate, _)| (candidate.cell, candidate.digit) == (cell, digit))
                .map(|&(_, highlight)| highlight)
        };
        let digits = Vec::from_iter(position.candidates()[cell].iter());
        let runs = digits.chunk_by(|&a, &b| own(a) == own(b) && own(a) != Some(Highlight::Removed));
        let plain = (
            "",
            "",
            if position.board().get(cell).is_some() {
                CLUE
            } else {
                Style::new()
            },
        );
        runs.map(|run| {
            let (before, after, style) = own(run[0]).map_or(plain, signs);
            let style = paint.apply(style);
            format!(
                "{style}{before}{}{after}{style:#}",
                DigitSet::from_iter(run.iter().copied())
            )
        })
        .collect()
    };
    let length = |cell| text(cell, Paint::Plain).chars().count();
    let widths = Unit::columns().map(|column| {
        column
            .cells()
            .iter()
            .map(|&cell| length(cell))
            .fold(2, usize::max)
    });
    let stacks = |each: &dyn Fn(usize) -> String, joint: &str| {
        [0, 3, 6].map(|first| Vec::from_iter((first..first + 3).map(each)).join(joint))
    };
    let rule = stacks(&|column| "─".repeat(widths[column]), "─");
    writeln!(
        out,
        "   {}",
        stacks(
            &|column| format!("c{:<1$}", column + 1, widths[column] - 1),
            " "
        )
        .join(" ")
        .trim_end()
    );
    for (index, row) in Unit::rows().into_iter().enumerate() {
        match index {
            0 => writeln!(out, "  ┌{}┐", rule.join("┬")),
            3 | 6 => writeln!(out, "  ├{}┤", rule.join("┼")),
            _ => {}
        }
        let padded = |column: usize| {
            text(row.cells()[column], paint)
                + &" ".repeat(widths[column] - length(row.cells()[column]))
        };
        writeln!(out, "r{}│{}│", index + 1, stacks(&padded, " ").join("│"));
    }
    writeln!(out, "  └{}┘", rule.join("┴"));
    let used = [
        Highlight::True,
        Highlight::False,
        Highlight::Pattern,
        Highlight::Removed,
    ]
    .into_iter()
    .filter(|&highlight| marked.iter().any(|mark| mark.1 == highlight));
    for highlight in used {
        let (before, after, style) = signs(highlight);
        let style = paint.apply(style);
        write!(
            out,
            "   {style}{before}n{after}{style:#} {}",
            highlight.meaning(step)
        );
    }
    out.push("\n");
}

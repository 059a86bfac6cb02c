//! A draft made proper and minimal, and what that changed.

use super::{Verdict, names};
use crate::grid::english::{counted, list};
use crate::grid::{Grid, Puzzle};
use crate::write::notation::solution_text;
use crate::write::{Canvas, Column, Field, Report, Text};

pub(crate) const COLUMNS: [Column; 4] = [
    Column::Verdict,
    Column::Solution,
    Column::Added,
    Column::Removed,
];

#[derive(derive_more::Constructor)]
pub(crate) struct MinimizedDraft<'a> {
    pub draft: &'a Puzzle,
    pub grid: &'a Grid,
    pub solution: &'a Puzzle,
}

/// What one puzzle says and another does not: `r1c2=5` for a clue, `r1c2≠5` for a pencil mark that it lacks.
fn beyond(puzzle: &Puzzle, other: &Puzzle) -> Vec<String> {
    let cells = puzzle.shape.places().zip(puzzle.cells()).zip(other.cells());
    let mut statements = Vec::new();
    for ((place, own), others) in cells {
        let state = |sign, value| format!("{place}{sign}{}", puzzle.symbols.of(value));
        match own.single() {
            Some(value) if own != others => statements.push(state('=', value)),
            _ => statements.extend((others - own).iter().map(|value| state('≠', value))),
        }
    }
    statements
}

impl MinimizedDraft<'_> {
    fn added(&self) -> Vec<String> {
        beyond(&self.grid.puzzle(), self.draft)
    }

    fn removed(&self) -> Vec<String> {
        beyond(self.draft, &self.grid.puzzle())
    }

    pub fn changes(&self) -> String {
        let changes = match (&*list(self.added()), &*list(self.removed())) {
            ("", "") => "changed nothing".into(),
            (added, "") => format!("added {added}"),
            ("", removed) => format!("removed {removed}"),
            (added, removed) => format!("added {added}; removed {removed}"),
        };
        let clues = counted(self.grid.clues() as u64, "clue");
        format!("{changes}; it has {clues}")
    }
}

impl Report for MinimizedDraft<'_> {
    fn line(&self, out: &mut Text) {
        out.grid(self.grid);
    }

    fn draw(&self, canvas: &mut Canvas) {
        let mut added = Vec::from_iter(self.grid.puzzle().clues().map(|(place, _)| place));
        added.retain(|&place| self.draft.given(place).is_none());
        canvas.puzzle(self.grid, &added);
        canvas.say(&format!("Minimal: {}.", self.changes()));
    }

    fn field(&self, column: Column) -> Field<'_> {
        match column {
            Column::Verdict => Verdict::Unique.word().into(),
            Column::Solution => solution_text(self.solution).into(),
            Column::Added => names(self.added()).into(),
            Column::Removed => names(self.removed()).into(),
            _ => Field::Null,
        }
    }
}

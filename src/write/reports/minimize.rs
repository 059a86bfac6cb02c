//! A draft made proper and minimal, and what that changed.

use super::puzzle::Unsolved;
use super::solve::Solution;
use super::{Verdict, names};
use crate::grid::english::{counted, list};
use crate::grid::{Grid, Place, Puzzle};
use crate::write::text::Text;
use crate::write::text_grid::Canvas;
use crate::write::{Column, Field, Report};

pub(crate) const COLUMNS: [Column; 4] = [
    Column::Verdict,
    Column::Solution,
    Column::Added,
    Column::Removed,
];

pub(crate) struct MinimizedDraft<'a> {
    pub draft: &'a Puzzle,
    pub grid: &'a Grid,
    pub solution: &'a Puzzle,
}

fn new_clues(puzzle: &Puzzle, other: &Puzzle) -> Vec<Place> {
    puzzle
        .clues()
        .map(|(place, _)| place)
        .filter(|&place| other.given(place).is_none())
        .collect()
}

/// What one puzzle says and another does not: `r1c2=5` for a clue, `r1c2≠5` for a pencil mark that it lacks.
fn beyond(puzzle: &Puzzle, other: &Puzzle) -> Vec<String> {
    let cells = puzzle.shape.places().zip(puzzle.cells()).zip(other.cells());
    let says = cells.flat_map(|((place, own), others)| match own.single() {
        Some(value) if own != others => vec![format!("{place}={}", puzzle.symbols.of(value))],
        _ => Vec::from_iter(
            (others - own)
                .iter()
                .map(|value| format!("{place}≠{}", puzzle.symbols.of(value))),
        ),
    });
    says.collect()
}

impl MinimizedDraft<'_> {
    fn added(&self) -> Vec<String> {
        beyond(&self.grid.puzzle(), self.draft)
    }

    fn removed(&self) -> Vec<String> {
        beyond(self.draft, &self.grid.puzzle())
    }

    pub fn changes(&self) -> String {
        let changes = [("added", self.added()), ("removed", self.removed())]
            .into_iter()
            .filter(|(_, clues)| !clues.is_empty());
        let changes =
            Vec::from_iter(changes.map(|(verb, clues)| format!("{verb} {}", list(clues))));
        let changes = if changes.is_empty() {
            "changed nothing".into()
        } else {
            changes.join("; ")
        };
        format!(
            "{changes}; it has {}",
            counted(self.grid.clues() as u64, "clue")
        )
    }
}

impl Report for MinimizedDraft<'_> {
    fn line(&self, out: &mut Text) {
        Unsolved::bare(self.grid).line(out);
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.puzzle(self.grid, &new_clues(&self.grid.puzzle(), self.draft));
        canvas.say(&format!("Minimal: {}.", self.changes()));
    }

    fn field(&self, column: Column) -> Field<'_> {
        match column {
            Column::Verdict => Verdict::Unique.into(),
            Column::Solution => Solution::General(self.solution).into(),
            Column::Added => names(self.added()).into(),
            Column::Removed => names(self.removed()).into(),
            _ => Field::Null,
        }
    }
}

//! A prompt and a diagnosis for a person who pastes puzzles at a terminal, to save pasting them again.

use std::io::{self, IsTerminal};

use crate::cli::messages::tell;
use crate::grid::Grid;
use crate::solve::Solvers;
use crate::write::reports::Verdict;
use crate::write::reports::check::Checked;
use crate::write::text::Text;
use crate::write::text_grid::Canvas;
use crate::write::{Paint, Report};

pub(super) fn invite() {
    if io::stderr().is_terminal() {
        let key = if cfg!(windows) {
            "Ctrl-Z and Enter"
        } else {
            "Ctrl-D"
        };
        tell(&format!(
            "Paste or type a puzzle, and end it with an empty line. Press {key} to finish."
        ));
    }
}

/// Draws what `check --why` would say of an improper puzzle.
pub(super) fn diagnosis(
    out: &mut Text,
    paint: Paint,
    grid: &Grid,
    verdict: Verdict,
    solvers: Solvers,
) {
    let mut checked = Checked::new(grid, verdict);
    if checked.explain(solvers).is_ok() {
        checked.draw(&mut Canvas::new(out, paint));
    }
}

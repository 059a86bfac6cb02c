//! Help for a person who pastes puzzles at a terminal, and would not want to do it twice.

use std::io::{self, IsTerminal};

use crate::cli::messages::tell;
use crate::dispatch::Solvers;
use crate::output::drawing::Canvas;
use crate::output::reports::Verdict;
use crate::output::reports::check::Checked;
use crate::output::text::Text;
use crate::output::{Paint, Report};
use crate::puzzle::Grid;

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

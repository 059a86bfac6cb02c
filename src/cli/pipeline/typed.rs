//! Help for a person who pastes puzzles at a terminal, and would not want to do it twice.

use std::io::{self, IsTerminal};

use crate::audit::{self, Flaw};
use crate::cli::messages::tell;
use crate::deadline::Deadline;
use crate::diagnose::diagnose;
use crate::dispatch::Solvers;
use crate::engine::Engine;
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
    deadline: Deadline,
) {
    let (puzzle, solvers) = (
        grid.puzzle(),
        Solvers {
            engine: Engine::fastest(),
            deadline,
        },
    );
    let (flaw, repairs) = match grid.board().and_then(diagnose) {
        Some(found) => (Some(Flaw::of_standard(found.flaw, &puzzle)), found.repairs),
        None => (
            solvers
                .classify(&puzzle)
                .and_then(|settled| audit::flaw(&puzzle, &settled, solvers))
                .ok()
                .flatten(),
            Vec::new(),
        ),
    };
    if flaw.is_some() {
        Checked {
            grid,
            verdict,
            flaw,
            repairs,
            removable: None,
        }
        .draw(&mut Canvas::new(out, paint));
    }
}

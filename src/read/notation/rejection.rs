//! Why cells are not taken for a puzzle.

use crate::grid::Symbols;

#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub(crate) enum Rejection {
    #[error("found cells that make no grid from 4×4 to 25×25")]
    Unlike,
    /// The cell with this index is neither one of the symbols nor a blank.
    #[error("expected one of {1} or a blank")]
    Stray(usize, Symbols),
    #[error("found symbols that may be {0} or {1}; choose with --symbols")]
    Symbols(Symbols, Symbols),
    #[error("found {cells} cells, which may be a 9×9 puzzle that is cut off; if it is a {0}×{0}, use --size {0}", cells = .0 * .0)]
    CutOff(usize),
}

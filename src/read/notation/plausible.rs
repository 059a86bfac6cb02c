//! Whether unannounced cells are a puzzle, and not a table, an id or a truncated puzzle.

use super::{Rejection, Setting, Symbol};
use crate::grid::board::rules;
use crate::grid::{Board, Cell, House, Place, Puzzle, Symbols, Values};
use crate::solve::{Deadline, general};

/// With this many letters, 81 cells are a grid in letters and not a 9×9 of digits with typos.
pub(crate) const FEWEST_LETTERS: usize = 8;
/// A puzzle may have one slip, plus its number of clues divided by this.
const CLUES_A_SLIP: usize = 20;
/// In prose, a large table of numbers is a puzzle if one cell in this many is a clue.
const CELLS_A_CLUE: usize = 5;

/// Rejects a `puzzle` that is implausible. It was read from `written`, with `strays` of them left blank.
pub(super) fn judge(
    puzzle: &Puzzle,
    written: &[Symbol],
    strays: usize,
    setting: Setting,
) -> Result<(), Rejection> {
    let (side, clues) = (puzzle.side(), puzzle.clues().count());
    let has = |test: fn(Symbol) -> bool| written.iter().copied().any(test);
    let has_letters = has(Symbol::is_letter);
    let is_table = !has_letters && setting.frame.is_none() && !has(Symbol::is_dot);
    let is_doubtful = is_table && setting.is_in_prose;
    let allowed = 1 + clues / CLUES_A_SLIP;
    let is_like = match clues {
        _ if strays > allowed || strays + slips(puzzle, allowed) > allowed => false,
        ..FEWEST_LETTERS if side == 9 => false,
        // A full grid with no boxes is the solution of a jigsaw.
        _ if !puzzle.shape.has_boxes() => strays == 0 && puzzle.clashes().is_empty(),
        _ if setting.terms.has_rules => return Ok(()),
        0 if strays > 0 || setting.is_in_prose => false,
        0 => setting.frame.is_some() || !written.contains(&Symbol::Missing),
        // With no letter and no number past 9, the cells are a 9×9 with other text around it.
        _ if side > 9 => {
            let is_beyond_nine = has_letters || puzzle.clues().any(|(_, value)| value > 9);
            is_beyond_nine && !(is_doubtful && CELLS_A_CLUE * clues < written.len())
        }
        _ if setting.is_line && strays > 0 => false,
        _ => !is_doubtful || strays == 0 && is_proper(puzzle),
    };
    if !is_like {
        Err(Rejection::Unlike)
    } else if setting.is_line && clues > 0 && could_be_cut_off(puzzle) && !is_proper(puzzle) {
        Err(Rejection::CutOff(side))
    } else {
        Ok(())
    }
}

/// Roughly the fewest clues to remove so that none clash. Any result over `most` only means too many.
fn slips(puzzle: &Puzzle, most: usize) -> usize {
    let mut clashes = Vec::from_iter(puzzle.clashes().iter().map(|clash| clash.places));
    let mut slips = 0;
    if clashes.len() > 4 * most {
        return most + 1;
    }
    while !clashes.is_empty() {
        let places = clashes.concat();
        let count = |place: &&Place| places.iter().filter(|other| other == place).count();
        let worst = places.iter().max_by_key(count);
        clashes.retain(|pair| worst.is_some_and(|worst| !pair.contains(worst)));
        slips += 1;
    }
    slips
}

/// Whether a puzzle has exactly one solution. Only small grids are checked, which takes microseconds.
pub(crate) fn is_proper(puzzle: &Puzzle) -> bool {
    let solutions = general::Solutions::new(puzzle, Deadline::NEVER);
    solutions.take(2).count() == 1
}

/// Whether a small puzzle's cells could be the start or the end of a 9×9.
pub(crate) fn could_be_cut_off(puzzle: &Puzzle) -> bool {
    let cells = puzzle.givens();
    let fits_from = |start: usize| {
        let mut numbers = [0; Cell::COUNT];
        numbers[start..][..cells.len()].copy_from_slice(cells);
        let board = Board::from_numbers(numbers);
        rules::clashes(&board).next().is_none()
    };
    puzzle.side() < 9
        && puzzle.symbols == Symbols::numbers(puzzle.side())
        && (fits_from(0) || fits_from(Cell::COUNT - cells.len()))
}

/// Pencil marks have at least two open cells, and a place for every value in each house.
pub(super) fn are_marks(puzzle: &Puzzle) -> bool {
    let cells = puzzle.cells();
    let add = |all, &place: &Place| all | cells[puzzle.shape.index(place)];
    let is_covered = |house: &House| house.places.iter().fold(Values::NONE, add) == puzzle.values();
    cells.iter().filter(|values| values.has_several()).count() >= 2
        && !cells.contains(&Values::NONE)
        && puzzle.houses().iter().all(is_covered)
}

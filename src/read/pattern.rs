//! Where a puzzle's clues are to stand.

use super::library::read;

const MARKS: &str = "xX#*1";
const BLANKS: &str = ".0_-·";
const FRAMES: &str = "|│,;";

/// For each cell in reading order, whether it has a clue: from the first puzzle of a text, or else from a drawing
/// of marks and blanks. A line with anything else in it is a title or a part of a frame.
pub(crate) fn pattern(text: &str) -> Vec<bool> {
    let record = read(text.as_bytes()).next().and_then(Result::ok);
    let puzzle = record.map(|record| record.puzzle());
    if let Some(puzzle) = puzzle.filter(|puzzle| puzzle.clues().next().is_some()) {
        return puzzle.givens().iter().map(|&value| value != 0).collect();
    }
    let is_cell = |&c: &char| !c.is_whitespace() && !FRAMES.contains(c);
    let has_clue = |c: char| (MARKS.contains(c) || BLANKS.contains(c)).then(|| MARKS.contains(c));
    let row =
        |line: &str| -> Option<Vec<_>> { line.chars().filter(is_cell).map(has_clue).collect() };
    text.lines().filter_map(row).flatten().collect()
}

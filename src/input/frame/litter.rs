//! Cells that no layout has taken, next to a puzzle of another size.
//!
//! One slip can leave too little of a small grid to tell it from a few numbers in prose. Next to a
//! sound one there is no such doubt, whatever the layout.

use super::context::Found;
use crate::input::damage;
use crate::input::decode::symbol::{DELIMITERS, words};
use crate::input::fault::Cause;
use crate::input::roles::Part;
use crate::input::text::{Line, LineNumber};
use crate::notation::Sign;

/// More lines than any grid takes.
const MOST_LINES: usize = 2000;

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Litter {
    /// The cells on each line since the last record. All lines in brackets count for the first.
    lines: Vec<(LineNumber, usize)>,
    /// The line in hand, or the one that opened the brackets around it; unless those have given a record.
    start: Option<LineNumber>,
    /// Those of the last record, if it is of another size.
    cells: Option<usize>,
}

impl Litter {
    pub fn is_idle(&self) -> bool {
        self.cells.is_none()
    }

    pub fn note(&mut self, line: Line, is_words: bool, is_in_brackets: bool) {
        if !is_in_brackets {
            // A line that has been given back comes twice.
            self.lines.truncate(
                self.lines
                    .partition_point(|&(number, _)| number < line.number),
            );
            self.start = Some(line.number);
        }
        if let Some(start) = self.start.filter(|_| !is_words && line.comment().is_none())
            && let cells @ 1.. = cells_in(line.text)
        {
            self.lines.drain(
                ..if self.lines.len() == 2 * MOST_LINES {
                    MOST_LINES
                } else {
                    0
                },
            );
            self.lines.push((start, cells));
        }
    }

    /// Adds a fault before the first record from `start` on, if enough has been passed over.
    pub fn sweep(&mut self, found: &mut Vec<Found>, start: usize) {
        let mut records = found[start..]
            .iter_mut()
            .enumerate()
            .filter_map(|(index, found)| Some((index, found.first_grid()?)));
        let Some((index, (line, grid))) = records.next() else {
            return;
        };
        let cells = grid
            .as_ref()
            .ok()
            .map(|grid| grid.numbers().len())
            .filter(|&cells| cells != 81);
        let fault = self
            .fault(line.min(self.start.unwrap_or(line)), cells)
            .filter(|_| grid.is_ok());
        found.splice(start + index..start + index, fault.map(Found::Puzzle));
        self.lines.clear();
        (self.start, self.cells) = (None, cells);
    }

    /// The fault in the lines before `end`, given the cells of any puzzle of another size there.
    pub fn fault(&self, end: LineNumber, cells: Option<usize>) -> Option<Part> {
        let (cells, lines) = (
            cells.into_iter().chain(self.cells).min()?,
            self.lines.iter().take_while(|&&(number, _)| number < end),
        );
        let first = lines
            .clone()
            .max_by_key(|&&(number, cells)| (cells, std::cmp::Reverse(number)))?
            .0;
        damage::is_much_of(lines.map(|&(_, cells)| cells).sum(), cells)
            .then(|| Part::damaged(Cause::Unlike.on(first)))
    }
}

/// How many cells a line seems to have, if it has little else.
fn cells_in(text: &str) -> usize {
    let (mut cells, mut in_cells, mut in_all) = (0, 0, 0);
    for word in words(text).take(1000) {
        let odd = word
            .bytes()
            .filter(|byte| !matches!(byte, b'0'..=b'9' | b'.' | b'_' | b'A'..=b'Y' | b'a'..=b'h'))
            .count();
        let count = match Sign::of_word(word) {
            Sign::Stray
                if 8 * odd <= word.len()
                    || word.contains("..")
                    || word.len() <= 5 && odd == 1 && word.contains('.') =>
            {
                word.len()
            }
            Sign::Stray => 0,
            _ => 1,
        };
        (cells, in_cells, in_all) = (
            cells + count,
            in_cells + word.len() * count.min(1),
            in_all + word.len(),
        );
    }
    let fields = 1 + text.matches(DELIMITERS).count();
    if 5 * in_cells >= 3 * in_all && in_all > 0 && text.contains(char::is_alphanumeric) {
        cells.max(fields)
    } else {
        0
    }
}

//! What one pair of brackets holds: cells, rows, or records under keys.

use super::fault::{Cause, Fault, Line};
use super::names::{self, Kinship, Role};
use super::one_line::SHORTEST_DAMAGED;
use super::record::{LineNumber, Record};
use super::symbol::{self, Symbol};
use crate::board::Cell;

/// A record on its way out through the brackets around it.
pub(super) struct Found {
    pub record: Record,
    /// Whether it was under a key that is called the puzzle.
    pub named: bool,
}

#[derive(Clone, Default)]
pub(super) struct Key {
    pub name: String,
    pub role: Role,
}

/// Cells in order, and the first thing wrong with them.
#[derive(Default)]
pub(super) struct Cells {
    /// No more than a grid needs.
    symbols: Vec<Symbol>,
    count: usize,
    strays: usize,
    fault: Option<Box<Fault>>,
}

impl Cells {
    pub fn push(&mut self, symbol: Symbol, fault: impl FnOnce() -> Box<Fault>) {
        self.count += 1;
        if self.symbols.len() < Cell::COUNT {
            self.symbols.push(symbol);
        }
        if !symbol.is_cell() {
            self.strays += 1;
            self.fault.get_or_insert_with(fault);
        }
    }

    fn record(self, line: LineNumber, miscounted: impl FnOnce() -> Box<Fault>) -> Record {
        let symbols = self
            .symbols
            .as_slice()
            .try_into()
            .ok()
            .filter(|_| self.count == Cell::COUNT);
        let grid = symbols.and_then(|symbols| symbol::spell(symbols).ok());
        Record::new(
            line,
            self.fault.map_or_else(|| grid.ok_or_else(miscounted), Err),
        )
    }
}

#[derive(Default)]
struct Rows {
    cells: Cells,
    count: usize,
    /// How many of them have nine cells.
    sound: usize,
}

#[derive(Default)]
pub(super) struct Bracket {
    line: LineNumber,
    /// The keys seen, the one in force last.
    keys: Vec<Key>,
    /// Values that stand directly in it.
    pub cells: Cells,
    rows: Rows,
    /// Each with the index of its key.
    found: Vec<(usize, Found)>,
    /// Set if a key is called the puzzle and holds no grid.
    pub missing: Option<Record>,
    /// Once some records have had to leave early, the rest cannot be matched with answers.
    spilt: bool,
}

impl Bracket {
    pub fn new(line: LineNumber) -> Self {
        Self {
            line,
            ..Self::default()
        }
    }

    pub fn key(&self) -> Option<&Key> {
        self.keys.last()
    }

    pub fn set_key(&mut self, key: Key) {
        if self
            .found
            .last()
            .is_none_or(|(index, _)| index + 1 < self.keys.len())
        {
            self.keys.pop();
        }
        self.keys.push(key);
    }

    pub fn is_bare(&self) -> bool {
        self.keys.is_empty() && self.found.is_empty() && !self.has_grid_parts()
    }

    pub fn has_grid_parts(&self) -> bool {
        self.rows.count > 0 || self.cells.count - self.cells.strays >= 4
    }

    pub fn is_at_start(&self) -> bool {
        self.cells.count == 0
    }

    pub fn add_row(&mut self, row: Cells, line: Line, at: usize) {
        self.rows.count += 1;
        self.rows.sound += usize::from(row.count == 9);
        let cells = &mut self.rows.cells;
        let fault = row
            .fault
            .or_else(|| (row.count != 9).then(|| line.fault(at, Cause::Width(row.count))));
        cells.fault = cells.fault.take().or(fault);
        cells.count += row.count;
        cells
            .symbols
            .extend(row.symbols.iter().take(Cell::COUNT - cells.symbols.len()));
    }

    pub fn add(&mut self, found: impl IntoIterator<Item = Found>) {
        let index = self.keys.len().saturating_sub(1);
        self.found
            .extend(found.into_iter().map(|found| (index, found)));
    }

    /// The records so far, if there are more than `limit`.
    pub fn spill(&mut self, limit: usize) -> Vec<Found> {
        if self.found.len() <= limit {
            return Vec::new();
        }
        let found = self.resolve(false);
        self.spilt = true;
        found
    }

    /// Turns the rows or cells so far into a record, or gives them back if they are one row.
    pub fn gather(&mut self, line: Line, at: usize) -> Option<Cells> {
        let (cells, rows) = (
            std::mem::take(&mut self.cells),
            std::mem::take(&mut self.rows),
        );
        let (count, strays) = (cells.count, cells.strays);
        let record = if rows.sound >= 2 || rows.count >= 4 {
            rows.cells
                .record(self.line, || line.fault(at, Cause::Rows(rows.count)))
        } else if count >= SHORTEST_DAMAGED && 10 * strays <= count {
            cells.record(self.line, || line.fault(at, Cause::length(count)))
        } else {
            return (count >= 4 && 2 * strays <= count).then_some(cells);
        };
        self.add([Found {
            record,
            named: false,
        }]);
        None
    }

    /// Its records, each with its answer. If a key is called the puzzle, only those under it count.
    /// `is_row` says that it may be a row of a table, which has only one puzzle.
    pub fn resolve(&mut self, is_row: bool) -> Vec<Found> {
        let keys = &self.keys;
        let role = |index: usize| keys.get(index).map_or(Role::Other, |key| key.role);
        let (mut answers, rest): (Vec<_>, Vec<_>) = self
            .found
            .drain(..)
            .partition(|(i, _)| role(*i) == Role::Answer);
        let (mut puzzles, others): (Vec<_>, Vec<_>) = rest
            .into_iter()
            .partition(|(i, _)| role(*i) == Role::Puzzle);
        puzzles.iter_mut().for_each(|(_, found)| found.named = true);
        if puzzles.is_empty() && others.iter().all(|(_, found)| found.record.is_full()) {
            puzzles.extend(self.missing.take().map(|record| {
                (
                    0,
                    Found {
                        record,
                        named: true,
                    },
                )
            }));
        }
        if puzzles.is_empty() {
            puzzles = others;
        } else if answers.is_empty() && others.len() == puzzles.len() {
            answers = others;
        }
        if self.spilt {
            answers.clear();
        } else if puzzles.is_empty() {
            puzzles = std::mem::take(&mut answers);
        } else if answers.is_empty() {
            answers.extend(split_pair(&mut puzzles, keys, is_row));
        }
        answers.sort_by_key(|(index, _)| {
            !keys
                .get(*index)
                .is_some_and(|key| names::is_submitted(&key.name))
        });
        for ((_, puzzle), (_, answer)) in puzzles.iter_mut().zip(answers) {
            puzzle.record.answer = Some(answer.record.puzzle);
        }
        puzzles.into_iter().map(|(_, found)| found).collect()
    }
}

/// Of just two grids with no telling names, takes out the one that answers the other.
fn split_pair(
    grids: &mut Vec<(usize, Found)>,
    keys: &[Key],
    is_row: bool,
) -> Option<(usize, Found)> {
    let [(a, first), (b, second)] = &mut grids[..] else {
        return None;
    };
    if first.named || second.named || first.record.answer.is_some() {
        return None;
    }
    let (first, second) = (&mut first.record, &second.record);
    let related = |puzzle: &Record, answer: &Record| {
        a != b && answer.puzzle.is_ok() || answer.is_full() && answer.resembles(puzzle)
    };
    match names::kinship(first, second) {
        Kinship::PuzzleThenAnswer if related(first, second) => grids.pop(),
        Kinship::AnswerThenPuzzle if related(second, first) => Some(grids.remove(0)),
        Kinship::Unrelated if is_row && a != b && first.line == second.line => {
            let cause = Cause::Doubt(keys[*a].name.clone(), keys[*b].name.clone());
            first.puzzle = Err(Line {
                number: first.line,
                text: "",
            }
            .fault(0, cause));
            grids.pop()
        }
        _ => None,
    }
}

//! A part of a text that is a grid, looks like one, or stands where one is due.

use super::name::Name;
use crate::input::damage;
use crate::input::fault::{Cause, Fault};
use crate::input::mentions::Mention;
use crate::input::options::Options;
use crate::input::record::{Form, Reading};
use crate::input::text::LineNumber;
use crate::puzzle::Grid;

/// How strong a part's claim is to be a grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::input) enum Claim {
    /// It only has the name of one.
    Name,
    /// It is a list of triples, which beside a grid are more likely to be moves.
    Triples,
    Cells,
}

#[derive(Clone, Debug, PartialEq)]
pub(in crate::input) struct Part {
    pub name: Name,
    pub line: LineNumber,
    pub grid: Reading,
    pub claim: Claim,
    pub form: Form,
    /// Whether some name has called it the puzzle.
    pub is_named: bool,
    /// Its field, in a row of a table.
    pub column: usize,
    /// Once the roles have been given out.
    pub answer: Option<Box<Part>>,
}

impl Part {
    pub fn new(line: LineNumber, grid: Reading) -> Self {
        Self {
            name: Name::default(),
            line,
            grid,
            claim: Claim::Cells,
            form: Form::Other,
            is_named: false,
            column: 0,
            answer: None,
        }
    }

    pub fn damaged(fault: Box<Fault>) -> Self {
        Self::new(fault.line, Err(fault))
    }

    /// Takes it that there were rules under this name beside it. They may only repeat its own, or
    /// those that every puzzle gets.
    pub fn lose_rules(&mut self, name: &Name, options: &Options) {
        let is_told = !options.rules.is_empty() && name.mention != Mention::Areas;
        if !self
            .grid
            .as_ref()
            .is_ok_and(|grid| grid.is_variant() || is_told)
        {
            self.grid = Err(Cause::UnreadRules(name.text().into()).on(self.line));
        }
    }

    pub fn is_full(&self) -> bool {
        self.grid.as_ref().is_ok_and(Grid::is_full)
    }

    /// As much of its cells as could be read.
    pub fn numbers(&self) -> &[u8] {
        self.grid
            .as_ref()
            .map_or_else(|fault| &fault.remains[..], Grid::numbers)
    }

    pub fn clues(&self) -> usize {
        self.numbers().iter().filter(|&&number| number != 0).count()
    }

    /// Whether it is a sound grid with no clue.
    pub fn is_blank(&self) -> bool {
        self.grid.is_ok() && self.clues() == 0
    }

    /// Whether it has most of the clues in `puzzle`, as even a wrong answer does. Damage may have
    /// moved its cells toward either end.
    pub fn resembles(&self, puzzle: &[u8]) -> bool {
        let is_kept = |&(clue, found): &(&u8, &u8)| *clue != 0 && clue == found;
        let forward = puzzle.iter().zip(self.numbers()).filter(is_kept).count();
        let backward = puzzle
            .iter()
            .rev()
            .zip(self.numbers().iter().rev())
            .filter(is_kept)
            .count();
        2 * forward.max(backward) > puzzle.iter().filter(|&&clue| clue != 0).count()
    }

    /// Whether it has all the clues in `puzzle`, and more.
    pub fn extends(&self, puzzle: &[u8]) -> bool {
        let mut pairs = puzzle.iter().zip(self.numbers());
        self.grid.is_ok()
            && puzzle.len() == self.numbers().len()
            && puzzle != self.numbers()
            && pairs.all(|(&clue, &found)| clue == 0 || clue == found)
    }

    /// Whether it has most of the clues in `puzzle`, or is full where that is not; or is too damaged to tell.
    pub fn could_answer(&self, puzzle: &Self) -> bool {
        let (own, clues) = (self.numbers(), puzzle.numbers());
        let is_number = self
            .grid
            .as_ref()
            .is_err_and(|fault| matches!(fault.cause, Cause::Number(_)));
        let is_full = self.is_full()
            || self.grid.is_err() && damage::is_nearly_all(self.clues(), own.len().max(1));
        let is_two_grids = puzzle.grid.is_ok() && 2 * own.len() > 3 * clues.len();
        let is_other_size = puzzle.grid.is_ok() && self.grid.is_ok() && own.len() != clues.len();
        !self.is_named
            && !is_two_grids
            && !is_other_size
            && (is_full && !puzzle.is_full() || is_number || self.resembles(clues))
    }
}

/// Of the grids in a reply, the one that counts: the last that is full, since a reply often repeats
/// the puzzle or a draft; or else the last.
pub(in crate::input) fn final_answer(parts: impl IntoIterator<Item = Part>) -> Option<Part> {
    let grids = parts.into_iter().flat_map(|mut part| {
        let answer = part.answer.take();
        [Some(part), answer.map(|answer| *answer)]
    });
    grids
        .flatten()
        .max_by_key(|part| (part.is_full(), part.claim != Claim::Name))
}

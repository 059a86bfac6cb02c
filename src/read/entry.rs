//! Grids and rules as they are found, before they are paired into records.

use std::ops::Range;

use super::field_name::Names;
use super::foreign::Extras;
use super::notation::statement::Misfit;
use super::{Cause, Fault, Name, Options, Purpose, Reading, Remark, Role, Sign, Span, Statement};
use crate::grid::{Grid, Value};

/// A grid, or something damaged that should be one.
pub(super) struct Entry {
    /// The byte at which it starts.
    pub at: usize,
    pub name: Name,
    pub grid: Reading,
    pub answer: Option<Box<Entry>>,
    pub signs: Vec<Sign>,
    pub extras: Option<Box<Extras>>,
    pub home: Home,
    /// Whether its side is a prime, so that it is no puzzle until it is given regions.
    pub lacks_regions: bool,
}

/// The line, object or row that holds only this puzzle, and so supplies its columns.
#[derive(Clone, Default)]
pub(super) enum Home {
    #[default]
    None,
    /// A line of text, and the place of the grid's cells.
    Line {
        line: Span,
        cells: Span,
    },
    Object(Span),
    /// A table's row, with the columns that have been kept for it.
    Row(Span, Range<u32>),
}

impl Entry {
    pub fn new(at: usize, grid: Reading) -> Self {
        Self {
            at,
            name: Name::default(),
            grid,
            answer: None,
            signs: Vec::new(),
            extras: None,
            home: Home::None,
            lacks_regions: false,
        }
    }

    /// An entry whose regions, if it needs any, are still to come.
    pub fn without_regions(at: usize, grid: Reading) -> Self {
        let lacks = |grid: &Grid| !grid.is_full() && !grid.shape().has_boxes();
        let mut entry = Self::new(at, grid);
        entry.lacks_regions = entry.grid.as_ref().is_ok_and(lacks);
        entry
    }

    pub fn failed(at: usize, cause: Cause) -> Self {
        Self::new(at, Err(cause.at(at)))
    }

    /// An entry for a field that should have a grid, and has none.
    pub fn missing(at: usize, name: &Name) -> Self {
        Self::failed(at, Cause::Missing(name.text().into()))
    }

    pub fn named(mut self, name: &Name) -> Self {
        self.name = name.clone();
        self
    }

    pub fn fail(&mut self, cause: Cause) {
        self.grid = Err(cause.at(self.at));
    }

    /// Whether its name calls it an answer.
    pub fn is_answer(&self) -> bool {
        self.name.role.is_answer()
    }

    /// Whether its name calls it the puzzle.
    pub fn is_puzzle(&self) -> bool {
        self.name.role == Role::Puzzle
    }

    /// Its cells, with 0 for a blank; or none, if it is damaged.
    pub fn numbers(&self) -> &[Value] {
        self.grid.as_ref().map_or(&[], Grid::numbers)
    }

    pub fn is_full(&self) -> bool {
        self.grid.as_ref().is_ok_and(Grid::is_full)
    }

    pub fn is_missing(&self) -> bool {
        self.grid.as_ref().is_err_and(|fault| fault.is_absence())
    }

    /// Whether it has most of a puzzle's clues, as an attempt at it would.
    pub fn resembles(&self, puzzle: &Self) -> bool {
        let (own, clues) = (self.numbers(), puzzle.numbers());
        let (mut kept, mut all) = (0u16, 0u16);
        for (&own, &clue) in own.iter().zip(clues) {
            kept += u16::from((clue != 0) & (own == clue));
            all += u16::from(clue != 0);
        }
        own.len() == clues.len() && (4 * kept > 3 * all || all == 0 && self.is_full())
    }

    /// Adds rules to its grid. `fault` says where a misfit is.
    pub fn apply(&mut self, statement: Statement, fault: impl FnOnce(Misfit) -> Box<Fault>) {
        self.lacks_regions &= statement.regions.is_none();
        if let Ok(grid) = &mut self.grid {
            match statement.apply(grid.puzzle().into_owned()) {
                Ok(puzzle) => grid.replace(puzzle),
                Err(misfit) => self.grid = Err(fault(misfit)),
            }
        }
    }

    /// Converts its positions from a field's own text to the text that holds the field.
    pub fn relocate(&mut self, moved: &impl Fn(usize) -> usize) {
        (self.at, self.home) = (moved(self.at), Home::None);
        if let Err(fault) = &mut self.grid {
            fault.at = moved(fault.at);
        }
        for sign in &mut self.signs {
            sign.at = moved(sign.at);
        }
        if let Some(answer) = &mut self.answer {
            answer.relocate(moved);
        }
    }
}

/// What has been found in a piece so far, and the state that every step of reading it shares.
pub(super) struct Context<'a> {
    pub options: &'a Options,
    pub names: Names,
    pub entries: Vec<Entry>,
    /// Rules in a field of their own, each with its place.
    pub rules: Vec<(usize, Result<Statement, Cause>)>,
    /// Signs of rules that no entry has taken.
    pub signs: Vec<Sign>,
    /// Remarks for the user, each with its byte offset.
    pub remarks: Vec<(usize, Remark)>,
    /// The size of the largest group of cells passed over as prose, and why it is no puzzle.
    pub unused: Option<(usize, Box<Fault>)>,
    /// What the current text is known to hold.
    pub purpose: Purpose,
    /// How many fields, lists and objects enclose what is being read.
    pub depth: usize,
}

/// How many entries, rules and signs had been found at some point.
#[derive(Clone, Copy)]
pub(super) struct Start(pub usize, pub usize, pub usize);

impl<'a> Context<'a> {
    pub fn new(options: &'a Options) -> Self {
        Self {
            options,
            names: Names::default(),
            entries: Vec::new(),
            rules: Vec::new(),
            signs: Vec::new(),
            remarks: Vec::new(),
            unused: None,
            purpose: Purpose::Any,
            depth: 0,
        }
    }

    pub fn start(&self) -> Start {
        Start(self.entries.len(), self.rules.len(), self.signs.len())
    }

    pub fn fail(&mut self, at: usize, cause: Cause) {
        self.entries.push(Entry::failed(at, cause));
    }

    /// Whether a puzzle has been found, and not only answers.
    pub fn has_puzzle(&self) -> bool {
        let ends = [self.entries.first(), self.entries.last()];
        ends.iter().flatten().any(|entry| !entry.is_answer())
    }

    pub fn remark(&mut self, at: usize, remark: Remark) {
        if !self.remarks.iter().any(|(_, made)| made.is_like(&remark)) {
            self.remarks.push((at, remark));
        }
    }

    /// Notes cells that are no puzzle, if they are the largest such group so far.
    pub fn pass_over(&mut self, cells: usize, fault: impl FnOnce() -> Box<Fault>) {
        if cells > self.unused.as_ref().map_or(14, |(most, _)| *most) {
            self.unused = Some((cells, fault()));
        }
    }

    /// Reads a nested text, and converts the positions of all that is found to those of the outer text.
    pub fn within(&mut self, moved: impl Fn(usize) -> usize, read: impl FnOnce(&mut Self)) {
        let (Start(entries, rules, signs), remarks) = (self.start(), self.remarks.len());
        let largest = self.unused.as_ref().map(|(size, _)| *size);
        self.depth += 1;
        read(self);
        self.depth -= 1;
        for entry in &mut self.entries[entries..] {
            entry.relocate(&moved);
        }
        let unused = self.unused.iter_mut().find(|own| Some(own.0) != largest);
        let places = (self.rules[rules..].iter_mut().map(|(at, _)| at))
            .chain(self.signs[signs..].iter_mut().map(|sign| &mut sign.at))
            .chain(self.remarks[remarks..].iter_mut().map(|(at, _)| at))
            .chain(unused.map(|(_, fault)| &mut fault.at));
        places.for_each(|at| *at = moved(*at));
    }
}

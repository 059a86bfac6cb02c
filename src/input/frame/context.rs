//! What every layout can do, and what it has to work with.

use crate::board::Board;
use crate::input::damage;
use crate::input::decode::row::Row;
use crate::input::fault::{Cause, Refusal};
use crate::input::mentions::is_annotation;
use crate::input::options::{Options, Wanted};
use crate::input::record::{Reading, Remark};
use crate::input::roles::{self, Company, Name, Part, Role};
use crate::input::text::{Line, LineNumber};
use crate::notation::{Setting, Terms};
use crate::puzzle::Shape;

/// One way in which the parts of a text are laid out. It is told of every line, by one of these calls.
pub(super) trait Frame {
    /// Takes the line if it belongs to this layout.
    fn take(&mut self, line: Line, cx: &mut Context) -> Result<bool, Refusal>;

    /// Whether a quote or a bracket is open, so that it is offered the next line before any other.
    fn is_inside(&self) -> bool {
        false
    }

    /// Whether it may yet give back what it takes, so that the others are not to end until it finds a grid.
    fn is_tentative(&self) -> bool {
        false
    }

    /// Gives up what it holds, because another layout has taken a line or the text has ended.
    fn end(&mut self, _: &mut Context) {}

    /// The line is blank, a comment or a rule.
    fn gap(&mut self, _: Line, _: &mut Context) {}

    /// No layout has taken the line.
    fn prose(&mut self, _: Line, cx: &mut Context) {
        self.end(cx);
    }
}

/// What the layouts find, in the order of the text.
pub(in crate::input) enum Found {
    /// With its answer, if that stood with it.
    Puzzle(Part),
    /// Grids with nothing between them, of which there may be very many.
    Grids(Vec<(LineNumber, Reading)>),
    Title(Name),
    Section(Name),
}

impl Found {
    pub(super) fn first_grid(&mut self) -> Option<(LineNumber, &mut Reading)> {
        match self {
            Self::Puzzle(part) => Some((part.line, &mut part.grid)),
            Self::Grids(grids) => grids.first_mut().map(|(line, grid)| (*line, grid)),
            Self::Title(_) | Self::Section(_) => None,
        }
    }
}

/// Finds the parts in the text of a field or a string.
pub(super) type Nested = fn(&str, &Options) -> Vec<Part>;

/// The work in hand. Nothing in it affects how a later line is read.
pub(in crate::input) struct Context<'a> {
    pub options: &'a Options,
    pub found: Vec<Found>,
    pub remarks: Vec<Remark>,
    /// Whether any record took more than its own line to read.
    pub has_structure: bool,
    /// Whether the line in hand is several words, and so no title.
    pub is_sentence: bool,
    /// Whether it is plainly words, so that no cells need be sought in it.
    pub(super) is_words: bool,
    /// What holds for the next grid, by its own annotations or else by the options.
    pub(super) terms: Terms,
    /// Whether the line in hand comes amid the rows of a 9×9 grid.
    pub(super) is_in_grid: bool,
    /// Whether the text has ended.
    pub(super) is_finished: bool,
    /// Lines that a layout held and gives back, to be offered again.
    pub(super) unread: Vec<(LineNumber, String)>,
    nested: Nested,
    /// Kept only because they are quicker to use again than to make.
    pub(super) csv: Option<(u8, Box<csv_core::Reader>)>,
    pub(super) model_row: Option<Row>,
    names: Vec<Name>,
}

impl<'a> Context<'a> {
    pub(super) fn with(options: &'a Options, nested: Nested) -> Self {
        Self {
            options,
            found: Vec::new(),
            remarks: Vec::new(),
            has_structure: false,
            is_sentence: false,
            is_words: false,
            terms: options.terms,
            is_in_grid: false,
            is_finished: false,
            unread: Vec::new(),
            nested,
            csv: None,
            model_row: None,
            names: Vec::new(),
        }
    }

    pub(super) fn add(&mut self, puzzle: Part) {
        self.found.push(Found::Puzzle(puzzle));
    }

    pub(super) fn setting(&self) -> Setting {
        Setting {
            terms: self.terms,
            ..Setting::default()
        }
    }

    /// Whether a text has a grid in it, sound or damaged, given these terms.
    pub(super) fn holds_grid(&self, text: &str, terms: Terms) -> bool {
        !(self.nested)(
            text,
            &Options {
                terms,
                ..Options::default()
            },
        )
        .is_empty()
    }

    /// Replaces the parts from `start` on with the puzzles among them.
    pub(super) fn assign(&mut self, parts: &mut Vec<Part>, start: usize, company: Company) {
        roles::assign(parts, start, company, self.options, &mut self.remarks);
    }

    pub(super) fn name(&mut self, text: &str) -> Name {
        const MOST_KEPT: usize = 32;
        if let Some(name) = self.names.iter().find(|name| name.text() == text) {
            return name.clone();
        }
        let name = Name::of(text, self.options);
        self.names.truncate(MOST_KEPT);
        self.names.push(name.clone());
        name
    }

    /// The grid in a field or a string on line `number`, in any layout.
    #[inline]
    pub(super) fn grid_in(
        &self,
        text: &str,
        number: LineNumber,
        name: &Name,
        is_answer: bool,
    ) -> Option<Reading> {
        if let Some(board) = Board::from_ascii(text.as_bytes()) {
            return Some(Ok(board.into()));
        }
        let non_letters = text
            .bytes()
            .filter(|byte| !byte.is_ascii_alphabetic())
            .count();
        let has_room = non_letters >= damage::CELLS_ALONE / 2
            || text.len() >= damage::SOILED_LENGTH
            || name.role != Role::Other;
        let may_hold_grid = text.len() >= damage::CELLS_ALONE && has_room
            || text.contains('+')
            || name.role == Role::Puzzle;
        // Rules alone are a puzzle, and a link alone is a damaged one, only by name.
        if text.strip_prefix('@').is_some_and(is_annotation)
            && name.role != Role::Puzzle
            && !text.contains('\n')
        {
            return None;
        }
        // A list in a string is read, and the strings in that list, but nothing deeper.
        // Letters alone are a grid only in one long word or in rows, and blanks alone only by name.
        let has_clues = || {
            text.contains(|c: char| c.is_ascii_digit() && c != '0' || matches!(c, '@' | '\n'))
                || text.contains(char::is_alphabetic) && !damage::is_sentence(text)
        };
        let is_empty_grid = || {
            name.role == Role::Puzzle || text.contains('0') && Shape::of_cells(text.len()).is_none()
        };
        if !may_hold_grid || !has_clues() && !is_empty_grid() || self.options.depth == 2 {
            return None;
        }
        let options = Options {
            column: None,
            answer_column: None,
            wanted: if is_answer {
                Wanted::Answers
            } else {
                Wanted::Puzzles
            },
            depth: self.options.depth + 1,
            keeps_objects: false,
            terms: self.terms,
            rules: self.options.rules.clone(),
            ..*self.options
        };
        let mut reading = roles::in_field((self.nested)(text, &options), name, &options)?;
        if let Err(fault) = &mut reading {
            (name.role == Role::Puzzle || !matches!(fault.cause, Cause::ShortLink(_)))
                .then_some(())?;
            fault.line = number;
        }
        Some(reading)
    }
}

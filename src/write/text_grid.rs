//! The `grid` format: puzzles and pencil marks in frames, with sentences between them.

use anstyle::{AnsiColor, Style};

use super::frame::Frame;
use super::notation::Framing;
use super::{Text, notation};
use crate::grid::{Board, Grid, Marks, Place, Puzzle};
use crate::read::notation::statement;

pub(super) const CLUE: Style = Style::new().bold();
const FILLED: Style = AnsiColor::Cyan.on_default();
const MARKED: Style = AnsiColor::Red.on_default().bold();
const STATED: Style = Style::new().dimmed();
/// Sentences are folded to fit a terminal of 80 columns.
const WIDTH: usize = 79;

type StyledText = (String, Style);

/// How the clues of a solved grid are set apart.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Paint {
    Colour,
    /// For a terminal without colour.
    Brackets,
    Plain,
}

impl Paint {
    pub(super) fn apply(self, style: Style) -> Style {
        match self {
            Self::Colour => style,
            _ => Style::new(),
        }
    }
}

#[derive(derive_more::Constructor)]
pub(crate) struct Canvas<'a> {
    pub(super) out: &'a mut Text,
    pub(super) paint: Paint,
    pub(super) width: usize,
}

impl Canvas<'_> {
    pub fn say(&mut self, sentence: &str) {
        self.item("", sentence);
    }

    pub fn say_any(&mut self, sentence: Option<impl AsRef<str>>) {
        if let Some(sentence) = sentence {
            self.say(sentence.as_ref());
        }
    }

    /// Writes a sentence after a bullet, with a hanging indent.
    pub fn item(&mut self, bullet: &str, sentence: &str) {
        let (indent, mut column) = (bullet.len(), bullet.len());
        self.out.push(bullet);
        // A chain's notation has no spaces, and is folded after a weak link.
        let pieces = sentence.split_whitespace().flat_map(|word| {
            let is_long = word.len() > WIDTH / 2;
            let pieces = word.split_inclusive(move |c| is_long && c == '-');
            pieces.enumerate()
        });
        for (piece, word) in pieces {
            if column > indent && column + 1 + word.len() > WIDTH {
                write!(self.out, "\n{:indent$}", "");
                column = indent;
            }
            let follows_word = column > indent && piece == 0;
            let space = if follows_word { " " } else { "" };
            write!(self.out, "{space}{word}");
            column += space.len() + word.len();
        }
        self.out.push("\n");
    }

    /// A puzzle as it was read, with the `marked` cells in brackets.
    pub fn puzzle(&mut self, grid: &Grid, marked: &[Place]) {
        match grid {
            Grid::General(puzzle, Marks::Kept) if puzzle.has_marks() => {
                self.candidates(puzzle, marked)
            }
            _ => self.marked(&grid.puzzle(), &grid.puzzle(), marked),
        }
    }

    pub fn solution(&mut self, solution: &Puzzle, puzzle: &Puzzle) {
        let clues = puzzle.clues().filter(|_| self.paint == Paint::Brackets);
        let in_brackets = Vec::from_iter(clues.map(|(place, _)| place));
        self.marked(solution, puzzle, &in_brackets);
    }

    /// The givens of `grid`, with the `marked` cells in brackets and the clues of `puzzle` set apart.
    pub fn marked(&mut self, grid: &Puzzle, puzzle: &Puzzle, marked: &[Place]) {
        let (blank, width) = (self.out.1, 1 + usize::from(grid.symbols.are_wide()));
        self.terms(&grid.without_marks(), &notation::cells_text(grid, blank));
        let widths = vec![width + 2; grid.shape.extent()[1]];
        self.frame(grid, &widths, |place| {
            let (symbol, style) = match grid.given(place) {
                Some(value) => (grid.symbols.of(value), style_at(puzzle, place)),
                None => (blank.beside(grid.symbols).into(), Style::new()),
            };
            match marked.contains(&place) {
                true => (format!("{:>1$}", format!("[{symbol}]"), width + 2), MARKED),
                false => (format!(" {symbol:>width$} "), style),
            }
        });
    }

    /// Pencil marks, with the `marked` cells in brackets.
    pub fn candidates(&mut self, puzzle: &Puzzle, marked: &[Place]) {
        let cells = puzzle.cells();
        // In a frame, an empty cell or just one cell with several marks would be read back as a typo.
        if cells.iter().any(|values| values.is_empty())
            || cells.iter().filter(|values| values.has_several()).count() == 1
        {
            return writeln!(self.out, "{puzzle}");
        }
        let groups = Vec::from_iter(cells.iter().map(|&values| puzzle.symbols.group(values)));
        let mut widths = vec![3; puzzle.shape.extent()[1]];
        for (place, group) in puzzle.shape.places().zip(&groups) {
            let width = &mut widths[usize::from(place.column)];
            *width = (group.len() + 2).max(*width);
        }
        self.terms(puzzle, &groups.join(" "));
        self.frame(puzzle, &widths, |place| {
            match &groups[puzzle.shape.index(place)] {
                group if marked.contains(&place) => (format!("[{group}]"), MARKED),
                group => (format!(" {group}"), style_at(puzzle, place)),
            }
        });
    }

    /// Writes the terms and rules that are needed to read the grid back.
    fn terms(&mut self, puzzle: &Puzzle, cells: &str) {
        let framing = match Frame::new(puzzle).is_plain() {
            true => Framing::Boxes,
            false => Framing::Walls,
        };
        let terms = notation::terms_for(puzzle, cells, framing).to_string();
        let mut lines = Vec::from_iter(terms.strip_prefix(' ').map(String::from));
        // Cages are also drawn in the frame, so their annotations share lines.
        let mut may_join = false;
        for annotation in statement::annotations(puzzle) {
            let is_drawn = annotation.starts_with("@cage");
            match lines.last_mut() {
                Some(line) if may_join && is_drawn && line.len() + annotation.len() < WIDTH => {
                    line.extend([" ", &annotation])
                }
                _ => lines.push(annotation),
            }
            may_join = is_drawn;
        }
        for line in lines {
            let is_drawn = line.starts_with("@cage") || line.starts_with("@regions");
            let style = if is_drawn { STATED } else { Style::new() };
            let style = self.paint.apply(style);
            writeln!(self.out, "{style}{line}{style:#}");
        }
    }

    fn frame(&mut self, puzzle: &Puzzle, widths: &[usize], cell: impl Fn(Place) -> StyledText) {
        Frame::new(puzzle).draw(self.out, widths, |out, place| {
            let (text, style) = cell(place);
            let (style, width) = (self.paint.apply(style), widths[usize::from(place.column)]);
            write!(out, "{style}{text:width$}{style:#}");
        });
    }
}

fn style_at(puzzle: &Puzzle, place: Place) -> Style {
    puzzle.given(place).map_or(FILLED, |_| CLUE)
}

impl Puzzle {
    /// Draws the puzzle in a frame, with its pencil marks, regions and cages, and its rules above. The
    /// text can be [read](crate::read()) back.
    ///
    /// ```
    /// let puzzle: ninefold::Puzzle = "..2121.412..4.1.".parse()?;
    /// assert_eq!(puzzle.draw().lines().nth(1), Some("│ .  . │ 2  1 │"));
    /// # Ok::<(), ninefold::PuzzleError>(())
    /// ```
    pub fn draw(&self) -> String {
        let mut out = Text::default();
        let grid = Grid::General(self.clone().into(), Marks::Kept);
        Canvas::new(&mut out, Paint::Plain, usize::MAX).puzzle(&grid, &[]);
        String::from_utf8_lossy(&out.0).into()
    }
}

impl Board {
    /// Draws the board in a frame, as the `ninefold` program does.
    ///
    /// ```
    /// assert!(ninefold::Board::EMPTY.draw().starts_with("┌─────────┬"));
    /// ```
    pub fn draw(&self) -> String {
        Puzzle::from(*self).draw()
    }
}

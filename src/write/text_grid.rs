//! The `grid` format: puzzles and pencil marks in frames, with sentences between them.

use anstyle::{AnsiColor, Style};

use super::paint::{CLUE, Paint};
use super::text::Text;
use super::wall_layout::WallLayout;
use super::walls;
use crate::grid::board::Board;
use crate::grid::{Grid, Marks, Place, Puzzle};
use crate::read::notation::statement;
use crate::write::notation::{self, Framing};

const FILLED: Style = AnsiColor::Cyan.on_default();
const MARKED: Style = AnsiColor::Red.on_default().bold();
const STATED: Style = Style::new().dimmed();
/// Sentences are folded to fit a terminal of 80 columns.
const WIDTH: usize = 79;

pub(crate) struct Canvas<'a> {
    pub(super) out: &'a mut Text,
    pub(super) paint: Paint,
}

impl<'a> Canvas<'a> {
    pub fn new(out: &'a mut Text, paint: Paint) -> Self {
        Self { out, paint }
    }

    pub fn say(&mut self, sentence: &str) {
        self.item("", sentence);
    }

    /// Writes a sentence after a bullet, with a hanging indent.
    pub fn item(&mut self, bullet: &str, sentence: &str) {
        let (indent, mut column) = (bullet.len(), bullet.len());
        self.out.push(bullet);
        // A chain's notation has no spaces, and is folded after a weak link.
        let pieces = sentence.split_whitespace().flat_map(|word| {
            let is_long = word.len() > WIDTH / 2;
            word.split_inclusive(move |c| is_long && c == '-')
                .enumerate()
        });
        for (piece, word) in pieces {
            if column > indent && column + 1 + word.len() > WIDTH {
                write!(self.out, "\n{:indent$}", "");
                column = indent;
            }
            let space = if column > indent && piece == 0 {
                " "
            } else {
                ""
            };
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
        let in_brackets = puzzle
            .clues()
            .filter(|_| self.paint == Paint::Brackets)
            .map(|(place, _)| place);
        self.marked(solution, puzzle, &Vec::from_iter(in_brackets));
    }

    /// The givens of `grid`, with the `marked` cells in brackets and the clues of `puzzle` set apart.
    pub fn marked(&mut self, grid: &Puzzle, puzzle: &Puzzle, marked: &[Place]) {
        let width = 1 + usize::from(grid.symbols.are_wide());
        let blank = self.out.1;
        self.terms(&grid.without_marks(), &notation::cells_text(grid, blank));
        self.frame(
            grid,
            |_| width + 2,
            |place| {
                let symbol = grid.given(place).map_or_else(
                    || blank.beside(grid.symbols).into(),
                    |value| grid.symbols.of(value),
                );
                match grid.given(place) {
                    _ if marked.contains(&place) => {
                        (format!("{:>1$}", format!("[{symbol}]"), width + 2), MARKED)
                    }
                    Some(_) => (
                        format!(" {symbol:>width$} "),
                        if puzzle.given(place).is_some() {
                            CLUE
                        } else {
                            FILLED
                        },
                    ),
                    None => (format!(" {symbol:>width$} "), Style::new()),
                }
            },
        );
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
        let widest = |column: usize| {
            let own = puzzle
                .shape
                .places()
                .zip(&groups)
                .filter(|(place, _)| usize::from(place.column) == column);
            own.map(|(_, group)| group.len()).max().unwrap_or(1)
        };
        self.terms(puzzle, &notation::groups_text(puzzle));
        self.frame(
            puzzle,
            |column| widest(column) + 2,
            |place| match &groups[puzzle.shape.index(place)] {
                group if marked.contains(&place) => (format!("[{group}]"), MARKED),
                group => (
                    format!(" {group}"),
                    if puzzle.given(place).is_some() {
                        CLUE
                    } else {
                        FILLED
                    },
                ),
            },
        );
    }

    /// Writes the terms and rules that are needed to read the grid back.
    fn terms(&mut self, puzzle: &Puzzle, cells: &str) {
        let framing = if has_walls(puzzle) {
            Framing::Walls
        } else {
            Framing::Boxes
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
            let style = self.paint.apply(
                if line.starts_with("@cage") || line.starts_with("@regions") {
                    STATED
                } else {
                    Style::new()
                },
            );
            writeln!(self.out, "{style}{line}{style:#}");
        }
    }

    fn frame(
        &mut self,
        puzzle: &Puzzle,
        width: impl Fn(usize) -> usize,
        content: impl Fn(Place) -> (String, Style),
    ) {
        let (shape, widths) = (
            puzzle.shape,
            Vec::from_iter((0..puzzle.shape.extent()[1]).map(width)),
        );
        let paint = self.paint;
        let cell = |out: &mut Text, place: Place| {
            let (text, style) = content(place);
            let style = paint.apply(style);
            write!(
                out,
                "{style}{text:0$}{style:#}",
                widths[usize::from(place.column)]
            );
        };
        if has_walls(puzzle) {
            return walls::draw(
                self.out,
                &WallLayout::new(puzzle),
                shape,
                (&widths, ""),
                cell,
            );
        }
        let spans = Vec::from_iter(
            widths
                .chunks(shape.box_width())
                .map(|stack| "─".repeat(stack.iter().sum())),
        );
        writeln!(self.out, "┌{}┐", spans.join("┬"));
        for place in shape.places() {
            let (row, column) = (usize::from(place.row), usize::from(place.column));
            if column == 0 && row > 0 && row.is_multiple_of(shape.box_height()) {
                writeln!(self.out, "├{}┤", spans.join("┼"));
            }
            self.out.push(if column.is_multiple_of(shape.box_width()) {
                "│"
            } else {
                ""
            });
            cell(self.out, place);
            self.out.push(if column + 1 == shape.side() {
                "│\n"
            } else {
                ""
            });
        }
        writeln!(self.out, "└{}┘", spans.join("┴"));
    }
}

fn has_walls(puzzle: &Puzzle) -> bool {
    !WallLayout::new(puzzle).is_plain()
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
        Canvas::new(&mut out, Paint::Plain)
            .puzzle(&Grid::General(self.clone().into(), Marks::Kept), &[]);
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

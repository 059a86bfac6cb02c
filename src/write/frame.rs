//! The lines around and between cells in text: light for boxes alone, or else heavy for regions and light for cages.

use super::Text;
use crate::grid::{Place, Puzzle, Rule, Step};

/// The junction characters, indexed by the weights of the walls up, right, down and left as a number in base 3.
const JUNCTIONS: &str =
    " ╴╸╷┐┑╻┒┓╶─╾┌┬┭┎┰┱╺╼━┍┮┯┏┲┳╵┘┙│┤┥╽┧┪└┴┵├┼┽┟╁╅┕┶┷┝┾┿┢╆╈╹┚┛╿┦┩┃┨┫┖┸┹┞╀╃┠╂╉┗┺┻┡╄╇┣╊╋";
/// The characters for each kind of [`Wall`].
const UPRIGHT: [&str; 4] = [" ", "│", "┃", "┇"];
const LEVEL: [&str; 4] = [" ", "─", "━", "┅"];

#[derive(Clone, Copy, PartialEq)]
enum Wall {
    None,
    Cage,
    Region,
    /// A region's wall where a cage crosses it.
    Crossed,
}

pub(super) struct Frame<'a> {
    puzzle: &'a Puzzle,
    /// The cage that is drawn around each cell.
    cages: Vec<Option<&'a Rule>>,
    /// The width of the rows' names, or 0 for no names.
    pub margin: usize,
    /// The width of the space between two columns that have no wall.
    pub gap: usize,
}

impl<'a> Frame<'a> {
    /// A cage that overlaps an earlier one is left out.
    pub fn new(puzzle: &'a Puzzle) -> Self {
        let mut cages = vec![None; puzzle.shape.cells()];
        let is_cage = |rule: &&Rule| rule.kind.name == "cage";
        for cage in puzzle.rules().iter().filter(is_cage) {
            let cells = cage.cells().iter().map(|&place| puzzle.shape.index(place));
            if cells.clone().all(|cell| cages[cell].is_none()) {
                cells.for_each(|cell| cages[cell] = Some(cage));
            }
        }
        Self {
            puzzle,
            cages,
            margin: 0,
            gap: 0,
        }
    }

    fn has_only_boxes(&self) -> bool {
        self.puzzle.regions().are_boxes() && self.cages.iter().all(Option::is_none)
    }

    /// Whether it is one grid of boxes.
    pub fn is_plain(&self) -> bool {
        self.has_only_boxes() && !self.puzzle.shape.has_several_grids()
    }

    fn cage(&self, place: Place) -> Option<&'a Rule> {
        self.cages[self.puzzle.shape.index(place)]
    }

    /// The total of the cage whose first cell this is.
    fn total(&self, place: Place) -> Option<String> {
        let cage = self.cage(place)?;
        let is_first = cage.cells().iter().min() == Some(&place);
        is_first.then_some(cage.number()?.to_string())
    }

    /// Rows and columns count from 1 here, so that the cells around the grid have numbers too.
    fn wall(&self, row: usize, column: usize, [down, right]: Step) -> Wall {
        let shape = self.puzzle.shape;
        let next = shape.at(row + down as usize, column + right as usize);
        let (place, next) = match (shape.at(row, column), next) {
            (Some(place), Some(next)) => (place, next),
            (None, None) => return Wall::None,
            _ => return Wall::Region,
        };
        let leaves_cage = self.cage(place) != self.cage(next);
        match (self.puzzle.regions().are_apart(place, next), leaves_cage) {
            (true, false) if self.cage(place).is_some() => Wall::Crossed,
            (true, _) => Wall::Region,
            (false, true) => Wall::Cage,
            (false, false) => Wall::None,
        }
    }

    fn start_line(&self, out: &mut Text, row: Option<usize>) {
        if self.margin > 0 {
            let name = row.map(|row| format!("r{row}")).unwrap_or_default();
            write!(out, "{name:0$}", self.margin);
        }
    }

    /// `widths` are those of the columns, and `cell` writes one of that width.
    pub fn draw(&self, out: &mut Text, widths: &[usize], cell: impl Fn(&mut Text, Place)) {
        match self.is_plain() {
            true => self.draw_boxes(out, widths, cell),
            false => self.draw_walls(out, widths, cell),
        }
    }

    fn draw_boxes(&self, out: &mut Text, widths: &[usize], cell: impl Fn(&mut Text, Place)) {
        let (shape, gap) = (self.puzzle.shape, &" ".repeat(self.gap));
        let span = |stack: &[usize]| stack.iter().sum::<usize>() + self.gap * (stack.len() - 1);
        let stacks = widths.chunks(shape.box_width());
        let spans = Vec::from_iter(stacks.map(|stack| "─".repeat(span(stack))));
        let line = |out: &mut Text, [left, middle, right]: [&str; 3]| {
            self.start_line(out, None);
            writeln!(out, "{left}{}{right}", spans.join(middle));
        };
        line(out, ["┌", "┬", "┐"]);
        for place in shape.places() {
            let (row, column) = (usize::from(place.row), usize::from(place.column));
            if column == 0 {
                if row > 0 && row.is_multiple_of(shape.box_height()) {
                    line(out, ["├", "┼", "┤"]);
                }
                self.start_line(out, Some(row + 1));
            }
            let starts_box = column.is_multiple_of(shape.box_width());
            out.push(if starts_box { "│" } else { gap });
            cell(out, place);
            if column + 1 == shape.side() {
                out.push("│\n");
            }
        }
        line(out, ["└", "┴", "┘"]);
    }

    /// Leaves room for a wall between any two cells; but among boxes alone, only where there is one.
    fn draw_walls(&self, out: &mut Text, widths: &[usize], cell: impl Fn(&mut Text, Place)) {
        let (shape, is_roomy) = (self.puzzle.shape, !self.has_only_boxes());
        let [rows, columns] = shape.extent();
        let right_of = |row, column| self.wall(row, column, [0, 1]);
        let below = |row, column| self.wall(row, column, [1, 0]);
        let has_walls =
            |column| is_roomy || (1..=rows).any(|row| right_of(row, column) != Wall::None);
        let has_walls = Vec::from_iter((0..=columns).map(has_walls));
        let width = |column: usize| *widths.get(column.wrapping_sub(1)).unwrap_or(&0);
        let end_line = |out: &mut Text| {
            out.0.truncate(out.0.trim_ascii_end().len());
            out.push("\n");
        };
        for row in 0..=rows {
            if row > 0 {
                self.start_line(out, Some(row));
                for (column, &has_walls) in has_walls.iter().enumerate() {
                    match shape.at(row, column) {
                        Some(place) => cell(out, place),
                        None => out.push(&" ".repeat(width(column))),
                    }
                    let upright = UPRIGHT[right_of(row, column) as usize];
                    out.push(&upright.repeat(if has_walls { 1 } else { self.gap }));
                }
                end_line(out);
            }
            if !is_roomy && (1..=columns).all(|column| below(row, column) == Wall::None) {
                continue;
            }
            self.start_line(out, None);
            for (column, &has_walls) in has_walls.iter().enumerate() {
                let (left, width) = (below(row, column), width(column));
                let level = LEVEL[left as usize];
                let total = shape.at(row + 1, column).and_then(|at| self.total(at));
                let total = total.filter(|total| total.len() <= width);
                let total = total.unwrap_or_default();
                write!(out, "{total}{}", level.repeat(width - total.len()));
                let (up, down) = (right_of(row, column), right_of(row + 1, column));
                let arms = [up, below(row, column + 1), down, left];
                let weights = arms.into_iter().map(|arm| (arm as usize).min(2));
                let junction = weights.fold(0, |index, weight| 3 * index + weight);
                match JUNCTIONS.chars().nth(junction) {
                    Some(junction) if has_walls => write!(out, "{junction}"),
                    _ => out.push(&level.repeat(self.gap)),
                }
            }
            end_line(out);
        }
    }
}

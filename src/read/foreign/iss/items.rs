//! From ISS's items to a puzzle.

use super::arguments::unexpected;
use super::rules::{self, Constraint};
use crate::grid::rules::DEEPEST;
use crate::grid::{Alphabet, Place, Puzzle, Regions, Rule, Shape, Symbols, Values};
use crate::read::foreign::areas;
use crate::read::foreign::imported::lacking;
use crate::read::{Cause, Statement, quoted};

struct Reader<'a> {
    /// Each item's name, and then its arguments.
    items: std::slice::Iter<'a, Vec<&'a str>>,
    shape: Shape,
    has_boxes: bool,
    /// The pieces of any jigsaw.
    pieces: Vec<Vec<Place>>,
}

pub(super) fn read(text: &str) -> Result<Puzzle, Cause> {
    let items = text.split('.').filter(|item| !item.is_empty());
    let items = Vec::from_iter(items.map(|item| Vec::from_iter(item.split('~'))));
    let last = |name| items.iter().rfind(|item| item[0] == name);
    let shape = last("Shape").map_or(Ok(Shape::STANDARD), |item| shape(&item[1..]))?;
    let mut reader = Reader {
        items: items.iter(),
        shape,
        has_boxes: shape.has_boxes() && last("NoBoxes").is_none(),
        pieces: Vec::new(),
    };
    let rules = reader.group(0)?.concat();
    let mut statement = reader.state_pieces()?;
    let mut cells = Puzzle::empty(shape).cells();
    let bans_consecutive = last("AntiConsecutive").is_some();
    for rule in rules {
        rule.check_form(shape)?;
        // ISS's ban holds across a dot too, and ours does not.
        if bans_consecutive && rule.kind.name.ends_with("-dot") {
            statement.push(Rule::on("whisper", &[2], rule.cells().into()))?;
        }
        match rule.kind.name {
            "digit" => cells[shape.index(rule.cells()[0])] &= Values(rule.numbers[0] as u32),
            _ => statement.push(rule)?,
        }
    }
    let mut puzzle = Puzzle::empty(shape).with_cells(&cells);
    if shape.side() > 9 {
        puzzle.symbols = Symbols::new(Alphabet::Letters, shape.side(), false, false);
    }
    Ok(statement.apply(puzzle)?)
}

/// A square such as `9x9`, perhaps with its usual digits, as in `1-9`.
fn shape(arguments: &[&str]) -> Result<Shape, Cause> {
    let square = || {
        let (side, columns) = arguments.first()?.split_once('x')?;
        let has_usual_digits = matches!(arguments, [_] | [_, ""])
            || matches!(arguments, [_, digits] if digits.trim_start_matches("1-") == side);
        Shape::of_any_side(side.parse().ok()?).filter(|_| side == columns && has_usual_digits)
    };
    square().ok_or_else(|| lacking(&format!("ISS's Shape {}", quoted(&arguments.join(" ")))))
}

impl Reader<'_> {
    /// The constraints up to the `.End` of a group at this depth, or up to the last.
    fn group(&mut self, depth: usize) -> Result<Vec<Constraint>, Cause> {
        let (mut constraints, shape) = (Vec::new(), self.shape);
        while let Some([name, arguments @ ..]) = self.items.next().map(Vec::as_slice) {
            match *name {
                "End" if depth > 0 => break,
                "End" => return Err(unexpected(".End", ".Or or .And before it")),
                "Or" | "And" if depth == DEEPEST => {
                    let cause = format!("found groups nested deeper than the limit of {DEEPEST}");
                    return Err(cause.into());
                }
                "And" => constraints.push(self.group(depth + 1)?.concat()),
                "Or" => {
                    let branches = self.group(depth + 1)?;
                    if branches.is_empty() || branches.iter().any(Vec::is_empty) {
                        return Err(unexpected(".Or", "rules in each branch"));
                    }
                    constraints.push(vec![Rule::either(branches)]);
                }
                "Shape" | "NoBoxes" | "SearchPriority" if depth == 0 => {}
                "Jigsaw" if depth == 0 => self.add_pieces(arguments.last().unwrap_or(&""))?,
                // Here ISS means something else by these names than we do.
                "Windoku" if !self.has_boxes || shape.box_height() != shape.box_width() => {
                    return Err(lacking("Windoku without square boxes"));
                }
                "DisjointSets" if !self.has_boxes => {
                    return Err(lacking("DisjointSets without boxes"));
                }
                _ => constraints.extend(rules::of_item(name, arguments, shape)?),
            }
        }
        Ok(constraints)
    }

    /// Cells with one label are a piece, but for those of one label that has another number of cells.
    fn add_pieces(&mut self, labels: &str) -> Result<(), Cause> {
        let (shape, mut areas) = (self.shape, areas(self.shape, labels.as_bytes()));
        areas.sort_unstable();
        let others = areas.extract_if(.., |area| area.1.len() != shape.side());
        let others = others.count();
        self.pieces.extend(areas.into_iter().map(|area| area.1));
        if labels.len() != shape.cells() || others > 1 || self.pieces.len() > shape.cells() {
            let expected = "a label for each cell, in pieces of one size";
            return Err(unexpected(labels, expected));
        }
        Ok(())
    }

    /// The pieces are the regions; or, beside boxes, further cells that differ.
    fn state_pieces(self) -> Result<Statement, Cause> {
        let mut statement = Statement::default();
        if self.has_boxes {
            for piece in self.pieces {
                statement.push(Rule::on("distinct", &[], piece))?;
            }
            return Ok(statement);
        }
        let label = |place| self.pieces.iter().position(|piece| piece.contains(&place));
        let labels = Vec::from_iter(self.shape.places().map(label));
        if self.pieces.concat().len() != labels.iter().flatten().count() {
            return Err(lacking("jigsaw pieces that overlap, with no boxes"));
        }
        statement.set_regions(Regions::of_labels(&labels)?)?;
        Ok(statement)
    }
}

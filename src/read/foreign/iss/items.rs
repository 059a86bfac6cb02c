//! From ISS's items to a puzzle.

use crate::grid::rules::{DEEPEST, Number, Pattern};
use crate::grid::shape::Step;
use crate::grid::{Alphabet, Place, Puzzle, Regions, Rule, Shape, Symbols, Values};
use crate::read::fault::{Cause, quoted};
use crate::read::foreign::imported::lacking;
use crate::read::notation::statement::Statement;

/// Items whose arguments are just the cells of one of our rules, or that have none.
const PLAIN: &[(&str, &str)] = &[
    ("Thermo", "thermo"),
    ("Renban", "renban"),
    ("Between", "between"),
    ("Palindrome", "palindrome"),
    ("Zipper", "zipper"),
    ("Arrow", "arrow"),
    ("DoubleArrow", "double-arrow"),
    ("RegionSumLine", "region-sum"),
    ("Entropic", "entropic"),
    ("AllDifferent", "distinct"),
    ("CountingCircles", "counting-circles"),
    ("AntiKnight", "anti-knight"),
    ("AntiKing", "anti-king"),
    ("AntiConsecutive", "non-consecutive"),
    ("DisjointSets", "disjoint-groups"),
    ("Windoku", "windoku"),
    ("StrictXV", "all-xv"),
    ("GlobalEntropy", "every-2x2"),
];
/// Items that have a number before their cells.
const NUMBERED: &[(&str, &str)] = &[
    ("Cage", "cage"),
    ("Sum", "sum"),
    ("Whisper", "whisper"),
    ("Lockout", "lockout"),
    ("Modular", "modular"),
    ("SumLine", "sum-line"),
    ("Lunchbox", "lunchbox"),
];
/// Items that hold between any two of their cells that are neighbours.
const BETWEEN_NEIGHBOURS: &[(&str, &str)] = &[
    ("WhiteDot", "white-dot"),
    ("BlackDot", "black-dot"),
    ("X", "x"),
    ("V", "v"),
    ("GreaterThan", "less-than"),
];
/// Items that have a row or a column, and a clue at either end.
const OUTSIDE: &[(&str, &str)] = &[
    ("XSum", "x-sum"),
    ("Skyscraper", "skyscraper"),
    ("NumberedRoom", "numbered-room"),
];

/// The rules that make one of ISS's constraints. Within `.Or`, each constraint is a branch.
type Constraint = Vec<Rule>;

struct Reader {
    shape: Shape,
    has_boxes: bool,
    /// The pieces of any jigsaw.
    pieces: Vec<Vec<Place>>,
}

pub(super) fn read(text: &str) -> Result<Puzzle, Cause> {
    let items = text
        .split('.')
        .filter(|item| !item.is_empty())
        .map(|item| Vec::from_iter(item.split('~')));
    let items = Vec::from_iter(items);
    let shape = items
        .iter()
        .rfind(|item| item[0] == "Shape")
        .map_or(Ok(Shape::STANDARD), |item| shape(&item[1..]))?;
    let has_boxes = shape.has_boxes() && items.iter().all(|item| item[0] != "NoBoxes");
    let mut reader = Reader {
        shape,
        has_boxes,
        pieces: Vec::new(),
    };
    let rules = reader
        .group(&mut items.iter().map(Vec::as_slice), 0)?
        .concat();

    let (mut statement, mut cells) = (Statement::default(), Puzzle::empty(shape).cells());
    if has_boxes {
        reader
            .pieces
            .into_iter()
            .try_for_each(|piece| statement.state("distinct", None, piece))?;
    } else {
        let label = |place| {
            reader
                .pieces
                .iter()
                .position(|piece| piece.contains(&place))
        };
        if reader.pieces.concat().len() != shape.places().filter_map(label).count() {
            return Err(lacking("jigsaw pieces that overlap, with no boxes"));
        }
        statement.set_regions(Regions::of_labels(&Vec::from_iter(
            shape.places().map(label),
        ))?)?;
    }
    let bans_consecutive = items.iter().any(|item| item[0] == "AntiConsecutive");
    for rule in rules {
        rule.check_form(shape)?;
        // ISS's ban holds across a dot too, and ours does not.
        if bans_consecutive && rule.kind.name.ends_with("-dot") {
            statement.state("whisper", Some(2), rule.cells().into())?;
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
    Ok(statement.apply(puzzle).map_err(|misfit| misfit.cause)?)
}

fn shape(arguments: &[&str]) -> Result<Shape, Cause> {
    let side = arguments
        .first()
        .and_then(|size| size.split_once('x'))
        .filter(|(rows, columns)| rows == columns)
        .map(|size| size.0);
    let has_usual_digits = |side: &&str| {
        matches!(&arguments[1..], [] | [""])
            || matches!(&arguments[1..], [digits] if digits.trim_start_matches("1-") == *side)
    };
    let shape = side
        .filter(has_usual_digits)
        .and_then(|side| Shape::of_any_side(side.parse().ok()?));
    shape.ok_or_else(|| lacking(&format!("ISS's Shape {}", quoted(&arguments.join(" ")))))
}

fn unexpected(argument: &str, expected: &str) -> Cause {
    Cause::Stated(format!(
        "found '{}' in a string of ISS's, expected {expected}",
        quoted(argument)
    ))
}

fn number(argument: &str) -> Result<Number, Cause> {
    argument
        .parse()
        .map_err(|_| unexpected(argument, "a whole number"))
}

/// The groups of six bits that base64 spells, with `last` as its last two characters.
fn sextets(text: &str, last: &str) -> Result<Vec<usize>, Cause> {
    let alphabet = Vec::from_iter(
        ('A'..='Z')
            .chain('a'..='z')
            .chain('0'..='9')
            .chain(last.chars()),
    );
    let sextets = text
        .trim_end_matches('=')
        .chars()
        .map(|c| alphabet.iter().position(|&own| own == c));
    sextets
        .collect::<Option<_>>()
        .ok_or_else(|| unexpected(text, "base64"))
}

fn rule(name: &'static str, numbers: impl IntoIterator<Item = Number>, cells: Vec<Place>) -> Rule {
    Rule::named(
        name,
        Vec::from_iter(numbers),
        Vec::from_iter(Some(cells).filter(|cells| !cells.is_empty())),
    )
}

/// The cells, each once, if any is repeated.
fn without_repeats(mut cells: Vec<Place>) -> Option<Vec<Place>> {
    let count = cells.len();
    cells.sort_unstable();
    cells.dedup();
    (cells.len() < count).then_some(cells)
}

impl Reader {
    /// The constraints up to the `.End` of a group at this depth, or up to the last.
    fn group(
        &mut self,
        items: &mut dyn Iterator<Item = &[&str]>,
        depth: usize,
    ) -> Result<Vec<Constraint>, Cause> {
        let mut constraints = Vec::new();
        while let Some([name, arguments @ ..]) = items.next() {
            match *name {
                "End" if depth > 0 => break,
                "Or" | "And" if depth == DEEPEST => {
                    return Err(
                        format!("found groups nested deeper than the limit of {DEEPEST}").into(),
                    );
                }
                "And" => constraints.push(self.group(items, depth + 1)?.concat()),
                "Or" => match self.group(items, depth + 1)? {
                    branches if branches.is_empty() || branches.iter().any(Vec::is_empty) => {
                        return Err(unexpected(".Or", "rules in each branch"));
                    }
                    branches => constraints.push(vec![Rule::either(branches)]),
                },
                "Shape" | "NoBoxes" | "SearchPriority" if depth == 0 => {}
                "Jigsaw" if depth == 0 => self.add_pieces(arguments.last().unwrap_or(&""))?,
                "End" => return Err(unexpected(".End", ".Or or .And before it")),
                _ => constraints.extend(self.constraints(name, arguments)?),
            }
        }
        Ok(constraints)
    }

    /// Cells with one label are a piece, but for those of one label that has another number of cells.
    fn add_pieces(&mut self, labels: &str) -> Result<(), Cause> {
        let shape = self.shape;
        let mut cells = Vec::from_iter(labels.bytes().zip(shape.places()));
        cells.sort_unstable();
        let (pieces, rest): (Vec<_>, Vec<_>) = cells
            .chunk_by(|a, b| a.0 == b.0)
            .partition(|piece| piece.len() == shape.side());
        self.pieces.extend(
            pieces
                .into_iter()
                .map(|piece| piece.iter().map(|cell| cell.1).collect()),
        );
        let is_sound =
            labels.len() == shape.cells() && rest.len() <= 1 && self.pieces.len() <= shape.cells();
        is_sound
            .then_some(())
            .ok_or_else(|| unexpected(labels, "a label for each cell, in pieces of one size"))
    }

    fn cell(&self, name: &str) -> Result<Place, Cause> {
        let line = |byte: u8| char::from(byte).to_digit(36).unwrap_or(0) as usize;
        let place = match *name.as_bytes() {
            [b'R' | b'r', row, b'C' | b'c', column] => self.shape.at(line(row), line(column)),
            _ => None,
        };
        place.ok_or_else(|| unexpected(name, "one of the grid's cells, such as R4C7"))
    }

    fn cells(&self, names: &[&str]) -> Result<Vec<Place>, Cause> {
        match names.len() <= self.shape.cells() {
            true => names.iter().map(|name| self.cell(name)).collect(),
            false => Err(unexpected(names[0], "no more cells than the grid has")),
        }
    }

    /// Several lines, each after an empty argument or a name.
    fn lines(&self, arguments: &[&str]) -> Result<Vec<Vec<Place>>, Cause> {
        let lines = arguments.split(|own| own.is_empty() || own.starts_with('_'));
        lines
            .filter(|line| !line.is_empty())
            .map(|line| self.cells(line))
            .collect()
    }

    /// A row such as `R2` or a column such as `C5`, from its start.
    fn across(&self, name: &str) -> Result<Vec<Place>, Cause> {
        let start = match name
            .split_at_checked(1)
            .and_then(|(kind, line)| Some((kind, line.parse().ok()?)))
        {
            Some(("R", row)) => self.shape.at(row, 1).zip(Some([0, 1])),
            Some(("C", column)) => self.shape.at(1, column).zip(Some([1, 0])),
            _ => None,
        };
        let (first, step) =
            start.ok_or_else(|| unexpected(name, "a row or a column, such as C5"))?;
        Ok(self.shape.ray(first, step).collect())
    }

    fn constraints(&self, name: &str, arguments: &[&str]) -> Result<Vec<Constraint>, Cause> {
        let among = |table: &[(&str, &'static str)]| {
            table.iter().find(|own| own.0 == name).map(|own| own.1)
        };
        let (shape, side) = (self.shape, self.shape.side());
        let each = |rules: Vec<Rule>| Ok(rules.into_iter().map(|rule| vec![rule]).collect());
        // Where ISS means something else by a name than we do, its rule is one that we lack.
        let is_closed = arguments.len() > 3
            && arguments[usize::from(name == "SumLine")..].first() == arguments.last();
        let has_square_boxes = self.has_boxes && shape.box_height() == shape.box_width();
        let rules = match (name, arguments) {
            ("RegionSumLine" | "SumLine", _) if is_closed => {
                return Err(lacking(&format!("a {name} that ends on its first cell")));
            }
            ("Windoku", _) if !has_square_boxes => {
                return Err(lacking("Windoku without square boxes"));
            }
            ("DisjointSets", _) if !self.has_boxes => {
                return Err(lacking("DisjointSets without boxes"));
            }
            ("Sum", [total, ..]) if total.contains('=') => {
                return Err(lacking("a Sum with weights"));
            }
            ("", clues) => {
                return each(
                    clues
                        .iter()
                        .map(|clue| self.given(clue))
                        .collect::<Result<_, _>>()?,
                );
            }
            _ if let Some(own) = among(PLAIN) => vec![rule(own, None, self.cells(arguments)?)],
            ("Whisper", [first, ..]) if self.cell(first).is_ok() => {
                return self.constraints(name, &[&["5"], arguments].concat());
            }
            ("SumLine", [total, first, cells @ .., "LOOP"]) if cells.len() > 1 => {
                vec![rule(
                    "sum-line",
                    [number(total)?],
                    self.cells(&[&[*first], cells, &[*first]].concat())?,
                )]
            }
            ("Cage" | "Sum", [total, cells @ ..])
                if let Some(once) = without_repeats(self.cells(cells)?) =>
            {
                let (total, is_cage) = (number(total)?, name == "Cage");
                let sum = (total != 0 || !is_cage).then_some(rule(
                    "weighted-sum",
                    [total],
                    self.cells(cells)?,
                ));
                sum.into_iter()
                    .chain(is_cage.then(|| rule("distinct", None, once)))
                    .collect()
            }
            (_, [first, cells @ ..]) if let Some(own) = among(NUMBERED) => {
                let usual = [
                    ("whisper", side.div_ceil(2)),
                    ("lockout", side / 2),
                    ("modular", 3),
                    ("cage", 0),
                ];
                let number = if first.is_empty() && own == "cage" {
                    0
                } else {
                    number(first)?
                };
                vec![rule(
                    own,
                    Some(number).filter(|&number| !usual.contains(&(own, number as usize))),
                    self.cells(cells)?,
                )]
            }
            _ if let Some(own) = among(BETWEEN_NEIGHBOURS) => {
                let cells = self.cells(arguments)?;
                let pairs = (0..cells.len())
                    .flat_map(|later| (0..later).map(move |earlier| (later, earlier)));
                let pairs =
                    pairs.filter(|&(a, b)| shape.neighbours(cells[a]).any(|next| next == cells[b]));
                let rules =
                    Vec::from_iter(pairs.map(|(later, earlier)| {
                        rule(own, None, vec![cells[later], cells[earlier]])
                    }));
                Some(rules)
                    .filter(|rules| !rules.is_empty())
                    .ok_or_else(|| unexpected(name, "cells that are neighbours"))?
            }
            (_, [line, clues @ ..])
                if clues.len() <= 2
                    && let Some(own) = among(OUTSIDE) =>
            {
                let forward = self.across(line)?;
                let ends = clues
                    .iter()
                    .zip([forward.clone(), forward.into_iter().rev().collect()])
                    .filter(|end| !end.0.is_empty());
                return each(
                    ends.map(|(clue, cells)| Ok(rule(own, [number(clue)?], cells)))
                        .collect::<Result<_, Cause>>()?,
                );
            }
            ("Sandwich", [total, line]) => {
                vec![rule("sandwich", [number(total)?], self.across(line)?)]
            }
            ("LittleKiller", [total, first]) => vec![rule(
                "little-killer",
                [number(total)?],
                self.diagonal_from(self.cell(first)?),
            )],
            ("Diagonal", ["1"]) => vec![rule("diagonal-up", None, Vec::new())],
            ("Diagonal", ["-1"]) => vec![rule("diagonal-down", None, Vec::new())],
            ("StrictKropki", []) => ["non-consecutive", "all-black-dots"]
                .map(|own| rule(own, None, Vec::new()))
                .into(),
            ("GlobalMod", []) => {
                let group = |first| Values::from_iter((first..=side as u8).step_by(3)).0 as Number;
                vec![rule("every-2x2", [1, 2, 3].map(group), Vec::new())]
            }
            ("Indexing", [kind @ ("R" | "C"), cells @ ..]) => vec![rule(
                if *kind == "R" {
                    "row-index"
                } else {
                    "column-index"
                },
                None,
                self.cells(cells)?,
            )],
            ("PillArrow", [length @ ("2" | "3"), cells @ ..])
                if cells.len() > number(length)? as usize =>
            {
                let mut pill = self.cells(cells)?;
                let shaft = pill.split_off(number(length)? as usize);
                pill.sort_unstable();
                vec![Rule::named("pill-arrow", Vec::new(), vec![pill, shaft])]
            }
            ("Quad", [corner, digits @ ..]) => {
                let corner = self.cell(corner)?;
                let cells = [[0, 0], [0, 1], [1, 0], [1, 1]]
                    .map(|[row, column]| Place { row, column }.moved_by(corner));
                vec![rule(
                    "quadruple",
                    digits
                        .iter()
                        .map(|digit| number(digit))
                        .collect::<Result<Vec<_>, _>>()?,
                    cells.into(),
                )]
            }
            ("EqualSum", _) => {
                let groups = arguments
                    .split(|own| *own == "-")
                    .map(|group| self.cells(group));
                vec![Rule::named(
                    "equal-sums",
                    Vec::new(),
                    groups.collect::<Result<_, _>>()?,
                )]
            }
            ("SameValues", [sets, cells @ ..])
                if cells.len() > 1 && number(sets)? as usize == cells.len() =>
            {
                vec![rule(
                    "pairs",
                    (1..=side as Number).flat_map(|digit| [digit; 2]),
                    self.cells(cells)?,
                )]
            }
            ("Pair" | "PairX" | "Binary" | "BinaryX", [table, lines @ ..]) => {
                return self.pairs(name, table, lines);
            }
            ("Regex", [pattern, lines @ ..]) if side <= 9 => {
                let bits = Vec::from_iter(
                    sextets(pattern, "-_")?
                        .into_iter()
                        .flat_map(|own| (0..6).rev().map(move |bit| (own >> bit) as u8 & 1)),
                );
                let text = bits
                    .chunks_exact(8)
                    .map(|bits| char::from(bits.iter().fold(0, |byte, bit| 2 * byte + bit)));
                let pattern = Some(Pattern::new(&String::from_iter(
                    text.filter(|c| !c.is_whitespace()),
                ))?);
                return each(
                    self.lines(lines)?
                        .into_iter()
                        .map(|line| Rule {
                            pattern: pattern.clone(),
                            ..rule("regex", None, line)
                        })
                        .collect(),
                );
            }
            _ => return Err(lacking(&format!("ISS's rule {}", quoted(name)))),
        };
        Ok(vec![rules])
    }

    /// A cell with the digits that it may hold, such as `R4C7_2_4`.
    fn given(&self, clue: &str) -> Result<Rule, Cause> {
        let mut parts = clue.split('_');
        let cell = self.cell(parts.next().unwrap_or_default())?;
        let digit = |part: &str| {
            part.parse()
                .ok()
                .filter(|&digit: &u8| (1..=self.shape.side()).contains(&digit.into()))
        };
        let digits: Values = parts
            .map(digit)
            .collect::<Option<_>>()
            .ok_or_else(|| unexpected(clue, "the grid's digits"))?;
        Ok(rule("digit", [digits.0 as Number], vec![cell]))
    }

    /// A little killer's diagonal, which its first cell decides: the arrows go round the grid.
    fn diagonal_from(&self, first: Place) -> Vec<Place> {
        let last = self.shape.side() as u8 - 1;
        let step: Step = match (first.row, first.column) {
            (_, 0) => [1, 1],
            (0, _) => [1, -1],
            (_, column) if column == last => [-1, -1],
            _ => [-1, 1],
        };
        self.shape.ray(first, step).collect()
    }

    /// The table has a bit for each two digits. With an `X`, it holds between all of a line's cells.
    fn pairs(&self, name: &str, table: &str, lines: &[&str]) -> Result<Vec<Constraint>, Cause> {
        let (side, bits) = (
            self.shape.side(),
            sextets(table, if name.starts_with("Pair") { "-_" } else { "_-" })?,
        );
        let allowed = (0..side * side).filter(|bit| {
            bits.get(bit / 6)
                .is_some_and(|own| own >> (bit % 6) & 1 == 1)
        });
        let numbers = Vec::from_iter(
            allowed.flat_map(|bit| [bit / side, bit % side].map(|digit| digit as Number + 1)),
        );
        let are_apart = |pair: &[Number]| (pair[0] - pair[1]).abs() > 1;
        let is_nabner = name.ends_with('X')
            && numbers.len() == 2 * (side - 1) * (side - 2)
            && numbers.chunks(2).all(are_apart);
        let of_line = |line: Vec<Place>| {
            if is_nabner {
                return vec![rule("nabner", None, line)];
            }
            // Such a table is symmetric, so one path may go from each cell to every later one and back.
            let to_and_fro = |first: usize| {
                line[first + 1..]
                    .iter()
                    .flat_map(|&later| [line[first], later])
                    .collect()
            };
            let paths = if name.ends_with('X') {
                (0..line.len() - 1).map(to_and_fro).collect()
            } else {
                vec![line.clone()]
            };
            paths
                .into_iter()
                .map(|path| rule("pairs", numbers.clone(), path))
                .collect()
        };
        let lines = self.lines(lines)?;
        match lines
            .iter()
            .all(|line| line.len() <= side || !name.ends_with('X'))
        {
            true => Ok(lines
                .into_iter()
                .filter(|line| line.len() > 1)
                .map(of_line)
                .collect()),
            false => Err(lacking(&format!("a {name} on more than {side} cells"))),
        }
    }
}

//! From SudokuMaker's JSON to a puzzle. Its scripts are never run; like its drawings, they are signs of rules.

use super::Extras;
use super::imported::{Imported, lacking, seen_from};
use super::values::{digit, each, is_among, is_unused, list, number, numbers, text, unexpected};
use crate::grid::rules::Cells;
use crate::grid::{Number, Place, Puzzle, Regions, Rule, Shape, Step, Symbols};
use crate::read::{Cause, Statement};
use serde_json::Value;

/// A key that its JSON has, and f-puzzles' has not.
pub(super) const KEY: &str = "\"formatVersion\"";

const GIVENS: Number = 0;
const REGIONS: Number = 1;
const ROWS_AND_COLUMNS: Number = 2003;

/// The types that are just a rule, whose form says where its cells are.
const RULES: &[(Number, &str)] = &[
    (10, "diagonal-down"),
    (11, "diagonal-up"),
    (12, "anti-king"),
    (13, "anti-knight"),
    (14, "disjoint-groups"),
    (15, "non-consecutive"),
    (16, "every-2x2"),
    (100, "even"),
    (101, "odd"),
    (102, "maximum"),
    (103, "minimum"),
    (305, "distinct"),
    (400, "renban"),
    (401, "whisper"),
    (402, "palindrome"),
    (403, "between"),
    (404, "region-sum"),
    (406, "entropic"),
    (407, "lockout"),
    (409, "double-arrow"),
    (500, "little-killer"),
    (501, "sandwich"),
    (502, "x-sum"),
    (503, "skyscraper"),
    (504, "numbered-room"),
    (600, "row-index"),
    (601, "column-index"),
];

/// Any other field that is set may change a rule's meaning.
const FIELDS: &str = "type name style disabled solverIgnored regions groups cells clues negative overrideNegativeRatios \
    overrideNegativeDifferences thermometers slow cages lines minDifference bulbsWithArrows";

/// Whether the value under an object's key `puzzle` is SudokuMaker's.
pub(in crate::read) fn is_puzzle(value: &str, members: &[(&str, &str)]) -> bool {
    value.starts_with('{')
        && value.contains("\"constraints\"")
        && members.iter().any(|member| member.0 == KEY)
}

struct Reader {
    shape: Shape,
    rules: Vec<Rule>,
    unread: Option<String>,
}

pub(super) fn read(json: &Value) -> Result<Imported, Cause> {
    let puzzle = &json["puzzle"];
    let mut constraints = Vec::from_iter(list(&puzzle["constraints"])?);
    constraints.retain(|own| own["disabled"] != true);
    let has = |kind: Number| constraints.iter().any(|own| own["type"] == kind);
    let shape = shape(puzzle)?;
    if puzzle["type"] == "custom" && !has(ROWS_AND_COLUMNS) {
        return Err(lacking("a grid whose rows and columns may repeat digits"));
    }
    let mut reader = Reader {
        shape,
        rules: Vec::new(),
        unread: None,
    };
    let (mut labels, mut others) = (vec![None; shape.cells()], Vec::new());
    for constraint in &constraints {
        let lacks_regions = labels.iter().all(Option::is_none);
        match number(&constraint["type"])?.unwrap_or(-1) {
            REGIONS if lacks_regions => labels = reader.regions(&constraint["regions"])?,
            kind => others.push((kind, constraint)),
        }
    }
    for (kind, constraint) in others {
        reader.add(kind, constraint)?;
    }
    // Here a dot of either colour lifts every ban on its pair, which the site may not.
    let is_ban = |rule: &Rule| ["non-consecutive", "all-black-dots"].contains(&rule.kind.name);
    let keeps = |key| constraints.iter().any(|own| own[key] == false);
    let keeps_ban = keeps("overrideNegativeRatios") || keeps("overrideNegativeDifferences");
    if keeps_ban && reader.rules.iter().any(is_ban) || has(15) && (has(200) || has(201)) {
        reader.sign("dots beside a ban on neighbours");
    }
    let mut extras = Extras::default();
    [extras.title, extras.author, extras.words] =
        ["name", "author", "comment"].map(|key| text(&puzzle[key]));
    if !extras.words.trim().is_empty() {
        reader.sign("words under 'comment'");
    }
    let mut statement = Statement::default();
    statement.set_regions(Regions::of_labels(&labels)?)?;
    for rule in reader.rules {
        statement.push(rule)?;
    }
    let (grid, solution) = grids(puzzle, has(GIVENS), shape)?;
    let (puzzle, unread) = (statement.apply(grid)?, reader.unread);
    Ok(Imported::new(puzzle, solution, unread, extras))
}

fn shape(puzzle: &Value) -> Result<Shape, Cause> {
    let own = |key, usual| number(&puzzle[key]).map(|own| own.unwrap_or(usual));
    let size = own("size", 9)?;
    let (width, height) = (own("width", size)?, own("height", size)?);
    let (low, high) = (own("minDigit", 1)?, own("maxDigit", size)?);
    let is_usual = (height, low, high) == (width, 1, width);
    let shape = Shape::of_any_side(width as usize).filter(|_| is_usual);
    let grid = format!("a {height}×{width} grid with the digits {low} to {high}");
    shape.ok_or_else(|| lacking(&grid))
}

/// The clues, and the solution if every cell has a value.
fn grids(json: &Value, has_givens: bool, shape: Shape) -> Result<(Puzzle, Option<Puzzle>), Cause> {
    let cells = list(&json["cells"])?;
    if cells.len() != shape.cells() {
        return Err(Cause::Cells(cells.len(), shape.cells()));
    }
    let digit = |cell: &Value| digit(&cell["value"], shape);
    let is_given = |cell: &Value| has_givens && cell["given"] == true && !cell["value"].is_null();
    let given = |cell| if is_given(cell) { digit(cell) } else { Ok(0) };
    let grid = |digits| Puzzle::of_givens(shape, Symbols::numbers(shape.side()), digits);
    let givens = cells.iter().map(given).collect::<Result<_, _>>()?;
    let solution = cells.iter().map(digit).collect::<Result<_, _>>();
    Ok((grid(givens), solution.ok().map(grid)))
}

/// The row and the column of an id, from 0, in rows of this width.
fn row_and_column(id: &Value, width: usize) -> Result<[usize; 2], String> {
    let own = id.as_u64().and_then(|id| u16::try_from(id).ok());
    let own = usize::from(own.ok_or_else(|| unexpected(id, "the number of a place"))?);
    Ok([own / width, own % width])
}

impl Reader {
    /// Adds a rule, unless it has too few cells to ask anything.
    fn state(&mut self, name: &'static str, numbers: &[Number], cells: Vec<Place>) {
        let mut rule = Rule::on(name, numbers, cells);
        match (rule.kind.form.1, rule.cells()) {
            (Cells::None, _) => rule.groups.clear(),
            (_, []) | (Cells::Line, [_]) => return,
            _ => {}
        }
        self.rules.push(rule);
    }

    /// Notes the first sign of a rule that is not read.
    fn sign(&mut self, what: &str) {
        self.unread.get_or_insert_with(|| what.into());
    }

    /// The cells in these rows and columns, which are counted from 1.
    fn at(&self, cells: &[[usize; 2]], id: &Value) -> Result<Vec<Place>, String> {
        let place = |&[row, column]: &[usize; 2]| self.shape.at(row, column);
        let places: Option<_> = cells.iter().map(place).collect();
        places.ok_or_else(|| unexpected(id, "a place within the grid"))
    }

    fn cells(&self, ids: &Value) -> Result<Vec<Place>, String> {
        let cell = |id: &Value| Ok(row_and_column(id, self.shape.side())?.map(|line| line + 1));
        self.at(&each(ids, cell)?, ids)
    }

    /// The label of each cell in a region of full size. A region of another size is only cells that differ.
    fn regions(&mut self, value: &Value) -> Result<Vec<Option<Number>>, String> {
        let (shape, all, mut labels) = (self.shape, numbers(value)?, Vec::new());
        if all.len() != shape.cells() {
            return Err(unexpected(value, "a region for each cell"));
        }
        for (place, &label) in shape.places().zip(&all) {
            let is_in = |&place: &Place| label >= 0 && all[shape.index(place)] == label;
            let cells = Vec::from_iter(shape.places().filter(is_in));
            labels.push((cells.len() == shape.side()).then_some(label));
            if cells.len() != shape.side() && cells.first() == Some(&place) {
                self.state("distinct", &[], cells);
            }
        }
        Ok(labels)
    }

    /// The clues that show a value. One that hides it is a sign.
    fn clues<'v>(&mut self, constraint: &'v Value) -> Result<Vec<(Number, &'v Value)>, String> {
        let mut clues = Vec::new();
        for clue in list(&constraint["clues"])? {
            match number(&clue["value"])? {
                Some(value) => clues.push((value, clue)),
                None => self.sign("a clue with no value"),
            }
        }
        Ok(clues)
    }

    fn add(&mut self, kind: Number, constraint: &Value) -> Result<(), Cause> {
        let mut fields = constraint.as_object().into_iter().flatten();
        let unknown = fields.find(|(field, value)| !is_among(field, FIELDS) && !is_unused(value));
        match (kind, unknown) {
            (GIVENS | ROWS_AND_COLUMNS | 4000 | 4001, _) => {}
            (1000, _) => {
                let name = text(&constraint["definition"]["name"]);
                self.sign(&format!("the script '{name:.40}'"));
            }
            (2000..=2002, _) => self.sign("drawings"),
            (302, _) => return Err(lacking("SudokuMaker's clone")),
            (304, _) => return Err(lacking("a look-and-say cage")),
            (405, _) => return Err(lacking("a sequence line")),
            (REGIONS, _) => return Err(lacking("a second set of regions")),
            (_, Some((field, _))) => {
                let field = format!("'{field:.40}' in SudokuMaker's rule {kind}");
                return Err(lacking(&field));
            }
            (200..=202, _) => self.add_edges(kind, constraint)?,
            (300, _) => {
                let is_slow = constraint["slow"] == true;
                let name = if is_slow { "slow-thermo" } else { "thermo" };
                self.add_lines(name, &[], &constraint["thermometers"])?;
            }
            (301, _) => {
                for cage in list(&constraint["cages"])? {
                    let total = number(&cage["value"])?.filter(|&total| total != 0);
                    self.state("cage", total.as_slice(), self.cells(&cage["cells"])?);
                }
            }
            (303, _) => self.add_quadruples(list(&constraint["clues"])?)?,
            (408, _) => self.add_arrows(list(&constraint["bulbsWithArrows"])?)?,
            _ => match RULES.iter().find(|rule| rule.0 == kind) {
                Some(&(_, name)) => self.add_rule(name, constraint)?,
                None => return Err(lacking(&format!("SudokuMaker's rule {kind}"))),
            },
        }
        Ok(())
    }

    fn add_rule(&mut self, name: &'static str, constraint: &Value) -> Result<(), Cause> {
        let mut own = numbers(&constraint["groups"])?;
        own.extend(number(&constraint["minDifference"])?);
        let (numbers, cells) = Rule::on(name, &[], Vec::new()).kind.form;
        if numbers.are_groups() && (own.is_empty() || numbers.check(&own, self.shape).is_err()) {
            let rule = format!("@{name} with groups that share a digit, or only one");
            return Err(lacking(&rule));
        }
        own.retain(|&gap| name != "whisper" || gap != self.shape.side().div_ceil(2) as Number);
        match cells {
            Cells::None | Cells::Set => self.state(name, &own, self.cells(&constraint["cells"])?),
            Cells::Across | Cells::Diagonal => {
                for (value, clue) in self.clues(constraint)? {
                    let lack = || unexpected(&clue["outerCell"], "a place beside the grid");
                    self.state(name, &[value], self.outside(clue).ok_or_else(lack)?);
                }
            }
            _ => self.add_lines(name, &own, &constraint["lines"])?,
        }
        Ok(())
    }

    fn add_lines(&mut self, name: &'static str, own: &[Number], all: &Value) -> Result<(), String> {
        for line in list(all)? {
            self.state(name, own, self.cells(line)?);
        }
        Ok(())
    }

    /// The cells that a clue outside the grid looks along.
    fn outside(&self, clue: &Value) -> Option<Vec<Place>> {
        let at = row_and_column(&clue["outerCell"], self.shape.side() + 2).ok()?;
        let steps: &[Step] = match clue["diagonal"].as_i64() {
            Some(1) => &[[-1, 1], [1, -1]],
            Some(-1) => &[[1, 1], [-1, -1]],
            _ => &[[0, 1], [0, -1], [1, 0], [-1, 0]],
        };
        steps.iter().find_map(|&own| seen_from(at, own, self.shape))
    }

    /// Differences, ratios or sums between neighbours, and any that are banned where there is no clue.
    fn add_edges(&mut self, kind: Number, constraint: &Value) -> Result<(), Cause> {
        let (side, clues) = (self.shape.side(), self.clues(constraint)?);
        let mut banned = numbers(&constraint["negative"])?;
        for &(value, clue) in &clues {
            // Each row has the edges to the left of its cells, and then those below them.
            let cells = match row_and_column(&clue["edge"], 2 * side)? {
                [row, column] if column < side => [[row + 1, column], [row + 1, column + 1]],
                [row, column] => [[row + 1, column - side + 1], [row + 2, column - side + 1]],
            };
            let (name, number) = match (kind, value) {
                (200, _) => ("white-dot", Some(value).filter(|&by| by != 1)),
                (201, _) => ("black-dot", Some(value).filter(|&times| times != 2)),
                (_, 5) => ("v", None),
                (_, 10) => ("x", None),
                _ => ("sum", Some(value)),
            };
            self.state(name, number.as_slice(), self.at(&cells, &clue["edge"])?);
        }
        banned.sort_unstable();
        let are_usual = clues.len() == list(&constraint["clues"])?.len()
            && clues.iter().all(|clue| banned.contains(&clue.0));
        match (kind, &banned[..]) {
            (_, []) => {}
            (200, [1]) if are_usual => self.state("non-consecutive", &[], Vec::new()),
            (201, [2]) if are_usual => self.state("all-black-dots", &[], Vec::new()),
            (202, [5, 10]) if are_usual => self.state("all-xv", &[], Vec::new()),
            _ => {
                let ban = format!("a ban on {banned:?} between neighbours with no clue");
                return Err(lacking(&ban));
            }
        }
        Ok(())
    }

    fn add_quadruples(&mut self, clues: &[Value]) -> Result<(), String> {
        for clue in clues.iter().filter(|clue| !is_unused(&clue["digits"])) {
            let (corner, digits) = (&clue["corner"], &clue["digits"]);
            let [row, column] = row_and_column(corner, self.shape.side() + 1)?;
            let around = [row, row + 1].map(|row| [[row, column], [row, column + 1]]);
            let (digits, cells) = (numbers(digits)?, self.at(around.as_flattened(), corner)?);
            self.state("quadruple", &digits, cells);
        }
        Ok(())
    }

    fn add_arrows(&mut self, bulbs: &[Value]) -> Result<(), Cause> {
        for own in bulbs {
            let bulb = self.cells(&own["bulbCells"])?;
            for line in list(&own["arrows"])? {
                let shaft = Vec::from_iter(self.cells(line)?.into_iter().skip(1));
                let groups = vec![bulb.clone(), shaft];
                self.rules.push(match bulb.len() {
                    _ if groups[1].is_empty() => continue,
                    1 => Rule::on("arrow", &[], groups.concat()),
                    _ if bulb.is_sorted() => Rule::named("pill-arrow", Vec::new(), groups),
                    _ => return Err(lacking("a pill that is not in reading order")),
                });
            }
        }
        Ok(())
    }
}

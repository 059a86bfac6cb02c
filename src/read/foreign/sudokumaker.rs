//! From SudokuMaker's JSON to a puzzle. Its scripts are never run; like its drawings, they are signs of rules.

use serde_json::Value;

use super::imported::{Extras, Imported, lacking};
use super::values::{is_unused, list, number, text, unexpected};
use crate::grid::rules::{Cells, Number};
use crate::grid::shape::Step;
use crate::grid::{Place, Puzzle, Regions, Rule, Shape};
use crate::read::fault::Cause;
use crate::read::notation::statement::Statement;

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
#[inline]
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
    let constraints = list(&puzzle["constraints"])?
        .iter()
        .filter(|own| own["disabled"] != true);
    let has = |kind: Number| constraints.clone().any(|own| own["type"] == kind);
    let shape = shape(puzzle)?;
    if puzzle["type"] == "custom" && !has(ROWS_AND_COLUMNS) {
        return Err(lacking("a grid whose rows and columns may repeat digits"));
    }
    let (mut reader, mut statement) = (
        Reader {
            shape,
            rules: Vec::new(),
            unread: None,
        },
        Statement::default(),
    );
    let (mut labels, mut others) = (vec![None; shape.cells()], Vec::new());
    for constraint in constraints.clone() {
        match number(&constraint["type"])?.unwrap_or(-1) {
            REGIONS if labels.iter().all(Option::is_none) => {
                labels = reader.regions(&constraint["regions"])?
            }
            kind => others.push((kind, constraint)),
        }
    }
    others
        .iter()
        .try_for_each(|&(kind, constraint)| reader.add(kind, constraint))?;
    // Here a dot of either colour lifts every ban on its pair, which the site may not.
    let has_ban = reader
        .rules
        .iter()
        .any(|rule| ["non-consecutive", "all-black-dots"].contains(&rule.kind.name));
    let keeps_ban = |own: &Value| {
        own["overrideNegativeRatios"] == false || own["overrideNegativeDifferences"] == false
    };
    if has_ban && constraints.clone().any(keeps_ban) || has(15) && (has(200) || has(201)) {
        reader
            .unread
            .get_or_insert("dots beside a ban on neighbours".into());
    }
    statement.set_regions(Regions::of_labels(&labels)?)?;
    reader
        .rules
        .into_iter()
        .try_for_each(|rule| statement.push(rule))?;

    let cells = list(&puzzle["cells"])?;
    if cells.len() != shape.cells() {
        return Err(Cause::Cells(cells.len(), shape.cells()));
    }
    let digit = |cell: &Value| {
        cell["value"]
            .as_u64()
            .filter(|digit| (1..=shape.side() as u64).contains(digit))
            .map(|digit| digit as u8)
    };
    let given = |cell: &Value| match cell["given"] == true
        && has(GIVENS)
        && !cell["value"].is_null()
    {
        true => digit(cell).ok_or_else(|| unexpected(&cell["value"], "one of the grid's digits")),
        false => Ok(0),
    };
    let of_digits = |digits| Puzzle::of_givens(shape, Puzzle::empty(shape).symbols, digits);
    let grid = of_digits(cells.iter().map(given).collect::<Result<_, _>>()?);
    let words = text(&puzzle["comment"]);
    Ok(Imported {
        puzzle: statement.apply(grid).map_err(|misfit| misfit.cause)?,
        solution: cells
            .iter()
            .map(digit)
            .collect::<Option<_>>()
            .map(of_digits),
        unread: reader
            .unread
            .or((!words.trim().is_empty()).then(|| "words under 'comment'".into())),
        extras: Extras {
            title: text(&puzzle["name"]),
            author: text(&puzzle["author"]),
            words,
            notes: Vec::new(),
        },
    })
}

fn shape(puzzle: &Value) -> Result<Shape, Cause> {
    let size = number(&puzzle["size"])?.unwrap_or(9);
    let own = |key, usual| number(&puzzle[key]).map(|own| own.unwrap_or(usual));
    let (width, height, low, high) = (
        own("width", size)?,
        own("height", size)?,
        own("minDigit", 1)?,
        own("maxDigit", size)?,
    );
    let shape = Shape::of_any_side(width.max(0) as usize)
        .filter(|_| (height, low, high) == (width, 1, width));
    shape.ok_or_else(|| {
        lacking(&format!(
            "a {height}×{width} grid with the digits {low} to {high}"
        ))
    })
}

fn numbers(value: &Value) -> Result<Vec<Number>, String> {
    list(value)?
        .iter()
        .filter_map(|own| number(own).transpose())
        .collect()
}

impl Reader {
    fn state(
        &mut self,
        name: &'static str,
        numbers: impl IntoIterator<Item = Number>,
        cells: Vec<Place>,
    ) {
        let mut rule = Rule::named(name, Vec::from_iter(numbers), vec![cells]);
        let fewest = match rule.kind.form.1 {
            Cells::None => 0,
            Cells::Line => 2,
            _ => 1,
        };
        if rule.cells().len() >= fewest {
            rule.groups.truncate(fewest);
            self.rules.push(rule);
        }
    }

    /// The row and the column of an id, in rows of this width.
    fn row_and_column(id: &Value, width: usize) -> Result<[usize; 2], String> {
        let id = id
            .as_u64()
            .and_then(|id| u16::try_from(id).ok())
            .ok_or_else(|| unexpected(id, "the number of a place"))?;
        Ok([usize::from(id) / width, usize::from(id) % width])
    }

    /// The cells in these rows and columns, which are counted from 1.
    fn at(&self, cells: &[[usize; 2]], id: &Value) -> Result<Vec<Place>, String> {
        let places = cells
            .iter()
            .map(|&[row, column]| self.shape.at(row, column));
        places
            .collect::<Option<_>>()
            .ok_or_else(|| unexpected(id, "a place within the grid"))
    }

    fn cells(&self, ids: &Value) -> Result<Vec<Place>, String> {
        let cell =
            |id| Self::row_and_column(id, self.shape.side()).map(|own| own.map(|line| line + 1));
        self.at(
            &list(ids)?.iter().map(cell).collect::<Result<Vec<_>, _>>()?,
            ids,
        )
    }

    /// The label of each cell in a region of full size. A region of another size is only cells that differ.
    fn regions(&mut self, labels: &Value) -> Result<Vec<Option<Number>>, String> {
        let all = Some(numbers(labels)?)
            .filter(|all| all.len() == self.shape.cells())
            .ok_or_else(|| unexpected(labels, "a region for each cell"))?;
        let shape = self.shape;
        let region = |label| {
            Vec::from_iter(
                shape
                    .places()
                    .zip(&all)
                    .filter(|&(_, &own)| own == label)
                    .map(|(place, _)| place),
            )
        };
        let mut labels = Vec::new();
        for (place, &label) in shape.places().zip(&all) {
            let cells = if label < 0 { Vec::new() } else { region(label) };
            labels.push((cells.len() == shape.side()).then_some(label));
            if cells.len() != shape.side() && cells.first() == Some(&place) {
                self.state("distinct", None, cells);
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
                None => _ = self.unread.get_or_insert("a clue with no value".into()),
            }
        }
        Ok(clues)
    }

    fn add(&mut self, kind: Number, constraint: &Value) -> Result<(), Cause> {
        let mut fields = constraint.as_object().into_iter().flatten();
        let unknown = fields.find(|(field, value)| {
            !FIELDS.split(' ').any(|own| own == *field) && !is_unused(value)
        });
        let mut sign = |what: &str| _ = self.unread.get_or_insert(what.into());
        match (kind, RULES.iter().find(|rule| rule.0 == kind)) {
            (GIVENS | ROWS_AND_COLUMNS | 4000 | 4001, _) => {}
            (1000, _) => sign(&format!(
                "the script '{:.40}'",
                text(&constraint["definition"]["name"])
            )),
            (2000..=2002, _) => sign("drawings"),
            (302, _) => return Err(lacking("SudokuMaker's clone")),
            (304, _) => return Err(lacking("a look-and-say cage")),
            (405, _) => return Err(lacking("a sequence line")),
            (REGIONS, _) => return Err(lacking("a second set of regions")),
            _ if let Some((field, _)) = unknown => {
                return Err(lacking(&format!(
                    "'{field:.40}' in SudokuMaker's rule {kind}"
                )));
            }
            (_, Some(&(_, name))) => self.add_rule(name, constraint)?,
            (200..=202, _) => self.add_edges(kind, constraint)?,
            (300, _) => {
                for line in list(&constraint["thermometers"])? {
                    self.state(
                        if constraint["slow"] == true {
                            "slow-thermo"
                        } else {
                            "thermo"
                        },
                        None,
                        self.cells(line)?,
                    );
                }
            }
            (301, _) => {
                for cage in list(&constraint["cages"])? {
                    self.state(
                        "cage",
                        number(&cage["value"])?.filter(|&total| total != 0),
                        self.cells(&cage["cells"])?,
                    );
                }
            }
            (303, _) => {
                for clue in list(&constraint["clues"])?
                    .iter()
                    .filter(|clue| !is_unused(&clue["digits"]))
                {
                    let [row, column] =
                        Self::row_and_column(&clue["corner"], self.shape.side() + 1)?;
                    let around = [
                        [row, column],
                        [row, column + 1],
                        [row + 1, column],
                        [row + 1, column + 1],
                    ];
                    self.state(
                        "quadruple",
                        numbers(&clue["digits"])?,
                        self.at(&around, &clue["corner"])?,
                    );
                }
            }
            (408, _) => list(&constraint["bulbsWithArrows"])?
                .iter()
                .try_for_each(|bulb| self.add_arrows(bulb))?,
            _ => return Err(lacking(&format!("SudokuMaker's rule {kind}"))),
        }
        Ok(())
    }

    fn add_rule(&mut self, name: &'static str, constraint: &Value) -> Result<(), Cause> {
        let mut own = [
            numbers(&constraint["groups"])?,
            Vec::from_iter(number(&constraint["minDifference"])?),
        ]
        .concat();
        let rule = Rule::named(name, own.clone(), Vec::new());
        if rule.kind.form.0.are_groups()
            && (own.is_empty() || rule.kind.form.0.check(&own, self.shape).is_err())
        {
            return Err(lacking(&format!(
                "@{name} with groups that share a digit, or only one"
            )));
        }
        own.retain(|&gap| name != "whisper" || gap != self.shape.side().div_ceil(2) as Number);
        match rule.kind.form.1 {
            Cells::None | Cells::Set => self.state(name, own, self.cells(&constraint["cells"])?),
            Cells::Across | Cells::Diagonal => {
                for (value, clue) in self.clues(constraint)? {
                    let cells = self
                        .seen_from(clue)
                        .ok_or_else(|| unexpected(&clue["outerCell"], "a place beside the grid"))?;
                    self.state(name, Some(value), cells);
                }
            }
            _ => {
                for line in list(&constraint["lines"])? {
                    self.state(name, own.clone(), self.cells(line)?);
                }
            }
        }
        Ok(())
    }

    /// The cells that a clue outside the grid looks along.
    fn seen_from(&self, clue: &Value) -> Option<Vec<Place>> {
        let [row, column] = Self::row_and_column(&clue["outerCell"], self.shape.side() + 2).ok()?;
        let steps: &[Step] = match clue["diagonal"].as_i64() {
            Some(1) => &[[-1, 1], [1, -1]],
            Some(-1) => &[[1, 1], [-1, -1]],
            _ => &[[0, 1], [0, -1], [1, 0], [-1, 0]],
        };
        steps.iter().find_map(|&[down, right]| {
            let first = self.shape.at(
                row.checked_add_signed(down.into())?,
                column.checked_add_signed(right.into())?,
            )?;
            Some(self.shape.ray(first, [down, right]).collect())
        })
    }

    /// Differences, ratios or sums between neighbours, and any that are banned where there is no clue.
    fn add_edges(&mut self, kind: Number, constraint: &Value) -> Result<(), Cause> {
        let (side, clues, mut banned) = (
            self.shape.side(),
            self.clues(constraint)?,
            numbers(&constraint["negative"])?,
        );
        for &(value, clue) in &clues {
            // Each row has the edges to the left of its cells, and then those below them.
            let cells = match Self::row_and_column(&clue["edge"], 2 * side)? {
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
            self.state(name, number, self.at(&cells, &clue["edge"])?);
        }
        banned.sort_unstable();
        let are_usual = clues.len() == list(&constraint["clues"])?.len()
            && clues.iter().all(|clue| banned.contains(&clue.0));
        match (kind, &banned[..]) {
            (_, []) => {}
            (200, [1]) if are_usual => self.state("non-consecutive", None, Vec::new()),
            (201, [2]) if are_usual => self.state("all-black-dots", None, Vec::new()),
            (202, [5, 10]) if are_usual => self.state("all-xv", None, Vec::new()),
            _ => {
                return Err(lacking(&format!(
                    "a ban on {banned:?} between neighbours with no clue"
                )));
            }
        }
        Ok(())
    }

    fn add_arrows(&mut self, arrows: &Value) -> Result<(), Cause> {
        let bulb = self.cells(&arrows["bulbCells"])?;
        for line in list(&arrows["arrows"])? {
            let shaft = Vec::from_iter(self.cells(line)?.into_iter().skip(1));
            match bulb.len() {
                _ if shaft.is_empty() => {}
                1 => self.state("arrow", None, [bulb.clone(), shaft].concat()),
                _ if bulb.is_sorted() => self.rules.push(Rule::named(
                    "pill-arrow",
                    Vec::new(),
                    vec![bulb.clone(), shaft],
                )),
                _ => return Err(lacking("a pill that is not in reading order")),
            }
        }
        Ok(())
    }
}

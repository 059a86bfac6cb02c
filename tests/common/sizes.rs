//! Grids of any size: random ones, a plain checker and a plain count, and the layouts they come in.

use super::Random;

#[derive(Clone, Debug, PartialEq)]
pub struct PlainGrid {
    pub box_height: usize,
    pub box_width: usize,
    /// In reading order, with 0 for a blank.
    pub cells: Vec<usize>,
}

pub const SIZED_LAYOUTS: usize = 20;

/// The symbols of each alphabet, in order; or none, for numbers.
pub const ALPHABETS: [&str; 5] = [
    "",
    "123456789ABCDEFGHIJKLMNOP",
    "0123456789ABCDEFGHIJKLMNO",
    "ABCDEFGHIJKLMNOPQRSTUVWXY",
    "abcdefghijklmnopqrstuvwxy",
];

impl PlainGrid {
    /// A full grid, from a pattern whose bands, stacks, lines and values are shuffled.
    pub fn full(box_height: usize, box_width: usize, random: &mut Random) -> Self {
        let side = box_height * box_width;
        let mut lines = |groups: usize, size: usize| {
            Vec::from_iter(random.shuffled(groups).into_iter().flat_map(|group| {
                random
                    .shuffled(size)
                    .into_iter()
                    .map(move |line| group * size + line)
            }))
        };
        let (rows, columns, values) = (
            lines(box_width, box_height),
            lines(box_height, box_width),
            lines(1, side),
        );
        let cell = |i: usize| {
            1 + values[(rows[i / side] % box_height * box_width
                + rows[i / side] / box_height
                + columns[i % side])
                % side]
        };
        Self {
            box_height,
            box_width,
            cells: (0..side * side).map(cell).collect(),
        }
    }

    pub fn side(&self) -> usize {
        self.box_height * self.box_width
    }

    /// With about so many in a hundred of its clues, and always those in its corners.
    pub fn thinned(&self, percent: usize, random: &mut Random) -> Self {
        let last = self.cells.len() - 1;
        let cells = self.cells.iter().enumerate().map(|(i, &value)| {
            if i % last == 0 || random.below(100) < percent {
                value
            } else {
                0
            }
        });
        Self {
            cells: cells.collect(),
            ..*self
        }
    }

    fn sees(&self, a: usize, b: usize) -> bool {
        let [(row, column), (other_row, other_column)] =
            [a, b].map(|i| (i / self.side(), i % self.side()));
        a != b
            && (row == other_row
                || column == other_column
                || row / self.box_height == other_row / self.box_height
                    && column / self.box_width == other_column / self.box_width)
    }

    pub fn fits(&self, cell: usize, value: usize) -> bool {
        (0..self.cells.len()).all(|other| self.cells[other] != value || !self.sees(cell, other))
    }

    pub fn is_solved_by(&self, cells: &[usize]) -> bool {
        let full = Self {
            cells: cells.into(),
            ..*self
        };
        cells.len() == self.cells.len()
            && cells.iter().enumerate().all(|(i, &value)| {
                (1..=self.side()).contains(&value)
                    && full.fits(i, value)
                    && [0, value].contains(&self.cells[i])
            })
    }

    /// Every solution, by trying each value in each cell in turn.
    pub fn solutions(&self) -> Vec<Vec<usize>> {
        let Some(blank) = self.cells.iter().position(|&value| value == 0) else {
            return Vec::from_iter(self.is_solved_by(&self.cells).then(|| self.cells.clone()));
        };
        let with = |value| {
            let mut next = self.clone();
            next.cells[blank] = value;
            next.solutions()
        };
        (1..=self.side())
            .filter(|&value| self.fits(blank, value))
            .flat_map(with)
            .collect()
    }

    pub fn symbols(&self, alphabet: &str, blank: &str) -> Vec<String> {
        let symbol = |&value: &usize| match value {
            0 => blank.into(),
            _ if alphabet.is_empty() => value.to_string(),
            _ => alphabet[value - 1..value].into(),
        };
        self.cells.iter().map(symbol).collect()
    }

    /// As ninefold writes its cells.
    pub fn line(&self, alphabet: &str) -> String {
        self.symbols(alphabet, ".")
            .join(if alphabet.is_empty() && self.side() > 9 {
                " "
            } else {
                ""
            })
    }

    /// Its text in one of the layouts. Some of them have only numbers, and say so by giving `None`.
    pub fn written(&self, layout: usize, alphabet: &str, number: usize) -> Option<String> {
        let (side, is_wide) = (self.side(), alphabet.is_empty() && self.side() > 9);
        let (space, width) = (if is_wide { " " } else { "" }, 1 + usize::from(is_wide));
        let rows = |blank: &str, join: &dyn Fn(&[String]) -> String| {
            Vec::from_iter(self.symbols(alphabet, blank).chunks(side).map(join))
        };
        let plain = |blank: &str, between: &str| rows(blank, &|row| row.join(between));
        let boxes = |blank: &str, between: &str, bar: &str| {
            let padded = |part: &[String]| {
                Vec::from_iter(part.iter().map(|cell| format!("{cell:>width$}"))).join(between)
            };
            rows(blank, &|row| {
                Vec::from_iter(row.chunks(self.box_width).map(padded)).join(bar)
            })
        };
        let bands = |rows: Vec<String>, rule: &str| {
            Vec::from_iter(rows.chunks(self.box_height).map(|band| band.join("\n")))
                .join(&format!("\n{rule}\n"))
        };
        let framed = |blank: &str| {
            let rule = format!(
                "+{}",
                format!("{}+", "-".repeat((width + 1) * self.box_width + 1))
                    .repeat(self.box_height)
            );
            format!(
                "{rule}\n{}\n{rule}\n",
                bands(
                    boxes(blank, " ", " | ")
                        .iter()
                        .map(|row| format!("| {row} |"))
                        .collect(),
                    &rule
                )
            )
        };
        let clues = |form: &dyn Fn(usize, usize, usize) -> String| {
            Vec::from_iter(
                (0..side * side)
                    .filter(|&i| self.cells[i] > 0)
                    .map(|i| form(i / side + 1, i % side + 1, self.cells[i])),
            )
        };
        let (line, numbers) = (self.line(alphabet), alphabet.is_empty().then_some(()));
        let text = match layout {
            0 => line,
            1 => format!("{number}\t{line}\teasy"),
            2 => format!(
                "{}{number},{line},2.3",
                if number == 1 {
                    "id,puzzle,rating\n"
                } else {
                    ""
                }
            ),
            3 => format!("{{\"id\": {number}, \"puzzle\": \"{line}\"}}"),
            4 => format!("Grid {number}\n{}", plain(".", space).join("\n")),
            5 => plain("_", " ").join("\n") + "\n",
            6 => bands(boxes(".", space, if is_wide { " | " } else { " " }), "") + "\n\n",
            7 => framed("."),
            8 => framed(" "),
            9 => plain("", ",").join("\n") + "\n",
            10 => numbers.map(|()| plain("0", "\t").join("\n"))?,
            11 => numbers.map(|()| format!("{side}\n{}\n", plain("-1", " ").join("\n")))?,
            12 => {
                numbers.map(|()| format!("{{\"grid\": [[{}]]}}", plain("0", ", ").join("], [")))?
            }
            13 => numbers
                .map(|()| format!("board = [\n  [{}],\n]", plain("None", ", ").join("],\n  [")))?,
            14 => format!("[\"{}\"]", plain(".", space).join("\", \"")),
            15 => {
                let ruler = Vec::from_iter((1..=side).map(|column| column.to_string())).join(" | ");
                format!(
                    "| {ruler} |\n|{}\n| {} |\n",
                    "---|".repeat(side),
                    plain(" ", " | ").join(" |\n| ")
                )
            }
            16 => String::from_iter(
                plain(".", " ")
                    .iter()
                    .zip(b'A'..)
                    .map(|(row, label)| format!("{} | {row}\n", char::from(label))),
            ),
            17 => numbers.map(|()| {
                format!(
                    "Puzzle {number}\n{}",
                    clues(&|row, column, value| format!("{row},{column},{value}")).join("\n")
                )
            })?,
            18 => numbers.map(|()| {
                format!(
                    "[{}]",
                    clues(&|row, column, value| format!("({row}, {column}, {value})")).join(", ")
                )
            })?,
            _ => numbers.map(|()| format!("[{}]", self.symbols(alphabet, "0").join(",")))?,
        };
        Some(text + "\n")
    }
}

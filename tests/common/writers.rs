//! Writes boards in random layouts, as people and programs do.

use super::{Random, SOLUTION};

/// A family of layouts, with its choices made, so that a file can hold several boards in it.
#[derive(Debug)]
pub struct Writer {
    family: usize,
    blank: char,
    variant: usize,
}

pub const FAMILIES: usize = 12;

/// A random board. A third have an empty row, and some an empty band, an empty column or no blank.
pub fn board(random: &mut Random) -> String {
    let (full, empty) = (random.disguise(SOLUTION), random.below(27));
    let is_blank = |i: usize, random: &mut Random| match empty {
        0..9 if i / 9 == empty => true,
        9..12 if i / 27 == empty - 9 => true,
        12 | 13 if i % 9 == 8 * (empty - 12) => true,
        14 => false,
        _ => random.below(3) > 0,
    };
    full.chars()
        .enumerate()
        .map(|(i, digit)| if is_blank(i, random) { '.' } else { digit })
        .collect()
}

pub fn rows(board: &str) -> Vec<String> {
    board
        .chars()
        .collect::<Vec<_>>()
        .chunks(9)
        .map(String::from_iter)
        .collect()
}

/// The characters of `text` in groups of `size`, with `separator` between.
pub(super) fn grouped(text: &str, size: usize, separator: &str) -> String {
    text.chars()
        .collect::<Vec<_>>()
        .chunks(size)
        .map(String::from_iter)
        .collect::<Vec<_>>()
        .join(separator)
}

/// Rows, with `rule` after every `step` of them.
fn ruled(rows: impl Iterator<Item = String>, step: usize, rule: &str) -> String {
    rows.collect::<Vec<_>>()
        .chunks(step)
        .map(|rows| rows.join("\n"))
        .collect::<Vec<_>>()
        .join(&format!("\n{rule}\n"))
}

impl Writer {
    pub fn new(family: usize, random: &mut Random) -> Self {
        Self {
            family,
            blank: random.pick(&['.', '0', '_', '-', '*', 'x', 'X', '?']),
            variant: random.below(60),
        }
    }

    fn choose<T: Copy>(&self, choices: &[T]) -> T {
        choices[self.variant % choices.len()]
    }

    /// Whether nothing stands between one board's last row and the next one's first.
    pub fn has_no_gaps(&self) -> bool {
        self.family == 3 && self.variant.is_multiple_of(5)
    }

    /// What the file starts with.
    pub fn head(&self) -> &'static str {
        match self.family {
            1 => self.choose(&[
                "id,puzzle,rating\n",
                "id,quizzes,rating\n",
                "source,question,level\n",
            ]),
            _ => self.choose(&[
                "",
                "3\n",
                "# saved 2024-05-17\n",
                "My 12 favourite puzzles, from 1 to 9 stars\n\n",
            ]),
        }
    }

    /// A board, in which any other character than a digit or `.` is written as it is.
    pub fn write(&self, board: &str, number: usize) -> String {
        let with = |blank: &str| board.replace('.', blank);
        let own = with(&self.blank.to_string());
        let boxes = |row: &String| {
            grouped(row, 3, "|")
                .split('|')
                .map(|part| grouped(part, 1, " "))
                .collect::<Vec<_>>()
        };
        let cells = |row: &String, separator: &str, blank: &str| {
            grouped(row, 1, separator).replace('.', blank)
        };
        let text = match self.family {
            0 => self
                .choose(&[
                    "@",
                    "@  // fiendish",
                    "17 @ 8.3",
                    "<game data='@'/>",
                    "https://example.org/?p=@&n=2",
                    "\"@\",",
                ])
                .replace('@', &own),
            1 => format!("{number},{own},2.3"),
            2 => format!("{{\"id\": {number}, \"puzzle\": \"{own}\"}}"),
            3 => format!(
                "{}{}",
                self.choose(&["", "Grid 07\n", "\n", "=========\n", "2024-05-17\n"]),
                rows(&own).join("\n")
            ),
            4 => {
                ruled(
                    rows(&own)
                        .iter()
                        .map(|row| grouped(row, self.choose(&[1, 3]), " ")),
                    self.choose(&[3, 3, 1]),
                    "",
                ) + "\n\n"
            }
            5 => {
                ruled(
                    rows(&own).iter().map(|row| boxes(row).join(" | ")),
                    3,
                    "------+-------+------",
                ) + "\n"
            }
            6 => {
                let (rule, rows) = (
                    "+-------+-------+-------+",
                    rows(&self.choose(&[&with(" "), &own]).clone()),
                );
                format!(
                    "{rule}\n{}\n{rule}",
                    ruled(
                        rows.iter()
                            .map(|row| format!("| {} |", boxes(row).join(" | "))),
                        3,
                        rule
                    )
                )
            }
            7 => {
                let (rule, rows) = (format!("  ┼{}", "───┼".repeat(9)), rows(board));
                let labelled = rows
                    .iter()
                    .zip(self.choose(&["ABCDEFGHI", "123456789"]).chars());
                let rows =
                    labelled.map(|(row, label)| format!("{label} │ {} │", cells(row, " │ ", " ")));
                format!(
                    "    {}\n{rule}\n{}\n{rule}\n",
                    grouped("123456789", 1, "   "),
                    ruled(rows, 1, &rule)
                )
            }
            8 => {
                let rows: String = rows(board)
                    .iter()
                    .map(|row| format!("| {} |\n", cells(row, " | ", " ")))
                    .collect();
                format!(
                    "| {} |\n|{}\n{rows}",
                    grouped("ABCDEFGHI", 1, " | "),
                    "---|".repeat(9)
                )
            }
            9 => {
                let (separator, blank) = (
                    self.choose(&[",", ";", "\t"]),
                    self.choose(&["", "0", "\"\"", ""]),
                );
                format!("Puzzle {number}{}\n", separator.repeat(8))
                    + &ruled(
                        rows(board).iter().map(|row| cells(row, separator, blank)),
                        9,
                        "",
                    )
            }
            10 => {
                let (blank, between) = (
                    self.choose(&["0", "null", "None", "_", "\"\""]),
                    self.choose(&[",", ",\n "]),
                );
                let rows: Vec<String> = rows(board)
                    .iter()
                    .map(|row| format!("[{}]", cells(row, ", ", blank)))
                    .collect();
                self.choose(&["[@]", "grid = np.array([@])", "problem(1, [@])."])
                    .replace('@', &rows.join(between))
            }
            _ => format!(
                "'({})",
                ruled(
                    rows(board).iter().map(|row| cells(
                        row,
                        " ",
                        self.choose(&["NIL", "nil", "0"])
                    )),
                    9,
                    ""
                )
            ),
        };
        text + "\n"
    }
}

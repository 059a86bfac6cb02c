//! Whole files of random puzzles in every layout, and the slips that people make in them.

use serde_json::{Value, json};

use super::ruled::{RULED_LAYOUTS, Ruled};
use super::sizes::{ALPHABETS, PlainGrid, SIZED_LAYOUTS};
use super::writers::{FAMILIES, Writer, grouped, rows};
use super::{Random, SOLUTION};

/// The families of `writers`, and then those that need a solution or a whole file.
const STANDARD_LAYOUTS: usize = FAMILIES + 17;
/// Those, then the layouts of any size, then those with rules.
pub const LAYOUTS: usize = STANDARD_LAYOUTS + SIZED_LAYOUTS + RULED_LAYOUTS;
/// The rows and columns of a box.
pub const SHAPES: [(usize, usize); 10] = [
    (2, 2),
    (2, 3),
    (3, 3),
    (2, 4),
    (3, 4),
    (4, 4),
    (2, 5),
    (3, 5),
    (4, 5),
    (5, 5),
];

pub struct Document {
    pub text: String,
    /// As ninefold writes them, less any `@box`.
    pub puzzles: Vec<String>,
    /// Whether a slip in one number can move a clue, and so change two cells.
    pub lists_clues: bool,
}

/// A puzzle, with a clue in each corner so that a list of them shows how it is counted; and a solution.
fn pair(random: &mut Random) -> (String, String) {
    let solution = random.disguise(SOLUTION);
    let cell = |(index, digit)| {
        if index % 80 == 0 || random.below(5) < 2 {
            digit
        } else {
            '.'
        }
    };
    (solution.char_indices().map(cell).collect(), solution)
}

pub fn numbers(board: &str) -> Vec<Vec<u32>> {
    let row = |row: &String| row.chars().map(|c| c.to_digit(10).unwrap_or(0)).collect();
    rows(board).iter().map(row).collect()
}

/// The clues in `form`, where `R`, `C` and `D` stand for their numbers.
pub fn clues(puzzle: &str, form: &str, base: usize) -> Vec<String> {
    let clue = |(index, digit): (usize, char)| {
        form.replace('R', &(index / 9 + base).to_string())
            .replace('C', &(index % 9 + base).to_string())
            .replace('D', &digit.to_string())
    };
    puzzle
        .char_indices()
        .filter(|&(_, digit)| digit != '.')
        .map(clue)
        .collect()
}

/// One in which every value is given, and that has only one solution if it is small.
fn sized_puzzle((height, width): (usize, usize), random: &mut Random) -> PlainGrid {
    loop {
        let puzzle = PlainGrid::full(height, width, random).thinned(60, random);
        let has_all = (0..=puzzle.side()).all(|value| puzzle.cells.contains(&value));
        if has_all && (puzzle.side() >= 9 || puzzle.solutions().len() == 1) {
            return puzzle;
        }
    }
}

impl Document {
    pub fn new(layout: usize, count: usize, random: &mut Random) -> Self {
        match layout.checked_sub(STANDARD_LAYOUTS) {
            None => Self::standard(layout, count, random),
            Some(layout @ ..SIZED_LAYOUTS) => Self::sized(layout, count, random),
            Some(layout) => {
                let shape = random.pick(&SHAPES[..6]);
                let each = (1..=count).map(|number| {
                    Ruled::new(shape, random).written(layout - SIZED_LAYOUTS, number)
                });
                let (text, puzzles) = each.unzip();
                Self {
                    text,
                    puzzles,
                    lists_clues: false,
                }
            }
        }
    }

    fn sized(layout: usize, count: usize, random: &mut Random) -> Self {
        loop {
            let (shape, alphabet) = (random.pick(&SHAPES), random.pick(&ALPHABETS));
            let (side, puzzles) = (
                shape.0 * shape.1,
                Vec::from_iter((0..count).map(|_| sized_puzzle(shape, random))),
            );
            let texts = puzzles
                .iter()
                .zip(1..)
                .map(|(puzzle, number)| puzzle.written(layout, alphabet, number));
            // In a 9×9 a zero is always a blank, and beside empty places in a smaller grid it may be one.
            let is_in_doubt = alphabet.starts_with('0')
                && (side == 9 || side < 9 && [8, 9, 15].contains(&layout));
            if let Some(text) = texts.collect::<Option<String>>().filter(|_| !is_in_doubt) {
                let puzzles = puzzles.iter().map(|puzzle| puzzle.line(alphabet)).collect();
                return Self {
                    text,
                    puzzles,
                    lists_clues: [17, 18].contains(&layout),
                };
            }
        }
    }

    fn standard(layout: usize, count: usize, random: &mut Random) -> Self {
        let pairs: Vec<(String, String)> = (0..count).map(|_| pair(random)).collect();
        let each = |write: &dyn Fn(&str, &str, usize) -> String| -> Vec<String> {
            pairs
                .iter()
                .zip(1..)
                .map(|((puzzle, solution), number)| write(puzzle, solution, number))
                .collect()
        };
        let lines = |write: &dyn Fn(&str, &str, usize) -> String| each(write).join("\n") + "\n";
        let (base, as_lists) = (random.below(2), random.below(2) == 0);
        let grid = |board: &str| {
            if as_lists {
                json!(numbers(board))
            } else {
                json!(board)
            }
        };
        let object = |puzzle: &str, solution: &str, id| json!({"id": id, "puzzle": grid(puzzle), "solution": grid(solution), "level": "easy"});
        let objects = || {
            Value::from_iter(
                pairs
                    .iter()
                    .zip(1..)
                    .map(|((puzzle, solution), id)| object(puzzle, solution, id)),
            )
        };
        let text = match layout.checked_sub(FAMILIES) {
            None => {
                let writer = Writer::new(layout, random);
                writer.head().to_owned()
                    + &each(&|puzzle, _, number| writer.write(puzzle, number)).concat()
            }
            Some(0) => lines(&|puzzle, _, _| puzzle.into()),
            Some(1) => {
                "quizzes,solutions\n".to_owned()
                    + &lines(&|puzzle, solution, _| {
                        format!("{},{solution}", puzzle.replace('.', "0"))
                    })
            }
            Some(2) => {
                "id,note,grid\n".to_owned()
                    + &lines(&|puzzle, _, id| {
                        format!("#{id},\"Two,\nlines\",\"{}\"", rows(puzzle).join("\n"))
                    })
            }
            Some(3) => lines(&|puzzle, solution, id| object(puzzle, solution, id).to_string()),
            Some(4) => format!("{:#}\n", objects()),
            Some(5) => objects().to_string(),
            Some(6) => format!(
                "{:#}",
                json!({"name": "set", "puzzles": pairs.iter().map(|pair| grid(&pair.0)).collect::<Value>()})
            ),
            Some(7) => lines(&|puzzle, _, id| {
                format!(
                    "g{id} = [\n{}]",
                    numbers(puzzle)
                        .iter()
                        .map(|row| format!("    {row:?},\n"))
                        .collect::<String>()
                )
            }),
            Some(8) => lines(&|puzzle, solution, id| {
                format!(
                    "Puzzle {id}\n{}\nSolution {id}\n{}\n",
                    rows(puzzle).join("\n"),
                    rows(solution).join("\n")
                )
            }),
            Some(9) => {
                let separator = random.pick(&[(9, " "), (1, " "), (1, ","), (3, " ")]);
                lines(&|puzzle, _, _| grouped(puzzle, separator.0, separator.1))
            }
            Some(10) => format!(
                "<set>{}</set>",
                each(&|puzzle, _, _| format!("<game data=\"{puzzle}\"/>")).concat()
            ),
            Some(11) => {
                lines(&|puzzle, _, _| format!(":0000:x:{}:::", puzzle.replacen('5', "+5", 2)))
            }
            Some(12) => {
                let form = random.pick(&[
                    "R C D",
                    "R,C,D",
                    "given(R,C,D).",
                    "rRcC=D",
                    "R\tC\tD",
                    "{\"row\": R, \"col\": C, \"value\": D}",
                ]);
                lines(&|puzzle, _, _| clues(puzzle, form, base).join("\n") + "\n")
            }
            Some(13) => lines(&|puzzle, _, id| {
                format!(
                    "Puzzle {id}\nvalue,col,row\n{}",
                    clues(puzzle, "D,C,R", base).join("\n")
                )
            }),
            Some(14) => {
                let (form, between) = random.pick(&[
                    ("(R, C, D)", ",\n  "),
                    ("[R,C,D]", ","),
                    ("{\"value\": D, \"row\": R, \"column\": C}", ",\n"),
                ]);
                lines(&|puzzle, _, _| format!("[{}]", clues(puzzle, form, base).join(between)))
            }
            Some(15) => lines(&|puzzle, _, id| {
                format!(
                    "Today's [puzzle](https://example.org/{id}) (see [1], or not:\n\n{}\n",
                    rows(puzzle).join("\n")
                )
            }),
            _ => lines(&|puzzle, _, id| {
                format!("Grid {id}: \"{}\" (checked)\n", rows(puzzle).join("\n"))
            }),
        };
        Self {
            text,
            puzzles: pairs.into_iter().map(|pair| pair.0).collect(),
            lists_clues: (FAMILIES + 12..=FAMILIES + 14).contains(&layout),
        }
    }
}

/// One character or line break dropped, added or replaced.
#[derive(Debug)]
pub struct Slip {
    pub at: usize,
    pub lost: Option<char>,
    pub added: Option<char>,
}

impl Slip {
    pub fn new(text: &str, random: &mut Random) -> Self {
        // Signs and line breaks are few beside the cells, but most of what can go wrong.
        let is_anywhere = random.below(2) == 0;
        let places: Vec<(usize, char)> = text
            .char_indices()
            .filter(|&(_, c)| is_anywhere || !c.is_ascii_digit() && c != '.')
            .collect();
        let signs: Vec<char> = "\n\n\n\n  ,,;:\"\"'[](){}|/\\+-=.05lOa\té#"
            .chars()
            .collect();
        let ((at, old), new) = (random.pick(&places), random.pick(&signs));
        let (lost, added) =
            random.pick(&[(Some(old), None), (None, Some(new)), (Some(old), Some(new))]);
        let slip = Self { at, lost, added };
        // A line that becomes a comment, or part of one, is put aside as if on purpose.
        let slipped = slip.apply(text);
        let line = &slipped[slipped[..at].rfind('\n').map_or(0, |ending| ending + 1)..];
        let is_comment = line.trim_start_matches([' ', '\t']).starts_with('#')
            && (added == Some('#') || lost == Some('\n'));
        if is_comment || added == Some('#') && text[..at].contains('@') {
            Self::new(text, random)
        } else {
            slip
        }
    }

    pub fn apply(&self, text: &str) -> String {
        let rest = &text[self.at + self.lost.map_or(0, char::len_utf8)..];
        format!(
            "{}{}{rest}",
            &text[..self.at],
            String::from_iter(self.added)
        )
    }
}

//! The game IDs of Solo, in Simon Tatham's collection: `PARAMS:GRID[,REGIONS][,CAGES,SUMS]`.

use crate::grid::board::Board;
use crate::grid::rules::Number;
use crate::grid::{Puzzle, Regions, Shape, Symbols, Value};
use crate::read::notation::statement::Statement;

#[derive(Clone, Copy)]
struct Params {
    shape: Shape,
    is_jigsaw: bool,
    has_diagonals: bool,
    is_killer: bool,
}

pub(super) fn read(word: &str) -> Option<Result<Puzzle, String>> {
    let id = word
        .split_once("solo.html#")
        .map_or(word.into(), |(_, id)| {
            id.replace("%3A", ":")
                .replace("%2C", ",")
                .replace("%23", "#")
        });
    let (text, game) = id.split_once([':', '#'])?;
    let params = params(text)?;
    if id[text.len()..].starts_with('#') {
        let is_seed = game.len() > 5 && game.bytes().all(|byte| byte.is_ascii_digit());
        return is_seed.then(|| {
            Err(
                "found a random seed, from which only Solo can make the puzzle; copy its game ID"
                    .into(),
            )
        });
    }
    // A size may also stand before plain cells, or in prose.
    let is_coded = game.contains(|c: char| c.is_ascii_lowercase() || c == '_')
        && !game.contains(|c: char| c.is_ascii_uppercase() || c == '.');
    let read = is_coded.then(|| puzzle(params, game.trim_end_matches(',')))?;
    let is_variant = params.is_jigsaw || params.has_diagonals || params.is_killer;
    let is_like = game.contains(char::is_numeric)
        && game.contains(|c| matches!(c, 'a'..='w'))
        && Board::from_ascii(game.as_bytes()).is_none();
    (read.is_ok() || is_variant || is_like).then_some(read)
}

/// `3x3`, `9j` and their flags. Those for symmetry and difficulty only steer Solo's generator.
fn params(text: &str) -> Option<Params> {
    fn number(text: &str) -> Option<(usize, &str)> {
        let (digits, rest) = text.split_at(
            text.find(|c: char| !c.is_ascii_digit())
                .unwrap_or(text.len()),
        );
        Some((digits.parse().ok()?, rest))
    }
    let (height, rest) = number(text)?;
    let (width, mut flags) = rest
        .strip_prefix('x')
        .and_then(number)
        .or(rest.contains('j').then_some((1, rest)))?;
    let mut own = String::new();
    while !flags.is_empty() {
        let known = [
            "j", "x", "k", "md2", "md4", "m2", "m4", "m8", "r2", "r4", "a", "dt", "db", "di", "da",
            "de", "du",
        ];
        let flag = known.into_iter().find(|flag| flags.starts_with(flag))?;
        flags = &flags[flag.len()..];
        own += flag;
    }
    let is_jigsaw = own.contains('j');
    let shape = if is_jigsaw {
        Shape::of_any_side(height.checked_mul(width)?)
    } else {
        Shape::new(height, width)
    };
    Some(Params {
        shape: shape?,
        is_jigsaw,
        has_diagonals: own.contains('x'),
        is_killer: own.contains('k'),
    })
}

fn puzzle(params: Params, game: &str) -> Result<Puzzle, String> {
    let (shape, mut parts, mut statement) = (params.shape, game.split(','), Statement::default());
    let damaged = |part: &str| {
        format!(
            "found a Solo game ID whose {part} do not fit a {0}×{0} grid",
            shape.side()
        )
    };
    let as_values = |numbers: Vec<Number>| {
        numbers
            .into_iter()
            .map(|number| (number as usize <= shape.side()).then_some(number as Value))
            .collect()
    };
    let givens = parts
        .next()
        .and_then(|text| as_values(numbers(text, shape)?))
        .ok_or_else(|| damaged("clues"))?;
    if params.is_jigsaw {
        let blocks = parts
            .next()
            .and_then(|text| blocks(text, shape))
            .ok_or_else(|| damaged("regions"))?;
        let labels = Vec::from_iter(blocks.into_iter().map(|first| Some(shape.place(first))));
        statement.set_regions(Regions::of_labels(&labels)?)?;
    }
    if params.has_diagonals {
        statement.state("diagonal", None, Vec::new())?;
    }
    if params.is_killer {
        let blocks = parts
            .next()
            .and_then(|text| blocks(text, shape))
            .ok_or_else(|| damaged("cages"))?;
        let sums = parts
            .next()
            .and_then(|text| numbers(text, shape))
            .ok_or_else(|| damaged("sums"))?;
        for first in (0..shape.cells()).filter(|&cell| blocks[cell] == cell) {
            let cells = (first..shape.cells()).filter(|&cell| blocks[cell] == first);
            let [sum] =
                Vec::from_iter(cells.clone().map(|cell| sums[cell]).filter(|&sum| sum > 0))[..]
            else {
                return Err(damaged("sums"));
            };
            statement.state(
                "cage",
                Some(sum),
                cells.map(|cell| shape.place(cell)).collect(),
            )?;
        }
    }
    if parts.next().is_some() {
        return Err(
            "found more parts in a Solo game ID than its flags call for, which may be rules".into(),
        );
    }
    statement
        .apply(Puzzle::of_givens(
            shape,
            Symbols::numbers(shape.side()),
            givens,
        ))
        .map_err(|misfit| misfit.cause)
}

/// A number for each cell, or 0. Letters skip cells, and `_` only separates two numbers.
fn numbers(text: &str, shape: Shape) -> Option<Vec<Number>> {
    let mut numbers = Vec::new();
    for token in text
        .as_bytes()
        .chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit())
    {
        match *token {
            _ if numbers.len() > shape.cells() => return None,
            [b'_'] => {}
            [letter @ b'a'..=b'z'] => numbers.extend((b'a'..=letter).map(|_| 0)),
            _ => numbers.push(
                str::from_utf8(token)
                    .ok()?
                    .parse::<u8>()
                    .ok()
                    .filter(|&number| number > 0)?
                    .into(),
            ),
        }
    }
    (numbers.len() == shape.cells()).then_some(numbers)
}

/// For each cell, the first cell of its walled block.
///
/// A letter counts the open edges before a wall. The edges within rows come first, then those within
/// columns, then one dummy edge. `z` has no wall, and is 25 or 26 edges depending on Solo's version.
fn blocks(text: &str, shape: Shape) -> Option<Vec<usize>> {
    let (side, per_way) = (shape.side(), shape.cells() - shape.side());
    let openings = |longest: usize| {
        let mut open = Vec::new();
        for sign in text.bytes().take(2 * per_way + 2) {
            open.extend(std::iter::repeat_n(
                true,
                if sign == b'z' {
                    longest
                } else {
                    b"_abcdefghijklmnopqrstuvwxy"
                        .iter()
                        .position(|&own| own == sign)?
                },
            ));
            open.extend((sign != b'z').then_some(false));
        }
        (open.len() == 2 * per_way + 1).then_some(open)
    };
    let open = openings(25).or_else(|| openings(26))?;
    let mut firsts = Vec::from_iter(0..shape.cells());
    let root = |firsts: &[usize], cell: usize| {
        std::iter::successors(Some(cell), |&cell| {
            Some(firsts[cell]).filter(|&first| first != cell)
        })
        .last()
    };
    for edge in (0..2 * per_way).filter(|&edge| open[edge]) {
        let (line, step) = (edge % per_way / (side - 1), edge % (side - 1));
        let ends = [step, step + 1].map(|step| {
            if edge < per_way {
                line * side + step
            } else {
                step * side + line
            }
        });
        let (a, b) = (root(&firsts, ends[0])?, root(&firsts, ends[1])?);
        firsts[a.max(b)] = a.min(b);
    }
    (0..shape.cells()).map(|cell| root(&firsts, cell)).collect()
}

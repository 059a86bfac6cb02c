//! The game IDs of Solo, in Simon Tatham's collection: `PARAMS:GRID[,REGIONS][,CAGES,SUMS]`.

use std::iter::repeat_n;

use super::areas;
use super::payload::unescaped;
use crate::grid::{Board, Puzzle, Regions, Rule, Shape, Symbols};
use crate::read::Statement;

/// The flags of a jigsaw, diagonals and a killer; then those for symmetry and difficulty, which only steer Solo's generator.
const FLAGS: &str = "j x k md2 md4 m2 m4 m8 r2 r4 a dt db di da de du";
/// The letters for 0 to 25 open edges before a wall.
const RUNS: &str = "_abcdefghijklmnopqrstuvwxy";

pub(super) fn read(word: &str) -> Option<Result<Puzzle, String>> {
    let id = match word.split_once("solo.html#") {
        Some((_, id)) => unescaped(id, &[(&["%3A"], ":"), (&["%2C"], ","), (&["%23"], "#")]),
        None => word.into(),
    };
    let (text, game) = id.split_once([':', '#'])?;
    let (shape, flags) = params(text)?;
    if id[text.len()..].starts_with('#') {
        let is_seed = game.len() > 5 && game.bytes().all(|byte| byte.is_ascii_digit());
        let seed =
            "found a random seed, from which only Solo can make the puzzle; copy its game ID";
        return is_seed.then(|| Err(seed.into()));
    }
    // A size may also stand before plain cells, or in prose.
    let is_coded = game.contains(|c: char| c.is_ascii_lowercase() || c == '_')
        && !game.contains(|c: char| c.is_ascii_uppercase() || c == '.');
    let read = is_coded.then(|| puzzle(shape, flags, game.trim_end_matches(',')))?;
    let is_like = game.contains(char::is_numeric)
        && game.contains(|c| matches!(c, 'a'..='w'))
        && Board::from_ascii(game.as_bytes()).is_none();
    (read.is_ok() || flags.contains(['j', 'x', 'k']) || is_like).then_some(read)
}

/// The shape and the flags of `3x3`, `9j` or the like.
fn params(text: &str) -> Option<(Shape, &str)> {
    fn number(text: &str) -> Option<(usize, &str)> {
        let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
        Some((text.strip_suffix(rest)?.parse().ok()?, rest))
    }
    let (height, rest) = number(text)?;
    let is_jigsaw = rest.contains('j');
    let width = rest.strip_prefix('x').and_then(number);
    let (width, flags) = width.or(is_jigsaw.then_some((1, rest)))?;
    let mut rest = flags;
    while !rest.is_empty() {
        rest = FLAGS.split(' ').find_map(|flag| rest.strip_prefix(flag))?;
    }
    let shape = match is_jigsaw {
        true => Shape::of_any_side(height.checked_mul(width)?),
        false => Shape::new(height, width),
    };
    Some((shape?, flags))
}

fn puzzle(shape: Shape, flags: &str, game: &str) -> Result<Puzzle, String> {
    let side = shape.side();
    let (mut parts, mut statement) = (game.split(','), Statement::default());
    let mut next = || parts.next().unwrap_or_default();
    let damaged =
        |part| format!("found a Solo game ID whose {part} do not fit a {side}×{side} grid");
    let are_values = |all: &Vec<u8>| all.iter().all(|&own| usize::from(own) <= side);
    let givens = numbers(next(), shape).filter(are_values);
    let givens = givens.ok_or_else(|| damaged("clues"))?;
    if flags.contains('j') {
        let blocks = blocks(next(), shape).ok_or_else(|| damaged("regions"))?;
        let labels = Vec::from_iter(blocks.into_iter().map(|first| Some(shape.place(first))));
        statement.set_regions(Regions::of_labels(&labels)?)?;
    }
    if flags.contains('x') {
        statement.push(Rule::on("diagonal", &[], Vec::new()))?;
    }
    if flags.contains('k') {
        let blocks = blocks(next(), shape).ok_or_else(|| damaged("cages"))?;
        let sums = numbers(next(), shape).ok_or_else(|| damaged("sums"))?;
        for (_, places) in areas(shape, &blocks) {
            let stated = places.iter().map(|&place| sums[shape.index(place)]);
            let [sum] = Vec::from_iter(stated.filter(|&sum| sum > 0))[..] else {
                return Err(damaged("sums"));
            };
            statement.push(Rule::on("cage", &[sum.into()], places))?;
        }
    }
    if parts.next().is_some() {
        let cause =
            "found more parts in a Solo game ID than its flags call for, which may be rules";
        return Err(cause.into());
    }
    let grid = Puzzle::of_givens(shape, Symbols::numbers(side), givens);
    statement.apply(grid).map_err(|misfit| misfit.cause)
}

/// A number for each cell, or 0. Letters skip cells, and `_` only separates two numbers.
fn numbers(text: &str, shape: Shape) -> Option<Vec<u8>> {
    let mut numbers = Vec::new();
    let number = |token| str::from_utf8(token).ok()?.parse().ok();
    let are_digits = |a: &u8, b: &u8| a.is_ascii_digit() && b.is_ascii_digit();
    for token in text.as_bytes().chunk_by(are_digits) {
        match *token {
            _ if numbers.len() > shape.cells() => return None,
            [b'_'] => {}
            [letter @ b'a'..=b'z'] => numbers.extend((b'a'..=letter).map(|_| 0)),
            _ => numbers.push(number(token).filter(|&number| number > 0)?),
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
        for sign in text.chars().take(2 * per_way + 2) {
            match sign {
                'z' => open.extend(repeat_n(true, longest)),
                _ => open.extend(repeat_n(true, RUNS.find(sign)?).chain([false])),
            }
        }
        (open.len() == 2 * per_way + 1).then_some(open)
    };
    let open = openings(25).or_else(|| openings(26))?;
    let mut firsts = Vec::from_iter(0..shape.cells());
    for edge in (0..2 * per_way).filter(|&edge| open[edge]) {
        let (line, step) = (edge % per_way / (side - 1), edge % (side - 1));
        let (between, along) = if edge < per_way { (side, 1) } else { (1, side) };
        let [a, b] = [step, step + 1].map(|step| firsts[line * between + step * along]);
        for first in firsts.iter_mut().filter(|first| **first == a.max(b)) {
            *first = a.min(b);
        }
    }
    Some(firsts)
}

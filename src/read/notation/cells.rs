//! Cells in reading order, as a puzzle.

use super::{Setting, Symbol, plausible};
use crate::grid::{Alphabet, Puzzle, Shape, Symbols, Value, Values};

/// Why cells are not taken for a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub(crate) enum Rejection {
    #[error("found cells that make no grid from 4×4 to 25×25")]
    Unlike,
    /// The cell with this index is neither one of the symbols nor a blank.
    #[error("expected one of {1} or a blank")]
    Stray(usize, Symbols),
    #[error("found symbols that may be {0} or {1}; choose with --symbols")]
    Symbols(Symbols, Symbols),
    #[error("found {cells} cells, which may be a 9×9 puzzle that is cut off; if it is a {0}×{0}, use --size {0}", cells = .0 * .0)]
    CutOff(usize),
}

/// Reads each word as a cell, or failing that as a cell's pencil marks.
pub(crate) fn read_words(words: &[&str], setting: Setting) -> Result<Puzzle, Rejection> {
    // Beside a plain `5`, `05` is two marks and not a padded number.
    let has = |test: fn(&[u8]) -> bool| words.iter().any(|word| test(word.as_bytes()));
    let is_marked = has(|word| matches!(word, [b'0', b'1'..=b'9']))
        && has(|word| matches!(word, [b'1'..=b'9']));
    if is_marked && let Some(puzzle) = read_marks(words, setting) {
        return Ok(puzzle);
    }
    let written = Vec::from_iter(words.iter().map(|word| Symbol::of_word(word)));
    read_symbols(&written, setting).or_else(|cause| read_marks(words, setting).ok_or(cause))
}

pub(crate) fn read_symbols(written: &[Symbol], setting: Setting) -> Result<Puzzle, Rejection> {
    let is_filled = |symbol: &Symbol| matches!(symbol, Symbol::Number(1..) | Symbol::Letter(_));
    let shape = setting.shape_of(written.len(), written.iter().all(is_filled));
    let shape = shape.ok_or(Rejection::Unlike)?;
    let (symbols, rival) = symbols_of(written, shape.side(), setting);
    let mut values = written.iter().map(|&symbol| value_of(symbol, symbols));
    let givens = values.clone().map(Option::unwrap_or_default).collect();
    let puzzle = shaped(shape, symbols, givens, setting);
    if !setting.expects(shape.side()) {
        let strays = values.clone().filter(Option::is_none).count();
        plausible::judge(&puzzle, written, strays, setting)?;
    }
    match (values.position(|value| value.is_none()), rival) {
        (Some(index), _) => Err(Rejection::Stray(index, symbols)),
        (_, Some(rival)) => Err(Rejection::Symbols(symbols, rival)),
        _ => Ok(puzzle),
    }
}

/// The value of a symbol, with 0 for a blank. `None` if it is not among `symbols`.
pub(crate) fn value_of(symbol: Symbol, symbols: Symbols) -> Option<Value> {
    let own = match symbol {
        Symbol::Number(number) => symbols.value_of_number(number),
        Symbol::Letter(letter) => symbols.value_of_letter(letter),
        _ => None,
    };
    own.or((symbol.is_dot() || symbol.is_blank()).then_some(0))
}

/// The likeliest symbols, and any others that would give another puzzle.
fn symbols_of(written: &[Symbol], side: usize, setting: Setting) -> (Symbols, Option<Symbols>) {
    if let Some(stated) = setting.terms.symbols.filter(|stated| stated.side() == side) {
        return (stated, None);
    }
    let count = |test: &dyn Fn(Symbol) -> bool| written.iter().filter(|&&own| test(own)).count();
    let letters = count(&Symbol::is_letter);
    let lower = count(&|symbol| matches!(symbol, Symbol::Letter(b'a'..)) && symbol.is_letter());
    let numbers = count(&|symbol| matches!(symbol, Symbol::Number(1..)));
    let wide = count(&|symbol| matches!(symbol, Symbol::Number(10..)));
    let alphabet = match letters {
        // A letter or two among numbers, or the reverse, is a slip.
        _ if letters > 10 * numbers => Alphabet::Letters,
        _ if letters > wide || setting.is_packed => Alphabet::Digits,
        _ => Alphabet::Numbers,
    };
    let [from_one, from_zero] = [false, true]
        .map(|is_from_zero| Symbols::new(alphabet, side, is_from_zero, 2 * lower > letters));
    let zeros = count(&|symbol| symbol == Symbol::Number(0));
    let dots = count(&Symbol::is_dot);
    let blanks = dots + count(&|symbol| symbol == Symbol::Missing);
    let has_last = count(&|symbol| value_of(symbol, from_one) == Some(side as Value)) > 0;
    let is_large = side > 9;
    match zeros {
        _ if from_one == from_zero || zeros > side || letters + numbers == 0 => (from_one, None),
        // Neither the 0 of 0-F nor the G of 1-G is there.
        0 if !has_last && is_large && alphabet == Alphabet::Digits => (from_one, Some(from_zero)),
        0 => (from_one, None),
        _ if has_last => (from_one, (is_large && blanks > 0).then_some(from_zero)),
        _ if is_large || dots > 0 => (from_zero, None),
        _ => (from_one, (blanks > 0).then_some(from_zero)),
    }
}

/// Builds the puzzle. A full grid with no stated or drawn boxes gets the boxes in which nothing clashes.
fn shaped(shape: Shape, symbols: Symbols, givens: Vec<Value>, setting: Setting) -> Puzzle {
    if shape.has_several_grids() {
        return Puzzle::of_givens(shape, symbols, givens);
    }
    let side = symbols.side();
    let stated = setting.terms.shape.filter(|shape| shape.side() == side);
    let stated = stated.or(setting.frame);
    let usual = stated.or(Shape::of_any_side(side)).unwrap_or(shape);
    let puzzle = Puzzle::of_givens(usual, symbols, givens);
    let is_lawful = |puzzle: &Puzzle| puzzle.clashes().is_empty();
    if stated.is_some() || !puzzle.is_full() || is_lawful(&puzzle) {
        return puzzle;
    }
    let with_boxes = |shape| Puzzle::of_givens(shape, symbols, puzzle.givens().to_vec());
    let mut others = Shape::all_of_side(side).skip(1).map(with_boxes);
    others.find(is_lawful).unwrap_or(puzzle)
}

fn read_marks(words: &[&str], mut setting: Setting) -> Option<Puzzle> {
    let shape = setting.shape_of(words.len(), false)?;
    let side = shape.side();
    let are_numbers = side > 9 && words.iter().any(|word| word.contains('/'));
    let groups = Vec::from_iter(words.iter().map(|&word| match word {
        "-" => Vec::new(),
        _ if are_numbers => word.split('/').map(Symbol::of_word).collect(),
        _ => word.chars().map(Symbol::of_char).collect(),
    }));
    // Marks have no blanks, so one zero is enough to show that it is a symbol.
    let mut written = groups.concat();
    if written.contains(&Symbol::Number(0)) {
        written.retain(|&symbol| symbol != Symbol::Number(0));
        written.extend([Symbol::Number(0), Symbol::Blank]);
    }
    setting.is_packed = !are_numbers;
    let (symbols, _) = symbols_of(&written, side, setting);
    let value = |&symbol: &Symbol| value_of(symbol, symbols).filter(|&value| value > 0);
    let values_in = |group: &Vec<Symbol>| {
        let values: Values = group.iter().map(value).collect::<Option<_>>()?;
        (values.len() == group.len()).then_some(values)
    };
    let cells: Vec<Values> = groups.iter().map(values_in).collect::<Option<_>>()?;
    let puzzle = shaped(shape, symbols, vec![0; cells.len()], setting).with_cells(&cells);
    let open = cells.iter().filter(|values| values.has_several()).count();
    (setting.expects(side) && open > 0 || plausible::are_marks(&puzzle)).then_some(puzzle)
}

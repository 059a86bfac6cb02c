//! Clues listed as row, column and digit, in any notation.

use std::collections::HashSet;
use std::ops::Range;

use super::lexer::{BLANK, BRACKET, OPENERS};
use super::numbers::{Number, numbers_in, values_in};
use super::{Item, Items, Kind, Loose, Part, Row, Rows, count_if};
use crate::grid::{Board, Grid, Puzzle, Shape, Symbols};
use crate::read::field_name::words;
use crate::read::lines::start_of_line;
use crate::read::notation::{self, Terms};

/// The fewest clues that are taken for a list.
const FEWEST: usize = 4;

const AXES: &str =
    "found clues at x and y, either of which may be the row; call them row and column";
const STRAY: &str = "found something else among the clues, expected a row, a column and a digit";

/// What each of a clue's numbers is said to be.
type Order = [Option<Part>; 3];

/// Clues that stand together.
#[derive(Default)]
struct List {
    rows: Range<usize>,
    /// The clues as written, each with the byte at which it starts.
    clues: Vec<(usize, [usize; 3])>,
    /// The order that keys give.
    order: Option<Order>,
    /// The first numbers of a clue that goes on below.
    unfinished: Vec<Number>,
    /// Where something else stands among them.
    strays: Vec<usize>,
    is_bracketed: bool,
    /// How many numbers it has, in clues or not.
    numbers: usize,
}

/// The lists among some rows.
pub(super) fn find<'a>(rows: Rows<'a, '_>, terms: Terms) -> Items<'a> {
    let mut lists: Vec<List> = Vec::new();
    for mut list in stretches(&rows) {
        list.strays.extend(list.unfinished.first().map(|n| n.at));
        match lists.last_mut() {
            Some(last) if last.goes_on_with(&list, &rows) => {
                let mut between = rows[last.rows.end..list.rows.start].iter();
                let other = between.find(|row| !row.is_gap());
                last.strays.extend(other.map(|row| row.span.start));
                last.rows.end = list.rows.end;
                last.clues.extend(list.clues);
                last.strays.extend(list.strays);
                last.numbers += list.numbers;
            }
            _ => lists.push(list),
        }
    }
    let item = |list: List| {
        let span = rows.part(list.rows.clone()).span();
        Some((span, list.into_item(rows.text, terms)?))
    };
    lists.into_iter().filter_map(item).collect()
}

/// The runs of lines with numbers, split at each gap, title or start of a list in brackets.
fn stretches(rows: &Rows) -> Vec<List> {
    let (mut lists, mut open) = (Vec::new(), None::<List>);
    for (index, row) in rows.iter().enumerate() {
        let line = rows.text_of(row);
        let numbers = Vec::from_iter(numbers_in(line, row.span.start));
        let is_keyed = numbers.first().is_some_and(|number| number.part.is_some());
        let is_break = row.is_gap() || row.kind == Kind::Numbers && numbers.len() < 2 && !is_keyed;
        let bare = line.trim_start_matches(|c: char| c.is_alphanumeric() || " _='".contains(c));
        let inner = bare.strip_prefix(OPENERS).unwrap_or_default();
        let is_bracketed = inner.trim_start().starts_with(OPENERS) || bare.trim_end() == "[";
        lists.extend(open.take_if(|_| is_break || is_bracketed));
        // A list may start with its size, or its count of clues, unless the next line shows that to be part of a clue.
        let goes_on = |next: &Row| rows.text_of(next).starts_with([',', ';']);
        let is_count = |number: &Number| number.value <= 81 && number.value == numbers[0].value;
        let is_size = !is_keyed && numbers.len() < 3 && numbers.iter().all(is_count);
        let is_size = is_size && !rows.get(index + 1).is_some_and(goes_on);
        if is_break || numbers.is_empty() || open.is_none() && is_size {
            continue;
        }
        let list = open.get_or_insert_with(|| List {
            rows: index..index,
            is_bracketed,
            ..List::default()
        });
        list.rows.end = index + 1;
        list.add_line(line, row, &numbers);
    }
    lists.extend(open);
    lists
}

/// Whether a line has at most three numbers, or groups them in threes as clues and not as a row's boxes.
fn is_grouped(line: &str) -> bool {
    let starts = Vec::from_iter(numbers_in(line, 0).take(7).map(|number| number.at));
    let gap = |pair: &[usize]| line[pair[0]..pair[1]].trim_start_matches(char::is_numeric);
    let gaps = Vec::from_iter(starts.windows(2).map(gap));
    let is_apart = |gap: &&str| {
        gap.contains(['(', '[', '{', '<', ';'])
            || gap.trim().is_empty() && gaps.iter().any(|other| other.contains(','))
    };
    gaps.len() < 3
        || gaps.iter().any(|gap| gap.contains(['r', 'c']))
        || gaps.iter().skip(2).step_by(3).all(is_apart) && !gaps.get(3).is_some_and(is_apart)
}

/// Whether most of an order is known.
fn is_told(order: &Order) -> bool {
    order.iter().flatten().count() >= 2
}

impl List {
    fn add_line(&mut self, line: &str, row: &Row, numbers: &[Number]) {
        // A row of a grid has blanks, or fields that are empty.
        let (count, delimiters) = (numbers.len(), line.matches([',', ';', '\t', '|', '│']));
        let has_blanks = row.words.len().max(delimiters.count()) > count + 1
            || row.class & (BLANK | BRACKET) == BLANK;
        let is_row = has_blanks && row.kind != Kind::Numbers && !row.has_prose;
        let is_grouped = !is_row && is_grouped(line);
        if is_grouped || count > 50 && row.class & BRACKET != 0 {
            self.numbers += count;
        }
        // A line may hold a single number only if the clue's numbers are named, as in `row: 4`.
        let is_part = count == 1 && (numbers[0].part.is_some() || !self.unfinished.is_empty());
        let is_unnatural = |pair: &[u8]| matches!(pair, [b'-' | b'.', b'0'..=b'9']);
        let has_others = line.contains("false") || line.as_bytes().windows(2).any(is_unnatural);
        if has_others || !(is_part || count.is_multiple_of(3) && is_grouped) {
            return self.strays.push(row.span.start);
        }
        for &number in numbers {
            self.unfinished.push(number);
            let Ok(clue) = <[Number; 3]>::try_from(&self.unfinished[..]) else {
                continue;
            };
            let (at, values) = (clue[0].at, clue.map(|number| number.value));
            let order = Some(clue.map(|number| number.part)).filter(is_told);
            if self.clues.is_empty() {
                self.order = order;
            }
            let fits = values.iter().all(|value| value <= Shape::SIDES.end());
            self.clues.extend(fits.then_some((at, values)));
            if !fits || order != self.order && self.strays.is_empty() {
                self.strays.push(at);
            }
            self.unfinished.clear();
        }
    }

    /// The first two numbers of each clue.
    fn cells(&self) -> impl Iterator<Item = [usize; 2]> + Clone {
        self.clues.iter().map(|(_, clue)| [clue[0], clue[1]])
    }

    /// A list goes on after a gap unless a cell is repeated, and after anything if its cells stay in order.
    fn goes_on_with(&self, next: &Self, rows: &[Row]) -> bool {
        let is_gap = rows[self.rows.end..next.rows.start].iter().all(Row::is_gap);
        let both = || self.cells().chain(next.cells());
        let is_new = || {
            let cells: HashSet<_> = self.cells().collect();
            !next.cells().any(|cell| cells.contains(&cell))
        };
        (1..625).contains(&self.clues.len())
            && !next.clues.is_empty()
            && self.order == next.order
            && (is_gap && !next.is_bracketed && is_new()
                || both().is_sorted_by(|a, b| a < b)
                || both().is_sorted_by(|a, b| [a[1], a[0]] < [b[1], b[0]]))
    }

    fn into_item<'a>(mut self, text: &'a str, mut terms: Terms) -> Option<Item<'a>> {
        let first = self.clues.first().map(|clue| clue.0);
        let at = first.or(self.strays.first().copied())?;
        // A line above that counts from 1 lists the symbols.
        let above = lines_above(text, at);
        let listed = above.iter().take(2).find_map(|line| {
            let count = values_in(line).count();
            (count >= 4 && values_in(line).eq(1..=count)).then_some(count)
        });
        if listed.is_some() && self.strays.iter().any(|&stray| stray < at) {
            self.strays.remove(0);
        }
        let count = self.clues.len();
        if self.numbers < 3 * FEWEST || self.strays.len() > count / 2 + 3 {
            return None;
        }
        let header = above.iter().find(|line| line.contains(char::is_alphabetic));
        let header = Vec::from_iter(words(header.unwrap_or(&"")).map(Part::named));
        let order = self.order.or(header.try_into().ok().filter(is_told));
        let place = |part| order?.iter().position(|own| *own == Some(part));
        let places = place(Part::Row).zip(place(Part::Column));
        if let Some((row, column)) = places {
            for (_, clue) in &mut self.clues {
                *clue = [clue[row], clue[column], clue[3 - row - column]];
            }
        }
        terms.side = listed.or(terms.side);
        let (is_named, stated) = (places.is_some(), terms.sides().next());
        let read = match self.strays.first() {
            _ if place(Part::Axis).is_some() => Err((AXES.into(), at)),
            Some(&stray) => Err((STRAY.into(), stray)),
            None => self.grid(at, terms, is_named),
        };
        let (cause, at) = match read {
            Ok(grid) => return Some(Item::of(at, Ok(grid))),
            Err(failure) => failure,
        };
        let most = self.clues.iter().flat_map(|(_, clue)| *clue).max();
        let is_standard = matches!((count, most), (Board::FEWEST_CLUES..=81, Some(8..=10)));
        let cells: HashSet<_> = self.cells().collect();
        let is_sure = (is_named || stated.is_some() || is_standard) && 2 * cells.len() > count;
        let (size, cause) = (self.numbers, cause.into());
        Some(Loose::list(size, cause, &text[at..], is_sure))
    }

    /// Builds the grid from the clues, which start at byte `at`. Fails with a cause and its byte offset.
    fn grid(&self, at: usize, terms: Terms, is_named: bool) -> Result<Grid, (String, usize)> {
        let stated = terms.sides().next();
        let base = self.cells().flatten().min().unwrap_or(0).min(1);
        let last = self.cells().flatten().max().unwrap_or(0);
        let digits = self.clues.iter().map(|(_, clue)| clue[2]);
        let most = digits.clone().max().unwrap_or(0);
        let side = stated.unwrap_or(most.max(last + 1 - base));
        let failure = |cause: &str| Err((cause.into(), at));
        // A slip in a row's number would make the grid one larger.
        let is_shown = stated.is_some() || most >= side || side.isqrt().pow(2) == side || base == 1;
        let Some(shape) = terms.shape_of(side).filter(|_| is_shown) else {
            return failure("found clues that do not show the grid's size; choose with --size");
        };
        if base == 1 && last < side {
            return failure(&format!(
                "found clues in neither row or column 0 nor {side}, so they may be counted from 0 or from 1; \
                 list a blank such as {side},{side},0 or 0,0,0"
            ));
        }
        if (2..=side).contains(&count_if(digits, |digit| digit == 0)) && most < side {
            return failure(&format!(
                "found digits from 0 to {}, so 0 may be a blank or the first digit; write digits from 1",
                side - 1
            ));
        }
        let mut givens = vec![0; shape.cells()];
        for &(at, [row, column, digit]) in &self.clues {
            let place = shape.at(row + 1 - base, column + 1 - base);
            let Some(place) = place.filter(|_| digit <= side) else {
                let grid = format!("a {side}×{side} grid whose rows are counted from {base}");
                return Err((format!("found a clue that does not fit {grid}"), at));
            };
            let given = &mut givens[shape.index(place)];
            if *given != 0 && digit != 0 {
                let cause = format!("found triples that clash: a second clue for {place}");
                return Err((cause, at));
            }
            *given = (digit as u8).max(*given);
        }
        let puzzle = Puzzle::of_givens(shape, Symbols::numbers(side), givens);
        let is_like = match side {
            _ if is_named || stated.is_some() || terms.has_rules => true,
            ..9 => notation::is_proper(&puzzle),
            _ => puzzle.clues().count() >= Board::FEWEST_CLUES * side * side / 81,
        };
        let grid = Grid::from(puzzle);
        if is_like && (is_named || !grid.clashes_past(0)) {
            return Ok(grid);
        }
        failure("found triples that clash, or are too few, when read as row, column and digit")
    }
}

/// The few lines above the one that holds a byte, nearest first.
fn lines_above(text: &str, at: usize) -> Vec<&str> {
    let end = start_of_line(text.as_bytes(), at);
    let near = (end.saturating_sub(300)..end).find_map(|start| text.get(start..end));
    let lines = near.unwrap_or_default().rsplit(['\n', '\r']);
    lines.filter(|line| !line.is_empty()).take(3).collect()
}

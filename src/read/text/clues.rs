//! Clues listed as row, column and digit, in any notation.

use std::collections::HashSet;
use std::ops::Range;

use super::item::Item;
use super::lexer::{BLANK, BRACKET};
use super::loose_cells::Loose;
use super::numbers::{Number, Part, numbers_in};
use super::row::{Kind, Rows};
use crate::grid::board::Board;
use crate::grid::{Grid, Puzzle, Shape, Symbols};
use crate::read::entry::Entry;
use crate::read::fault::Cause;
use crate::read::field_name::words;
use crate::read::lines::start_of_line;
use crate::read::notation::{self, Terms};

/// The fewest clues that are taken for a list.
const FEWEST: usize = 4;

/// Clues that stand together.
#[derive(Default)]
struct List {
    rows: Range<usize>,
    /// The clues as written, each with the byte at which it starts.
    clues: Vec<(usize, [usize; 3])>,
    /// The order that keys or a header give.
    order: Option<[Option<Part>; 3]>,
    /// Where something else stands among them.
    strays: Vec<usize>,
    is_bracketed: bool,
    /// How many numbers it has, in clues or not.
    numbers: usize,
}

/// The lists among some rows, each with the rows that it takes.
pub(super) fn find<'a>(rows: Rows<'a, '_>, terms: Terms) -> Vec<(Range<usize>, Item<'a>)> {
    let mut lists: Vec<List> = Vec::new();
    for list in stretches(&rows) {
        match lists
            .last_mut()
            .filter(|last| last.goes_on_with(&list, &rows))
        {
            Some(last) => {
                let between = &rows.rows[last.rows.end..list.rows.start];
                last.strays.extend(
                    between
                        .iter()
                        .find(|row| row.kind != Kind::Gap)
                        .map(|row| row.span.start),
                );
                last.rows.end = list.rows.end;
                last.clues.extend(list.clues);
                last.strays.extend(list.strays);
                last.numbers += list.numbers;
            }
            None => lists.push(list),
        }
    }
    lists
        .into_iter()
        .filter_map(|list| list.into_item(&rows, terms))
        .collect()
}

/// The runs of lines with numbers, split at each gap, title or start of a list in brackets.
fn stretches(rows: &Rows) -> Vec<List> {
    let (mut lists, mut open, mut unfinished) = (Vec::<List>::new(), false, Vec::<Number>::new());
    for (index, row) in rows.rows.iter().enumerate() {
        let line = rows.text_of(row);
        let mut numbers = numbers_in(line, row.span.start).peekable();
        let count = numbers.clone().count();
        let is_keyed = numbers.peek().is_some_and(|number| number.part.is_some());
        let is_title = row.kind == Kind::Numbers && count < 2 && !is_keyed;
        let bare = line.trim_start_matches(|c: char| c.is_alphanumeric() || " _='".contains(c));
        let starts_list = bare.starts_with(['[', '{', '('])
            && bare[1..].trim_start().starts_with(['[', '{', '('])
            || bare.trim_end() == "[";
        // If the next line starts with `,` or `;`, this line is part of a clue and not the grid's size.
        let is_cut_off = rows
            .rows
            .get(index + 1)
            .is_some_and(|next| rows.text_of(next).starts_with([',', ';']));
        open &= !(row.kind == Kind::Gap || is_title || starts_list);
        if row.kind == Kind::Gap
            || is_title
            || count == 0
            || !open && count < 3 && !is_keyed && is_size(numbers.clone()) && !is_cut_off
        {
            continue;
        }
        if !std::mem::replace(&mut open, true) {
            lists.last_mut().into_iter().for_each(|list| {
                list.strays
                    .extend(unfinished.first().map(|number| number.at))
            });
            unfinished.clear();
            lists.push(List {
                rows: index..index,
                is_bracketed: starts_list,
                ..List::default()
            });
        }
        let Some(list) = lists.last_mut() else {
            continue;
        };
        list.rows.end = index + 1;
        // A row of a grid has blanks, or fields that are empty.
        let delimiters = line.matches([',', ';', '\t', '|', '│']).count();
        let has_blanks = row.kind != Kind::Numbers
            && !row.has_prose
            && (row.words.len() > count + 1
                || delimiters > count + 1
                || row.class & BLANK != 0 && row.class & BRACKET == 0);
        let is_grouped = !has_blanks && is_grouped(line, row.span.start);
        list.numbers += if is_grouped || count > 50 && row.class & BRACKET != 0 {
            count
        } else {
            0
        };
        // A line may hold a single number only if the clue's numbers are named, as in `row: 4`.
        if !((is_keyed || !unfinished.is_empty()) && count == 1
            || count.is_multiple_of(3) && is_grouped)
            || line.contains("false")
            || line.contains(['-', '.']) && has_other_numbers(line)
        {
            list.strays.push(row.span.start);
            continue;
        }
        for number in numbers {
            unfinished.push(number);
            if let [first, second, third] = unfinished[..] {
                let order = Some([first.part, second.part, third.part])
                    .filter(|order| order.iter().flatten().count() >= 2);
                let values = [first.value, second.value, third.value];
                if list.clues.is_empty() {
                    list.order = order;
                }
                let fits = values.iter().all(|&value| value <= *Shape::SIDES.end());
                list.clues.extend(fits.then_some((first.at, values)));
                if !fits || order != list.order && list.strays.is_empty() {
                    list.strays.push(first.at);
                }
                unfinished.clear();
            }
        }
    }
    lists.last_mut().into_iter().for_each(|list| {
        list.strays
            .extend(unfinished.first().map(|number| number.at))
    });
    lists
}

/// Whether a line has at most three numbers, or groups them in threes as clues and not as a row's boxes.
fn is_grouped(line: &str, start: usize) -> bool {
    let starts = Vec::from_iter(
        numbers_in(line, start)
            .take(7)
            .map(|number| number.at - start),
    );
    let gaps = Vec::from_iter(
        starts
            .windows(2)
            .map(|pair| line[pair[0]..pair[1]].trim_start_matches(char::is_numeric)),
    );
    let is_apart = |gap: &&str| {
        gap.contains(['(', '[', '{', '<', ';'])
            || gap.trim().is_empty() && gaps.iter().any(|other| other.contains(','))
    };
    gaps.len() < 3
        || gaps.iter().any(|gap| gap.contains(['r', 'c']))
        || gaps.iter().skip(2).step_by(3).all(is_apart) && !gaps.get(3).is_some_and(is_apart)
}

/// Whether a line has a negative number or a fraction.
fn has_other_numbers(line: &str) -> bool {
    line.as_bytes()
        .windows(2)
        .any(|pair| matches!(pair, [b'-' | b'.', b'0'..=b'9']))
}

/// Whether the numbers above a list may be its size, or its count of clues.
fn is_size(mut numbers: impl Iterator<Item = Number>) -> bool {
    let first = numbers.next().map_or(0, |number| number.value);
    first <= 81 && numbers.all(|number| number.value == first)
}

impl List {
    /// A list goes on after a gap unless a cell is repeated, and after anything if its cells stay in order.
    fn goes_on_with(&self, next: &Self, rows: &Rows) -> bool {
        let between = &rows.rows[self.rows.end..next.rows.start];
        let is_gap = between.iter().all(|row| row.kind == Kind::Gap) && !next.is_bracketed;
        let in_order = |first: usize| {
            let cells = self
                .clues
                .iter()
                .chain(&next.clues)
                .map(|(_, clue)| [clue[first], clue[1 - first]]);
            cells.is_sorted_by(|a, b| a < b)
        };
        let is_new = || {
            let cells =
                HashSet::<&[usize]>::from_iter(self.clues.iter().map(|(_, clue)| &clue[..2]));
            !next
                .clues
                .iter()
                .any(|(_, clue)| cells.contains(&clue[..2]))
        };
        !self.clues.is_empty()
            && !next.clues.is_empty()
            && self.clues.len() < 625
            && self.order == next.order
            && (is_gap && is_new() || in_order(0) || in_order(1))
    }

    fn into_item<'a>(
        mut self,
        rows: &Rows<'a, '_>,
        terms: Terms,
    ) -> Option<(Range<usize>, Item<'a>)> {
        let (text, at) = (
            rows.text,
            self.clues
                .first()
                .map(|clue| clue.0)
                .or(self.strays.first().copied())?,
        );
        // A line above that counts from 1 lists the symbols.
        let lead = self.strays.iter().filter(|&&stray| stray < at).count();
        let above = lines_above(text, at);
        let counted = above
            .iter()
            .take(2)
            .map(|line| Vec::from_iter(numbers_in(line, 0).map(|number| number.value)));
        let listed = counted
            .clone()
            .find(|values| values.len() >= 4 && values.iter().copied().eq(1..=values.len()));
        self.strays.drain(..lead.min(usize::from(listed.is_some())));
        if self.numbers < 3 * FEWEST || self.strays.len() > self.clues.len() / 2 + 3 {
            return None;
        }
        let header = above
            .iter()
            .find(|line| line.contains(char::is_alphabetic))
            .map(|line| Vec::from_iter(words(line).map(Part::named)));
        let header = header
            .and_then(|parts| <[_; 3]>::try_from(parts).ok())
            .filter(|parts| parts.iter().flatten().count() >= 2);
        let order = self.order.or(header);
        let is_named = order.is_some_and(|order| {
            order.contains(&Some(Part::Row)) && order.contains(&Some(Part::Column))
        });
        let is_axes = order.is_some_and(|order| order.contains(&Some(Part::Axis)));
        if let Some(order) = order.filter(|_| is_named) {
            let place = |part| order.iter().position(|own| *own == Some(part)).unwrap_or(0);
            let (row, column) = (place(Part::Row), place(Part::Column));
            self.clues
                .iter_mut()
                .for_each(|(_, clue)| *clue = [clue[row], clue[column], clue[3 - row - column]]);
        }
        let stated = listed.map(|values| values.len()).or(terms.sides().next());
        let cells =
            HashSet::<&[usize]>::from_iter(self.clues.iter().map(|(_, clue)| &clue[..2])).len();
        let most = self
            .clues
            .iter()
            .flat_map(|(_, clue)| clue)
            .copied()
            .max()
            .unwrap_or(0);
        let is_sure = (is_named
            || stated.is_some()
            || self.clues.len() >= Board::FEWEST_CLUES
                && (8..=10).contains(&most)
                && self.clues.len() <= 81)
            && 2 * cells > self.clues.len();
        let read = match self.strays.first() {
            _ if is_axes => Err((
                "found clues at x and y, either of which may be the row; call them row and column"
                    .into(),
                at,
            )),
            Some(&stray) => Err((
                "found something else among the clues, expected a row, a column and a digit".into(),
                stray,
            )),
            None => self
                .grid(stated, terms, is_named)
                .map_err(|(cause, place)| (cause, place.unwrap_or(at))),
        };
        let item = match read {
            Ok(grid) => Item::Grid(Entry::new(at, Ok(grid))),
            Err((cause, at)) => Loose::List {
                fault: Cause::Stated(cause).shown(text, at),
                count: self.numbers / 3,
                is_sure,
            }
            .into(),
        };
        Some((self.rows, item))
    }

    /// Builds the grid from the clues. Fails with a cause, and perhaps its byte offset.
    fn grid(
        &self,
        stated: Option<usize>,
        terms: Terms,
        is_named: bool,
    ) -> Result<Grid, (String, Option<usize>)> {
        let lines = self.clues.iter().flat_map(|(_, clue)| [clue[0], clue[1]]);
        let digits = self.clues.iter().map(|(_, clue)| clue[2]);
        let (base, last) = (
            lines.clone().min().unwrap_or(0).min(1),
            lines.max().unwrap_or(0),
        );
        let side = stated.unwrap_or((last + 1 - base).max(digits.clone().max().unwrap_or(0)));
        let zeros = digits.clone().filter(|&digit| digit == 0).count();
        let failure = |cause: String| Err((cause, None));
        // A slip in a row's number would make the grid one larger.
        let is_shown = stated.is_some()
            || digits.clone().max() >= Some(side)
            || side.isqrt().pow(2) == side
            || base == 1;
        let shape = match terms.shape_of(side).filter(|_| is_shown) {
            None => {
                return failure(
                    "found clues that do not show the grid's size; choose with --size".into(),
                );
            }
            Some(_) if base == 1 && last < side => {
                return failure(format!(
                    "found clues in neither row or column 0 nor {side}, so they may be counted from 0 or from 1; list a blank such as {side},{side},0 or 0,0,0"
                ));
            }
            Some(_) if (2..=side).contains(&zeros) && digits.max() < Some(side) => {
                return failure(format!(
                    "found digits from 0 to {}, so 0 may be a blank or the first digit; write digits from 1",
                    side - 1
                ));
            }
            Some(shape) => shape,
        };
        let mut givens = vec![0; shape.cells()];
        for &(at, [row, column, digit]) in &self.clues {
            let place = shape
                .at(row + 1 - base, column + 1 - base)
                .filter(|_| digit <= side);
            let place = place.ok_or_else(|| (format!("found a clue that does not fit a {side}×{side} grid whose rows are counted from {base}"), Some(at)))?;
            let given = &mut givens[shape.index(place)];
            if *given != 0 && digit != 0 {
                return Err((
                    format!("found triples that clash: a second clue for {place}"),
                    Some(at),
                ));
            }
            *given = (digit as u8).max(*given);
        }
        let puzzle = Puzzle::of_givens(shape, Symbols::numbers(side), givens);
        let is_announced = is_named || stated.is_some() || terms.has_rules;
        let is_like = is_announced
            || if side < 9 {
                notation::is_proper(&puzzle)
            } else {
                puzzle.clues().count() >= Board::FEWEST_CLUES * side * side / 81
            };
        let grid = Grid::from(puzzle);
        match is_like && (is_named || grid.is_lawful()) {
            true => Ok(grid),
            false => failure(
                "found triples that clash, or are too few, when read as row, column and digit"
                    .into(),
            ),
        }
    }
}

/// The few lines above the one that holds a byte, nearest first.
fn lines_above(text: &str, at: usize) -> Vec<&str> {
    let end = start_of_line(text.as_bytes(), at);
    let start = (end.saturating_sub(300)..=end)
        .find(|&at| text.is_char_boundary(at))
        .unwrap_or(end);
    text[start..end]
        .rsplit(['\n', '\r'])
        .filter(|line| !line.is_empty())
        .take(3)
        .collect()
}

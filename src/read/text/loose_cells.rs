//! Cells that make no grid, whether they are a damaged puzzle all the same, and what is wrong with them.
//!
//! A puzzle's rows hardly repeat a digit, and other tables of small numbers do.

use super::cells::{clues_in, is_cell, is_sukaku_row, repeats, value_of};
use super::leftovers::too_many;
use super::lexer::{
    BAR, BLANK, DELIMITERS, DIGIT, LETTER, are_even, classes, length, span_of, texts,
};
use super::row::odd_letters;
use super::runs::may_fill;
use super::{Cells, Item, Kind, Row, Rows, Word, cells, count_if, fault_at};
use crate::grid::Cell;
use crate::read::notation::{Setting, Symbol};
use crate::read::{Cause, Fault, Span, quoted};

pub(super) struct Loose<'a> {
    pub form: Form<'a>,
    /// About how many cells it has.
    pub size: usize,
    /// Whether it is a damaged puzzle, whatever stands next to it.
    pub is_sure: bool,
    /// The text that a message points to. For a run, that is all of it.
    culprit: &'a str,
}

pub(super) enum Form<'a> {
    /// As many cells as a grid has. They have a slip, or are no puzzle unless something says that they are.
    Square(Cells<'a>, Setting, Cause),
    /// Cells on one line, and whether each word is one.
    Run(bool),
    Rows(Vec<Measure>),
    /// Clues, cages, a Sukaku's marks, or other cells whose fault is known.
    List(Cause),
}

/// A line that may be a row.
pub(super) struct Measure {
    at: usize,
    /// In cells.
    width: usize,
    /// Its length in bytes, if it has only digits and spaces.
    bare_length: Option<usize>,
    has_empty_fields: bool,
    is_barred: bool,
    has_prose: bool,
    follows_gap: bool,
    /// How many clues it has, if it could be a row of a puzzle.
    clues: Option<usize>,
    /// Whether it has a blank that no table of numbers has.
    has_dots: bool,
    is_sukaku: bool,
}

/// Each word if they are spaced, and otherwise each character.
fn cells_of<'a>(text: &'a str, words: &[Word], is_spaced: bool) -> impl Iterator<Item = &'a str> {
    texts(text, words).flat_map(move |word| word.split_inclusive(move |_| !is_spaced))
}

/// Why a run of so many cells is no grid, and the text that shows it. `side` is the likely size.
fn fault_in_run(run: &str, cells: usize, is_spaced: bool, side: Option<usize>) -> (Cause, &str) {
    let side = side.filter(|side| cells.abs_diff(side * side) < side * side / 2);
    let nearest = side_near(cells).filter(|&side| side > 5);
    let side = side.or(nearest).unwrap_or(9);
    let is_stray = |c: char| !c.is_whitespace() && !",;|/[](){}\"'".contains(c) && !is_cell(c);
    match run.matches(is_stray).next() {
        Some(stray) if side == 9 && !is_spaced => (Cause::Stray(quoted(stray)), stray),
        _ if cells == side * side => (Cause::Uneven(cells), run),
        _ => (Cause::Cells(cells, side * side), run),
    }
}

/// The number of each cell, with `stray` for any that is neither a symbol nor a blank.
fn values(cells: &[&str], stray: u8) -> Vec<u8> {
    Vec::from_iter(cells.iter().map(|cell| value_of(cell).unwrap_or(stray)))
}

fn strays(cells: &[&str]) -> usize {
    count_if(cells, |cell| value_of(cell).is_none())
}

/// The side of a square that has about so many cells.
fn side_near(cells: usize) -> Option<usize> {
    Some((cells + 3).isqrt()).filter(|side| cells <= side * side + 3)
}

/// Whether a run starts or ends as a 9×9 does, or has nearly the cells of some grid and a puzzle's dots.
fn is_like_puzzle(cells: &[&str], count: usize) -> bool {
    let is_digit = |cell: &&str| {
        cell.len() == 1 && cell.starts_with(is_cell) || Symbol::of_word(cell) == Symbol::Missing
    };
    let all = values(cells, 0);
    let dots = count_if(cells, |cell| *cell == ".");
    let is_standard = |part: &[u8]| {
        let clues = clues_in(part);
        (clues >= 12 && cells::numbers_seen(part).count_ones() > 7
            || clues >= 3 && 2 * dots > count)
            && (count >= 60 || 4 * clues <= 3 * part.len())
            && 8 * repeats(part, 9) <= clues + 2
    };
    let length = all.len().min(72) / 9 * 9;
    count <= 3 * Cell::COUNT
        && 10 * count_if(cells, is_digit) >= 9 * cells.len()
        && (is_standard(&all[..length]) || is_standard(&all[all.len() - length..]))
        || side_near(count).is_some_and(|side| side <= 27)
            && (count / 4..count * 9 / 10).contains(&dots)
}

impl Measure {
    fn of(rows: &Rows, index: usize) -> Self {
        let (text, row) = (rows.text, &rows[index]);
        let (words, line) = (rows.words_of(row), rows.text_of(row));
        let (count, characters, class) = (words.len(), length(text, words), classes(words));
        let bars = line.matches(['|', '│']).count();
        let barred = if bars > count.max(5) { bars - 1 } else { 1 };
        let fields = DELIMITERS.map(|delimiter| line.split(delimiter).count());
        let fields = fields.into_iter().fold(barred, usize::max);
        let is_spaced = count >= 4 && 2 * characters < 5 * count || fields > count.max(3);
        let value = |cell| value_of(cell).or((!is_spaced).then_some(0));
        let values = cells_of(text, words, is_spaced).take(100).map(value);
        let values = values.collect::<Option<Vec<_>>>().unwrap_or_default();
        let clues = clues_in(&values);
        let width = values.len().max(if is_spaced { fields } else { 0 });
        let may_have_slip = 2 * clues >= values.len() || line.contains("..");
        let is_row = !values.is_empty()
            && odd_letters(text, words) <= usize::from(may_have_slip)
            && values.iter().all(|&own| usize::from(own) <= width.max(9))
            && repeats(&values, values.len()) <= usize::from(line.contains('.'));
        let is_marks = |word: &Word| word.class == DIGIT && word.is_marks(text);
        let are_marks = count >= 8 && characters > 2 * count && words.iter().all(is_marks);
        let unspaced = if are_marks { count } else { characters };
        let is_bare = line.bytes().all(|own| own == b' ' || own.is_ascii_digit());
        let is_regular = !row.has_prose && (is_spaced || are_even(words));
        Self {
            at: span_of(words).start,
            width: if is_spaced { width } else { unspaced },
            bare_length: is_bare.then(|| line.trim_end().len()),
            has_empty_fields: fields > count + 1,
            is_barred: row.class & BAR != 0,
            has_prose: row.has_prose,
            follows_gap: rows[..index].last().is_some_and(Row::is_gap),
            clues: is_row.then_some(clues).or(are_marks.then_some(count)),
            has_dots: is_regular && class & BLANK != 0 && class & DIGIT != 0,
            is_sukaku: values.len() == Cell::COUNT && is_sukaku_row(&values),
        }
    }
}

/// Whether most rows are like a puzzle's, and enough of them.
fn are_like_puzzle(rows: &[Measure]) -> bool {
    let usual = rows[rows.len() / 2].width;
    let (mut like, mut clues, mut blanks, mut dotted) = (0, 0, 0, 0);
    for row in rows {
        let is_wide = row.width >= 8 || row.has_dots && row.width >= 4 || row.is_barred;
        let is_like = is_wide && (!row.has_prose || row.width == usual);
        if let Some(own) = row.clues.filter(|_| is_like) {
            like += 1;
            clues += own;
            blanks += row.width.saturating_sub(own);
            dotted += usize::from(row.has_dots);
        }
    }
    let has_form = blanks >= 9 || rows[0].width == 9 || rows[0].is_barred;
    let is_enough = dotted >= 3 && clues >= 6 || like >= 6 && clues >= 14 && has_form;
    count_if(rows, |row| row.is_sukaku) >= 2 || is_enough && 3 * like >= 2 * rows.len().min(12)
}

/// Why some rows are no grid, and the row that shows it.
fn fault_in(rows: &[Measure]) -> (Cause, &Measure) {
    let width = rows[rows.len() / 2].width;
    let start = rows.iter().position(|row| row.width.abs_diff(width) <= 2);
    let rows = &rows[start.unwrap_or(0)..];
    let is_standard = width.abs_diff(9) <= 1 && rows.len() == 9;
    let side = if is_standard { 9 } else { width };
    let in_grids = side.max(rows.len() / side.max(1) * side);
    let odd = rows.iter().take(in_grids).find(|row| row.width != side);
    let gap = (1..rows.len()).find(|&above| rows[above].follows_gap);
    match (odd, gap) {
        (Some(row), _) if !row.is_barred || row.has_dots || row.width.abs_diff(side) == 1 => {
            (Cause::Width(row.width, side), row)
        }
        (None, _) if rows[0].is_sukaku => (Cause::SukakuRows(rows.len()), &rows[0]),
        (None, _) if rows.len() != side => (Cause::Rows(rows.len(), side), &rows[0]),
        (None, Some(above)) => (Cause::Gap(above), &rows[above]),
        _ => (Cause::Misaligned, &rows[0]),
    }
}

impl<'a> Loose<'a> {
    fn item(form: Form<'a>, size: usize, culprit: &'a str, is_sure: bool) -> Item<'a> {
        Item::Loose(Box::new(Self {
            form,
            size,
            is_sure,
            culprit,
        }))
    }

    pub fn list(size: usize, cause: Cause, culprit: &'a str, is_sure: bool) -> Item<'a> {
        Self::item(Form::List(cause), size, culprit, is_sure)
    }

    pub fn square(cells: Cells<'a>, setting: Setting, cause: Cause, culprit: &'a str) -> Item<'a> {
        let (size, numbers) = (cells.len(), values(&cells, 0));
        let clues = clues_in(&numbers);
        let is_sure = match cause {
            Cause::Threes => false,
            // No table of numbers has dots.
            Cause::Unlike(side) | Cause::NoRegions(side) => {
                let has_dots = 5 * count_if(&cells, |cell| *cell == ".") >= size;
                has_dots && clues >= side && (side > 9 || !setting.is_line)
            }
            Cause::Stray(_) if cells.iter().any(|cell| cell.len() > 3) => strays(&cells) < 81,
            Cause::Stray(_) => {
                let large = count_if(&numbers, |&number| number > 9);
                clues >= 8 && 4 * repeats(&numbers, 9) <= clues && large < 9
            }
            _ => true,
        };
        Self::item(Form::Square(cells, setting, cause), size, culprit, is_sure)
    }

    /// `None` if the words are too few to be worth a message.
    pub fn run(text: &'a str, words: &[Word]) -> Option<Item<'a>> {
        let (own, characters, class) = (&text[span_of(words)], length(text, words), classes(words));
        let is_spaced = words.len() >= 12 && (2 * characters < 5 * words.len() || words.len() > 30);
        let size = if is_spaced { words.len() } else { characters };
        // A row of pencil marks has no blanks, and no digit twice in a word.
        let are_marks = words.len() > 3 && !is_spaced && class & BLANK == 0 && !own.contains('0');
        let may_be_cells = class & LETTER == 0
            || size > Cell::COUNT
            || is_spaced
            || may_fill(9, texts(text, words).flat_map(str::bytes));
        let first_cells = || Vec::from_iter(cells_of(text, words, is_spaced).take(1000));
        let may_be_sure = size >= 30 && !are_marks && may_be_cells && class & (DIGIT | BLANK) != 0;
        let is_sure = may_be_sure && is_like_puzzle(&first_cells(), size);
        let is_run = size >= 12 && (class & (DIGIT | LETTER) != 0 || !own.is_ascii())
            || own.contains('.') && size.abs_diff(Cell::COUNT) < 3;
        is_run.then(|| Self::item(Form::Run(is_spaced), size, own, is_sure))
    }

    /// Measures the rows that have cells, and returns their span too. `None` if no row has any.
    pub fn rows(rows: &Rows<'a, '_>) -> Option<(Span, Item<'a>)> {
        let has_cells = |&index: &usize| match &rows[index] {
            row if row.kind == Kind::Wordy => row.has_prose || row.class & (DIGIT | BLANK) != 0,
            row => row.kind == Kind::Cells,
        };
        let own = (0..rows.len()).filter(has_cells);
        let span = rows[own.clone().next()?].span.start..rows[own.clone().next_back()?].span.end;
        let own = Vec::from_iter(own.map(|index| Measure::of(rows, index)));
        let (size, is_sure) = (own.iter().map(|row| row.width).sum(), are_like_puzzle(&own));
        let item = Self::item(Form::Rows(own), size, &rows.text[span.clone()], is_sure);
        Some((span, item))
    }

    /// Takes the cells for a damaged puzzle, because of what stands around them.
    pub fn into_sure(mut self: Box<Self>) -> Item<'a> {
        self.is_sure = true;
        // It can no longer be read as a grid, or be given a map.
        if let Form::Square(.., cause) = self.form {
            self.form = Form::List(cause);
        }
        Item::Loose(self)
    }

    /// Whether the cells would be read as a grid if one were expected.
    pub fn may_be_grid(&self) -> bool {
        matches!(&self.form, Form::Square(cells, ..) if 4 * strays(cells) < self.size)
    }

    pub fn is_square(&self) -> bool {
        matches!(self.form, Form::Square(..))
    }

    /// Whether it is a puzzle but for a stray character.
    pub fn has_slip(&self) -> bool {
        self.is_sure && matches!(self.form, Form::Square(.., Cause::Stray(_)))
    }

    /// Whether it has hardly any blank, as an answer has.
    pub fn is_nearly_full(&self) -> bool {
        let may_be_blank =
            |c: char| !c.is_ascii_alphanumeric() && !" ,".contains(c) || "0xXoO".contains(c);
        let is_blank = |cell: &&str| Symbol::of_word(cell).is_blank();
        let has_blanks = |row: &Measure| row.has_dots || row.clues.is_some_and(|n| n < row.width);
        match &self.form {
            Form::Square(cells, ..) => 10 * count_if(cells, is_blank) < self.size,
            Form::Run(_) => 10 * self.culprit.matches(may_be_blank).count() < self.size,
            Form::Rows(rows) => count_if(rows, has_blanks) < 2,
            Form::List(_) => false,
        }
    }

    /// Whether the cells look like a damaged puzzle, given that a sound one with this side is next to them.
    pub fn is_damaged(&self, side: usize) -> bool {
        match &self.form {
            Form::Square(cells, setting, _) => {
                let (values, own) = (values(cells, 25), self.size.isqrt());
                let is_table = setting.is_in_prose && own == 9
                    || 4 * repeats(&values, own) > clues_in(&values) + 4;
                let fitting = count_if(values, |value| usize::from(value) <= side);
                fitting >= too_many(side, setting.is_line) && (setting.is_line || !is_table)
            }
            // A word about as long as a puzzle counts, whatever its other characters.
            Form::Run(_) => {
                let is_word =
                    !self.culprit.contains(' ') && self.culprit.contains(char::is_numeric);
                is_word && side >= 9 && self.size.abs_diff(side * side) <= 7
            }
            Form::Rows(rows) => {
                // Even one row is damage, if it has blanks that no title has.
                let is_row = |row: &Measure| {
                    row.width == side
                        && row.clues.is_some_and(|clues| (2..side).contains(&clues))
                        && (row.has_dots && side > 6 || row.has_empty_fields)
                };
                let is_short = |length| length <= 2 * side + 1;
                let is_bare = |row: &Measure| row.clues.and(row.bare_length).is_some_and(is_short);
                rows.iter().any(is_row) || count_if(rows, is_bare) + 1 >= side
            }
            Form::List(_) => 5 * (self.size / 3) >= side * side,
        }
    }

    /// Why the cells are no puzzle. `side` is the likely size, if one is known.
    pub fn into_fault(self, text: &str, side: Option<usize>) -> Box<Fault> {
        let (cause, culprit) = match self.form {
            Form::Square(.., cause) | Form::List(cause) => (cause, self.culprit),
            Form::Run(is_spaced) => fault_in_run(self.culprit, self.size, is_spaced, side),
            Form::Rows(rows) => {
                let (cause, row) = fault_in(&rows);
                (cause, &text[row.at..])
            }
        };
        fault_at(cause, text, culprit)
    }
}

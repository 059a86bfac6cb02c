//! The values in a pair of brackets, or in those directly within it, as a grid of another size.

use super::cut::{self, Cut};
use crate::input::damage;
use crate::input::fault::Cause;
use crate::notation::{self, Doubt, Setting, Sign};
use crate::puzzle::{Grid, Shape};

/// How the values of a list are arranged.
#[derive(Clone, Debug, Default, PartialEq)]
pub(in crate::input) struct Arrangement {
    /// Those that stand directly in it.
    pub loose: usize,
    pub rows: usize,
    /// That of its second row, or its only one: the first may have lost a bracket.
    width: usize,
    is_ragged: bool,
    is_packed: bool,
}

impl Arrangement {
    pub fn add_row(&mut self, width: usize) {
        self.is_ragged |= self.rows > 0 && width != self.width;
        self.width = if self.rows < 2 { width } else { self.width };
        self.rows += 1;
    }

    /// Takes a word or a string, which is a cell or a row of them.
    #[inline]
    pub fn add(&mut self, text: &str, signs: &mut Vec<Sign>) {
        let sign = Sign::of_word(text);
        match (sign == Sign::Stray).then(|| as_row(text)).flatten() {
            Some((cut, row)) => {
                self.is_packed = cut == Cut::Chars;
                self.add_row(row.len());
                signs.extend(row.into_iter().map(Sign::of_word));
            }
            None => {
                self.loose += 1;
                signs.push(sign);
            }
        }
    }

    /// Whether a string is a row of a large grid, however much like a damaged puzzle it is alone.
    pub fn is_wide_row(&self, text: &str) -> bool {
        let is_own = |row: &[&str]| {
            self.rows > 0 && row.len() == self.width
                || row
                    .iter()
                    .any(|word| cut::is_beyond_nine(Sign::of_word(word)))
        };
        let has_repeat = |row: &[&str]| {
            (0..row.len()).any(|index| {
                matches!(
                    Sign::of_word(row[index]),
                    Sign::Number(1..) | Sign::Letter(..b'x')
                ) && row[..index].contains(&row[index])
            })
        };
        text.len() < Shape::STANDARD.cells()
            && as_row(text)
                .is_some_and(|(_, row)| row.len() > 9 && is_own(&row) && !has_repeat(&row))
    }

    /// The grid of these signs, which are all its own, unless they are nothing like one.
    pub fn read(&self, signs: &[Sign], setting: Setting) -> Option<Result<Grid, Cause>> {
        let is_square =
            self.rows == 0 || self.loose == 0 && !self.is_ragged && self.rows == self.width;
        let is_standard = signs.len() == Shape::STANDARD.cells()
            && signs
                .iter()
                .filter(|&&sign| cut::is_beyond_nine(sign))
                .count()
                < damage::SOUND_LETTERS;
        if is_standard || signs.len() < damage::CELLS_ALONE - 1 {
            return None;
        }
        let read = is_square.then(|| {
            notation::read_signs(
                signs,
                Setting {
                    is_packed: self.is_packed,
                    is_line: self.rows == 0,
                    ..setting
                },
            )
        });
        match read {
            Some(Ok(puzzle)) => Some(Ok(puzzle.into())),
            Some(Err(Doubt::Unlike)) | None => self.damage(signs).map(Err),
            Some(Err(doubt)) => Some(Err(Cause::Doubtful(doubt))),
        }
    }

    /// A small grid's damage is that of any list of digits. A large one's numbers are no such digits.
    fn damage(&self, signs: &[Sign]) -> Option<Cause> {
        let side = if self.rows == 0 {
            (signs.len() + 2).isqrt()
        } else {
            self.width
        };
        let count = |test: &dyn Fn(Sign) -> bool| signs.iter().filter(|&&sign| test(sign)).count();
        let is_near = match self.rows {
            0 => signs.len().abs_diff(side * side) <= 2,
            rows => 2 * rows + 2 >= side && rows <= side + 2,
        };
        let is_like = side > 9
            && Shape::of_side(side).is_some()
            && is_near
            && count(&|sign| !cut::is_in_range(sign, side)) <= 2
            && count(&cut::is_beyond_nine) > 2
            && count(&|sign| matches!(sign, Sign::Blank | Sign::Missing | Sign::Number(0))) >= side;
        is_like.then(|| match signs.len() {
            length if length == side * side => Cause::Square(side),
            length => Cause::Cells(length, side * side),
        })
    }
}

fn as_row(text: &str) -> Option<(Cut, Vec<&str>)> {
    let cut_by = |cut: Cut| {
        Some((
            cut,
            cut.apply(text)
                .filter(|row| row.iter().all(|word| Sign::of_word(word) != Sign::Stray))?,
        ))
    };
    [Cut::Fields, Cut::Words, Cut::Chars]
        .into_iter()
        .find_map(cut_by)
}

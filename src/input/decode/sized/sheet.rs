//! Lines that may be the rows of grids of another size, with the gaps between them.

use std::ops::Range;

use super::cut::{self, Cut};
use crate::input::damage;
use crate::input::decode::symbol::{DELIMITERS, is_bar, is_separator};
use crate::input::fault::{Cause, Fault};
use crate::input::record::Reading;
use crate::input::text::{Line, LineNumber};
use crate::notation::{self, Doubt, Setting, Sign};
use crate::puzzle::Shape;

/// A line, and the part of it that may be a row.
#[derive(Clone, Copy)]
pub(in crate::input) struct Strip<'a> {
    pub line: Line<'a>,
    pub text: &'a str,
}

/// What lines come to. Of two readings the later kind wins.
pub(in crate::input) enum Finding {
    Nothing,
    Damaged(Box<Fault>),
    /// More rows could make a grid of them. Without any, they are this.
    Unfinished(Option<Box<Fault>>),
    Grids(Vec<(LineNumber, Reading)>),
}

struct Row<'a> {
    strip: Strip<'a>,
    places: Vec<&'a str>,
    /// The lines between it and the row before.
    gap: String,
}

/// The rows in one way of cutting them, and the columns that are taken for cells.
struct Sheet<'a> {
    rows: &'a [Row<'a>],
    width: usize,
    columns: Range<usize>,
}

/// The first strip is a row that words led up to if `has_lead`, and may then be only a title.
pub(in crate::input) fn read(strips: &[Strip], has_lead: bool, setting: Setting) -> Finding {
    let rank = |finding: &Finding| match finding {
        Finding::Nothing => 0,
        Finding::Unfinished(None) => 1,
        Finding::Damaged(_) => 2,
        Finding::Unfinished(Some(_)) => 3,
        Finding::Grids(grids) => 4 + u8::from(grids[0].1.is_ok()),
    };
    let mut best = Finding::Nothing;
    for cut in Cut::ALL {
        let rows = rows_of(strips, cut);
        let is_heading = rows.first().is_some_and(|first| {
            has_lead || counts(&first.places) || first.places.iter().all(|place| place.is_empty())
        });
        for rows in [
            &rows[..],
            rows.get(1..).filter(|_| is_heading).unwrap_or_default(),
        ] {
            let finding = read_rows(
                rows,
                Setting {
                    is_packed: cut == Cut::Chars,
                    ..setting
                },
            );
            if rank(&finding) > rank(&best) {
                best = finding;
            }
        }
    }
    best
}

fn rows_of<'a>(strips: &[Strip<'a>], cut: Cut) -> Vec<Row<'a>> {
    let is_filled = |strip: &&Strip| {
        strip.line.comment().is_none() && strip.text.contains(char::is_alphanumeric)
    };
    let has_blank = |blank: char| {
        blank == '.'
            || strips
                .iter()
                .filter(is_filled)
                .any(|strip| strip.text.contains(blank))
    };
    // A line with no clue is a rule, unless it has the grid's own blank.
    let is_row = |strip: &Strip| {
        let mut signs = strip.text.chars().filter(|&c| !is_separator(c));
        is_filled(&strip)
            || strip.line.comment().is_none()
                && match signs.next() {
                    Some(blank) => {
                        Sign::of_char(blank) == Sign::Blank
                            && signs.all(|c| c == blank)
                            && has_blank(blank)
                            && cut
                                .apply(strip.text)
                                .is_some_and(|places| places.iter().all(|place| place.len() <= 2))
                    }
                    None => {
                        strip
                            .text
                            .contains(|c| is_bar(c) || DELIMITERS.contains(&c))
                            && cut.apply(strip.text).is_some()
                    }
                }
    };
    let (mut rows, mut gap) = (Vec::new(), String::new());
    for &strip in strips {
        if is_row(&strip) {
            rows.push(Row {
                strip,
                places: cut.apply(strip.text).unwrap_or_default(),
                gap: std::mem::take(&mut gap),
            });
        } else {
            gap.extend([strip.line.text.trim(), "\n"]);
        }
    }
    rows
}

/// Whether the words count up from the start, in numbers or letters. Empty ones are margins.
fn counts(words: &[&str]) -> bool {
    let signs = words
        .iter()
        .filter(|word| !word.is_empty())
        .map(|word| Sign::of_word(word));
    let follows = |a: &Sign, b: &Sign| matches!((a, b), (Sign::Number(a), Sign::Number(b)) | (Sign::Letter(a), Sign::Letter(b)) if a + 1 == *b);
    matches!(
        signs.clone().next(),
        Some(Sign::Number(0 | 1) | Sign::Letter(b'A' | b'a'))
    ) && signs.is_sorted_by(follows)
}

fn read_rows(rows: &[Row], setting: Setting) -> Finding {
    let widths = rows
        .iter()
        .take(*Shape::SIDES.end())
        .map(|row| row.places.len());
    let Some(width) = widths.clone().rev().max_by_key(|&width| {
        widths
            .clone()
            .filter(|&other| other == width && width > 0)
            .count()
    }) else {
        return Finding::Nothing;
    };
    let is_margin = |column: usize| {
        let words = Vec::from_iter(
            rows.iter()
                .filter(|row| row.places.len() == width)
                .map(|row| row.places[column]),
        );
        let is_at_edge = column == 0 || column + 1 == width;
        words.iter().all(|word| word.is_empty())
            || is_at_edge && !words.contains(&"") && counts(&words)
    };
    let (left, right) = (
        (0..width).take_while(|&column| is_margin(column)).count(),
        (0..width)
            .rev()
            .take_while(|&column| is_margin(column))
            .count(),
    );
    let ranges =
        (0..=left).flat_map(|start| (width - right..=width).rev().map(move |end| start..end));
    let sheets = ranges
        .filter(|columns| setting.shape_of(columns.len().pow(2), false).is_some())
        .map(|columns| Sheet {
            rows,
            width,
            columns,
        });
    let (standard, sheets): (Vec<Sheet>, Vec<Sheet>) = sheets
        .filter(Sheet::has_cells)
        .partition(|sheet| sheet.is_standard(setting));
    // What may be a 9×9 with an empty column and a lost row must prove to be something else.
    let setting = Setting {
        is_in_prose: setting.is_in_prose || !standard.is_empty(),
        ..setting
    };
    let mut readings = Vec::from_iter(sheets.iter().filter_map(|sheet| sheet.grids(setting)));
    readings.dedup();
    if readings.len() > 1 {
        readings.retain(|grids| {
            grids
                .iter()
                .all(|(_, grid)| grid.as_ref().is_ok_and(|grid| grid.is_lawful()))
        });
        if readings.len() != 1 {
            return Finding::Damaged(rows[0].strip.line.fault(0, Cause::Margins));
        }
    }
    if let Some(grids) = readings.pop() {
        return Finding::Grids(grids);
    }
    let damage = sheets
        .iter()
        .filter(|_| standard.is_empty())
        .find_map(|sheet| sheet.damage(setting));
    // A grid that lacks only its last row is not left to swallow the next.
    let is_spaced = rows.iter().skip(1).all(|row| !row.gap.is_empty());
    let goes_on = |sheet: &Sheet| {
        rows.len() + usize::from(!is_spaced && damage.is_some()) < sheet.side()
            && (standard.is_empty() || rows.len() < 9)
    };
    match sheets.iter().any(goes_on) {
        true => Finding::Unfinished(damage),
        false => damage.map_or(Finding::Nothing, Finding::Damaged),
    }
}

impl Sheet<'_> {
    fn side(&self) -> usize {
        self.columns.len()
    }

    /// The cells of the rows that have the usual width.
    fn even_rows(&self) -> impl Iterator<Item = &[&str]> + Clone {
        self.rows
            .iter()
            .filter(|row| row.places.len() == self.width)
            .map(|row| &row.places[self.columns.clone()])
    }

    fn signs(&self) -> impl Iterator<Item = Sign> + Clone {
        self.even_rows().flatten().map(|word| Sign::of_word(word))
    }

    /// Whether about half of its rows are cells, or more.
    fn has_cells(&self) -> bool {
        let sound = self
            .even_rows()
            .filter(|row| row.iter().all(|word| cut::is_cell_of(word, self.side())));
        2 * sound.count() + 1 >= self.rows.len().max(2)
    }

    fn is_standard(&self, setting: Setting) -> bool {
        let has_digits = self
            .even_rows()
            .flatten()
            .any(|word| word.contains(|c| matches!(c, '1'..='9')));
        self.side() == 9
            && !setting.terms.has_lettered_nine()
            && (has_digits
                || !self.even_rows().flatten().any(|word| {
                    word.contains(|c: char| c.is_alphabetic() && c != 'x' && c != 'X')
                        && !notation::is_null(word)
                }))
    }

    /// Its grids, if the rows divide into them and the first is like a puzzle.
    fn grids(&self, setting: Setting) -> Option<Vec<(LineNumber, Reading)>> {
        if !self.rows.len().is_multiple_of(self.side())
            || self.even_rows().count() < self.rows.len()
        {
            return None;
        }
        let mut grids = Vec::new();
        for rows in self.rows.chunks(self.side()) {
            let unlike = || Err(rows[0].strip.line.fault(0, Cause::Square(self.side())));
            let grid = self
                .grid(rows, setting)
                .or_else(|| (!grids.is_empty()).then(unlike))?;
            grids.push((rows[0].strip.line.number, grid));
        }
        Some(grids)
    }

    fn grid(&self, rows: &[Row], setting: Setting) -> Option<Reading> {
        let words = Vec::from_iter(
            rows.iter()
                .flat_map(|row| &row.places[self.columns.clone()])
                .copied(),
        );
        let frame = self.frame(rows);
        let fault = |index: usize, cause| {
            let line = rows[index / self.side()].strip.line;
            Err(line.fault(line.offset(words[index]), cause))
        };
        Some(
            match (
                notation::read_words(
                    &words,
                    Setting {
                        frame: frame.clone().unwrap_or_default(),
                        ..setting
                    },
                ),
                frame,
            ) {
                (Err(Doubt::Unlike), _) => return None,
                (Err(Doubt::Stray(index, symbols)), _) => {
                    fault(index, Cause::foreign(words[index], symbols))
                }
                (Err(doubt), _) => fault(0, Cause::Doubtful(doubt)),
                (_, Err(cause)) if cause != Cause::Boxes || setting.terms.shape.is_none() => {
                    fault(0, cause)
                }
                (Ok(puzzle), _) => Ok(puzzle.into()),
            },
        )
    }

    /// The boxes that bars, spaces and gaps show.
    fn frame(&self, rows: &[Row]) -> Result<Option<Shape>, Cause> {
        let is_narrow = self.even_rows().flatten().all(|word| word.len() == 1);
        let Row { strip, places, .. } = &rows[0];
        let joint = |pair: &[&str]| {
            let text = &strip.line.text
                [strip.line.offset(pair[0]) + pair[0].len()..strip.line.offset(pair[1])];
            (
                String::from_iter(text.matches(is_bar)),
                if is_narrow && !strip.text.contains(is_bar) {
                    text.len()
                } else {
                    0
                },
            )
        };
        let width = period(&Vec::from_iter(
            places[self.columns.clone()].windows(2).map(joint),
        ))
        .unwrap_or_default();
        let mut gaps = Vec::from_iter(rows[1..].iter().map(|row| row.gap.as_str()));
        // Markdown sets the first row of a table apart.
        if gaps[0].contains('|') && gaps[1..].iter().all(|gap| gap.is_empty()) {
            gaps[0] = "";
        }
        let height = match period(&gaps) {
            Err(after) if gaps.contains(&"") => return Err(Cause::Gap(after)),
            height => height.unwrap_or_default(),
        };
        // A wider gap than the first between bands lies between two grids.
        if let Some(height) = height
            && let Some(after) = (height..self.side())
                .step_by(height)
                .find(|after| gaps[after - 1].lines().count() > gaps[height - 1].lines().count())
        {
            return Err(Cause::Gap(after));
        }
        match (height, width) {
            (Some(height), Some(width)) if height * width != self.side() => Err(Cause::Boxes),
            _ => Ok(width
                .or(height.map(|height| self.side() / height))
                .and_then(|width| Shape::new(self.side() / width, width))),
        }
    }

    /// The fault in rows that make no grid, if they are too much like one to be passed over.
    fn damage(&self, setting: Setting) -> Option<Box<Fault>> {
        let side = self.side();
        let is_clue =
            |sign: &Sign| matches!(sign, Sign::Number(1..) | Sign::Letter(..=b'W' | b'a'..=b'w'));
        let has_no_repeat = |row: &&[&str]| {
            row.iter()
                .enumerate()
                .all(|(index, word)| !is_clue(&Sign::of_word(word)) || !row[..index].contains(word))
        };
        let (dots, clues) = (
            self.signs().filter(|&sign| sign == Sign::Blank).count(),
            self.signs().filter(is_clue).count(),
        );
        let sound = self
            .even_rows()
            .filter(|row| dots >= side || has_no_repeat(row))
            .count();
        let is_like = match side {
            ..9 => {
                sound >= 3
                    && clues >= damage::CLUES_IN_RUN
                    && (dots > 0
                        || sound + 1 >= side
                            && !setting.is_in_prose
                            && self
                                .even_rows()
                                .zip(self.even_rows().skip(1))
                                .all(|(row, next)| row != next))
            }
            _ => {
                2 * sound + 2 >= side
                    && self.signs().any(cut::is_beyond_nine)
                    && (clues + side <= self.signs().count() || !setting.is_in_prose)
            }
        };
        let first = self.rows[0].strip.line;
        is_like.then(
            || match self.rows.iter().find(|row| row.places.len() != self.width) {
                Some(odd) => odd.strip.line.fault(0, Cause::NoRow(side)),
                None if self.rows.len() == side => first.fault(0, Cause::Square(side)),
                None => first.fault(0, Cause::Rows(self.rows.len(), side)),
            },
        )
    }
}

/// How many cells there are from one joint that is unlike the first to the next, if any is; or else
/// the number of one that is out of step.
fn period<T: PartialEq>(joints: &[T]) -> Result<Option<usize>, usize> {
    let is_odd = |after: &usize| joints[after - 1] != joints[0];
    let Some(period) = (1..=joints.len()).find(is_odd) else {
        return Ok(None);
    };
    match (1..=joints.len()).find(|after| is_odd(after) != after.is_multiple_of(period)) {
        None if (joints.len() + 1).is_multiple_of(period) => Ok(Some(period)),
        _ => Err(period),
    }
}

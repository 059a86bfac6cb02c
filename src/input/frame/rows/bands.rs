//! Rows and the gaps between them, gathered into grids.
//!
//! Lines are held until a gap, since only the whole of an unbroken run shows where its grids begin.

use super::long_run::LongRun;
use super::style::{SIDE, Style, is_decorative};
use crate::input::damage;
use crate::input::decode::row::{Form, Row, Spacing};
use crate::input::decode::square;
use crate::input::fault::{Cause, ROW_LIMIT, Refusal};
use crate::input::record::Reading;
use crate::input::text::LineNumber;
use crate::puzzle::Shape;

/// More rows than this are turned into grids while their run goes on.
const LONGEST_HELD: usize = 1000;
/// More lines than any grid has before its first digit.
const LONGEST_PRELUDE: usize = 40;

/// What stands between two runs of rows.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Gap {
    blank_lines: usize,
    rules: usize,
}

impl Gap {
    pub const BLANK_LINE: Self = Self {
        blank_lines: 1,
        rules: 0,
    };
    pub const RULE: Self = Self {
        blank_lines: 0,
        rules: 1,
    };

    fn is_wider_than(self, other: Self) -> bool {
        self.blank_lines > other.blank_lines || self.rules > other.rules
    }
}

#[derive(Clone, Debug, PartialEq)]
enum Held {
    Row(Row),
    Gap(Gap),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Bands {
    /// Lines that are not yet known to be rows or rules.
    held: Vec<Held>,
    /// The start of a grid that gaps divide.
    rows: Vec<Row>,
    /// Each gap within `rows`, and how many rows came before it.
    gaps: Vec<(usize, Gap)>,
    /// What has passed since the last row.
    gap: Gap,
    /// Set while one more row would be the tenth of the grid before.
    inner_gap: Option<Gap>,
    /// A lone row that was passed over as prose, until the next run shows whether it was.
    orphan: Option<Row>,
    /// A row that words led up to, which is the first of the next run if that is one short.
    pub lead: Option<Row>,
    /// The earlier part of the run that is held.
    long_run: LongRun,
    pub done: Vec<(LineNumber, Reading)>,
}

impl Bands {
    pub fn is_idle(&self) -> bool {
        self.held.is_empty() && self.rows.is_empty()
    }

    /// Whether it has some of a grid's rows, but not all.
    pub fn is_in_grid(&self) -> bool {
        const LATEST: usize = 4 * SIDE;
        let count = self
            .lines()
            .filter(|row| {
                row.is_sound
                    && !row.is_ruler
                    && row.only_blank.is_none_or(|blank| !is_decorative(blank))
            })
            .take(LATEST)
            .count();
        !count.is_multiple_of(SIDE) || count == LATEST
    }

    pub fn row(&mut self, row: Row) -> Result<(), Refusal> {
        if self.is_surely_rule(&row) {
            self.gap(Gap::RULE);
        } else if self.held.len() + self.long_run.rows() < ROW_LIMIT {
            self.held.push(Held::Row(row));
            if self.held.len().is_multiple_of(LONGEST_HELD) {
                self.shorten_held();
            }
        } else {
            *self = Self::default();
            return Err(Refusal::LongRun(row.line));
        }
        Ok(())
    }

    pub fn is_light(&self) -> bool {
        self.held.len() <= LONGEST_PRELUDE && self.long_run.rows() == 0
    }

    /// The form of the rows so far, if one more would end their grid.
    pub fn form_of_last_row_due(&self) -> Option<Form> {
        let last = held_rows(&self.held)
            .next_back()
            .or(self.rows.last())
            .filter(|last| last.is_sound)?;
        let rows = self
            .lead
            .iter()
            .chain(self.lines())
            .filter(|row| row.form == last.form || row.is_sound);
        (rows.count() % SIDE == SIDE - 1).then_some(last.form)
    }

    /// Takes the runs that have ended, and makes room in the one that has not.
    fn shorten_held(&mut self) {
        let Some(style) = Style::of(self.lines()) else {
            return;
        };
        let ends_run = |line: &Held| !matches!(line, Held::Row(row) if !style.is_rule(row));
        let run = self.held.split_off(
            self.held
                .iter()
                .rposition(ends_run)
                .map_or(0, |last| last + 1),
        );
        if !self.held.is_empty() {
            self.sort_held(Some(style));
            self.held = run;
            return;
        }
        self.close();
        let run = run.into_iter().filter_map(|line| {
            if let Held::Row(row) = line {
                Some(row)
            } else {
                None
            }
        });
        let run = self.with_first_row(run.collect(), &style, true);
        self.held = self
            .long_run
            .take(run, &style)
            .into_iter()
            .map(Held::Row)
            .collect();
    }

    /// The run with its first row, if words led up to that.
    fn with_first_row(&mut self, mut run: Vec<Row>, style: &Style, is_endless: bool) -> Vec<Row> {
        let is_one_short = is_endless || run.len() % SIDE == SIDE - 1 || run.len() == 2;
        if let Some(lead) = self
            .lead
            .take()
            .filter(|lead| lead.line + 1 == run[0].line && is_one_short)
        {
            run.insert(0, lead);
        } else if self.rows.is_empty()
            && run[0].form != style.form
            && run.len().is_multiple_of(3)
            && let Some(row) = Row::after_words(run[0].source(), style.form, Shape::STANDARD)
        {
            run[0] = row;
        }
        run
    }

    /// Knowing a rule at once lets a pasted grid be answered at once.
    fn is_surely_rule(&self, row: &Row) -> bool {
        let Some(blank) = row.only_blank else {
            return false;
        };
        let after_other_blank = matches!(self.held.last(), Some(Held::Row(last))
            if last.is_sound && last.only_blank.is_none() && last.blanks().next().is_some_and(|b| b != blank));
        let width = row.form.width;
        let misfit = if is_decorative(blank) {
            width < SIDE || blank != b' ' && width > SIDE
        } else {
            !(8..=10).contains(&width)
        };
        misfit || after_other_blank && blank != b' ' && is_decorative(blank)
    }

    pub fn gap(&mut self, gap: Gap) {
        self.held.push(Held::Gap(gap));
        let style = Style::of(self.lines());
        if style.is_some()
            || self.held.len() > LONGEST_PRELUDE
            || held_rows(&self.held).next().is_none()
        {
            self.sort_held(style);
        }
    }

    /// Ends whatever grid has begun.
    pub fn end(&mut self) {
        if !self.is_idle() {
            self.sort_held(Style::of(self.lines()));
            self.close();
        }
        (self.inner_gap, self.lead) = (None, None);
    }

    fn lines(&self) -> impl Iterator<Item = &Row> + Clone {
        self.rows.iter().chain(held_rows(&self.held))
    }

    /// Tells rules from rows, and takes each unbroken run.
    fn sort_held(&mut self, style: Option<Style>) {
        let style =
            style.or_else(|| Style::of_most(self.lines().filter(|row| row.only_blank.is_none())));
        let lines = std::mem::take(&mut self.held);
        let mut run = Vec::new();
        for line in lines.into_iter().chain([Held::Gap(Gap::default())]) {
            match line {
                Held::Row(row) if style.as_ref().is_some_and(|style| !style.is_rule(&row)) => {
                    run.push(row)
                }
                line => {
                    if let Some(style) = style.as_ref().filter(|_| !run.is_empty()) {
                        self.take_run(std::mem::take(&mut run), style);
                    }
                    let gap = if let Held::Gap(gap) = line {
                        gap
                    } else {
                        Gap::RULE
                    };
                    self.gap.blank_lines += gap.blank_lines;
                    self.gap.rules += gap.rules;
                }
            }
        }
    }

    fn take_run(&mut self, run: Vec<Row>, style: &Style) {
        let gap = std::mem::take(&mut self.gap);
        let run = self.with_first_row(run, style, false);
        let before = if self.rows.len() >= 3 {
            self.rows.len()
        } else {
            0
        };
        let mut run = Style::of(run.iter())
            .as_ref()
            .filter(|_| run.len() >= SIDE)
            .unwrap_or(style)
            .trim(run, before);
        match self.long_run.end(&run) {
            Ok(grids) if self.done.is_empty() => self.done = grids,
            Ok(grids) => self.done.extend(grids),
            Err(fault) => return self.done.push(fault),
        }
        if self.touches_next_grid(&run) {
            // If a row is missing or spare there is no telling whose it is, and this split spoils both.
            self.gaps.push((self.rows.len(), gap));
            self.rows.extend(run.drain(..2 * run.len() - SIDE));
            self.close();
        } else if !self.continues(&run, gap) {
            self.close();
        }
        // A spreadsheet's spacer must not stand in for a first row that a caption has cut off.
        let stands_in =
            |orphan: &Row| orphan.form == run[0].form && run[0].only_blank == Some(b' ');
        if let Some(orphan) = self.orphan.take().filter(stands_in) {
            self.rows.push(orphan);
            self.rows.extend(run);
            return self.close();
        }
        if self.rows.is_empty() && run.len() >= SIDE {
            let size = if run.len().is_multiple_of(SIDE) {
                SIDE
            } else {
                run.len()
            };
            self.done.extend(run.chunks(size).map(record));
            self.inner_gap = None;
            return;
        }
        if self.rows.is_empty() {
            self.inner_gap = self.inner_gap.filter(|inner| !gap.is_wider_than(*inner));
        } else {
            self.gaps.push((self.rows.len(), gap));
        }
        let last_run = run.len();
        self.rows.extend(run);
        if self.is_complete(last_run) {
            self.close();
        }
    }

    /// Whether a run is about two bands where one is due: this grid's last, and the next one's first.
    fn touches_next_grid(&self, run: &[Row]) -> bool {
        let is_about_two_bands = |rows: &[Row]| (5..=7).contains(&rows.len());
        is_about_two_bands(&self.rows)
            && self.is_in_bands()
            && is_about_two_bands(run)
            && is_nine_wide(run)
    }

    /// Whether the grid, sound or damaged, can take no more rows after a run of this length.
    fn is_complete(&self, last_run: usize) -> bool {
        match self.rows.len() {
            // A first row of 1 to 9 is a heading if nine more follow.
            count if !self.is_in_bands() => count == SIDE + usize::from(self.rows[0].is_ruler),
            count if !is_nine_wide(&self.rows) => count >= self.rows[0].form.width,
            count => matches!(last_run, 5 | 7) || count >= 8 || count == 7 && self.gaps.len() == 2,
        }
    }

    /// Whether some rows have no gap between them.
    fn is_in_bands(&self) -> bool {
        self.gaps.len() + 1 < self.rows.len()
    }

    /// Whether a run, after this gap, is more of the grid that has begun.
    fn continues(&self, run: &[Row], gap: Gap) -> bool {
        let count = self.rows.len();
        let mut like_gaps = self
            .gaps
            .iter()
            .filter(|(after, _)| (after % 3 == 0) == count.is_multiple_of(3));
        let usual = like_gaps
            .next()
            .is_none_or(|&(_, earlier)| !gap.is_wider_than(earlier));
        let between_frames = gap.rules > 1;
        match &self.rows[..] {
            [] => true,
            _ if !usual || between_frames => false,
            // Markdown sets the first row of a table apart.
            [first] if run.len() == 8 => first.form == run[0].form && gap.blank_lines == 0,
            [first] if run.len() == SIDE && first.form.spacing == Spacing::Barred => {
                first.form == run[0].form && gap.blank_lines == 0 && is_all_cells(first)
            }
            [first] => {
                let style = Style::of_most(run.iter());
                let is_heading = first.is_ruler && first.form != run[0].form;
                run.len() == 1 && !is_heading && style.is_some_and(|style| !style.is_title(first))
            }
            _ if !self.is_in_bands() => run.len() <= 2,
            rows if is_nine_wide(rows) => count + run.len() <= 10,
            [first, ..] => run.len() < SIDE && first.form == run[0].form,
        }
    }

    /// Makes a record of the rows so far, unless they are too little to be more than prose.
    fn close(&mut self) {
        let (mut rows, gaps) = (
            std::mem::take(&mut self.rows),
            std::mem::take(&mut self.gaps),
        );
        let after_every_row = gaps.len() + 1 == rows.len();
        if rows.len() == 10 && after_every_row && rows[0].is_ruler {
            rows.remove(0);
        }
        let is_tenth =
            self.inner_gap.take().is_some() && rows.iter().any(|row| row.is_sound && !row.is_ruler);
        let has_heading = matches!(gaps[..], [(1, _)])
            && rows[0].form.spacing == Spacing::Barred
            && (!rows[0].is_ruler || rows.iter().all(|row| row.blanks().next().is_none()));
        let misplaced = gaps
            .iter()
            .find(|(after, _)| after % 3 != 0 && !after_every_row && !has_heading);
        match misplaced {
            Some(&(after, _)) if rows.len() == SIDE => {
                self.done
                    .push((rows[0].line, Err(rows[after].fault(0, Cause::Gap(after)))));
            }
            _ if is_tenth && rows.len() == 1 => {
                self.done.push((
                    rows[0].line,
                    Err(rows[0].fault(0, Cause::Rows(SIDE + 1, SIDE))),
                ));
            }
            _ if looks_like_grid(&rows) => self.done.push(record(&rows)),
            _ => self.orphan = rows.pop_if(|row| is_all_cells(row)).or(self.orphan.take()),
        }
        if after_every_row && rows.len() == SIDE {
            self.inner_gap = gaps.first().map(|&(_, gap)| gap);
        }
    }
}

fn held_rows(held: &[Held]) -> impl DoubleEndedIterator<Item = &Row> + Clone {
    held.iter().filter_map(|line| {
        if let Held::Row(row) = line {
            Some(row)
        } else {
            None
        }
    })
}

/// Whether it has a clue and nothing but cells, and is no ruler: no heading is like that.
fn is_all_cells(row: &Row) -> bool {
    row.only_blank.is_none() && !row.is_ruler && row.is_all_cells()
}

fn is_nine_wide(rows: &[Row]) -> bool {
    rows.iter().any(|row| row.is_sound && !row.is_ruler)
}

/// Whether they are a damaged grid, and not prose.
fn looks_like_grid(rows: &[Row]) -> bool {
    let count = |test: &dyn Fn(&Row) -> bool| {
        rows.iter()
            .filter(|row| !row.is_figure && test(row))
            .count()
    };
    let is_cut_short = |row: &Row| {
        row.form.spacing == Spacing::Packed
            && row.form.width >= damage::CELLS_ALONE
            && damage::is_sparse(row.blanks().count(), row.form.width)
    };
    count(&|row| row.is_sound && !row.is_ruler && row.only_blank != Some(b' '))
        >= damage::SOUND_ROWS
        || count(&|row| row.form.width == rows.len()) >= damage::SQUARE_ROWS
        || count(&|row| row.only_blank.is_none()) >= damage::ODD_ROWS
        || count(&is_cut_short) >= 1
        || rows.len() == SIDE
}

fn record(rows: &[Row]) -> (LineNumber, Reading) {
    (rows[0].line, square::read(rows, Shape::STANDARD))
}

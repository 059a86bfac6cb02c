//! How a grid is drawn, and so which of the lines around it are its rows.

use crate::input::decode::row::{Form, Row, Spacing};
use crate::input::decode::symbol::{Symbol, is_stroke};
use crate::puzzle::Shape;

/// Only a standard grid is sought among rows that may be damaged.
pub(super) const SIDE: usize = Shape::STANDARD.side();

pub(super) struct Style {
    pub form: Form,
    blanks: Vec<u8>,
}

/// Whether a line of nothing but this blank is as likely to be decoration as a row.
pub(super) fn is_decorative(blank: u8) -> bool {
    blank == b' ' || is_stroke(blank.into())
}

impl Style {
    /// The style of most of the sound rows. Lines with no digit have a say only if nothing else does.
    pub fn of<'a>(rows: impl Iterator<Item = &'a Row> + Clone) -> Option<Self> {
        let telling = rows
            .clone()
            .filter(|row| row.only_blank.is_none() && !row.is_ruler);
        let dotted = rows.filter(|row| row.only_blank.is_some_and(|blank| !is_decorative(blank)));
        Self::of_most(telling.filter(|row| row.is_sound)).or_else(|| Self::of_most(dotted))
    }

    pub fn of_most<'a>(rows: impl Iterator<Item = &'a Row> + Clone) -> Option<Self> {
        let mut counts: Vec<(usize, Form)> = Vec::new();
        for row in rows.clone() {
            match counts.iter_mut().find(|(_, form)| *form == row.form) {
                Some((count, _)) => *count += 1,
                None => counts.push((1, row.form)),
            }
        }
        let (_, form) = counts.into_iter().max()?;
        let mut blanks = Vec::new();
        for blank in rows.filter(|row| row.form == form).flat_map(Row::blanks) {
            if !blanks.contains(&blank) {
                blanks.push(blank);
            }
        }
        Some(Self { form, blanks })
    }

    /// Whether `row` is a rule: it has no digit, and lacks the grid's own form or blank.
    pub fn is_rule(&self, row: &Row) -> bool {
        let Some(blank) = row.only_blank else {
            return false;
        };
        let own_blank =
            self.blanks.contains(&blank) || self.blanks.is_empty() && !is_stroke(blank.into());
        let miscounted = !is_decorative(blank) && self.is_nearly(row.form);
        !(own_blank && (row.form == self.form || miscounted))
    }

    /// Whether `row` is unlike a row of this grid, sound or damaged: a date, say, or a number.
    pub fn is_title(&self, row: &Row) -> bool {
        let form = row.form;
        let shares_blank = row
            .blanks()
            .any(|b| !matches!(b, b'0' | b' ') && self.blanks.contains(&b));
        let filled = row.count(|symbol| symbol != Symbol::EMPTY);
        let is_caption = filled == 1
            && row.count(|symbol| {
                matches!(
                    symbol,
                    Symbol::Word | Symbol::Marks(_) | Symbol::LooseMarks(_)
                )
            }) == 1
            || form != self.form && row.count(|symbol| symbol == Symbol::Stray) >= 2;
        let alike = if form.spacing == Spacing::Packed {
            form == self.form
        } else {
            self.is_nearly(form)
        };
        row.is_figure || is_caption || !(alike || shares_blank && form.spacing == self.form.spacing)
    }

    fn is_nearly(&self, form: Form) -> bool {
        form.spacing == self.form.spacing && form.width.abs_diff(self.form.width) <= 1
    }

    /// The rows of an unbroken run without the titles, rulers and spacers that stand between its
    /// grids, if that leaves whole grids or bands. `before` rows of the first grid came earlier.
    pub fn trim(&self, run: Vec<Row>, before: usize) -> Vec<Row> {
        let is_plain = |row: &Row| {
            row.form == self.form
                && row.is_sound
                && !row.is_ruler
                && row.only_blank != Some(b' ')
                && row.is_all_cells()
        };
        if run.iter().all(is_plain) {
            return run;
        }
        // A ruler or a spacer can also be a true first row, so it is kept if it has to be.
        let choices = [true, false].map(|boldly| self.rows_to_keep(&run, before, boldly));
        let leaving = |fits: &dyn Fn(usize) -> bool| {
            choices
                .iter()
                .flatten()
                .find(|keep| fits(keep.iter().filter(|&&kept| kept).count()))
        };
        let whole_grids = |kept: usize| kept > 0 && kept.is_multiple_of(SIDE);
        let whole_bands = |kept| {
            matches!(kept, 3 | 6) && !run.len().is_multiple_of(3)
                || kept == 1 && run.len() == 2 && self.is_title(&run[0])
        };
        if let Some(keep) =
            leaving(&whole_grids).or_else(|| leaving(&whole_bands).filter(|_| run.len() < 8))
        {
            return run
                .into_iter()
                .zip(keep)
                .filter_map(|(row, &keep)| keep.then_some(row))
                .collect();
        }
        // A grid whose first rows are empty, under a spacer.
        let surplus = run.len().saturating_sub(SIDE);
        let only_spacers = run[..surplus]
            .iter()
            .all(|row| row.only_blank == Some(b' '));
        let anchored = run.last().is_some_and(|row| row.only_blank.is_none());
        run.into_iter()
            .skip(if only_spacers && anchored { surplus } else { 0 })
            .collect()
    }

    /// Which lines are left when titles, and `boldly` rulers and spacers too, go from between grids.
    fn rows_to_keep(&self, run: &[Row], before: usize, boldly: bool) -> Option<Vec<bool>> {
        let (mut kept, mut titles, mut spaced) = (before, 0, false);
        let keep = |row: &Row| {
            let is_spacer = row.only_blank == Some(b' ');
            let dropped = kept.is_multiple_of(SIDE)
                && (self.is_title(row) || boldly && (is_spacer || row.is_ruler));
            titles = if dropped {
                titles + usize::from(!is_spacer)
            } else {
                0
            };
            spaced |= dropped && is_spacer;
            kept += usize::from(!dropped);
            // Three odd lines are a damaged grid. Of empty rows above and below, either may be its own.
            let in_doubt =
                titles > 2 || spaced && is_spacer && !dropped && kept.is_multiple_of(SIDE);
            (!in_doubt).then_some(!dropped)
        };
        run.iter().map(keep).collect()
    }
}

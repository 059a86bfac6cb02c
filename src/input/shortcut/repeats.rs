//! Records that a program has written one after another, in whatever layout.
//!
//! The text from the end of one record to the end of the next is a period. Once the layouts have
//! read two periods as one [`Mould`] would, those that follow are read by the mould alone; but not
//! the last of them, so that the layouts end up as if they had read them all.

use super::mould::{Cast, Mould};
use crate::input::options::Options;
use crate::input::record::{Form, Record};
use crate::input::text::LineNumber;

/// No period that is worth a mould is longer than this many bytes.
const LONGEST: usize = 4096;

/// The end of a period.
#[derive(Clone, Copy)]
struct Mark<'a> {
    rest: &'a [u8],
    lines: LineNumber,
    records: usize,
}

#[derive(Default)]
pub(in crate::input) struct Repeats<'a> {
    mark: Option<Mark<'a>>,
    /// With the lines in its period, and the one of them on which its record starts.
    mould: Option<(Mould, LineNumber, LineNumber)>,
    /// How many periods have passed since the mould last served.
    misses: u32,
}

impl<'a> Repeats<'a> {
    /// Takes note that a line has completed a record, and has left nothing held. Adds the records
    /// that a mould finds at the start of `rest`, and returns what follows them.
    pub fn after_record(
        &mut self,
        mut rest: &'a [u8],
        lines: &mut LineNumber,
        options: &Options,
        records: &mut Vec<Record>,
    ) -> &'a [u8] {
        if let Some(mark) = self.mark
            && let [record] = &records[mark.records..]
            && let Some(puzzle) = record.board()
        {
            let period = &mark.rest[..mark.rest.len() - rest.len()];
            let place = (*lines - mark.lines, record.line.wrapping_sub(mark.lines));
            let is_line = record.form == Form::Line;
            let is_borne_out = |(mould, length, start): &&(Mould, _, _)| {
                let is_same = |cast: Cast| {
                    cast.length == period.len()
                        && record_of(&cast, record.line, is_line, options) == *record
                };
                place == (*length, *start) && mould.cast(period).is_some_and(is_same)
            };
            if let Some((mould, length, start)) = self.mould.as_ref().filter(is_borne_out) {
                let mut next = mould.cast(rest);
                while let Some(cast) = next
                    && {
                        next = mould.cast(&rest[cast.length..]);
                        next.is_some()
                    }
                {
                    records.push(record_of(&cast, *lines + start, is_line, options));
                    (rest, *lines) = (&rest[cast.length..], *lines + length);
                }
                self.misses = 0;
            } else {
                // A text that keeps to no mould is tried ever more seldom.
                self.misses += 1;
                if self.misses.is_power_of_two()
                    && (self.mould.is_none() || self.misses > 2)
                    && period.len() <= LONGEST
                    && record.line > mark.lines
                {
                    self.mould = Mould::of(period, puzzle).map(|mould| (mould, place.0, place.1));
                }
            }
        }
        self.mark = Some(Mark {
            rest,
            lines: *lines,
            records: records.len(),
        });
        rest
    }
}

#[inline]
fn record_of(cast: &Cast, line: LineNumber, is_line: bool, options: &Options) -> Record {
    let answer = cast.solution.filter(|_| options.wants_answers());
    Record {
        line,
        puzzle: Ok(cast.puzzle.into()),
        answer: answer.map(|answer| Ok(answer.into())),
        form: if is_line { Form::Line } else { Form::Other },
    }
}

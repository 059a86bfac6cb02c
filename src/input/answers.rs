//! A file of answers, to be matched with puzzles by position.

use std::collections::VecDeque;
use std::time::Duration;

use super::fault::{Cause, Line, Trouble};
use super::lines::{Lines, Next};
use super::names::Options;
use super::reader::Reader;
use super::record::{LineNumber, Reading, Record};
use super::source::{Meter, Source};
use crate::board::Board;

/// How many lines decide whether a file has one answer a line.
const SAMPLE: usize = 200;

pub(crate) struct Answers {
    lines: Lines,
    /// `None` when every line is an answer, whatever it holds.
    reader: Option<Reader>,
    number: LineNumber,
    ready: VecDeque<Record>,
    ended: bool,
}

impl Answers {
    /// With `every_line`, each line is an answer unless the file has a layout that spans lines.
    pub fn open(source: &Source, every_line: bool) -> Result<Self, Trouble> {
        let mut lines = Lines::default();
        lines.open(source.open(None, &Meter::default())?);
        let mut sample = Vec::new();
        while every_line
            && sample.len() < SAMPLE
            && let Next::Line(line) = lines.next(Duration::MAX)?
        {
            sample.push(line.to_vec());
        }
        let reader =
            (!every_line || has_structure(&sample)).then(|| Reader::new(Options::new(None, true)));
        let mut answers = Self {
            lines: Lines::default(),
            reader,
            number: 0,
            ready: VecDeque::new(),
            ended: false,
        };
        sample.iter().try_for_each(|line| answers.read(line))?;
        Ok(Self { lines, ..answers })
    }

    pub fn counts_every_line(&self) -> bool {
        self.reader.is_none()
    }

    /// The next answer. Of a record that holds a puzzle too, it is the answer that counts.
    pub fn next(&mut self) -> Result<Option<Reading>, Trouble> {
        while self.ready.is_empty() && !self.ended {
            let mut lines = std::mem::take(&mut self.lines);
            match lines.next(Duration::MAX)? {
                Next::Line(line) => self.read(line)?,
                Next::TooLong(start) => return Err(Trouble::of_long_line(self.number + 1, start)),
                Next::Silence | Next::End => {
                    let mut records = Vec::new();
                    self.reader
                        .iter_mut()
                        .try_for_each(|reader| reader.end(&mut records))?;
                    self.ready.extend(records);
                    self.ended = true;
                }
            }
            self.lines = lines;
        }
        Ok(self
            .ready
            .pop_front()
            .map(|record| record.answer.unwrap_or(record.puzzle)))
    }

    fn read(&mut self, line: &[u8]) -> Result<(), Trouble> {
        self.number += 1;
        let mut records = Vec::new();
        match &mut self.reader {
            Some(reader) => reader.line(line, &mut records)?,
            None => self.ready.push_back(of_line(self.number, line)),
        }
        self.ready.extend(records);
        Ok(())
    }
}

/// Whether these first lines show a layout in which lines are not answers: grids, a table, a list.
fn has_structure(sample: &[Vec<u8>]) -> bool {
    let (mut reader, mut records) = (Reader::new(Options::default()), Vec::new());
    let mut whole_lines = 0;
    for line in sample {
        let (number, before) = (reader.next_line_number(), records.len());
        if reader.line(line, &mut records).is_err() {
            return true;
        }
        // A list that holds many answers on one line.
        whole_lines = whole_lines.max(
            records[before..]
                .iter()
                .filter(|record| record.line == number)
                .count(),
        );
    }
    reader.end(&mut records).is_err() || reader.has_structure || whole_lines > 1
}

/// The one record of a line, whatever it holds.
fn of_line(number: LineNumber, line: &[u8]) -> Record {
    if let Some(board) = Board::from_ascii(line) {
        return Record::new(number, Ok(board.into()));
    }
    let text = String::from_utf8_lossy(line);
    let (mut reader, mut records) = (Reader::new(Options::new(None, true)), Vec::new());
    let read = reader
        .line(line, &mut records)
        .and_then(|()| reader.end(&mut records));
    let nothing = || {
        Record::new(
            number,
            Err(Line {
                number,
                text: &text,
            }
            .fault(0, Cause::NoGrid)),
        )
    };
    read.ok()
        .and(records.pop())
        .map_or_else(nothing, |record| Record {
            line: number,
            ..record
        })
}

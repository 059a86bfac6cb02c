//! A file of answers, to be matched with puzzles by position.

use std::collections::VecDeque;

use super::fault::{Cause, LINE_LIMIT, Refusal};
use super::frame;
use super::options::{Options, Wanted};
use super::reader::Reader;
use super::record::{Reading, Record, Yield};
use super::roles::final_answer;
use super::text::{Line, LineNumber, count_lines, first_lines, split_line};
use crate::board::Board;
use crate::notation::Terms;

/// How many lines decide whether a file has one answer a line, unless they are very long.
const SAMPLE_LINES: usize = 200;
const SAMPLE_BYTES: usize = 1 << 22;

enum Manner {
    Undecided,
    /// Every line is an answer, whatever it holds. So many have been read.
    ByLine(LineNumber),
    ByRecord(Box<Reader>),
}

pub(crate) struct Answers {
    manner: Manner,
    unread: Vec<u8>,
    options: Options,
}

impl Answers {
    /// With `every_line`, each line is an answer unless the file has a layout that spans lines.
    pub fn new(every_line: bool, terms: Terms) -> Self {
        let options = Options {
            wanted: Wanted::Answers,
            terms,
            ..Options::default()
        };
        let manner = if every_line {
            Manner::Undecided
        } else {
            Manner::by_record(&options)
        };
        Self {
            options,
            manner,
            unread: Vec::new(),
        }
    }

    pub fn counts_every_line(&self) -> bool {
        matches!(self.manner, Manner::ByLine(_))
    }

    /// Reads the next block. Of a record that holds a puzzle too, it is the answer that counts.
    pub fn read(&mut self, text: &[u8], answers: &mut VecDeque<Reading>) -> Result<(), Refusal> {
        self.unread.extend(text);
        if matches!(self.manner, Manner::Undecided)
            && (self.unread.len() > SAMPLE_BYTES
                || count_lines(&self.unread) >= SAMPLE_LINES as u64)
        {
            self.decide();
        }
        match &mut self.manner {
            Manner::Undecided => Ok(()),
            Manner::ByRecord(reader) => {
                let text = std::mem::take(&mut self.unread);
                collect(answers, |out| reader.read(&text, out))
            }
            Manner::ByLine(lines) => {
                let mut rest = &self.unread[..];
                while let Some((line, after)) = split_line(rest) {
                    *lines += 1;
                    answers.push_back(of_line(*lines, line, &self.options));
                    rest = after;
                }
                self.unread.drain(..self.unread.len() - rest.len());
                (self.unread.len() <= LINE_LIMIT)
                    .then_some(())
                    .ok_or(Refusal::LongLine(*lines + 1))
            }
        }
    }

    pub fn end(&mut self, answers: &mut VecDeque<Reading>) -> Result<(), Refusal> {
        if matches!(self.manner, Manner::Undecided) {
            self.decide();
        }
        let is_ended = matches!(self.unread.last(), None | Some(b'\n' | b'\r'));
        self.read(if is_ended { b"" } else { b"\n" }, answers)?;
        match &mut self.manner {
            Manner::ByRecord(reader) => collect(answers, |out| reader.end(out)),
            _ => Ok(()),
        }
    }

    /// Looks for a layout in which lines are not answers: grids, a table, a list.
    fn decide(&mut self) {
        let sample = [
            first_lines(&self.unread, SAMPLE_LINES).unwrap_or(&self.unread),
            b"\n\n",
        ]
        .concat();
        let options = Options {
            takes_shortcuts: false,
            ..self.options.clone()
        };
        let mut records = Vec::new();
        let out = &mut Yield {
            records: &mut records,
            remarks: &mut Vec::new(),
        };
        let has_structure = Reader::new(options)
            .read_noting_structure(&sample, out)
            .unwrap_or(true);
        // A list that holds many answers on one line.
        let is_list = sample.trim_ascii_start().starts_with(b"[")
            && records.windows(2).any(|pair| pair[0].line == pair[1].line);
        self.manner = if has_structure || is_list {
            Manner::by_record(&self.options)
        } else {
            Manner::ByLine(0)
        };
    }
}

impl Manner {
    fn by_record(options: &Options) -> Self {
        Self::ByRecord(Box::new(Reader::new(options.clone())))
    }
}

fn collect(
    answers: &mut VecDeque<Reading>,
    read: impl FnOnce(&mut Yield) -> Result<(), Refusal>,
) -> Result<(), Refusal> {
    let mut records = Vec::new();
    let read = read(&mut Yield {
        records: &mut records,
        remarks: &mut Vec::new(),
    });
    answers.extend(
        records
            .into_iter()
            .map(|Record { puzzle, answer, .. }| answer.unwrap_or(puzzle)),
    );
    read
}

/// The answer on one line, whatever it holds.
fn of_line(number: LineNumber, line: &[u8], options: &Options) -> Reading {
    if let Some(board) = Board::from_ascii(line) {
        return Ok(board.into());
    }
    let text = &String::from_utf8_lossy(line);
    let mut parts = frame::parts_in(text, options);
    // An answer that is called one counts, however poor it is.
    let named = parts
        .last_mut()
        .and_then(|last| last.answer.take_if(|answer| answer.name.is_firm));
    let answer = named.map(|answer| *answer).or_else(|| final_answer(parts));
    let mut reading = answer.map_or_else(
        || Err(Line { number, text }.fault(0, Cause::NoGrid)),
        |part| part.grid,
    );
    reading
        .as_mut()
        .err()
        .into_iter()
        .for_each(|fault| fault.line = number);
    reading
}

//! The text that the results of most puzzles share, with holes for what differs. Filling those in is
//! several times quicker than writing each result field by field.

use super::reports::solve::Solved;
use super::{Blank, Format, Origin, Printer, Subject, Text, Verdict};
use crate::grid::Board;

pub(crate) struct Template {
    /// The text before the line number, the puzzle and the solution; `None` for any that the format omits.
    leads: [Option<Vec<u8>>; 3],
    end: Vec<u8>,
    blank: Blank,
}

impl Template {
    /// The template for a source's standard puzzles that have one solution. It is made from a printed
    /// sample, so that no format is implemented twice.
    pub fn new(printer: &Printer, source: &str) -> Option<Self> {
        let has_fields = matches!(printer.format?, Format::Csv | Format::Json);
        if !has_fields && printer.format != Some(Format::Line) || printer.columns.is_none() {
            return None;
        }
        let line = u64::MAX;
        let [puzzle, solution] = [1, 2].map(|number| Board::from_numbers([number; 81]));
        let (grid, mut sample) = (&puzzle.into(), Text::default());
        let subject = Subject {
            origin: Some(Origin { source, line }),
            puzzle: Some(grid),
            ..Subject::default()
        };
        let answer = solution.into();
        let solved = Solved::new(grid, Verdict::Unique, Some(&answer), None);
        printer.print(&mut sample, &subject, &solved);

        // Search from the back, since the source's name comes first and may contain anything.
        let (mut rest, mut afters) = (&sample.0[..], Vec::new());
        let holes = [
            (has_fields || printer.with_source, line.to_string()),
            (has_fields, puzzle.to_string()),
            (true, solution.to_string()),
        ];
        for (_, mark) in holes.iter().rev().filter(|hole| hole.0) {
            let at = memchr::memmem::rfind(rest, mark.as_bytes())?;
            afters.push(rest[at + mark.len()..].to_vec());
            rest = &rest[..at];
        }
        afters.push(rest.to_vec());
        Some(Self {
            leads: holes.map(|(is_there, _)| is_there.then(|| afters.pop()).flatten()),
            end: afters.pop()?,
            blank: printer.blank,
        })
    }

    pub fn fill(&self, out: &mut Text, line: u64, puzzle: &Board, solution: &Board) {
        let put = |out: &mut Text, bytes: &[u8]| match *bytes {
            [] => {}
            [byte] => out.0.push(byte),
            _ => out.0.extend_from_slice(bytes),
        };
        if let Some(lead) = &self.leads[0] {
            put(out, lead);
            out.number(line);
        }
        if let Some(lead) = &self.leads[1] {
            put(out, lead);
            out.1 = self.blank;
            out.board(puzzle);
        }
        put(out, self.leads[2].as_deref().unwrap_or_default());
        let digits = solution.numbers().iter().map(|own| b'0' + own);
        out.0.extend(digits);
        put(out, &self.end);
    }
}

use std::io::{self, BufReader, Read};

use ninefold::{Record, read};

fn records(bytes: impl io::BufRead) -> Vec<Record> {
    read(bytes).collect::<Result<_, _>>().unwrap()
}

#[test]
fn every_sample_is_read_however_it_arrives_and_reads_back_from_its_drawing() {
    for file in std::fs::read_dir("puzzles").unwrap() {
        let text = std::fs::read_to_string(file.unwrap().path()).unwrap();
        let (whole, windows) = (records(text.as_bytes()), text.replace('\n', "\r\n"));
        assert!(!whole.is_empty());
        assert_eq!(
            records(BufReader::with_capacity(1, Trickle(windows.as_bytes()))),
            whole
        );
        for puzzle in whole.iter().map(Record::puzzle) {
            assert_eq!(records(puzzle.draw().as_bytes())[0].puzzle(), puzzle);
            assert_eq!(puzzle.verify(&puzzle.solve().unwrap()), Ok(()));
        }
    }
}

/// A byte at a time. Like a terminal, it is not to be asked again after its end.
struct Trickle<'a>(&'a [u8]);

const ENDED: &[u8] = b"\0";

impl Read for Trickle<'_> {
    fn read(&mut self, space: &mut [u8]) -> io::Result<usize> {
        assert_ne!(self.0, ENDED);
        let length = self.0.read(&mut space[..1])?;
        self.0 = if length == 0 { ENDED } else { self.0 };
        Ok(length)
    }
}

#[test]
fn one_end_of_file_is_enough() {
    for text in ["", "\n", "words\n"] {
        assert_eq!(records(BufReader::new(Trickle(text.as_bytes()))), []);
    }
}

#[test]
fn what_is_not_text_is_one_error_with_no_line() {
    let errors =
        Vec::from_iter(read(&b"\0\x01\x02\n"[..]).map(|record| record.unwrap_err().line()));
    assert_eq!(errors, [None]);
}

//! Leaves to a document: numbered, and with the answers at the back.

use std::io::{self, BufRead, BufReader, Seek, Write};

use tempfile::SpooledTempFile;

use super::book::Book;
use super::leaf::Leaf;
use super::pen::escaped;
use super::sheet::Sheet;
use crate::output::text::{Text, printable};

/// Leaves that must wait go to a file past this many bytes.
const MOST_IN_MEMORY: usize = 1 << 24;

#[derive(Clone)]
pub(crate) struct Binding {
    pub title: Option<String>,
    /// For a book. A sheet has no pages.
    pub per_page: Option<u8>,
}

pub(crate) struct Binder {
    title: Option<String>,
    /// It takes each puzzle as it comes, whereas a sheet must know them all first.
    book: Option<Book>,
    /// Puzzles, and answers: each after its number.
    waiting: [SpooledTempFile; 2],
    puzzles: u64,
    leaves: u64,
    tallest: f32,
    /// What is ready to be written.
    text: Text,
}

impl Binder {
    pub fn new(binding: &Binding) -> Self {
        let (title, mut text) = (
            binding
                .title
                .as_ref()
                .map(|title| escaped(&printable(title))),
            Text::default(),
        );
        let book = binding
            .per_page
            .map(|per_page| Book::open(&mut text, title.clone(), per_page));
        let waiting = [MOST_IN_MEMORY; 2].map(tempfile::spooled_tempfile);
        Self {
            title,
            book,
            waiting,
            puzzles: 0,
            leaves: 0,
            tallest: 1.0,
            text,
        }
    }

    pub fn take(&mut self, lines: &[u8], out: &mut impl Write) -> io::Result<()> {
        for line in String::from_utf8_lossy(lines).lines() {
            let leaf = Leaf::parse(line).ok_or(io::ErrorKind::InvalidData)?;
            self.puzzles += u64::from(!leaf.is_answer);
            (self.leaves, self.tallest) = (self.leaves + 1, self.tallest.max(leaf.aspect()));
            match &mut self.book {
                Some(book) if !leaf.is_answer => book.add(&mut self.text, &leaf, self.puzzles),
                _ => self.waiting[usize::from(leaf.is_answer)]
                    .write_all(format!("{} {line}\n", self.puzzles).as_bytes())?,
            }
        }
        out.write_all(&std::mem::take(&mut self.text).0)
    }

    pub fn finish(mut self, out: &mut impl Write) -> io::Result<()> {
        let text = &mut self.text;
        let mut sheet = self
            .book
            .is_none()
            .then(|| Sheet::open(text, self.title.as_deref(), self.leaves, self.tallest));
        for mut waiting in self.waiting {
            waiting.rewind()?;
            for line in BufReader::new(waiting).lines() {
                let line = line?;
                let parsed = line
                    .split_once(' ')
                    .and_then(|(number, leaf)| number.parse().ok().zip(Leaf::parse(leaf)));
                let (number, leaf) = parsed.ok_or(io::ErrorKind::InvalidData)?;
                self.book
                    .iter_mut()
                    .for_each(|book| book.add(text, &leaf, number));
                sheet
                    .iter_mut()
                    .for_each(|sheet| sheet.add(text, &leaf, number));
                out.write_all(&std::mem::take(text).0)?;
            }
        }
        self.book.iter().for_each(|book| book.close(text));
        sheet.iter().for_each(|sheet| sheet.close(text));
        out.write_all(&text.0)
    }
}

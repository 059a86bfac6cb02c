//! Lays pictures out as a book or a sheet: numbered, and with the answers at the back.

use std::io::{self, BufRead, BufReader, Seek, Write};

use tempfile::SpooledTempFile;

use super::html::HtmlPages;
use super::page_item::PageItem;
use super::pen::escaped;
use super::svg::Sheet;
use crate::write::text::{Text, printable};

/// Items that must wait go to a file past this many bytes.
const MOST_IN_MEMORY: usize = 1 << 24;

#[derive(Clone)]
pub(crate) struct BookOptions {
    pub title: Option<String>,
    /// Puzzles per page in `html`. `None` for an `svg` sheet, which has no pages.
    pub per_page: Option<u8>,
}

pub(crate) struct Book {
    title: Option<String>,
    /// The `html` pages, which take each puzzle as it comes. `None` for a sheet, which needs all puzzles first.
    pages: Option<HtmlPages>,
    /// The puzzles and the answers that are still to be placed, each on a line after its number.
    waiting: [SpooledTempFile; 2],
    puzzles: u64,
    items: u64,
    tallest: f32,
    /// What is ready to be written.
    text: Text,
}

impl Book {
    pub fn new(book_options: &BookOptions) -> Self {
        let (title, mut text) = (
            book_options
                .title
                .as_ref()
                .map(|title| escaped(&printable(title))),
            Text::default(),
        );
        let pages = book_options
            .per_page
            .map(|per_page| HtmlPages::open(&mut text, title.clone(), per_page));
        let waiting = [MOST_IN_MEMORY; 2].map(tempfile::spooled_tempfile);
        Self {
            title,
            pages,
            waiting,
            puzzles: 0,
            items: 0,
            tallest: 1.0,
            text,
        }
    }

    pub fn take(&mut self, lines: &[u8], out: &mut impl Write) -> io::Result<()> {
        for line in String::from_utf8_lossy(lines).lines() {
            let item = PageItem::parse(line).ok_or(io::ErrorKind::InvalidData)?;
            self.puzzles += u64::from(!item.is_answer);
            (self.items, self.tallest) = (self.items + 1, self.tallest.max(item.aspect()));
            match &mut self.pages {
                Some(pages) if !item.is_answer => pages.add(&mut self.text, &item, self.puzzles),
                _ => self.waiting[usize::from(item.is_answer)]
                    .write_all(format!("{} {line}\n", self.puzzles).as_bytes())?,
            }
        }
        out.write_all(&std::mem::take(&mut self.text).0)
    }

    pub fn finish(mut self, out: &mut impl Write) -> io::Result<()> {
        let text = &mut self.text;
        let mut sheet = self
            .pages
            .is_none()
            .then(|| Sheet::open(text, self.title.as_deref(), self.items, self.tallest));
        for mut waiting in self.waiting {
            waiting.rewind()?;
            for line in BufReader::new(waiting).lines() {
                let line = line?;
                let parsed = line
                    .split_once(' ')
                    .and_then(|(number, item)| number.parse().ok().zip(PageItem::parse(item)));
                let (number, item) = parsed.ok_or(io::ErrorKind::InvalidData)?;
                self.pages
                    .iter_mut()
                    .for_each(|pages| pages.add(text, &item, number));
                sheet
                    .iter_mut()
                    .for_each(|sheet| sheet.add(text, &item, number));
                out.write_all(&std::mem::take(text).0)?;
            }
        }
        self.pages.iter().for_each(|pages| pages.close(text));
        sheet.iter().for_each(|sheet| sheet.close(text));
        out.write_all(&text.0)
    }
}

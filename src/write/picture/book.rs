//! Lays pictures out as a book or a sheet: numbered, and with the answers at the back.

use std::io::{self, BufRead, BufReader, Seek, Write};

use tempfile::SpooledTempFile;

use super::figure::{Picture, joined};
use super::page::{ANSWERS_PER_PAGE, Page};
use super::sheet::Sheet;
use super::{Paper, html, pdf};
use crate::write::{Format, Text};

/// Pictures that must wait go to a file past this many bytes.
const MOST_IN_MEMORY: usize = 1 << 24;

#[derive(Clone)]
pub(crate) struct BookOptions {
    pub format: Format,
    /// With no control characters.
    pub title: Option<String>,
    pub per_page: u8,
    pub paper: Option<Paper>,
}

pub(crate) struct Book {
    options: BookOptions,
    /// The page that is being filled.
    page: Page,
    document: Option<pdf::Document>,
    /// The puzzles and the answers that are still to be placed, each on a line after its number. A sheet needs all its
    /// puzzles first, and pages take each as it comes.
    waiting: [SpooledTempFile; 2],
    puzzles: u64,
    pictures: u64,
    /// The greatest height of a picture, for its width.
    tallest: f32,
    /// What is ready to be written.
    text: Text,
}

impl Book {
    pub fn new(options: &BookOptions) -> Self {
        let (title, mut text) = (options.title.as_deref(), Text::default());
        if options.format == Format::Html {
            html::begin(&mut text, title, options.paper);
        }
        let is_pdf = options.format == Format::Pdf;
        Self {
            options: options.clone(),
            page: Page {
                number: 1,
                heading: title.unwrap_or_default().into(),
                room: 1,
                figures: Vec::new(),
            },
            document: is_pdf.then(|| pdf::Document::new(title, options.paper)),
            waiting: [MOST_IN_MEMORY; 2].map(tempfile::spooled_tempfile),
            puzzles: 0,
            pictures: 0,
            tallest: 1.0,
            text,
        }
    }

    pub fn take(&mut self, lines: &[u8], out: &mut impl Write) -> io::Result<()> {
        for line in String::from_utf8_lossy(lines).lines() {
            let picture = Picture::parse(line).ok_or(io::ErrorKind::InvalidData)?;
            self.puzzles += u64::from(!picture.is_answer);
            self.pictures += 1;
            self.tallest = self.tallest.max(picture.view[3] / picture.view[2]);
            if picture.is_answer || self.options.format == Format::Svg {
                let numbered = format!("{} {line}\n", self.puzzles);
                self.waiting[usize::from(picture.is_answer)].write_all(numbered.as_bytes())?;
            } else {
                self.place(picture, self.puzzles)?;
            }
        }
        out.write_all(&std::mem::take(&mut self.text).0)
    }

    /// Each section starts on a new page.
    fn place(&mut self, picture: Picture, number: u64) -> io::Result<()> {
        let title = self.options.title.as_deref().unwrap_or_default();
        let heading = joined([title, &picture.section]);
        let taken = self.page.figures.len();
        if taken == usize::from(self.page.room) || taken > 0 && heading != self.page.heading {
            self.turn_page()?;
        }
        self.page.heading = heading;
        self.page.room = match picture.is_answer {
            true => ANSWERS_PER_PAGE,
            false => self.options.per_page,
        };
        self.page.figures.push((picture.caption(number), picture));
        Ok(())
    }

    fn turn_page(&mut self) -> io::Result<()> {
        match &mut self.document {
            Some(document) => document.add(&self.page)?,
            None => html::page(&mut self.text, &self.page),
        }
        self.page.number += 1;
        self.page.figures.clear();
        Ok(())
    }

    pub fn finish(mut self, out: &mut impl Write) -> io::Result<()> {
        let title = self.options.title.as_deref();
        let is_sheet = self.options.format == Format::Svg;
        let mut sheet =
            is_sheet.then(|| Sheet::open(&mut self.text, title, self.pictures, self.tallest));
        let none = [0; 2].map(tempfile::spooled_tempfile);
        for mut waiting in std::mem::replace(&mut self.waiting, none) {
            waiting.rewind()?;
            for line in BufReader::new(waiting).lines() {
                let (number, picture) = parse_numbered(&line?).ok_or(io::ErrorKind::InvalidData)?;
                match &mut sheet {
                    Some(sheet) => sheet.add(&mut self.text, &picture, number),
                    None => self.place(picture, number)?,
                }
                out.write_all(&std::mem::take(&mut self.text).0)?;
            }
        }
        if !is_sheet {
            self.turn_page()?;
        }
        out.write_all(&self.text.0)?;
        match self.document {
            Some(document) => out.write_all(&document.finish()),
            None => out.write_all(if is_sheet { "</svg>\n" } else { html::END }.as_bytes()),
        }
    }
}

fn parse_numbered(line: &str) -> Option<(u64, Picture)> {
    let (number, picture) = line.split_once(' ')?;
    number.parse().ok().zip(Picture::parse(picture))
}

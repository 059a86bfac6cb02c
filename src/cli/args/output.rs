//! The options for how results are shown, and where.

use std::ffi::OsStr;
use std::io::{self, IsTerminal};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use same_file::Handle;

use crate::cli::choices::Choice;
use crate::cli::destination::is_same;
use crate::cli::messages::tell;
use crate::output::{Binding, Column, Format, Paint, Printer, Selection};

/// How many of the formats a command offers, in the order of their names.
pub(in crate::cli) const TEXTS: usize = 4;
pub(in crate::cli) const SHEETS: usize = 6;
pub(in crate::cli) const LINKS: usize = 7;

fn format_names(count: usize) -> String {
    let names = Vec::from_iter(Format::NAMES[..count].iter().map(|choice| choice.0));
    format!("{} or {}", names[..count - 1].join(", "), names[count - 1])
}

#[derive(Args)]
pub(in crate::cli) struct OutputArgs<const FORMATS: usize> {
    #[arg(short, long, value_parser = Format::parser_of_first(FORMATS), hide_possible_values = true, help = format_names(FORMATS))]
    #[arg(long_help = format_names(FORMATS) + " [default: grid on a terminal, else line]")]
    pub format: Option<Format>,

    /// Write to FILE, replacing it whole or not at all
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Threads to use [default: all cores]
    #[arg(short, long, value_name = "N")]
    pub jobs: Option<NonZeroUsize>,

    /// A heading for html or svg
    #[arg(long, value_name = "TEXT", hide = FORMATS < SHEETS, hide_short_help = true)]
    title: Option<String>,

    /// Puzzles on a printed page of html [default: 4]
    #[arg(long, value_name = "N", hide = FORMATS < SHEETS, hide_short_help = true)]
    #[arg(value_parser = PossibleValuesParser::new(["1", "2", "4", "6"]).try_map(|n| n.parse::<u8>()))]
    pub per_page: Option<u8>,
}

/// More threads than any machine has cores would only cost memory.
const MOST_THREADS: usize = 1024;

pub(in crate::cli) fn threads(jobs: Option<NonZeroUsize>) -> usize {
    let threads = jobs.or_else(|| std::thread::available_parallelism().ok());
    threads.map_or(1, NonZeroUsize::get).min(MOST_THREADS)
}

impl<const FORMATS: usize> OutputArgs<FORMATS> {
    /// `to_files` says that results go to files even without `-o`.
    pub fn printer(&self, columns: &[Column], to_files: bool) -> Result<Printer> {
        ensure!(
            self.per_page.is_none() || self.format == Some(Format::Html),
            "--per-page goes with --format html"
        );
        self.require_pictures(self.title.is_some(), "--title")?;
        let on_terminal = !to_files && self.file().is_none() && io::stdout().is_terminal();
        let paint = match on_terminal.then(|| anstream::AutoStream::choice(&io::stdout())) {
            Some(anstream::ColorChoice::Never) => Paint::Brackets,
            Some(_) => Paint::Colour,
            None => Paint::Plain,
        };
        let format = self.format.or((!on_terminal).then_some(Format::Line));
        Ok(Printer {
            format,
            columns: Some(Selection::of(columns)),
            with_source: false,
            in_paragraphs: false,
            paint,
            binding: self.has_pictures().then(|| Binding {
                title: self.title.clone(),
                per_page: (format == Some(Format::Html)).then(|| self.per_page.unwrap_or(4)),
            }),
        })
    }

    /// A name such as `out.csv` does not choose the format, since scripts may rely on its lines.
    pub fn warn_of_extension(&self) {
        let extension = self
            .file()
            .filter(|_| self.format.is_none())
            .and_then(Path::extension)
            .map(OsStr::to_ascii_lowercase);
        let name = match extension.as_ref().and_then(|extension| extension.to_str()) {
            Some("htm") => Some("html"),
            Some("jsonl" | "ndjson") => Some("json"),
            other => other,
        };
        if let Some((name, _)) = Format::NAMES[..FORMATS]
            .iter()
            .find(|(own, format)| Some(*own) == name && format.extension() == *own)
        {
            tell(&format!(
                "ninefold: writing plain lines, whatever the file's name; add --format {name} for {name}"
            ));
        } else if let Some(name @ ("pdf" | "png" | "jpg" | "xlsx" | "gz" | "zip")) = name {
            tell(&format!(
                "ninefold: writing plain lines, whatever the file's name; there is no {name} format"
            ));
        }
    }

    pub fn has_pictures(&self) -> bool {
        self.format.is_some_and(Format::is_picture)
    }

    pub fn require_pictures(&self, is_given: bool, option: &str) -> Result<()> {
        ensure!(
            !is_given || self.has_pictures(),
            "{option} goes with --format html or svg"
        );
        Ok(())
    }

    /// The file that results go to, unless that is standard output.
    pub fn file(&self) -> Option<&Path> {
        let is_stdout = |path: &Path| {
            path.as_os_str() == "-"
                || path.is_file() && is_same(Handle::from_path(path), Handle::stdout())
        };
        self.output.as_deref().filter(|path| !is_stdout(path))
    }
}

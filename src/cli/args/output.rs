//! The options for how results are shown, and where.

use std::io::{self, IsTerminal};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};
use same_file::Handle;

use super::values::one_of;
use crate::cli::config::{Output, kind_of_file};
use crate::cli::destination::is_same;
use crate::grid::english::joined;
use crate::write::{Blank, BookOptions, Format, Paper, pdf_lacks, printable};

/// How many formats a command offers, counting from the start of `Format`.
pub const TEXTS: usize = 4;
pub const SHEETS: usize = 7;
pub const LINKS: usize = 8;

fn formats(count: usize) -> &'static [Format] {
    &Format::value_variants()[..count]
}

#[derive(Args)]
pub struct OutputArgs<const FORMATS: usize> {
    #[arg(short, long, value_parser = one_of(formats(FORMATS)), hide_possible_values = true, help = joined(formats(FORMATS), "or"))]
    #[arg(long_help = joined(formats(FORMATS), "or") + " [default: by the extension of -o; else grid on a terminal, else line]")]
    format: Option<Format>,

    /// Write to FILE, replacing it whole or not at all
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// A heading for pdf, html or svg
    #[arg(long, value_name = "TEXT", hide = FORMATS < SHEETS, hide_short_help = true)]
    title: Option<String>,

    /// Puzzles on a page of pdf or html [default: 4]
    #[arg(long, value_name = "N", hide = FORMATS < SHEETS, hide_short_help = true)]
    #[arg(value_parser = PossibleValuesParser::new(["1", "2", "4", "6"]).try_map(|n| n.parse::<u8>()))]
    per_page: Option<u8>,

    /// The paper for pdf or html [default in pdf: a4]
    #[arg(long, value_name = "SIZE", ignore_case = true, hide = FORMATS < SHEETS, hide_short_help = true)]
    paper: Option<Paper>,

    /// Threads to use [default: all cores]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZeroUsize>,

    /// The character to write for a blank cell
    #[arg(long, value_name = "CHAR", default_value = ".")]
    #[arg(hide_short_help = true, allow_hyphen_values = true, display_order = 90)]
    #[arg(value_parser = PossibleValuesParser::new([".", "0", "_", "-", "*", "x", "X", "?"]).map(|blank| Blank(blank.as_bytes()[0])))]
    blank: Blank,
}

impl<const FORMATS: usize> OutputArgs<FORMATS> {
    /// `to_files` says that results go to files even without `-o`.
    pub fn check(&self, to_files: bool) -> Result<Output> {
        let is_stdout = |path: &Path| {
            path.as_os_str() == "-"
                || path.is_file() && is_same(Handle::from_path(path), Handle::stdout())
        };
        let file = self.output.as_deref().filter(|_| self.format.is_none());
        let kind = file.and_then(kind_of_file);
        let format_of = |kind| {
            let named = formats(FORMATS).iter().find(|own| own.to_string() == kind);
            named.copied().with_context(|| {
                let names = joined(formats(FORMATS), "or");
                format!("this command cannot write {kind}; give the file another name, or choose --format {names}")
            })
        };
        let format = self.format.or(kind.map(format_of).transpose()?);
        let title = self.title.as_deref().map(printable);
        let book = |format| BookOptions {
            format,
            title: title.clone(),
            per_page: self.per_page.unwrap_or(4),
            paper: self.paper,
        };
        let output = Output {
            format,
            is_format_from_extension: kind.is_some(),
            file: self.output.clone().filter(|path| !is_stdout(path)),
            jobs: self.jobs,
            blank: self.blank,
            book: format.filter(|own| own.is_picture()).map(book),
        };
        let has_pages = self.per_page.is_some() || self.paper.is_some();
        let is_pdf = format == Some(Format::Pdf);
        if has_pages && !is_pdf && format != Some(Format::Html) {
            bail!("--per-page and --paper go with --format pdf or html");
        } else if is_pdf && output.file.is_none() && !to_files && io::stdout().is_terminal() {
            bail!("a terminal cannot show a PDF; add -o book.pdf");
        } else if is_pdf && let Some(character) = title.as_deref().and_then(pdf_lacks) {
            let advice = "use --format html, and print that from a browser";
            bail!("the PDF's font has no `{character}` for the title; {advice}");
        }
        output.require_pictures(self.title.is_some(), "--title")?;
        Ok(output)
    }
}

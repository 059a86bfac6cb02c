//! The options for how results are shown, and where.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use same_file::Handle;

use crate::cli::choices::Choice;
use crate::cli::config::{Output, kind_of_file};
use crate::cli::destination::is_same;
use crate::write::{Blank, Format};

/// How many formats a command offers, counting from the start of `Format::NAMES`.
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
    #[arg(long_help = format_names(FORMATS) + " [default: by the extension of -o; else grid on a terminal, else line]")]
    format: Option<Format>,

    /// Write to FILE, replacing it whole or not at all
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Threads to use [default: all cores]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZeroUsize>,

    /// The character to write for a blank cell
    #[arg(
        long,
        value_name = "CHAR",
        default_value = ".",
        hide_short_help = true,
        allow_hyphen_values = true
    )]
    #[arg(value_parser = PossibleValuesParser::new([".", "0", "_", "-", "*", "x", "X", "?"]).map(|blank| Blank(blank.as_bytes()[0])))]
    blank: Blank,

    /// A heading for html or svg
    #[arg(long, value_name = "TEXT", hide = FORMATS < SHEETS, hide_short_help = true)]
    title: Option<String>,

    /// Puzzles on a printed page of html [default: 4]
    #[arg(long, value_name = "N", hide = FORMATS < SHEETS, hide_short_help = true)]
    #[arg(value_parser = PossibleValuesParser::new(["1", "2", "4", "6"]).try_map(|n| n.parse::<u8>()))]
    per_page: Option<u8>,
}

impl<const FORMATS: usize> OutputArgs<FORMATS> {
    pub fn check(&self) -> Result<Output> {
        let is_stdout = |path: &Path| {
            path.as_os_str() == "-"
                || path.is_file() && is_same(Handle::from_path(path), Handle::stdout())
        };
        let kind = self
            .output
            .as_deref()
            .filter(|_| self.format.is_none())
            .and_then(kind_of_file);
        let format_of = |kind| {
            let offered = Format::NAMES[..FORMATS]
                .iter()
                .find(|(name, _)| *name == kind);
            offered.map(|&(_, format)| format).with_context(|| {
                format!("this command cannot write {kind}; give the file another name, or choose --format {}", format_names(FORMATS))
            })
        };
        let output = Output {
            format: self.format.or(kind.map(format_of).transpose()?),
            is_format_from_extension: kind.is_some(),
            file: self.output.clone().filter(|path| !is_stdout(path)),
            jobs: self.jobs,
            blank: self.blank,
            title: self.title.clone(),
            per_page: self.per_page.unwrap_or(4),
        };
        ensure!(
            self.per_page.is_none() || output.format == Some(Format::Html),
            "--per-page goes with --format html"
        );
        output.require_pictures(self.title.is_some(), "--title")?;
        Ok(output)
    }
}

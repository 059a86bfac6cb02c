//! Text on its way out, and the care that users' own text needs there.

use std::fmt;
use std::io::Write;
use std::path::Path;

use unicode_width::UnicodeWidthStr;

use crate::board::Board;
use crate::input::{Fault, Source};

/// A buffer of UTF-8. It takes `write!`, which cannot fail here and so returns nothing.
#[derive(Default)]
pub(crate) struct Text(pub Vec<u8>);

impl Text {
    #[inline]
    pub fn push(&mut self, text: &str) {
        self.0.extend_from_slice(text.as_bytes());
    }

    #[inline]
    pub fn board(&mut self, board: &Board) {
        self.0.extend_from_slice(&board.to_ascii());
    }

    pub fn write_fmt(&mut self, arguments: fmt::Arguments) {
        let _ = self.0.write_fmt(arguments);
    }
}

/// The text without characters that would steer a terminal or reorder what it shows.
pub(crate) fn printable(text: &str) -> String {
    let steers =
        |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.replace('\t', " ").replace(steers, "\u{fffd}")
}

/// A path that a spreadsheet would take for a formula, or a reader for a comment, gets `./` in front.
pub(crate) fn path_name(path: &Path) -> String {
    let name = printable(&path.to_string_lossy());
    if name.starts_with(['=', '+', '-', '@', '#', '%', ' ']) {
        format!("./{name}")
    } else if name.starts_with("//") && cfg!(unix) {
        format!("/{}", name.trim_start_matches('/'))
    } else {
        name
    }
}

pub(crate) fn source_name(source: &Source) -> String {
    match source {
        Source::Stdin => "<stdin>".into(),
        Source::Argument(position, _) => format!("<argument {position}>"),
        Source::Named(path) | Source::Met(path, ..) => path_name(path),
    }
}

/// The cause of a fault, above the line that shows it and a caret.
pub(crate) fn fault(fault: &Fault) -> String {
    let (cause, [before, after]) = (
        printable(&fault.cause.to_string()),
        fault.excerpt.each_ref().map(|t| printable(t)),
    );
    if before.is_empty() && after.is_empty() {
        return cause;
    }
    format!(
        "{cause}\n    {before}{after}\n    {:width$}^",
        "",
        width = before.width()
    )
}

/// `1 puzzle`, `2 puzzles`.
pub(crate) fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

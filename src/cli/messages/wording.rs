//! Names and faults, as messages and results give them.

use std::path::Path;

use unicode_width::UnicodeWidthStr;

use crate::cli::sources::Source;
use crate::read::Fault;
use crate::write::text::printable;

/// A path as shown. It gets `./` in front if it could be read back as a spreadsheet formula or a comment.
pub(in crate::cli) fn path_name(path: &Path) -> String {
    let name = printable(&path.to_string_lossy());
    if name.starts_with(['=', '+', '-', '@', '#', '%', ' ']) {
        format!("./{name}")
    } else if name.starts_with("//") && cfg!(unix) {
        format!("/{}", name.trim_start_matches('/'))
    } else {
        name
    }
}

pub(in crate::cli) fn source_name(source: &Source) -> String {
    match source {
        Source::Stdin => "<stdin>".into(),
        Source::Argument(position, _) => format!("<argument {position}>"),
        Source::Named(path) | Source::Met(path, ..) => path_name(path),
    }
}

/// The cause of a fault, above the line that shows it and a caret.
pub(in crate::cli) fn fault(fault: &Fault) -> String {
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

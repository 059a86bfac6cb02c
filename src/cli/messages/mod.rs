//! What a run says on standard error.

mod notes;
mod progress;

use std::io::{self, IsTerminal, Write};
use std::path::Path;

use unicode_width::UnicodeWidthStr;

use crate::read::Fault;
use crate::write::printable;
pub use notes::{Kind, Notes};
pub use progress::{Progress, Watch, Watched};

/// Writes a line to standard error. If even that fails, there is nobody to tell.
pub fn tell(message: &str) {
    let _ = io::stderr().write_all(format!("{message}\n").as_bytes());
}

pub fn invite_typing() {
    let key = match cfg!(windows) {
        true => "Ctrl-Z and Enter",
        false => "Ctrl-D",
    };
    if io::stderr().is_terminal() {
        tell(&format!(
            "Paste or type a puzzle, and end it with an empty line. Press {key} to finish."
        ));
    }
}

/// A path as shown. It gets `./` in front if it could be read back as a spreadsheet formula or a comment.
pub fn path_name(path: &Path) -> String {
    let name = printable(&path.to_string_lossy());
    if name.starts_with(['=', '+', '-', '@', '#', '%', ' ']) {
        format!("./{name}")
    } else if name.starts_with("//") && cfg!(unix) {
        format!("/{}", name.trim_start_matches('/'))
    } else {
        name
    }
}

/// The cause of a fault, above the line that shows it and a caret.
pub fn fault_text(fault: &Fault) -> String {
    let cause = printable(&fault.cause.to_string());
    let [before, after] = fault.excerpt.each_ref().map(|text| printable(text));
    if before.is_empty() && after.is_empty() {
        return cause;
    }
    let indent = " ".repeat(before.width());
    format!("{cause}\n    {before}{after}\n    {indent}^")
}

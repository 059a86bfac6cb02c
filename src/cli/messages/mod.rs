//! What a run says on standard error.

pub(super) mod notes;
pub(super) mod progress;
pub(super) mod wording;

use std::io::{self, Write};

/// Writes a line to standard error. If even that fails, there is nobody to tell.
pub(super) fn tell(message: &str) {
    let _ = io::stderr().write_all(format!("{message}\n").as_bytes());
}

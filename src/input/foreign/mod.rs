//! Other programs' own formats, a file each.

mod hodoku;

use super::record::Reading;
use super::text::Line;

/// The puzzle on a line that is in one of them.
pub(super) fn read(line: Line) -> Option<Reading> {
    hodoku::read(line)
}

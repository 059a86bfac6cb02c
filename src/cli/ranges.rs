//! Options that take a value or a range: `17`, `17-24`, `30-` or `-24`.

use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::Rating;

fn range<T: FromStr + PartialOrd>(
    text: &str,
    (least, greatest): (T, T),
    expected: &'static str,
) -> Result<RangeInclusive<T>, &'static str> {
    let (lowest, highest) = text.split_once('-').unwrap_or((text, text));
    let end = |end: &str, open: T| match end.trim() {
        "" if text.trim().len() > 1 => Ok(open),
        end => end.parse().map_err(|_| expected),
    };
    Some(end(lowest, least)?..=end(highest, greatest)?)
        .filter(|range| !range.is_empty())
        .ok_or("the lower end comes first")
}

pub(super) fn ratings(text: &str) -> Result<RangeInclusive<Rating>, &'static str> {
    range(
        text,
        (Rating::default(), Rating::from_tenths(u8::MAX)),
        "expected a rating such as 7.2, or a range such as 3.0-4.4",
    )
}

pub(super) fn clues(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    range(
        text,
        (0, usize::MAX),
        "expected a number of clues such as 17, or a range such as 17-24",
    )
}

//! Option values that need parsing: choices, ranges, limits, times and rules.

use std::num::NonZeroU64;
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::time::Duration;

use clap::ValueEnum;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::grid::Rule;
use crate::grid::rules::{Cells, kind_named};
use crate::{Rating, read};

type Parsed<T> = Result<T, &'static str>;

/// Accepts only some of a type's values.
pub fn one_of<T: ValueEnum + Send + Sync + 'static>(
    some: &[T],
) -> impl TypedValueParser<Value = T> + use<T> {
    let names = some.iter().filter_map(T::to_possible_value);
    PossibleValuesParser::new(names).try_map(|name| T::from_str(&name, false))
}

/// A value or a range: `17`, `17-24`, `30-` or `-24`.
fn range<T: FromStr + PartialOrd>(
    text: &str,
    (least, greatest): (T, T),
    expected: &'static str,
) -> Parsed<RangeInclusive<T>> {
    let (lowest, highest) = text.split_once('-').unwrap_or((text, text));
    let end = |end: &str, open: T| match end.trim() {
        "" if text.trim().len() > 1 => Ok(open),
        end => end.parse().map_err(|_| expected),
    };
    Some(end(lowest, least)?..=end(highest, greatest)?)
        .filter(|range| !range.is_empty())
        .ok_or("the lower end comes first")
}

pub fn ratings(text: &str) -> Parsed<RangeInclusive<Rating>> {
    let expected = "expected a rating such as 7.2, or a range such as 3.0-4.4";
    let widest = (Rating::default(), Rating::from_tenths(u8::MAX));
    range(text, widest, expected)
}

pub fn clues(text: &str) -> Parsed<RangeInclusive<usize>> {
    let expected = "expected a number of clues such as 17, or a range such as 17-24";
    range(text, (0, usize::MAX), expected)
}

/// A count at which to stop. `none` and `all` give `u64::MAX`, which no run will reach.
pub fn limit(text: &str) -> Parsed<u64> {
    match (text, text.parse::<NonZeroU64>()) {
        ("none" | "all", _) => Ok(u64::MAX),
        (_, Ok(count)) => Ok(count.get()),
        _ => Err("expected a number from 1 up, or 'none' or 'all' for no limit"),
    }
}

pub fn seconds(text: &str) -> Parsed<Duration> {
    match text.parse().map(Duration::try_from_secs_f64) {
        Ok(Ok(seconds)) if !seconds.is_zero() => Ok(seconds),
        _ => Err("expected a number of seconds above 0, such as 10 or 0.5"),
    }
}

pub fn whole_grid_rule(text: &str) -> Result<Rule, String> {
    let name = text.trim().trim_start_matches('@');
    match kind_named(name).or(kind_named(read::nearest_name(name))) {
        Some(kind) if kind.form.1 != Cells::None => Err(format!(
            "@{} needs cells, so it goes above a grid; these are for rules such as diagonal",
            kind.name
        )),
        Some(kind) if kind_named(name).is_some() => Ok(Rule::bare(kind)),
        nearest => {
            let nearest = nearest.map_or("diagonal", |kind| kind.name);
            Err(format!("no rule has this name; did you mean {nearest}?"))
        }
    }
}

//! Sudoku Explainer's scale.

use std::ops::RangeInclusive;
use std::str::FromStr;

use Band::{Easy, Expert, Extreme, Hard, Medium};
use derive_more::Display;

pub(crate) const NO_CEILING: Rating = Rating::from_tenths(u8::MAX);

/// No puzzle that is known has a higher rating.
pub(crate) const HIGHEST: Rating = Rating::from_tenths(119);

/// A rating on Sudoku Explainer's scale. It displays as `7.2`.
#[derive(Clone, Copy, Debug, Default, Display, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[display("{}.{}", _0 / 10, _0 % 10)]
pub struct Rating(u8);

impl Rating {
    pub(super) const ZERO: Self = Self(0);

    /// The rating of this many tenths: 72 for 7.2.
    pub const fn from_tenths(tenths: u8) -> Self {
        Self(tenths)
    }

    /// The rating in tenths: 72 for 7.2.
    pub const fn tenths(self) -> u8 {
        self.0
    }

    /// The band that this rating falls in.
    pub fn band(self) -> Band {
        let mut bands = Band::ALL.into_iter();
        let own = bands.find(|band| band.ratings().contains(&self));
        own.unwrap_or(Extreme)
    }

    pub(super) fn plus(self, tenths: usize) -> Self {
        Self(self.0 + tenths as u8)
    }

    /// Adds a tenth for each threshold that a chain's nodes exceed.
    pub(super) fn for_chain(self, nodes: usize) -> Self {
        let exceeded = (0..).take_while(|&tenths| nodes > threshold(tenths));
        self.plus(exceeded.count())
    }

    /// The most nodes with which a chain that starts at this rating stays within `ceiling`.
    pub(super) fn longest_chain(self, ceiling: Self) -> usize {
        ceiling.0.checked_sub(self.0).map_or(0, threshold)
    }
}

/// The most nodes for a chain to gain at most `tenths`: two more than 4, 6, 8, 12, 16, 24, …
fn threshold(tenths: u8) -> usize {
    2 + ([4, 6][usize::from(tenths % 2)] << (tenths / 2).min(28))
}

/// A range of ratings, in words. It displays in lower case.
#[derive(Clone, Copy, Debug, Display, PartialEq, Eq, PartialOrd, Ord)]
#[display("{}", Self::NAMES[*self as usize])]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Band {
    /// To 1.5: hidden singles.
    Easy,
    /// To 2.8: naked singles, pointing and claiming.
    Medium,
    /// To 4.4: subsets, fish and wings.
    Hard,
    /// To 7.4: uniqueness and simple chains.
    Expert,
    /// Beyond that: forcing chains.
    Extreme,
}

impl Band {
    const ALL: [Self; 5] = [Easy, Medium, Hard, Expert, Extreme];
    const NAMES: [&str; 5] = ["easy", "medium", "hard", "expert", "extreme"];

    /// The ratings that fall in this band.
    pub fn ratings(self) -> RangeInclusive<Rating> {
        let (lowest, highest) = [(0, 15), (16, 28), (29, 44), (45, 74), (75, 255)][self as usize];
        Rating(lowest)..=Rating(highest)
    }
}

/// Why a string is not a [`Rating`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected a rating such as 7.2")]
#[non_exhaustive]
pub struct ParseRatingError;

/// Reads `7.2` or `7`. A rating above 25.5 is read as 25.5.
///
/// ```
/// assert_eq!("7.2".parse(), Ok(ninefold::Rating::from_tenths(72)));
/// ```
impl FromStr for Rating {
    type Err = ParseRatingError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (whole, tenth) = text.split_once('.').unwrap_or((text, "0"));
        match format!("{whole}{tenth}").parse::<u32>() {
            Ok(_) if whole.is_empty() || tenth.len() != 1 => Err(ParseRatingError),
            Ok(tenths) => Ok(Self(tenths.try_into().unwrap_or(u8::MAX))),
            Err(_) => Err(ParseRatingError),
        }
    }
}

/// Why a string is not a [`Band`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected easy, medium, hard, expert or extreme")]
#[non_exhaustive]
pub struct ParseBandError;

/// Reads a band's name, ignoring case.
///
/// ```
/// assert_eq!("Hard".parse(), Ok(ninefold::Band::Hard));
/// ```
impl FromStr for Band {
    type Err = ParseBandError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let is_named = |&band: &Self| Self::NAMES[band as usize].eq_ignore_ascii_case(text);
        Self::ALL.into_iter().find(is_named).ok_or(ParseBandError)
    }
}

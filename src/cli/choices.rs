//! The command-line names of option values. Keeping them here keeps clap out of the library.

use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::techniques::Ladder;
use crate::write::reports::Verdict;
use crate::write::reports::hint::Level;
use crate::write::{Format, Paper};
use crate::{Band, Branching, Order, Propagation, Selection, Symmetry};

pub(super) trait Choice: Copy + Send + Sync + 'static {
    const NAMES: &[(&str, Self)];

    fn parser() -> impl TypedValueParser<Value = Self> {
        Self::parser_of_first(Self::NAMES.len())
    }

    fn parser_of_first(count: usize) -> impl TypedValueParser<Value = Self> {
        let offered = Self::NAMES[..count].iter().map(|choice| choice.0);
        PossibleValuesParser::new(offered)
            .try_map(move |name| Self::named(&name, count).ok_or(name))
    }

    /// The choice with this name, among the first `count`.
    fn named(name: &str, count: usize) -> Option<Self> {
        let mut offered = Self::NAMES[..count].iter();
        Some(offered.find(|own| own.0.eq_ignore_ascii_case(name))?.1)
    }
}

impl Choice for Propagation {
    const NAMES: &[(&str, Self)] = &[
        ("naked", Self::Naked),
        ("hidden", Self::Hidden),
        ("all-distinct", Self::AllDistinct),
    ];
}

impl Choice for Option<Propagation> {
    const NAMES: &[(&str, Self)] = &[
        ("none", None),
        ("naked", Some(Propagation::Naked)),
        ("hidden", Some(Propagation::Hidden)),
        ("all-distinct", Some(Propagation::AllDistinct)),
    ];
}

impl Choice for Selection {
    const NAMES: &[(&str, Self)] = &[
        ("ff", Self::FirstFail),
        ("mrv", Self::FirstFail),
        ("leftmost", Self::Leftmost),
        ("min", Self::Min),
        ("max", Self::Max),
    ];
}

impl Choice for Order {
    const NAMES: &[(&str, Self)] = &[("up", Self::Up), ("down", Self::Down)];
}

impl Choice for Branching {
    const NAMES: &[(&str, Self)] = &[
        ("enum", Self::Enum),
        ("step", Self::Step),
        ("bisect", Self::Bisect),
    ];
}

impl Choice for Symmetry {
    const NAMES: &[(&str, Self)] = &[
        ("none", Self::None),
        ("rotate180", Self::Rotate180),
        ("rotate90", Self::Rotate90),
        ("mirror", Self::Mirror),
        ("diagonal", Self::Diagonal),
    ];
}

impl Choice for Band {
    const NAMES: &[(&str, Self)] = Self::NAMES;
}

impl Choice for Verdict {
    const NAMES: &[(&str, Self)] = &[
        ("unique", Self::Unique),
        ("multiple", Self::Multiple),
        ("unsolvable", Self::Unsolvable),
    ];
}

impl Choice for Format {
    const NAMES: &[(&str, Self)] = &[
        ("line", Self::Line),
        ("grid", Self::Grid),
        ("csv", Self::Csv),
        ("json", Self::Json),
        ("html", Self::Html),
        ("svg", Self::Svg),
        ("pdf", Self::Pdf),
        ("fpuzzles", Self::Fpuzzles),
    ];
}

impl Choice for Paper {
    const NAMES: &[(&str, Self)] = &[("a4", Self::A4), ("letter", Self::Letter)];
}

impl Choice for Ladder {
    const NAMES: &[(&str, Self)] = &[("players", Self::Players), ("explainer", Self::Explainer)];
}

impl Choice for Level {
    const NAMES: &[(&str, Self)] = &[
        ("1", Self::Where),
        ("2", Self::Technique),
        ("3", Self::Move),
    ];
}

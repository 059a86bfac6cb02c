//! The names that the library's options go by on the command line. Keeping them here keeps clap out
//! of the library's interface.

use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::{Band, Branching, Order, Propagation, Selection, Symmetry};

pub(super) trait Choice: Copy + Send + Sync + 'static {
    const NAMES: &[(&str, Self)];

    fn parser() -> impl TypedValueParser<Value = Self> {
        let named = |name: String| {
            Self::NAMES
                .iter()
                .find(|choice| choice.0 == name)
                .map(|choice| choice.1)
                .ok_or(name)
        };
        PossibleValuesParser::new(Self::NAMES.iter().map(|choice| choice.0)).try_map(named)
    }
}

impl Choice for Propagation {
    const NAMES: &[(&str, Self)] = &[
        ("naked", Self::Naked),
        ("hidden", Self::Hidden),
        ("all-distinct", Self::AllDistinct),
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
    const NAMES: &[(&str, Self)] = &[
        ("easy", Self::Easy),
        ("medium", Self::Medium),
        ("hard", Self::Hard),
        ("expert", Self::Expert),
        ("extreme", Self::Extreme),
    ];
}

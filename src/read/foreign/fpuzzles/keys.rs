//! Which key holds which rule, and in what way.

use crate::grid::Step;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Holder {
    /// The key's value is `true`. Every other holder is a list of entries, with the fields named below.
    Switch,
    /// `cell`
    Cell,
    /// `cells`
    Cells,
    /// `cells`, and the rule's name as its `value`
    Letter,
    /// `lines`, each a rule of its own
    Lines,
    /// `cells` for the bulb, and `lines` that start in it
    Arrow,
    /// `cells` and `cloneCells`
    Clone,
    /// `cell`, in row or column 0 or past the last; and for a diagonal, `direction`
    Outside,
}

/// A key, the name of its rule, and how the key holds that rule.
pub(crate) type Key = (&'static str, &'static str, Holder);

pub(crate) const KEYS: &[Key] = &[
    ("diagonal+", "diagonal-up", Holder::Switch),
    ("diagonal-", "diagonal-down", Holder::Switch),
    ("antiknight", "anti-knight", Holder::Switch),
    ("antiking", "anti-king", Holder::Switch),
    ("disjointgroups", "disjoint-groups", Holder::Switch),
    ("nonconsecutive", "non-consecutive", Holder::Switch),
    ("killercage", "cage", Holder::Cells),
    ("extraregion", "distinct", Holder::Cells),
    ("difference", "white-dot", Holder::Cells),
    ("ratio", "black-dot", Holder::Cells),
    ("xv", "x", Holder::Letter),
    ("xv", "v", Holder::Letter),
    ("quadruple", "quadruple", Holder::Cells),
    ("clone", "clone", Holder::Clone),
    ("rowindexer", "row-index", Holder::Cells),
    ("columnindexer", "column-index", Holder::Cells),
    ("boxindexer", "box-index", Holder::Cells),
    ("odd", "odd", Holder::Cell),
    ("even", "even", Holder::Cell),
    ("maximum", "maximum", Holder::Cell),
    ("minimum", "minimum", Holder::Cell),
    ("arrow", "arrow", Holder::Arrow),
    ("arrow", "pill-arrow", Holder::Arrow),
    ("littlekillersum", "little-killer", Holder::Outside),
    ("sandwichsum", "sandwich", Holder::Outside),
    ("xsum", "x-sum", Holder::Outside),
    ("skyscraper", "skyscraper", Holder::Outside),
    ("thermometer", "thermo", Holder::Lines),
    ("thermometer", "less-than", Holder::Lines),
    ("slowthermometer", "slow-thermo", Holder::Lines),
    ("palindrome", "palindrome", Holder::Lines),
    ("betweenline", "between", Holder::Lines),
    ("lockout", "lockout", Holder::Lines),
    ("renban", "renban", Holder::Lines),
    ("nabner", "nabner", Holder::Lines),
    ("whispers", "whisper", Holder::Lines),
    ("regionsumline", "region-sum", Holder::Lines),
    ("entropicline", "entropic", Holder::Lines),
    ("modularline", "modular", Holder::Lines),
    ("zipperline", "zipper", Holder::Lines),
    ("doublearrow", "double-arrow", Holder::Lines),
];

/// The words in the list under `negative`, and their rules.
pub(crate) const NEGATIVES: [(&str, &str); 3] = [
    ("difference", "all-white-dots"),
    ("ratio", "all-black-dots"),
    ("xv", "all-xv"),
];

pub(crate) const DIRECTIONS: [(&str, Step); 4] = [
    ("UL", [-1, -1]),
    ("UR", [-1, 1]),
    ("DL", [1, -1]),
    ("DR", [1, 1]),
];

/// Keys of the puzzle that are no rules.
pub(super) const NOTES: &str = "size grid title author ruleset solution successMessage disabledlogic \
    truecandidatesoptions highlightConflicts fogofwar foglight triggereffect metadata id";

/// Other keys of a cell, which hold what a player has entered or marked.
pub(super) const CELL_NOTES: &str = "value given candidates highlight highlightArray";

/// The fields that an entry may have.
pub(super) const FIELDS: &str =
    "cell cells cloneCells lines direction value values outlineC fontC baseC fromConstraint";

//! Signs that a puzzle has a rule which was not read.

use super::field_name::{is_among, words};
use super::lines::span_in;
use super::{LineNumber, offset, quoted};
use crate::grid::{Grid, Puzzle};

/// A kind of Sudoku, as the names of the rules that can state it. The first is the usual one.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Variant(&'static str);

/// All that may be said under `rules` or `variant` of a puzzle that has no other rules.
const PLAIN_WORDS: &str = "a all and apply applies basic box boxes classic classical column columns default \
    false no none normal null only ordinary original plain regular row rows rule rules standard sudoku the \
    traditional usual vanilla x";

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Sign {
    /// What was found, as a message puts it.
    pub(super) what: String,
    pub(super) variant: Option<&'static Variant>,
    /// Whether it is in a heading, which is about all that follows.
    pub(super) lasts: bool,
    pub(super) at: usize,
    /// The sign's line, once it is known. `None` for a sign in the file's name.
    pub(super) line: Option<LineNumber>,
}

impl Variant {
    /// A variant with an unknown name, which any rule may state.
    const ANY: Self = Self(" any");

    /// The variant that a lower-case word names.
    pub fn named(word: &[u8]) -> Option<&'static Self> {
        let word = word.strip_prefix(b"anti").unwrap_or(word);
        let word = word.strip_prefix(b"sudoku").unwrap_or(word);
        let word = word.strip_suffix(b"s").unwrap_or(word);
        let endings = [&b"sudoku"[..], b"line", b"cage", b"sum", b"dot"];
        let stem = endings.iter().find_map(|ending| word.strip_suffix(*ending));
        Some(match stem.filter(|stem| !stem.is_empty()).unwrap_or(word) {
            b"killer" | b"cage" | b"sumdoku" | b"littlekiller" => {
                &Self("cage little-killer sum distinct")
            }
            b"jigsaw" | b"irregular" | b"nonomino" | b"squiggly" | b"region" => {
                &Self("regions region-sum distinct")
            }
            b"windoku" | b"hyper" | b"nrc" => &Self("windoku distinct"),
            b"diagonal" | b"x" => &Self("diagonal diagonal-up diagonal-down little-killer x-sum x"),
            b"knight" => &Self("anti-knight"),
            b"king" => &Self("anti-king"),
            b"disjoint" | b"disjointgroup" => &Self("disjoint-groups"),
            b"kropki" => &Self("white-dot black-dot"),
            b"consecutive" | b"nonconsecutive" => &Self("non-consecutive white-dot renban"),
            b"xv" => &Self("x v all-xv"),
            b"parity" | b"oddeven" | b"evenodd" => &Self("odd even"),
            b"futoshiki" | b"inequality" | b"inequalitie" | b"greaterthan" => {
                &Self("less-than thermo")
            }
            b"thermo" | b"thermometer" => &Self("thermo slow-thermo less-than"),
            b"arrow" => &Self("arrow pill-arrow double-arrow"),
            b"sandwich" => &Self("sandwich"),
            b"skyscraper" => &Self("skyscraper"),
            b"quadruple" => &Self("quadruple"),
            b"palindrome" => &Self("palindrome"),
            b"renban" => &Self("renban"),
            b"whisper" => &Self("whisper"),
            b"lockout" => &Self("lockout"),
            b"nabner" => &Self("nabner"),
            b"entropic" => &Self("entropic"),
            b"zipper" => &Self("zipper"),
            b"argyle" | b"asterisk" | b"girandola" | b"extraregion" => &Self("distinct"),
            b"samurai" => &Self("samurai"),
            b"queen" | b"miracle" => &Self(""),
            _ => return None,
        })
    }

    /// Each word of a text that names a variant, alone or with the word before it.
    pub fn all_in(text: &str) -> impl Iterator<Item = (&str, &'static Self)> {
        const LONGEST: usize = 24;
        let (mut letters, mut before) = ([0; 2 * LONGEST], "");
        let words = words(text).filter(|word| word.len() <= LONGEST);
        words.filter_map(move |word| {
            // Put the previous word just before this one in the buffer, so that the two can be read as one.
            let first = std::mem::replace(&mut before, word);
            letters.copy_within(LONGEST..LONGEST + first.len(), LONGEST - first.len());
            for (lower, letter) in letters[LONGEST..].iter_mut().zip(word.bytes()) {
                *lower = letter.to_ascii_lowercase();
            }
            let both = &letters[LONGEST - first.len()..LONGEST + word.len()];
            // An X by itself is mostly a blank or a variable.
            let is_x = word.len() == 1 || word.eq_ignore_ascii_case("xs");
            if !is_x && let Some(variant) = Self::named(&both[first.len()..]) {
                return Some((word, variant));
            }
            let variant = Self::named(both).filter(|_| !first.is_empty() && both.len() > 5)?;
            let (start, at) = (offset(text, first), offset(text, word));
            let is_joined =
                at <= start + first.len() + 1 && !text[..at].ends_with(char::is_numeric);
            is_joined.then(|| (&text[start..at + word.len()], variant))
        })
    }

    /// The rule that usually states this variant, if any does.
    pub fn rule(&self) -> Option<&'static str> {
        self.0.split(' ').next().filter(|rule| !rule.is_empty())
    }

    fn is_stated_in(&self, puzzle: &Puzzle) -> bool {
        let is_own = |name: &str| *self == Self::ANY || is_among(self.0, name);
        let rules = puzzle.rules().iter();
        let branches = rules.clone().flat_map(|rule| &rule.branches).flatten();
        rules.chain(branches).any(|rule| is_own(rule.kind.name))
            || !puzzle.regions().are_boxes() && is_own("regions")
            || puzzle.shape.has_several_grids() && is_own("samurai")
    }
}

impl Sign {
    /// A sign that names no known variant.
    pub(super) fn new(what: impl Into<String>, at: usize) -> Self {
        Self {
            what: what.into(),
            variant: None,
            lasts: false,
            at,
            line: None,
        }
    }

    pub(super) fn of_variant(word: &str, variant: &'static Variant, at: usize) -> Self {
        Self {
            variant: Some(variant),
            ..Self::new(format!("'{}'", quoted(word)), at)
        }
    }

    /// Adds a sign for each variant that a text names, without duplicates. `place` says where a word is.
    pub(super) fn gather(text: &str, place: impl Fn(&str) -> usize, signs: &mut Vec<Self>) {
        for (word, variant) in Variant::all_in(text) {
            if !signs.iter().any(|sign| sign.variant == Some(variant)) {
                signs.push(Self::of_variant(word, variant, place(word)));
            }
        }
    }

    /// Like `gather`, for a field at byte `at` under a name such as `rules`, where even an unknown word is a sign.
    pub(super) fn gather_rules(text: &str, at: usize, signs: &mut Vec<Self>) {
        // In a list of objects, the keys say nothing.
        let is_key = |word: &str| text[span_in(text, word).end..].starts_with("\":");
        let unknown = words(text).find(|word| !is_among(PLAIN_WORDS, word) && !is_key(word));
        match Variant::all_in(text).next() {
            Some(_) => Self::gather(text, |_| at, signs),
            None => signs.extend(unknown.map(|word| Self::of_variant(word, &Variant::ANY, at))),
        }
    }

    /// Whether the grid lacks the rule that this sign suggests.
    pub(super) fn is_unread_in(&self, grid: &Grid) -> bool {
        let stated = self.variant.zip(grid.general());
        !stated.is_some_and(|(variant, puzzle)| variant.is_stated_in(puzzle))
    }

    /// How to state its rule.
    pub(super) fn advice(&self) -> String {
        match self.variant.and_then(Variant::rule) {
            Some(rule) => format!("state it above the grid with @{rule}"),
            None => "state any such rule above the grid with @".into(),
        }
    }
}

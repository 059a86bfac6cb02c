//! Words that speak of rules, and how to tell them from prose and source code that only look so.

use crate::notation::fpuzzles;
use crate::notation::statement::{self, Statement, place_named, split_name};
use crate::puzzle::rules::{self, Cells};

/// No word that is shorter is taken for a rule by itself: `@x` and `@sum` are also variables.
const TELLING: usize = 5;

/// What the name of a key or a column says of rules that we would not read there.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Mention {
    #[default]
    None,
    /// It names a rule, but may also name a figure, as `ratio` does.
    Rule,
    /// Its value may name one.
    Topic,
    /// `cages` or `regions`.
    Areas,
}

impl Mention {
    pub fn of(name: &str) -> Self {
        let is = |words: &[&str]| words.iter().any(|word| name.eq_ignore_ascii_case(word));
        let is_rule = |word: &str| {
            word.len() >= TELLING
                && (rules::kind_named(word).is_some() || fpuzzles::is_rule_key(word))
        };
        match name {
            _ if is(&[
                "cages",
                "regions",
                "killercages",
                "killer_cages",
                "killercage",
            ]) =>
            {
                Self::Areas
            }
            _ if is(&["rules", "constraints", "variant"]) => Self::Topic,
            _ if name.len() <= 20
                && (is_rule(name) || name.strip_suffix('s').is_some_and(is_rule)) =>
            {
                Self::Rule
            }
            _ => Self::None,
        }
    }

    /// Whether a word or a string under such a name is a rule.
    pub fn is_borne_out_by(self, value: &str) -> bool {
        let is =
            |words: &[&str], text: &str| words.iter().any(|word| text.eq_ignore_ascii_case(word));
        let first = || value.split([' ', ',']).next().unwrap_or_default();
        value.strip_prefix('@').is_some_and(is_annotation)
            || match self {
                Self::None => false,
                Self::Rule => is(&["true"], value),
                Self::Topic => {
                    is(&["killer", "jigsaw"], first()) || matches!(Self::of(first()), Self::Rule)
                }
                Self::Areas => !is(&["", "null", "none", "false", "0", "[]", "{}"], value),
            }
    }

    /// Whether any list or object under it is one.
    pub fn is_borne_out_by_list(self) -> bool {
        matches!(self, Self::Rule | Self::Areas)
    }
}

pub(super) fn has_annotation(text: &str) -> bool {
    text.split('@').skip(1).any(is_annotation)
}

/// Whether what follows an `@` is meant for us, be it right or wrong.
pub(super) fn is_annotation(text: &str) -> bool {
    let text = text.split('@').next().unwrap_or_default().trim();
    let (name, rest) = split_name(text);
    let mut words = rest
        .split([' ', ',', '-', '/'])
        .filter(|word| !word.is_empty());
    let is_word = !name.is_empty()
        && name
            .chars()
            .all(|c| c.is_ascii_alphanumeric() || matches!(c, '-' | '_' | '+'));
    if words.clone().any(|word| place_named(word).is_some()) {
        return true;
    }
    if !is_word || rest.starts_with(['=', '(']) {
        return false;
    }
    let is_bare = words.all(|word| word.bytes().all(|byte| byte.is_ascii_digit()));
    let is_among = |names: &[&str]| names.iter().any(|own| name.eq_ignore_ascii_case(own));
    match rules::kind_named(name) {
        Some(kind) if kind.form.1 == Cells::None => rest.split(' ').nth(2).is_none(),
        Some(_) => is_bare && (name.len() >= TELLING || !rest.is_empty()),
        None if is_among(&statement::TERMS) => true,
        None if is_among(&["killer", "jigsaw"])
            || is_slip_for(name.trim_end_matches(char::is_numeric), "regions") =>
        {
            is_bare || !rest.contains(char::is_lowercase)
        }
        None => {
            (TELLING..30).contains(&text.len())
                && rules::kinds()
                    .any(|kind| kind.form.1 == Cells::None && is_slip_for(text, kind.name))
        }
    }
}

/// Whether a line is a rule that has lost its `@`; or, `among_rules`, any part of one.
pub(super) fn lacks_sign(text: &str, among_rules: bool) -> bool {
    let text = text.trim();
    let ends_in_cell = text.ends_with(|c: char| c.is_ascii_digit())
        && text
            .rsplit([' ', '-', ','])
            .next()
            .and_then(place_named)
            .is_some();
    let is_rule = || {
        Statement::default()
            .add(text)
            .is_some_and(|added| added.is_ok())
    };
    if among_rules {
        ends_in_cell || is_rule()
    } else {
        (ends_in_cell || text.starts_with("regions ")) && is_rule()
    }
}

fn is_slip_for(word: &str, name: &str) -> bool {
    let (word, name) = (
        word.to_lowercase().replace(['-', '_', ' '], ""),
        name.replace('-', ""),
    );
    strsim::osa_distance(&word, &name) <= 1 + usize::from(name.len() > 8)
        || name.ends_with(&word) && name.starts_with("anti")
        || word == "disjoint" && name.starts_with(&word)
}

/// The name of ours that is most like a word.
pub(crate) fn nearest_name(word: &str) -> &'static str {
    const KNOWN_AS: [(&str, &str); 8] = [
        ("killer", "cage"),
        ("jigsaw", "regions"),
        ("kropki", "white-dot"),
        ("difference", "white-dot"),
        ("ratio", "black-dot"),
        ("knight", "anti-knight"),
        ("king", "anti-king"),
        ("extraregion", "distinct"),
    ];
    // A name may have been typed as several words.
    let letters = word
        .split_whitespace()
        .take(3)
        .take_while(|part| part.len() > 1 && place_named(part).is_none());
    let word = String::from_iter(
        Vec::from_iter(letters)
            .join("-")
            .to_lowercase()
            .chars()
            .take(30)
            .take_while(|c| !c.is_numeric()),
    );
    let word = word.trim_end_matches('-');
    let likeness = |&(known, _): &(&str, _)| strsim::jaro_winkler(word, known);
    let names = statement::names().map(|name| (name, name)).chain(KNOWN_AS);
    names
        .max_by(|a, b| likeness(a).total_cmp(&likeness(b)))
        .map_or("", |(_, name)| name)
}

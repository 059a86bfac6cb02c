//! Words that speak of rules, and how to tell them from prose and source code that only look so.

use crate::notation::fpuzzles;
use crate::notation::statement::{self, place_named, split_name};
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

/// Whether what follows an `@` is meant for us, be it right or wrong.
pub(super) fn is_annotation(text: &str) -> bool {
    let (name, rest) = split_name(text.split(" @").next().unwrap_or_default());
    let mut words = rest
        .split([' ', ',', '-', '/'])
        .filter(|word| !word.is_empty());
    let is_word = !name.is_empty()
        && name
            .chars()
            .all(|c| c.is_ascii_alphabetic() || matches!(c, '-' | '_' | '+'));
    if !is_word || rest.starts_with(['=', '(']) {
        return false;
    }
    if words
        .clone()
        .take(6)
        .any(|word| place_named(word).is_some())
    {
        return true;
    }
    let is_bare = words.all(|word| word.bytes().all(|byte| byte.is_ascii_digit()));
    match rules::kind_named(name) {
        Some(kind) if kind.form.1 == Cells::None => rest.split(' ').nth(2).is_none(),
        Some(_) => is_bare && (name.len() >= TELLING || !rest.is_empty()),
        None if statement::TERMS
            .iter()
            .any(|term| name.eq_ignore_ascii_case(term)) =>
        {
            true
        }
        None if rest.len() >= 16
            && name.len() >= TELLING
            && rest
                .split(' ')
                .all(|word| Some(word.len()) == rest.split(' ').next().map(str::len)) =>
        {
            strsim::osa_distance(name, "regions") <= 2 || name == "jigsaw"
        }
        None => {
            rest.is_empty()
                && name.len() >= TELLING
                && rules::kinds()
                    .any(|kind| kind.form.1 == Cells::None && is_slip_for(name, kind.name))
        }
    }
}

fn is_slip_for(word: &str, name: &str) -> bool {
    let (word, name) = (
        word.to_lowercase().replace(['-', '_'], ""),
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
    let word = word.chars().take(30).collect::<String>().to_lowercase();
    let likeness = |&(known, _): &(&str, _)| strsim::jaro_winkler(&word, known);
    let names = statement::names().map(|name| (name, name)).chain(KNOWN_AS);
    names
        .max_by(|a, b| likeness(a).total_cmp(&likeness(b)))
        .map_or("", |(_, name)| name)
}

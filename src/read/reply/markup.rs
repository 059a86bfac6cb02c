//! Strips the markup around a reply's grid: Markdown, LaTeX, tags and full stops.

use crate::read::text::is_meant;

/// The text without its markup, line for line. Some markup characters are also blanks, so only a full
/// grid can be trusted in what is left.
pub(super) fn stripped(text: &str) -> String {
    Vec::from_iter(text.lines().map(stripped_line)).join("\n")
}

fn stripped_line(line: &str) -> String {
    let line = match line.trim_start_matches(['#', ' ']) {
        item if matches!(item.as_bytes(), [b'-' | b'*' | b'+', b' ', ..]) => &item[2..],
        line => line,
    };
    let line = without_names(line, '<', |rest| rest.strip_prefix('>'));
    let line = without_names(&line, '\\', |rest| Some(rest));
    let mut line = line.replace("**", "").replace(['&', '$'], " ");
    // Keep the `@` before a rule's name, but not before a person's.
    if line.split('@').nth(1).is_some_and(|name| !is_meant(name)) {
        line = line.replace('@', " ");
    }
    let line = line.trim_end();
    let words = line.strip_suffix('.').unwrap_or(line).split(' ');
    Vec::from_iter(words.map(without_emphasis)).join(" ")
}

/// Replaces each `sign` and the name after it with a space, if `closes` accepts what follows.
fn without_names(line: &str, sign: char, closes: fn(&str) -> Option<&str>) -> String {
    let mut pieces = line.split(sign);
    let mut plain = String::from(pieces.next().unwrap_or_default());
    for piece in pieces {
        let rest =
            closes(piece.trim_start_matches(|c: char| c.is_alphabetic() || "/_".contains(c)));
        plain.push(if rest.is_some() { ' ' } else { sign });
        plain.push_str(rest.unwrap_or(piece));
    }
    plain
}

fn without_emphasis(word: &str) -> &str {
    let within = |sign| word.strip_prefix(sign)?.strip_suffix(sign);
    let inner = ["__", "_", "*"].into_iter().find_map(within);
    inner.unwrap_or(word)
}

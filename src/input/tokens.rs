//! The tokens that JSON, Python, Lisp, Prolog and their like have in common.

use super::symbol::Symbol;

pub(super) const OPENERS: [char; 3] = ['[', '(', '{'];
const CLOSERS: [char; 3] = [']', ')', '}'];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Token {
    Open,
    Close,
    /// A word or a string that `:` or `=` follows.
    Key,
    Word,
    /// What stands between two quotes, escapes and all.
    String,
}

/// The tokens of one line, each with its text. Commas and comments are left out.
pub(super) fn tokens(mut rest: &str) -> impl Iterator<Item = (Token, &str)> {
    let is_filler = |c: char| c.is_whitespace() || matches!(c, ',' | ';' | ':' | '=' | '|' | '`');
    // Looking again for a quote that is never closed would make a long line quadratic.
    let mut unclosed = Vec::new();
    std::iter::from_fn(move || {
        loop {
            let filler = &rest[..rest.len() - rest.trim_start_matches(is_filler).len()];
            rest = &rest[filler.len()..];
            let first = rest.chars().next()?;
            if is_comment(filler, rest) {
                return None;
            }
            let (token, text, length) = match first {
                _ if OPENERS.contains(&first) => (Token::Open, &rest[..1], 1),
                _ if CLOSERS.contains(&first) => (Token::Close, &rest[..1], 1),
                '"' | '\'' => {
                    // Lisp's `'(` starts no string.
                    let may_open = !rest.starts_with("'(") && !unclosed.contains(&first);
                    let Some(length) = may_open.then(|| string_length(rest)).flatten() else {
                        unclosed.extend(may_open.then_some(first));
                        rest = &rest[1..];
                        continue;
                    };
                    (Token::String, &rest[1..length - 1], length)
                }
                _ => {
                    let ends_word = |c| {
                        is_filler(c) || c == '"' || OPENERS.contains(&c) || CLOSERS.contains(&c)
                    };
                    let length = rest.find(ends_word).unwrap_or(rest.len());
                    (Token::Word, &rest[..length], length)
                }
            };
            rest = &rest[length..];
            let is_key = matches!(token, Token::Word | Token::String)
                && rest.trim_start().starts_with([':', '=']);
            return Some((if is_key { Token::Key } else { token }, text));
        }
    })
}

/// Whether `rest`, after this filler, is a comment. A sign with no word after it is a typo.
fn is_comment(filler: &str, rest: &str) -> bool {
    let has_word = || rest.chars().take(40).any(char::is_alphabetic);
    let starts_with_word = || {
        rest.split(|c: char| !c.is_alphabetic())
            .next()
            .is_some_and(|word| Symbol::of_word(word) == Symbol::Word)
    };
    let is_signed = rest.starts_with(['#', '%']) && !rest.starts_with("#2A") && has_word();
    !filler.is_empty() && (is_signed || rest.starts_with("//"))
        || filler.contains("; ") && starts_with_word()
}

/// The length of the string that `text` starts with, quotes included.
fn string_length(text: &str) -> Option<usize> {
    let (bytes, mut at) = (text.as_bytes(), 1);
    while *bytes.get(at)? != bytes[0] {
        at += if bytes[at] == b'\\' { 2 } else { 1 };
    }
    Some(at + 1)
}

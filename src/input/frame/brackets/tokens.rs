//! The tokens of JSON, and those that Python, Lisp, Prolog and their like add to them.

use crate::input::decode::symbol::{Symbol, is_cell};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Kind {
    Open,
    Close,
    Word,
    /// What stands between two quotes, escapes and all.
    String,
    /// A double quote with no partner.
    LoneQuote,
    /// The rest of the line.
    Comment,
}

#[derive(Clone, Copy)]
pub(super) struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    /// Whether `:` or `=` follows a word or a string.
    pub is_key: bool,
}

/// The tokens of one line. Commas and the like are left out.
pub(super) struct Tokens<'a> {
    text: &'a str,
    /// Where the last token starts and ends, with its quotes.
    pub start: usize,
    pub end: usize,
    /// Looking again for a quote that is never closed would make a long line quadratic.
    pub is_unclosed: [bool; 2],
}

#[inline]
fn is_filler(byte: u8) -> bool {
    matches!(
        byte,
        b' ' | b',' | b'\t'..=b'\r' | b';' | b':' | b'=' | b'|' | b'`'
    )
}

#[inline]
fn ends_word(byte: u8) -> bool {
    is_filler(byte) || matches!(byte, b'"' | b'[' | b']' | b'(' | b')' | b'{' | b'}')
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str) -> Self {
        Self {
            text,
            start: 0,
            end: 0,
            is_unclosed: [false; 2],
        }
    }

    /// The place of the quote that closes the one at `start`.
    fn closing_quote(&mut self) -> Option<usize> {
        let (bytes, mut at) = (self.text.as_bytes(), self.start + 1);
        let quote = bytes[self.start];
        // A prefix such as `r` may touch a string, but a longer word has lost its opening quote.
        let touching = bytes[..self.start]
            .iter()
            .rev()
            .take(3)
            .take_while(|&&byte| byte.is_ascii_alphanumeric() || is_cell(byte.into()));
        if touching
            .enumerate()
            .any(|(place, byte)| place == 2 || !byte.is_ascii_alphabetic())
            && self.end == self.start
        {
            return None;
        }
        let is_unclosed = &mut self.is_unclosed[usize::from(quote == b'"')];
        while !*is_unclosed {
            match bytes
                .get(at..)
                .and_then(|rest| memchr::memchr2(quote, b'\\', rest))
            {
                Some(found) if bytes[at + found] == b'\\' => at += found + 2,
                Some(found) => {
                    // A quote that text follows at once opens the next string.
                    let opens = matches!(bytes[at + found + 1..], [b'0'..=b'9' | b'a'..=b'z' | b'A'..=b'Z', ..] | [b'.', b'.' | b'0'..=b'9', ..]);
                    return (!opens).then_some(at + found);
                }
                None => *is_unclosed = true,
            }
        }
        None
    }

    /// Whether the token, after this filler, starts a comment. A sign with no word after it, or with
    /// the rest of an object, is a typo.
    fn is_comment(&self, filler: &str) -> bool {
        let rest = &self.text[self.start..];
        let is_apart = filler.ends_with([' ', '\t', ',', ';']);
        let has_word = || rest.chars().take(40).any(char::is_alphabetic);
        let starts_with_word = || {
            rest.split(|c: char| !c.is_alphabetic())
                .next()
                .is_some_and(|word| Symbol::of_word(word) == Symbol::Word)
        };
        match rest.as_bytes() {
            [b'#' | b'%', ..] => {
                is_apart && !rest.starts_with("#2A") && !rest.contains("\":") && has_word()
            }
            [b'/', b'/', ..] => is_apart,
            _ => filler.contains("; ") && starts_with_word(),
        }
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    #[inline]
    fn next(&mut self) -> Option<Token<'a>> {
        let bytes = self.text.as_bytes();
        self.start = self.end;
        loop {
            let first = *bytes.get(self.start)?;
            let (kind, end) = match first {
                _ if is_filler(first) => {
                    self.start += 1;
                    continue;
                }
                b'[' | b'(' | b'{' => (Kind::Open, self.start + 1),
                b']' | b')' | b'}' => (Kind::Close, self.start + 1),
                // Lisp's `'(` starts no string.
                b'"' | b'\'' => match (!bytes[self.start..].starts_with(b"'("))
                    .then(|| self.closing_quote())
                    .flatten()
                {
                    Some(end) => (Kind::String, end + 1),
                    None if first == b'"' => (Kind::LoneQuote, self.start + 1),
                    None => {
                        self.start += 1;
                        continue;
                    }
                },
                _ if !first.is_ascii_digit()
                    && self.is_comment(&self.text[self.end..self.start]) =>
                {
                    (Kind::Comment, bytes.len())
                }
                _ => {
                    let length = bytes[self.start..].iter().position(|&byte| ends_word(byte));
                    (
                        Kind::Word,
                        length.map_or(bytes.len(), |length| self.start + length),
                    )
                }
            };
            self.end = end;
            let quotes = usize::from(kind == Kind::String);
            let text = &self.text[self.start + quotes..end - quotes];
            let is_key = matches!(kind, Kind::Word | Kind::String)
                && matches!(bytes[end..].trim_ascii_start(), [b':' | b'=', ..]);
            // Spaces that are not ASCII's, as pasted from a page.
            let text = if first.is_ascii() && bytes[end - 1].is_ascii() {
                text
            } else {
                text.trim()
            };
            if !text.is_empty() || kind == Kind::String {
                return Some(Token { kind, text, is_key });
            }
            self.start = end;
        }
    }
}

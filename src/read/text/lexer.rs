//! Splits a line into words, each with the classes of its characters and of the separators before it.

use std::ops::Range;

use crate::grid::{Cell, array};
use crate::read::Span;
use crate::read::notation::{is_null, statement};

/// A set of the kinds of character below.
pub(super) type Class = u16;

pub(super) const DIGIT: Class = 1;
/// Any blank but `0` and `x`.
pub(super) const BLANK: Class = 1 << 1;
pub(super) const X: Class = 1 << 2;
pub(super) const UPPER: Class = 1 << 3;
pub(super) const LOWER: Class = 1 << 4;
/// Any other character that belongs to a word.
pub(super) const ODD: Class = 1 << 5;
pub(super) const LETTER: Class = UPPER | LOWER;
pub(super) const WORD: Class = DIGIT | BLANK | X | LETTER | ODD;

const SPACE: Class = 1 << 6;
pub(super) const COMMA: Class = 1 << 7;
pub(super) const TAB: Class = 1 << 8;
pub(super) const BAR: Class = 1 << 9;
/// A thick or double bar, such as `┃` or `║`.
pub(super) const HEAVY: Class = 1 << 10;
/// A bracket or a quote.
pub(super) const BRACKET: Class = 1 << 11;
/// A character that no grid has between its cells, such as `:` or `=`.
pub(super) const BREAK: Class = 1 << 12;
/// A box-drawing character other than a vertical bar.
pub(super) const ACROSS: Class = 1 << 14;
/// A byte whose class alone does not say what to do with it.
const SPECIAL: Class = 1 << 15;

pub(super) const BARS: [char; 5] = ['|', '│', '┃', '║', '!'];
pub(super) const DELIMITERS: [char; 3] = [',', ';', '\t'];
pub(super) const OPENERS: [char; 3] = ['[', '(', '{'];

const CLASSES: [Class; 256] = array!(256, |byte| match byte as u8 {
    b'0'..=b'9' => DIGIT,
    b'.' | b'_' | b'-' | b'*' | b'?' => BLANK,
    b'x' | b'X' => X,
    b'A'..=b'Z' => UPPER,
    b'a'..=b'z' => LOWER,
    b' ' | b'/' | b'&' | b'$' | 0 | 0x0b | 0x0c | 0x1a => SPACE,
    b',' | b';' => COMMA,
    b'\t' => TAB,
    b'|' | b'!' => BAR,
    b':' | b'=' | b'<' | b'>' => BREAK,
    b'@' | b'\n' | b'\r' | b'\\' | b'"' | b'\'' | b'`' | b'(' | b')' | b'[' | b']' | b'{'
    | b'}' => SPECIAL,
    128.. => SPECIAL,
    _ => ODD,
});

fn class_of(c: char) -> Class {
    match c {
        '│' | '┆' | '┊' | '¦' => BAR,
        '┃' | '║' | '┇' | '┋' => BAR | HEAVY,
        '\u{2500}'..='\u{257f}' => ACROSS,
        '“' | '”' | '‘' | '’' | '«' | '»' => BRACKET,
        '\u{feff}' | '\u{200b}' => SPACE,
        _ if c.is_whitespace() => SPACE,
        _ => ODD,
    }
}

#[derive(Clone, Copy)]
pub(super) struct Word {
    start: u32,
    end: u32,
    pub class: Class,
    /// The class of the separators before it.
    pub gap: Class,
    /// How many brackets open or close among those separators, whichever is more.
    depth: u8,
}

impl Word {
    pub fn start(&self) -> usize {
        self.start as usize
    }

    pub fn end(&self) -> usize {
        self.end as usize
    }

    /// In bytes.
    pub fn len(&self) -> usize {
        (self.end - self.start) as usize
    }

    pub fn text<'a>(&self, text: &'a str) -> &'a str {
        &text[self.start()..self.end()]
    }

    /// Whether a bracket, and not just a quote, comes before it.
    pub fn starts_list(&self) -> bool {
        self.depth > 0
    }

    /// How strongly it is separated from the word before.
    pub fn distance(&self) -> u8 {
        match self.gap {
            gap if gap & BRACKET != 0 => 4 + self.depth.min(8),
            gap if gap & TAB != 0 => 3,
            gap if gap & (COMMA | BAR) != 0 => 2,
            _ => 1,
        }
    }

    /// Whether it is a number in hexadecimal, a hash or a UUID. No grid that small has both digits and letters.
    pub fn is_literal(&self, text: &str) -> bool {
        let is_mixed = self.class & DIGIT != 0 && self.class & LETTER != 0;
        match &text.as_bytes()[self.start()..self.end()] {
            [b'0', b'x', digit, ..] => digit.is_ascii_hexdigit() && self.len() != Cell::COUNT,
            _ if self.class & !LETTER == DIGIT => is_mixed && (32..=64).contains(&self.len()),
            own => {
                let groups = own.split(|&byte| byte == b'-').map(<[u8]>::len);
                own.len() == 36 && (is_mixed || own.contains(&b'0')) && groups.eq([8, 4, 4, 4, 12])
            }
        }
    }

    /// Whether it could be a cell's pencil marks: no blank, and in order.
    pub fn is_marks(&self, text: &str) -> bool {
        let bytes = self.text(text).as_bytes();
        self.class & BLANK == 0 && bytes.is_sorted_by(|a, b| b'0' < *a && a < b)
    }

    /// In characters.
    pub fn width(&self, text: &str) -> usize {
        match self.class & ODD {
            0 => self.len(),
            _ => self.text(text).chars().count(),
        }
    }

    /// Whether it is a word of a language, and not cells. Pencil marks in small letters are in order.
    pub fn is_prose(&self, text: &str) -> bool {
        self.class & (LOWER | ODD | X) != 0 && self.is_spelt_as_prose(text)
    }

    fn is_spelt_as_prose(&self, text: &str) -> bool {
        let word = self.text(text);
        if self.is_literal(text) {
            return true;
        }
        if self.class & LOWER == 0 {
            return self.class & DIGIT == 0 && word.len() > 3 && !word.is_ascii();
        }
        let is_call = word.len() > 1 && text[self.end()..].starts_with(['[', '(']);
        let is_letter = |&byte: &u8| CLASSES[usize::from(byte)] & LETTER != 0;
        let letters = word.bytes().filter(is_letter);
        is_call || !letters.is_sorted_by(|a, b| a < b && a.is_ascii_lowercase()) && !is_null(word)
    }
}

/// The text from the first of some words to the last.
pub(super) fn span_of(words: &[Word]) -> Span {
    words.first().map_or(0, Word::start)..words.last().map_or(0, Word::end)
}

pub(super) fn texts<'a>(text: &'a str, words: &[Word]) -> impl Iterator<Item = &'a str> + Clone {
    words.iter().map(|word| word.text(text))
}

pub(super) fn characters(word: &str) -> impl Iterator<Item = &str> + Clone {
    word.split_inclusive(|_| true)
}

/// How many characters some words have.
pub(super) fn length(text: &str, words: &[Word]) -> usize {
    words.iter().map(|word| word.width(text)).sum()
}

/// The classes of all the characters of some words.
pub(super) fn classes(words: &[Word]) -> Class {
    words.iter().fold(0, |class, word| class | word.class)
}

/// Whether all the words are equally long.
pub(super) fn are_even(words: &[Word]) -> bool {
    words.iter().all(|word| word.len() == words[0].len())
}

pub(super) struct Line {
    /// Up to its ending, or to an `@` that starts a word.
    pub span: Span,
    /// The indices of its words in the list that they were added to.
    pub words: Range<usize>,
    /// The classes of all its characters.
    pub class: Class,
    /// How many bytes its words have.
    pub filled: usize,
}

/// Adds the words of the line that starts at byte `start`.
pub(super) fn line(text: &str, start: usize, words: &mut Vec<Word>) -> Line {
    let (first, (end, class)) = (words.len(), scan::<true>(text, start, words));
    Line {
        span: start..end,
        words: first..words.len(),
        class,
        filled: words[first..].iter().map(Word::len).sum(),
    }
}

/// The words of some lines, as if they were one.
pub(super) fn words_in(text: &str, span: Span) -> Vec<Word> {
    let mut words = Vec::new();
    scan::<false>(&text[..span.end], span.start, &mut words);
    words
}

/// Adds words. Returns the byte at which it stopped, and the classes of all that it read.
fn scan<const ONE_LINE: bool>(text: &str, mut at: usize, words: &mut Vec<Word>) -> (usize, Class) {
    let bytes = text.as_bytes();
    let class_of_byte = |&byte: &u8| CLASSES[usize::from(byte)];
    let class_at = |at: usize| bytes.get(at).map_or(SPECIAL, class_of_byte);
    let wide_at = |at: usize| text.get(at..)?.chars().next().filter(|c| !c.is_ascii());
    let (mut all, mut gap, mut opened, mut closed) = (0, 0, 0u8, 0u8);
    loop {
        let (start, mut class) = (at, class_at(at));
        if class & (WORD | SPECIAL) == 0 {
            (gap, at) = (gap | class, at + 1);
            continue;
        }
        if class == SPECIAL {
            let (separator, length) = match bytes.get(at) {
                None => break,
                Some(b'\n' | b'\r') if ONE_LINE => break,
                Some(b'\n' | b'\r') => (SPACE, 1),
                Some(b'@') if ONE_LINE && starts_statement(text, at) => break,
                Some(b'@') => (BREAK, 1),
                Some(b'(' | b'[' | b'{') => {
                    opened = opened.saturating_add(1);
                    (BRACKET, 1)
                }
                Some(b')' | b']' | b'}') => {
                    closed = closed.saturating_add(1);
                    (BRACKET, 1)
                }
                Some(b'\\') if matches!(bytes.get(at + 1), Some(b'n' | b'r' | b't')) => (SPACE, 2),
                Some(b'\\') => (SPACE, 1),
                // An empty string is an empty word.
                Some(..0x80) if is_empty_string(bytes, at) => (0, 2),
                Some(..0x80) => (BRACKET, 1),
                Some(_) => wide_at(at).map_or((SPACE, 1), |c| (class_of(c), c.len_utf8())),
            };
            (class, at) = (separator, at + length);
            if separator & !WORD != 0 {
                gap |= separator;
                continue;
            }
        }
        let is_empty = class == 0;
        loop {
            let next = class_at(at);
            if next & WORD != 0 {
                (class, at) = (class | next, at + 1);
            } else if next == SPECIAL
                && let Some(c) = wide_at(at).filter(|&c| class_of(c) == ODD)
            {
                (class, at) = (class | ODD, at + c.len_utf8());
            } else {
                break;
            }
        }
        words.push(Word {
            start: if is_empty { start + 1 } else { start } as u32,
            end: if is_empty { start + 1 } else { at } as u32,
            class,
            gap,
            depth: opened.max(closed),
        });
        (all, gap, opened, closed) = (all | class | gap, 0, 0, 0);
    }
    (at, all | gap)
}

/// Whether the quote at byte `at` and the next are a string by themselves, and not the end of one or part of three.
fn is_empty_string(bytes: &[u8], at: usize) -> bool {
    let is_apart = |byte: Option<&u8>| byte.is_none_or(|byte| b" \t\n\r,;[](){}".contains(byte));
    bytes.get(at + 1) == bytes.get(at)
        && is_apart(bytes[..at].last())
        && is_apart(bytes.get(at + 2))
}

/// Whether the `@` at a byte starts a word. One inside an address or a path does not, unless a rule's name follows.
fn starts_statement(text: &str, at: usize) -> bool {
    let (before, after) = (&text[..at], &text[at + 1..]);
    let is_inside = before.ends_with(|c: char| c.is_alphanumeric() || "/@._-".contains(c));
    let rest = after.trim_start_matches([' ', '\t']);
    let is_in_name = |byte: &u8| !b" \t\n\r:,;\"'".contains(byte);
    let name = rest.get(..rest.bytes().take(40).take_while(is_in_name).count());
    let is_word = after.starts_with(|c: char| !c.is_whitespace())
        && rest.chars().take(12).any(char::is_alphabetic);
    statement::is_name(name.unwrap_or_default()) && !before.ends_with('/')
        || !is_inside && is_word
        || before.is_empty()
        || before.ends_with(['\n', '\r'])
}

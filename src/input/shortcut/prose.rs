//! Plain sentences. One that stands between two others leaves no trace in any layout.

use crate::input::damage;
use crate::input::frame::names_puzzle;
use crate::input::options::Options;
use crate::input::text::{LineNumber, split_line};

/// No line of running text is longer.
const LONGEST: usize = 1 << 16;

/// Passes over the plain sentences and the empty lines that `text` starts with, up to the last such
/// sentence. The line before must have been one too.
pub(in crate::input) fn past_sentences<'a>(
    text: &'a [u8],
    number: &mut LineNumber,
    options: &Options,
) -> &'a [u8] {
    let (mut last, mut rest, mut lines) = ((text, *number), text, *number);
    while let Some((line, after)) = split_line(rest).filter(|(line, _)| {
        line.is_empty()
            || is_plain(line, options) && str::from_utf8(line).is_ok_and(damage::is_sentence)
    }) {
        last = if line.is_empty() { last } else { (rest, lines) };
        (rest, lines) = (after, lines + 1);
    }
    *number = last.1;
    last.0
}

/// Whether a sentence could start no grid, list, clue, rule, comment or table.
pub(in crate::input) fn is_plain(line: &[u8], options: &Options) -> bool {
    let count = |test: fn(u8) -> bool| {
        line.iter()
            .map(|&byte| u16::from(test(byte)))
            .fold(0, u16::wrapping_add)
    };
    let is_enclosed = || {
        let mut parts = line.split(|&byte| byte == b'(').skip(1);
        parts.all(|part| {
            part.iter()
                .find(|&&byte| byte == b')' || byte.is_ascii_digit())
                == Some(&b')')
        })
    };
    line.len() < LONGEST
        && count(|byte| byte < b' ' || matches!(byte, b'[' | b'{' | b'"' | b'@' | 0x94)) == 0
        && !matches!(
            line.trim_ascii_start(),
            [] | [b'#' | b'%' | b'/' | 0x80.., ..]
        )
        && !line.iter().take(damage::CLUE_LEAD).any(u8::is_ascii_digit)
        && (count(|byte| byte == b'(') == 0 || is_enclosed())
        && !damage::starts_evenly(line)
        && (options.column.is_none() && count(|byte| matches!(byte, b',' | b';' | b'|')) == 0
            || !names_puzzle(line, options))
}

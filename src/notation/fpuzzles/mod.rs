//! f-puzzles' JSON, and the payloads of links, which are the same compressed by lz-string.

mod drawings;
mod keys;
mod read;
mod write;

pub(crate) use read::{Imported, read};

use crate::puzzle::Puzzle;

/// What a payload expands to can grow with the square of its length. This many characters keep
/// that under 150 MB.
pub(crate) const LONGEST_PAYLOAD: usize = 1 << 14;
/// No puzzle's JSON has more characters.
pub(crate) const LONGEST_JSON: usize = 1 << 22;

pub(crate) fn expand(payload: &str) -> Result<String, String> {
    if payload.len() > LONGEST_PAYLOAD {
        return Err(format!(
            "found a payload longer than the limit of {LONGEST_PAYLOAD} characters; export its JSON"
        ));
    }
    match lz_str::decompress_from_base64(payload) {
        Some(units) if units.len() > LONGEST_JSON => Err(format!(
            "found a payload that expands past the limit of {LONGEST_JSON} characters"
        )),
        Some(units) if units.last() == Some(&b'}'.into()) => Ok(String::from_utf16_lossy(&units)),
        _ => Err("found an f-puzzles payload that is damaged or cut off".into()),
    }
}

/// A link that f-puzzles and SudokuPad open, or else what they lack.
pub(crate) fn link(puzzle: &Puzzle) -> Result<String, String> {
    let payload = lz_str::compress_to_base64(&write::json(puzzle)?.to_string());
    let payload = payload.trim_end_matches('=');
    (payload.len() <= LONGEST_PAYLOAD)
        .then(|| format!("https://www.f-puzzles.com/?load={payload}"))
        .ok_or_else(|| {
            format!("a link has no room for this puzzle; the limit is {LONGEST_PAYLOAD} characters")
        })
}

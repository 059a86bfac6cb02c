//! The payloads of links, which are f-puzzles' JSON compressed by lz-string.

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

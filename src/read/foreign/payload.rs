//! The payloads of links, which are f-puzzles' or SudokuMaker's JSON compressed by lz-string.

/// What a payload expands to can grow with the square of its length. This many characters keep
/// that under 150 MB.
pub(crate) const LONGEST_PAYLOAD: usize = 1 << 14;
/// No puzzle's JSON has more characters.
pub(crate) const LONGEST_JSON: usize = 1 << 22;

/// How `{"` compresses.
pub(super) const START: &str = "N4I";
const SHORTEST: usize = 20;
/// What links have in place of base64's characters. SudokuMaker's alphabet has `-` as its last.
const ESCAPES: [(&[&str], &str); 3] = [
    (&["%2B", "%2b", "%20", " "], "+"),
    (&["%2F", "%2f", "-"], "/"),
    (&["%3D", "%3d", "="], ""),
];

/// The text with each escape replaced, in order.
pub(super) fn unescaped(text: &str, escapes: &[(&[&str], &str)]) -> String {
    let mut text = text.to_owned();
    for (spellings, plain) in escapes {
        for escape in *spellings {
            text = text.replace(escape, plain);
        }
    }
    text
}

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
        _ => Err("found a payload that is damaged or cut off".into()),
    }
}

/// The link that `text` starts with, and its JSON. Its payload starts in the first word and may go on, since a `+` often becomes a space.
pub(super) fn in_link<'a>(word: &str, text: &'a str) -> Option<(&'a str, Result<String, String>)> {
    let marks = [START, "f-puzzles.com/?load=", "sudokumaker.app/?puzzle="];
    let (lead, _) = marks.iter().find_map(|mark| word.split_once(mark))?;
    let is_link = ["fpuzzles", "fpuz"].iter().any(|name| lead.ends_with(name))
        || word.contains("load=")
        || word.contains("puzzle=");
    let rest = &text[lead.len()..];
    let is_own = |byte: &u8| byte.is_ascii_alphanumeric() || b"+/-=% ".contains(byte);
    let own = rest.bytes().take(3 * LONGEST_PAYLOAD).take_while(is_own);
    let spaced = &rest[..own.count()];
    let whole = spaced.split(' ').next().unwrap_or_default();
    let is_bare = whole.len() >= SHORTEST && whole.starts_with("N4Ig");
    if !is_link && (!is_bare || lead.ends_with(char::is_alphanumeric)) {
        return None;
    }
    let read = |own: &str| expand(&unescaped(own, &ESCAPES)).map(|json| (own.len(), json));
    let expanded = read(whole).or_else(|cause| read(spaced).or(Err(cause)));
    Some(match expanded {
        Ok((length, json)) => (&text[..word.len().max(lead.len() + length)], Ok(json)),
        Err(cause) => (&text[..word.len()], Err(cause)),
    })
}

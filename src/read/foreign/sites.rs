//! Links to puzzles that cannot be read, and why.

use super::payload::START;

const ADVICE: &str = "export it for f-puzzles, or type its rules";
/// How a link starts that only names a puzzle on a server.
const SERVERS: [&str; 5] = [
    "sudokupad.app/",
    "app.crackingthecryptic.com/",
    "f-puzzles.com/?id=",
    "tinyurl.com/",
    "sudokumaker.app/",
];
/// No link that holds its puzzle is shorter.
const SHORTEST: usize = 60;

/// Why a link that holds a puzzle is not read.
pub(super) fn refusal(word: &str) -> Option<String> {
    // The format's name stands just before the payload.
    let lead = || word.split_once(START).map_or("", |(lead, _)| lead);
    let cause = match word {
        _ if word.len() < SHORTEST => return None,
        _ if lead().ends_with("scl") || lead().ends_with("ctc") => {
            "SudokuPad's own format, which draws its rules and does not state them"
        }
        _ if word.contains("penpa") && word.contains("p=") => {
            "a Penpa+ link, which holds only a picture"
        }
        _ => return None,
    };
    Some(format!("found {cause}; {ADVICE}"))
}

/// Why a text that is just a link to a puzzle on some server is not read.
pub(crate) fn short_link(text: &str) -> Option<String> {
    let leads = ["https://", "http://", "www."].into_iter();
    let link = leads.fold(text.trim(), str::trim_start_matches);
    let key = SERVERS.iter().find_map(|own| link.strip_prefix(own))?;
    let is_word = !key.is_empty() && !key.contains(char::is_whitespace);
    let is_link = is_word && !key.contains("?puzzle=");
    is_link.then(|| format!("found a link that only names a puzzle on a server, and ninefold uses no network; open it and {ADVICE}"))
}

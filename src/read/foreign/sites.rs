//! Links to puzzles that cannot be read, and why.

const ADVICE: &str = "export it for f-puzzles, or type its rules";
const SUDOKUPAD: [&str; 2] = ["sudokupad.app/", "app.crackingthecryptic.com/"];
/// No link that holds its puzzle is shorter.
const SHORTEST: usize = 60;

/// Why a link that holds a puzzle is not read.
pub(super) fn refusal(word: &str) -> Option<String> {
    let is_packed = |prefix: &str| {
        let mut places = word.match_indices(prefix);
        places.any(|(at, _)| {
            word[at..].starts_with(&format!("{prefix}N4I")) && !word[..at].contains("N4I")
        })
    };
    let cause = match word {
        _ if word.len() < SHORTEST => return None,
        _ if is_packed("scl") || is_packed("ctc") => {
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
    let link = text
        .trim()
        .trim_start_matches("https://")
        .trim_start_matches("http://")
        .trim_start_matches("www.");
    let mut hosts =
        SUDOKUPAD
            .iter()
            .chain(&["f-puzzles.com/?id=", "tinyurl.com/", "sudokumaker.app/"]);
    let is_link = !link.contains("?puzzle=")
        && hosts.any(|host| {
            link.strip_prefix(host)
                .is_some_and(|key| !key.is_empty() && !key.contains(char::is_whitespace))
        });
    is_link.then(|| format!("found a link that only names a puzzle on a server, and ninefold uses no network; open it and {ADVICE}"))
}

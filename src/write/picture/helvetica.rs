//! The font that every reader of PDF has, so that a book need not carry one.

use encoding_rs::WINDOWS_1252;

/// Characters by their width, in thousandths of the font's size, from Adobe's metrics.
type Widths = &'static [(u16, &'static str)];

const PLAIN: Widths = &[
    (222, "ijl'‘’"),
    (278, " !,./:;I[\\]ft·|"),
    (333, "()-r`{}\"“”*"),
    (500, "Jcksvxyz"),
    (611, "FTZ"),
    (667, "&ABEKPSVXY"),
    (722, "CDHNRUw"),
    (778, "GOQ"),
    (833, "Mm%"),
    (944, "W@—…"),
];
const BOLD: Widths = &[
    (278, " ,./I\\ijl·|'‘’"),
    (333, "!()-:;[]`ft"),
    (389, "r*{}"),
    (611, "?FLTZbdghnopqu"),
    (667, "EPSVXY"),
    (722, "&ABCDHKNRU"),
    (778, "GOQw"),
    (833, "M"),
    (889, "m%"),
    (944, "W@—…"),
];
/// The width of a digit, and near enough that of any other character.
const USUAL: u16 = 556;

/// The width of text at size 1.
pub(super) fn width(text: &str, is_bold: bool) -> f32 {
    let widths = if is_bold { BOLD } else { PLAIN };
    let of = |character| {
        let entry = widths.iter().find(|(_, own)| own.contains(character));
        f32::from(entry.map_or(USUAL, |entry| entry.0)) / 1000.0
    };
    text.chars().map(of).sum()
}

/// The byte that stands for a character, if the font has it.
pub(super) fn byte(character: char) -> Option<u8> {
    let mut text = [0; 4];
    let (bytes, _, is_lacking) = WINDOWS_1252.encode(character.encode_utf8(&mut text));
    (!is_lacking).then(|| bytes[0])
}

/// The first character of a text that the font cannot show.
pub(crate) fn lacks(text: &str) -> Option<char> {
    text.chars().find(|&character| byte(character).is_none())
}

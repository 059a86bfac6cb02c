//! The grids in a field, shuffled and put back in the same layout.

use super::text::BLANKS;
use super::{Name, Options, Raw, Terms, as_text, field};
use crate::grid::{Grid, Shuffle};

/// A field with each grid that has these terms shuffled, unless it has none. Its other text stays if every cell
/// is one character. If not, it becomes its last grid on one line, in quotes if it is JSON.
pub(crate) fn rewritten(value: Raw, terms: Terms, shuffle: &Shuffle) -> Option<Vec<u8>> {
    let (bytes, is_json) = (value.bytes(), matches!(value, Raw::Json(_)));
    if bytes.len() < terms.shape?.cells() {
        return None;
    }
    let options = Options::with_terms(terms);
    let entries = field::entries(&Name::default(), &as_text(bytes), &options);
    let both = entries.iter().map(|own| [Some(own), own.answer.as_deref()]);
    let grids = both.flatten().flatten().flat_map(|entry| &entry.grid);
    let changes = Vec::from_iter(grids.filter_map(|old| Some((old, shuffle.of(old)?))));
    let ((_, last), mut text) = (changes.last()?, bytes.to_vec());
    let are_all_replaced = changes.iter().all(|(old, new)| {
        let mut blanks = BLANKS.iter().chain(b"0");
        blanks.any(|&blank| replace(bytes, &mut text, old, new, blank))
    });
    if !are_all_replaced {
        let symbols = last.symbols();
        let cells = Vec::from_iter(last.numbers().iter().map(|&number| symbols.of(number)));
        text = cells.join(if symbols.are_wide() { " " } else { "" }).into();
    }
    // A number in JSON cannot start with 0.
    if is_json && (!are_all_replaced || text[0] == b'0') {
        text = [b"\"", &text[..], b"\""].concat();
    }
    Some(text)
}

/// Writes `new` into `text` wherever `original` spells `old` with this blank. False if it nowhere does.
fn replace(original: &[u8], text: &mut [u8], old: &Grid, new: &Grid, blank: u8) -> bool {
    let symbols = old.symbols();
    let number = |byte: u8| symbols.value_of(byte).or((byte == blank).then_some(0));
    let cell = |at: usize| Some((at, number(original[at])?));
    let (places, numbers): (Vec<_>, Vec<_>) = (0..original.len()).filter_map(cell).unzip();
    let mut is_found = false;
    for (start, window) in numbers.windows(old.numbers().len()).enumerate() {
        if window == old.numbers() && !symbols.are_wide() {
            for (&at, &number) in places[start..].iter().zip(new.numbers()) {
                text[at] = match number {
                    0 => blank,
                    _ => symbols.of(number).as_bytes()[0],
                };
            }
            is_found = true;
        }
    }
    is_found
}

//! The grids in a field, shuffled and put back in the same layout.

use super::entry::{Context, Found};
use super::field;
use super::field_name::Name;
use super::lines::as_text;
use super::options::Options;
use super::text::BLANKS;
use crate::grid::Grid;
use crate::grid::equivalence::Shuffle;
use crate::read::notation::Terms;

/// A field with each grid that has these terms shuffled, unless it has none. Its other text stays if every cell
/// is one character. If not, it becomes its last grid on one line, in quotes if it `is_json`.
pub(crate) fn rewritten(
    bytes: &[u8],
    is_json: bool,
    terms: Terms,
    shuffle: &Shuffle,
) -> Option<Vec<u8>> {
    if bytes.len() < terms.shape?.cells() {
        return None;
    }
    let (options, mut found) = (
        Options {
            terms,
            ..Options::default()
        },
        Found::default(),
    );
    field::read(
        &Name::default(),
        &as_text(bytes),
        0,
        0,
        &mut Context::new(&options),
        &mut found,
    );
    let entries = found
        .entries
        .iter()
        .flat_map(|entry| std::iter::once(entry).chain(entry.answer.as_deref()));
    let grids = entries.filter_map(|entry| entry.grid.as_ref().ok());
    let changes = Vec::from_iter(grids.filter_map(|old| Some((old, shuffle.of(old)?))));
    let ((_, last), mut text) = (changes.last()?, bytes.to_vec());
    let are_all_replaced = changes.iter().all(|(old, new)| {
        BLANKS
            .iter()
            .chain(b"0")
            .any(|&blank| replace(bytes, &mut text, old, new, blank))
    });
    // A number in JSON cannot start with 0.
    let quote = if is_json && (!are_all_replaced || text[0] == b'0') {
        "\""
    } else {
        ""
    };
    if !are_all_replaced {
        let symbols = Vec::from_iter(
            last.numbers()
                .iter()
                .map(|&number| last.symbols().of(number)),
        );
        text = symbols
            .join(if last.symbols().are_wide() { " " } else { "" })
            .into();
    }
    Some([quote.as_bytes(), &text, quote.as_bytes()].concat())
}

/// Writes `new` into `text` wherever `original` spells `old` with this blank. False if it nowhere does.
fn replace(original: &[u8], text: &mut [u8], old: &Grid, new: &Grid, blank: u8) -> bool {
    let symbols = old.symbols();
    let number = |at: usize| {
        symbols
            .value_of(original[at])
            .or((original[at] == blank).then_some(0))
    };
    let cells = Vec::from_iter((0..original.len()).filter(|&at| number(at).is_some()));
    let spells_old = |places: &&[usize]| {
        places
            .iter()
            .flat_map(|&at| number(at))
            .eq(old.numbers().iter().copied())
    };
    let mut is_found = false;
    for places in cells
        .windows(old.numbers().len())
        .filter(spells_old)
        .filter(|_| !symbols.are_wide())
    {
        for (&at, &number) in places.iter().zip(new.numbers()) {
            text[at] = if number == 0 {
                blank
            } else {
                symbols.of(number).as_bytes()[0]
            };
        }
        is_found = true;
    }
    is_found
}

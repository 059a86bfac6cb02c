//! The standard grids in a field, replaced by others in the same layout.

use super::entry::{Context, Found};
use super::field;
use super::field_name::Name;
use super::lines::as_text;
use super::options::Options;
use crate::grid::board::{Board, Cell};

/// A field with each of its grids changed, unless it has none. Its other text stays if every cell is one character.
/// If not, it becomes its last grid on one line, in quotes if it `is_json`.
pub(crate) fn rewritten(
    bytes: &[u8],
    is_json: bool,
    change: &dyn Fn(&Board) -> Board,
) -> Option<Vec<u8>> {
    if bytes.len() < Cell::COUNT {
        return None;
    }
    let (options, mut found) = (Options::default(), Found::default());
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
    let boards = Vec::from_iter(entries.filter_map(|entry| entry.grid.as_ref().ok()?.board()));
    let (last, mut text) = (*boards.last()?, bytes.to_vec());
    let are_all_replaced = boards.iter().all(|board| {
        b".0_-*xX?"
            .iter()
            .any(|&blank| replace(bytes, &mut text, board, &change(board), blank))
    });
    let quote = if is_json { "\"" } else { "" };
    Some(if are_all_replaced {
        text
    } else {
        format!("{quote}{}{quote}", change(last)).into()
    })
}

/// Writes `new` into `text` wherever `original` spells `old` with this blank. False if it nowhere does.
fn replace(original: &[u8], text: &mut [u8], old: &Board, new: &Board, blank: u8) -> bool {
    let symbol = |&number: &u8| if number == 0 { blank } else { b'0' + number };
    let cells = Vec::from_iter(
        (0..original.len())
            .filter(|&at| matches!(original[at], b'1'..=b'9') || original[at] == blank),
    );
    let spells_old = |places: &&[usize]| {
        places
            .iter()
            .map(|&at| original[at])
            .eq(old.numbers().iter().map(symbol))
    };
    let mut is_found = false;
    for places in cells.windows(Cell::COUNT).filter(spells_old) {
        places
            .iter()
            .zip(new.numbers())
            .for_each(|(&at, number)| text[at] = symbol(number));
        is_found = true;
    }
    is_found
}

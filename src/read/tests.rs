//! Where a source is cut changes nothing, and neither does the shortcut.

use super::{Arrival, Options, Parsed, Record, Sign, Splitter, Uncut, Wanted, parse};
use crate::common::documents::{Document, LAYOUTS, Slip};
use crate::common::writers::board;
use crate::common::{Random, SOLUTION};

/// A text's records, its signs and the number of its pieces.
type Read = (Vec<Record>, Vec<(usize, Sign)>, usize);

/// Reads a text in pieces of about `size()` bytes.
fn read(text: &[u8], wanted: Wanted, mut size: impl FnMut() -> usize) -> Read {
    let options = Options {
        wanted,
        ..Options::default()
    };
    let (mut splitter, mut parsed) = (Splitter::default(), Parsed::default());
    let (mut rest, mut own, mut pieces) = (text, size(), 0);
    while !rest.is_empty() {
        let (part, arrival) = match rest.get(..splitter.wants(own)) {
            Some(part) => (part, Arrival::Flowing),
            None => (rest, Arrival::Ended),
        };
        let Ok(piece) = splitter.cut(Uncut::new(part, arrival, &options), own) else {
            break;
        };
        if let Some(piece) = piece {
            parse(&rest[piece.span.clone()], &piece, &options, &mut parsed);
            (rest, own, pieces) = (&rest[piece.span.end..], size(), pieces + 1);
        }
    }
    // Byte offsets count from the start of a piece, so they are reset before comparing.
    for record in &mut parsed.records {
        record.text = 0..record.text.len() as u32;
    }
    parsed.signs.iter_mut().for_each(|(_, sign)| sign.at = 0);
    (parsed.records, parsed.signs, pieces)
}

#[test]
fn where_a_source_is_cut_changes_nothing() {
    let (mut random, mut pieces, mut records) = (Random::new(1), 0, 0);
    for round in 0..8 * LAYOUTS {
        let mut text = String::new();
        let [second, third] = [0; 2].map(|_| random.below(LAYOUTS));
        let layouts = [round % LAYOUTS, second, third];
        for &layout in &layouts[..1 + round / LAYOUTS % 3] {
            text += &Document::new(layout, 2 + random.below(25), &mut random).text;
            text += random.pick(&["", "\n", "\nA killer:\n", "\n@diagonal\n", "Solution\n"]);
        }
        for _ in 0..random.below(4) {
            text = Slip::new(&text, &mut random).apply(&text);
        }
        let text = text.replace('\n', random.pick(&["\n", "\n", "\r\n", "\r"]));
        let wanted = random.pick(&[Wanted::Puzzles, Wanted::Pairs]);
        let whole = read(text.as_bytes(), wanted, || 1 << 30);
        for most in [100, 1000, 6000] {
            let cut = read(text.as_bytes(), wanted, || 1 + random.below(most));
            assert!(whole.0 == cut.0 && whole.1 == cut.1, "{most}:\n{text}");
            (pieces, records) = (pieces + cut.2, records + cut.0.len());
        }
    }
    assert!(10 * pieces > records, "{pieces} for {records}");
}

#[test]
fn bare_lines_are_read_as_they_would_be_with_a_space_after_each() {
    let mut random = Random::new(2);
    let others = [
        "",
        "# note",
        "Solution",
        "@diagonal",
        "unsolvable",
        SOLUTION,
        &SOLUTION[1..],
    ];
    let line = |_| match random.below(6) {
        0 => random.pick(&others).into(),
        _ => board(&mut random).replace('.', random.pick(&[".", "0", "_", "x"])),
    };
    let lines = Vec::from_iter((0..3000).map(line));
    for wanted in [Wanted::Puzzles, Wanted::Pairs] {
        let [bare, spaced] = ["\n", " \n"].map(|ending| {
            let (records, ..) = read(lines.join(ending).as_bytes(), wanted, || 1 << 30);
            let grids = |own: Record| (own.line, own.puzzle.ok(), own.answer.map(Result::ok));
            Vec::from_iter(records.into_iter().map(grids))
        });
        assert!(bare.len() > 2500 && bare == spaced);
    }
}

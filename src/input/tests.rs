//! However a text is cut, and whether or not shortcuts are taken, it gives the same records.

use serde_json::{Value, json};

use super::{Options, Reader, Record, Remark, Wanted, Yield};
use crate::common::documents::{Document, LAYOUTS, Slip};
use crate::common::sizes::{SIZED_LAYOUTS, Sized};
use crate::common::writers::{FAMILIES, Writer, board};
use crate::common::{Random, SOLUTION};

fn read<'a>(
    blocks: impl IntoIterator<Item = &'a [u8]>,
    options: Options,
) -> (Vec<Record>, Vec<Remark>) {
    let (mut reader, mut records, mut remarks) = (Reader::new(options), Vec::new(), Vec::new());
    let out = &mut Yield {
        records: &mut records,
        remarks: &mut remarks,
    };
    blocks
        .into_iter()
        .for_each(|block| reader.read(block, out).unwrap());
    reader.end(out).unwrap();
    (records, remarks)
}

const PROSE: &str = concat!(
    include_str!("../../docs/commands.md"),
    include_str!("../../docs/input.md")
);

#[test]
fn the_shortcuts_and_the_general_path_agree() {
    let mut random = Random::new(10);
    for round in 0..40 * LAYOUTS {
        let mut text = Document::new(round % LAYOUTS, 9, &mut random).text;
        // Boards with empty rows or no blank, and a second layout straight after the first.
        let writer = Writer::new(random.below(FAMILIES), &mut random);
        text.extend((1..9).map(|number| writer.write(&board(&mut random), number)));
        let other = Sized::full(2, 2 + round % 4, &mut random).thinned(60, &mut random);
        text.extend(other.written(random.below(SIZED_LAYOUTS), "", 1));
        text.extend((1..5).map(|number| writer.write(&board(&mut random), number)));
        for _ in 0..round % 4 {
            let at = text
                .match_indices('\n')
                .nth(random.below(40))
                .map_or(0, |(at, _)| at + 1);
            let prose = PROSE
                .split_inclusive('\n')
                .skip(random.below(PROSE.lines().count()))
                .take(12);
            text.insert_str(at, &String::from_iter(prose));
        }
        for _ in 0..random.below(3) {
            text = Slip::new(&text, &mut random).apply(&text);
        }
        let options = Options {
            wanted: random.pick(&[Wanted::Puzzles, Wanted::Pairs]),
            keeps_objects: round % 3 == 0,
            ..Options::default()
        };
        let general = read(
            [text.as_bytes()],
            Options {
                takes_shortcuts: false,
                ..options.clone()
            },
        );
        for size in [text.len(), 1 + random.below(300)] {
            assert_eq!(
                read(text.as_bytes().chunks(size), options.clone()),
                general,
                "{size}\n{text}"
            );
        }
    }
}

#[test]
fn a_list_on_a_very_long_line_is_read_as_it_comes() {
    let mut random = Random::new(11);
    let puzzles: Vec<String> = (0..10_000).map(|_| board(&mut random)).collect();
    let objects = puzzles
        .iter()
        .map(|puzzle| json!({"note": "é ]\" ".repeat(random.below(9)), "puzzle": puzzle}));
    for list in [json!(puzzles), Value::from_iter(objects)] {
        let (text, mut records) = (list.to_string(), Vec::new());
        let (records_of_all, _) = read(text.as_bytes().chunks(70_001), Options::default());
        assert!(
            records_of_all
                .iter()
                .map(|record| record.board().unwrap().to_string())
                .eq(puzzles.iter().cloned())
        );
        let out = &mut Yield {
            records: &mut records,
            remarks: &mut Vec::new(),
        };
        Reader::new(Options::default())
            .read(text.as_bytes(), out)
            .unwrap();
        assert!(records.len() > puzzles.len() / 2);
    }
}

/// Any JSON that holds no grid, with all that could mislead a reader of other brackets.
fn clutter(depth: usize, random: &mut Random) -> Value {
    let text = |random: &mut Random| -> String {
        (0..random.below(8))
            .map(|_| {
                random.pick(&[
                    "\"", "\\", "'", " # a", "//", "]", "}", "{", ":", "\n", "é", "😀", "word", ",",
                ])
            })
            .collect()
    };
    match random.below(if depth == 0 { 3 } else { 5 }) {
        0 => random
            .pick(&[&json!(null), &json!(true), &json!(-1.5e30), &json!(12)])
            .clone(),
        1 | 2 => json!(text(random)),
        3 => (0..random.below(4))
            .map(|_| clutter(depth - 1, random))
            .collect(),
        _ => (0..random.below(4))
            .map(|_| (text(random), clutter(depth - 1, random)))
            .collect(),
    }
}

#[test]
fn json_means_what_it_means_to_a_json_parser() {
    let mut random = Random::new(12);
    for _ in 0..2000 {
        let object = |_| json!({"a": clutter(3, &mut random), "puzzle": board(&mut random), "b": clutter(3, &mut random), "answer": SOLUTION, "c": clutter(3, &mut random)});
        let objects: Vec<Value> = (0..3).map(object).collect();
        let lines: String = objects.iter().map(|object| format!("{object}\n")).collect();
        for text in [
            lines,
            json!(objects).to_string(),
            format!("{:#}", json!(objects)),
        ] {
            let (records, _) = read(
                [text.as_bytes()],
                Options {
                    wanted: Wanted::Pairs,
                    ..Options::default()
                },
            );
            let puzzles = records
                .iter()
                .map(|record| json!(record.board().map(ToString::to_string)));
            assert!(
                puzzles.eq(objects.iter().map(|object| object["puzzle"].clone())),
                "{text}"
            );
            assert!(
                records
                    .iter()
                    .all(|record| matches!(&record.answer, Some(Ok(answer)) if answer.is_full())),
                "{text}"
            );
        }
    }
}

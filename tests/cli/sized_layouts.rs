//! Other sizes in every layout: read, damaged, and written and read back.

use crate::common::Random;
use crate::common::documents::Slip;
use crate::common::sizes::{ALPHABETS, SIZED_LAYOUTS, Sized};
use crate::program::*;
use crate::slips::convert_each;

const SHAPES: [(usize, usize); 9] = [
    (2, 2),
    (2, 3),
    (2, 4),
    (2, 5),
    (3, 4),
    (3, 5),
    (4, 4),
    (4, 5),
    (5, 5),
];

/// A puzzle in which every value is given, and that has only one solution if it is small.
fn puzzle((height, width): (usize, usize), random: &mut Random) -> (Sized, Sized) {
    loop {
        let full = Sized::full(height, width, random);
        let puzzle = full.thinned(60, random);
        let has_all = (0..=full.side()).all(|value| puzzle.cells.contains(&value));
        if has_all && (full.side() > 9 || puzzle.solutions().len() == 1) {
            return (puzzle, full);
        }
    }
}

#[track_caller]
fn assert_none(misread: Vec<&String>) {
    if let Some(shortest) = misread.iter().min_by_key(|text| text.len()) {
        panic!("{} misread, such as:\n{shortest}", misread.len());
    }
}

/// A file in a layout, and its puzzles as lines.
fn document(layout: usize, count: usize, random: &mut Random) -> (String, Vec<String>) {
    loop {
        let (shape, alphabet) = (random.pick(&SHAPES), random.pick(&ALPHABETS));
        let puzzles = Vec::from_iter((0..count).map(|_| puzzle(shape, random).0));
        let texts = puzzles
            .iter()
            .zip(1..)
            .map(|(puzzle, number)| puzzle.written(layout, alphabet, number));
        // Beside empty places, a zero in a small grid may be one more blank.
        let is_in_doubt =
            alphabet.starts_with('0') && shape.0 * shape.1 < 9 && [8, 9, 15].contains(&layout);
        if let Some(text) = texts.collect::<Option<String>>().filter(|_| !is_in_doubt) {
            return (
                text,
                puzzles.iter().map(|puzzle| puzzle.line(alphabet)).collect(),
            );
        }
    }
}

#[test]
fn every_size_is_read_in_every_layout_and_alphabet() {
    let mut random = Random::new(20);
    let (texts, puzzles): (Vec<String>, Vec<_>) = (0..60 * SIZED_LAYOUTS)
        .map(|round| {
            document(
                round % SIZED_LAYOUTS,
                1 + round / SIZED_LAYOUTS % 3,
                &mut random,
            )
        })
        .unzip();
    let wrong = Vec::from_iter(
        texts
            .iter()
            .zip(puzzles)
            .zip(convert_each(&texts))
            .filter(|((_, puzzles), read)| read.as_ref() != Some(puzzles))
            .map(|((text, _), _)| text),
    );
    assert_none(wrong);
}

#[test]
fn one_slip_never_loses_or_invents_a_puzzle_of_any_size_in_silence() {
    let mut random = Random::new(21);
    let slipped = |round| {
        let (text, puzzles) = document(round % SIZED_LAYOUTS, 2, &mut random);
        let slip = Slip::new(&text, &mut random);
        // A sign that starts a comment puts a line aside on purpose.
        (
            if slip.added == Some('#') {
                text
            } else {
                slip.apply(&text)
            },
            puzzles,
        )
    };
    let (texts, puzzles): (Vec<String>, Vec<_>) = (0..150 * SIZED_LAYOUTS).map(slipped).unzip();
    // It may change a clue, which no reader could tell.
    let cells = |line: &str| -> Vec<String> {
        let line = line.split(" @").next().unwrap_or_default();
        if line.contains(' ') {
            line.split(' ').map(String::from).collect()
        } else {
            line.chars().map(String::from).collect()
        }
    };
    let is_near = |(a, b): (&String, &String)| {
        cells(a).len() == cells(b).len()
            && cells(a)
                .iter()
                .zip(cells(b))
                .filter(|(a, b)| *a != b)
                .count()
                <= 2
    };
    let is_right = |read: &Vec<String>, puzzles: &Vec<String>| {
        read.len() == puzzles.len() && read.iter().zip(puzzles).all(is_near)
    };
    let wrong = texts
        .iter()
        .zip(puzzles)
        .zip(convert_each(&texts))
        .filter(|((_, puzzles), read)| read.as_ref().is_some_and(|read| !is_right(read, puzzles)));
    let wrong = Vec::from_iter(wrong.map(|((text, _), _)| text));
    assert_none(wrong);
}

#[test]
fn all_that_is_written_is_read_back_with_its_boxes_and_symbols() {
    let mut random = Random::new(22);
    let mut input = String::new();
    for (height, width) in SHAPES.into_iter().chain([(3, 2), (4, 2), (2, 6), (6, 4)]) {
        for (alphabet, percent) in ALPHABETS
            .into_iter()
            .zip([0, 70, 100, 10, 65])
            .chain([("", 70), (ALPHABETS[2], 3)])
        {
            let (puzzle, side) = (
                Sized::full(height, width, &mut random).thinned(percent, &mut random),
                height * width,
            );
            let range = if alphabet.is_empty() {
                format!("1-{side}")
            } else {
                format!("{}-{}", &alphabet[..1], &alphabet[side - 1..side])
            };
            input += &format!(
                "{} @box {height}x{width} @symbols {range}\n{PUZZLE}\n",
                puzzle.line(alphabet)
            );
        }
    }
    for command in ["convert", "candidates --propagate none", "solve"] {
        let lines = run(command, &input);
        assert_eq!(
            (lines.lines().len(), lines.code),
            (input.lines().count(), 0),
            "{}",
            lines.err
        );
        let again = run("convert --marks", &lines.out);
        assert_eq!(
            (again.lines().len(), again.code),
            (input.lines().count(), 0),
            "{}",
            again.err
        );
        let drawn = run(
            "convert --marks",
            run(&format!("{command} -f grid"), &input).out,
        );
        drawn.assert(&again.lines(), 0);
    }
    let lines = run("convert", &input);
    assert_eq!(run("solve", &lines.out).out, run("solve", &input).out);
    for format in ["line", "csv", "json"] {
        run("convert", run(&format!("convert -f {format}"), &input).out).assert(&lines.lines(), 0);
    }
    for format in ["csv", "json"] {
        assert_eq!(
            run("verify", run(&format!("solve -f {format}"), &input).out).code,
            0
        );
    }
}

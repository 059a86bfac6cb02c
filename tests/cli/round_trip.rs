//! All that is written as `line`, `grid`, `csv` or `json` reads back as the same puzzle.

use crate::common::Random;
use crate::common::documents::SHAPES;
use crate::common::ruled::Ruled;
use crate::common::sizes::{ALPHABETS, PlainGrid};
use crate::program::*;

/// Puzzles from empty to full, with every kind of boxes and symbols, between standard ones.
fn of_every_size(random: &mut Random) -> String {
    let mut input = String::new();
    for (height, width) in SHAPES.into_iter().chain([(3, 2), (4, 2), (2, 6), (6, 4)]) {
        let (side, kinds) = (
            height * width,
            ALPHABETS.into_iter().zip([0, 70, 100, 10, 65]),
        );
        for (alphabet, percent) in kinds
            .chain([("", 70), (ALPHABETS[2], 3)])
            .filter(|kind| side != 9 || kind.0 != ALPHABETS[2])
        {
            let puzzle = PlainGrid::full(height, width, random).thinned(percent, random);
            let range = match alphabet {
                "" => format!("1-{side}"),
                _ => format!("{}-{}", &alphabet[..1], &alphabet[side - 1..side]),
            };
            input += &format!(
                "{} @box {height}x{width} @symbols {range}\n{PUZZLE}\n",
                puzzle.line(alphabet)
            );
        }
    }
    input
}

/// Killers, jigsaws and others, with a few clues and with none.
fn with_rules(random: &mut Random) -> String {
    let mut input = String::new();
    for (shape, layout) in SHAPES[..6]
        .iter()
        .flat_map(|&shape| [0, 0, 7, 8].map(|layout| (shape, layout)))
    {
        let (_, line) = Ruled::new(shape, random).written(layout, 1);
        let (cells, rules) = line.split_once(" @").unwrap();
        let side = shape.0 * shape.1;
        input += &format!(
            "{line}\n{} @size {side} @{rules}\n",
            if cells.contains(' ') { ". " } else { "." }.repeat(side * side)
        );
    }
    input
}

#[test]
fn a_puzzle_keeps_its_cells_boxes_symbols_and_rules_in_every_format() {
    let mut random = Random::new(22);
    let input = of_every_size(&mut random) + &with_rules(&mut random);
    let lines = run("convert", &input);
    assert_eq!(
        (lines.lines().len(), lines.code),
        (input.lines().count(), 0),
        "{}",
        lines.err
    );
    for (line, typed) in lines.lines().iter().zip(input.lines()) {
        let parts = |line: &'_ str| {
            Vec::from_iter(
                line.split(" @")
                    .map(str::trim)
                    .filter(|part| {
                        !["box", "symbols", "size"]
                            .iter()
                            .any(|term| part.starts_with(term))
                    })
                    .map(String::from),
            )
        };
        assert_eq!(parts(line), parts(typed));
    }
    for format in ["line", "line -H", "grid", "csv", "json"] {
        run("convert", run(&format!("convert -f {format}"), &input).out).assert(&lines.lines(), 0);
    }
    // Each is also read as the only one, with no title and no neighbour.
    let alone = Vec::from_iter(
        lines
            .lines()
            .iter()
            .step_by(3)
            .map(|line| line.parse::<ninefold::Puzzle>().unwrap()),
    );
    for puzzle in alone {
        for text in [puzzle.to_string(), puzzle.draw()] {
            let read = Vec::from_iter(
                ninefold::read(text.as_bytes()).map(|record| record.unwrap().puzzle()),
            );
            assert_eq!(read, std::slice::from_ref(&puzzle), "\n{text}");
        }
    }
}

#[test]
fn solutions_and_pencil_marks_are_the_same_as_lines_and_as_drawings() {
    let input = of_every_size(&mut Random::new(23));
    for command in ["candidates --propagate none", "solve"] {
        let lines = run("convert --marks", run(command, &input).out);
        assert_eq!(
            (lines.lines().len(), lines.code),
            (input.lines().count(), 0),
            "{}",
            lines.err
        );
        run(
            "convert --marks",
            run(&format!("{command} -f grid"), &input).out,
        )
        .assert(&lines.lines(), 0);
    }
    for format in ["csv", "json"] {
        let verdicts = run("verify", run(&format!("solve -f {format}"), &input).out);
        verdicts.assert(&vec!["correct"; input.lines().count()], 0);
    }
}

#[test]
fn a_source_whose_name_speaks_of_a_variant_leaves_no_sign_in_what_is_written() {
    let scratch = Scratch::with(&[(
        "killer solutions.txt",
        &lines(&[&ambiguous(), SOLUTION, &clashing()]),
    )]);
    for format in ["line -H", "grid", "csv", "json"] {
        let written = scratch
            .run(&format!("convert . --ignore-unread -f {format}"))
            .out;
        run("convert", written).assert(&[&ambiguous(), SOLUTION, &clashing()], 0);
    }
}

//! Clues listed as row, column and digit.

use crate::common::documents::clues;
use crate::program::*;

#[test]
fn clues_are_read_in_any_notation_and_from_0_or_1() {
    for base in [0, 1] {
        for (head, form, between, foot) in [
            ("9 9\n", "R C D", "\n", ""),
            ("digit;row;column\n", "D;R;C", "\n", ""),
            (
                "| row | col | value |\n|---|---|---|\n",
                "| R | C | D |",
                "\n",
                "",
            ),
            ("% givens\n", "sudoku(R, C, D).", " ", ""),
            ("", "(R, C, D)", ", ", ""),
            ("", "rRcC=D", " ", ""),
            (
                "<cells>\n",
                "<cell row=\"R\" col=\"C\" value=\"D\"/>",
                "\n",
                "\n</cells>",
            ),
            ("givens = {", "(R, C): D", ", ", "}"),
            ("'(", "(R C D)", " ", ")"),
            (
                "{\"id\": 1, \"clues\": [",
                "{\"col\": C, \"row\": R, \"value\": D}",
                ",",
                "]}",
            ),
        ] {
            let text = format!(
                "{head}{}{foot}\n{HARD}",
                clues(PUZZLE, form, base).join(between)
            );
            assert_reads(&text, &[PUZZLE, HARD]);
        }
    }
}

#[test]
fn a_list_that_can_be_read_two_ways_is_refused() {
    let inner: String = SOLUTION
        .char_indices()
        .map(|(i, digit)| {
            if (1..8).contains(&(i / 9)) && (1..8).contains(&(i % 9)) {
                digit
            } else {
                '.'
            }
        })
        .collect();
    let from_zero: String = PUZZLE
        .chars()
        .map(|c| {
            c.to_digit(10)
                .map_or('.', |digit| char::from(b'/' + digit as u8))
        })
        .collect();
    for (list, message) in [
        (clues(&inner, "R,C,D", 0), "may be counted from 0 or from 1"),
        (
            clues(&from_zero, "R,C,D", 0),
            "0 may be a blank or the first digit",
        ),
        (
            clues(PUZZLE, "{\"x\": C, \"y\": R, \"value\": D}", 0),
            "either of which may be the row",
        ),
        (clues(PUZZLE, "D R C", 1), "found triples that clash"),
    ] {
        run("convert", list.join("\n"))
            .assert(&["unreadable"], 2)
            .says(message);
    }
    run("convert", clues(&inner, "R,C,D", 0).join("\n") + "\n0,0,0").assert(&[&inner], 0);
}

#[test]
fn a_few_triples_and_a_list_of_moves_are_no_puzzle() {
    let lines = "lines = [[0,1,2],[3,4,5],[6,7,8],[0,3,6],[1,4,7],[2,5,8],[0,4,8],[2,4,6]]";
    run("convert", format!("{lines}\n1 2 3\n4 5 6\n{PUZZLE}")).assert(&[PUZZLE], 0);
    let moves = clues(HARD, "[R,C,D]", 1).join(",");
    run(
        "convert",
        format!("{{\"moves\": [{moves}], \"grid\": \"{PUZZLE}\"}}"),
    )
    .assert(&[PUZZLE], 0);
}

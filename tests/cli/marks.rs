//! Pencil marks restrict the puzzle.

use crate::common::writers::rows;
use crate::program::*;

/// Each cell may hold its digit of `SOLUTION` and the next `more`, going round.
fn groups(more: u8) -> Vec<String> {
    let group = |digit: u8| {
        String::from_iter(
            (b'1'..=b'9')
                .filter(|other| (9 + other - digit) % 9 <= more)
                .map(char::from),
        )
    };
    SOLUTION.bytes().map(group).collect()
}

/// The clues of `ambiguous()`, with the cells that it has lost limited to their digit or one that a clue rules out.
fn marks_for_one_solution() -> Vec<String> {
    let group = |(loose, tight): (char, char)| match (loose, tight) {
        (_, '.') => "123456789".into(),
        ('.', '4') => "49".into(),
        ('.', digit) => format!("1{digit}"),
        (digit, _) => digit.into(),
    };
    ambiguous().chars().zip(PUZZLE.chars()).map(group).collect()
}

pub fn sukaku(groups: &[String], blank: char) -> String {
    groups
        .iter()
        .flat_map(|group| {
            ('1'..='9').map(|digit| if group.contains(digit) { digit } else { blank })
        })
        .collect()
}

fn forms(groups: &[String]) -> [String; 4] {
    let nine_lines = Vec::from_iter(groups.chunks(9).map(|row| sukaku(row, '0'))).join("\n");
    [
        groups.join(" "),
        Vec::from_iter(groups.chunks(9).map(|row| row.join("  "))).join("\n"),
        sukaku(groups, '.'),
        nine_lines,
    ]
}

#[test]
fn marks_that_leave_one_solution_do_so_for_every_command() {
    run("check", ambiguous()).assert(&["multiple"], 1);
    for form in forms(&marks_for_one_solution()) {
        for command in [
            "solve",
            "solve --all",
            "solve --engine classic",
            "solve --propagate hidden",
        ] {
            assert_eq!(run(command, &form).assert(&[SOLUTION], 0).err, "");
        }
        run("check", &form).assert(&["unique"], 0);
        run("count", &form).assert(&["1"], 0);
        for command in ["hint", "rate", "explain"] {
            assert_eq!(run(command, &form).code, 0);
        }
    }
}

#[test]
fn solutions_under_marks_come_smallest_first() {
    let text = sukaku(&groups(2), '.');
    let all = run("solve --all", &text);
    let mut by_strategy = Vec::from_iter(
        run("solve --all --propagate hidden", &text)
            .lines()
            .into_iter()
            .map(String::from),
    );
    by_strategy.sort();
    assert!(by_strategy.len() > 2);
    assert_eq!(all.lines(), by_strategy);
    run("solve", &text)
        .assert(&all.lines()[..1], 0)
        .says("the smallest");
    run("count", &text).assert(&[&by_strategy.len().to_string()], 0);
}

#[test]
fn hodokus_deleted_candidates_are_gone() {
    run(
        "check",
        format!(":0000:x:{PUZZLE}:111 213::\n:0000:x:{PUZZLE}:111 511::"),
    )
    .assert(&["unique", "unsolvable"], 1);
}

#[test]
fn verify_holds_an_answer_to_the_marks() {
    let others = run("solve --all", ambiguous());
    let judged = run(
        "verify",
        String::from_iter(others.lines().iter().map(|answer| {
            format!(
                "{{\"puzzle\": \"{}\", \"answer\": \"{answer}\"}}\n",
                marks_for_one_solution().join(" ")
            )
        })),
    );
    assert_eq!(judged.out.matches("correct").count(), 1);
    assert_eq!(
        judged.out.matches("is not among its pencil marks").count(),
        others.lines().len() - 1
    );
}

#[test]
fn convert_keeps_marks_that_restrict_in_any_form() {
    let ([line, grid, one, nine], kept) = (
        forms(&marks_for_one_solution()),
        sukaku(&marks_for_one_solution(), '.'),
    );
    for form in [line, grid] {
        run("convert --clues-only", &form).assert(&[&ambiguous()], 0);
        assert_eq!(run("convert", &form).assert(&[&kept], 0).err, "");
    }
    for form in [one, nine] {
        run("convert", &form).assert(&[&kept], 0);
    }
    for format in ["grid", "csv", "json"] {
        run(
            "convert --marks",
            run(&format!("convert -f {format}"), &kept).out,
        )
        .assert(&[&kept], 0);
    }
    assert_eq!(
        run("convert", run("candidates --propagate none", HARD).out).err,
        ""
    );
}

#[test]
fn plain_pencil_marks_follow_nothing_up() {
    let plain = run(
        "candidates --propagate none",
        format!("{:.<81}", "12345678"),
    );
    let groups = Vec::from_iter(plain.out.split_whitespace());
    assert_eq!(
        [groups[8], groups[17], groups[80]],
        ["9", "1234569", "123456789"]
    );
    run("candidates --propagate none", clashing()).assert(&["unsolvable"], 1);
}

#[test]
fn a_cell_with_no_marks_and_a_damaged_sukaku_are_pointed_out() {
    let mut groups = groups(2);
    let nine_lines = forms(&groups)[3].clone();
    run("check", &nine_lines[82..])
        .assert(&["unreadable"], 2)
        .says("8 lines of a Sukaku");
    run("check", sukaku(&groups, '.').replacen('.', "9", 1))
        .assert(&["unreadable"], 2)
        .says("place for a 1");
    groups[8] = "_".into();
    run("check", &forms(&groups)[1])
        .assert(&["unreadable"], 2)
        .says("at r1c9");
    run("solve", sukaku(&groups, '.'))
        .assert(&["unsolvable"], 1)
        .says("r1c9 has no candidate");
    assert_eq!(
        rows(&run("convert", "123456789".repeat(9)).out)[0],
        "123456789"
    );
}

#[test]
fn marks_that_restrict_a_puzzle_are_written_with_it() {
    let plain = run("candidates --propagate none", ambiguous()).out;
    let mut groups = Vec::from_iter(plain.split_whitespace());
    let open = groups.iter().position(|group| group.len() > 2).unwrap();
    groups[open] = &groups[open][1..];
    let marks = groups.join(" ");
    let kept = run("convert", &marks).out.trim().to_owned();
    assert_eq!(kept.len(), 729);
    run("convert", &kept).assert(&[&kept], 0);
    assert_eq!(run("count -f json", &marks).json()[0]["puzzle"], kept);
    assert_eq!(run("filter -f json", &marks).json()[0]["puzzle"], kept);
    assert_eq!(
        run("convert --clues-only", &marks).out,
        run("convert", &plain).out
    );
    assert_eq!(run("convert", &plain).out.len(), 82);
}

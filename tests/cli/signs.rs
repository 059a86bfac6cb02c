//! A record with a sign of a rule that was not read gets no verdict that may be false.

use serde_json::json;

use crate::common::writers::rows;
use crate::program::*;

/// Each text with a puzzle, and what its message points at.
fn signed(puzzle: &str) -> Vec<(String, &'static str)> {
    let grid = rows(puzzle).join("\n");
    let table = "0 2 0 0 2 0 1 2\n".repeat(9);
    vec![
        (format!("Anti-Knight\n\n{grid}"), "'Knight' on line 1"),
        (format!("# A windoku\n{puzzle}"), "with @windoku"),
        (format!("{puzzle}  # Sudoku X"), "with @diagonal"),
        (
            format!("{grid}\nDigits rise along each thermometer."),
            "'thermometer' on line 10",
        ),
        (format!("solver --givens={puzzle} --kropki"), "'kropki'"),
        (
            format!("{grid}\n\n{table}"),
            "a table of about the grid's size on line 11",
        ),
        (format!("id,type,puzzle\n1,killer,{puzzle}"), "with @cage"),
        (format!("puzzle,variant\n{puzzle},ouroboros"), "'ouroboros'"),
        (
            json!({"puzzle": puzzle, "diagonal": true}).to_string(),
            "'diagonal'",
        ),
        (
            json!({"puzzle": puzzle, "cages": [{"sum": 3, "cells": [[0, 0], [0, 1]]}]}).to_string(),
            "'cages'",
        ),
        (
            json!({"rules": [{"name": "AntiKing"}], "all": [{"grid": puzzle}]}).to_string(),
            "'King'",
        ),
    ]
}

#[test]
fn a_puzzle_that_is_improper_without_the_rule_is_unsupported_unless_the_flag_is_given() {
    for (puzzle, verdict) in [(ambiguous(), "multiple"), (clashing(), "unsolvable")] {
        for (text, message) in signed(&puzzle) {
            for command in ["check", "convert", "count"] {
                run(command, &text)
                    .assert(&["unsupported"], 2)
                    .says(message)
                    .says("--ignore-unread");
            }
            run("check --ignore-unread", &text).assert(&[verdict], 1);
        }
    }
}

#[test]
fn a_puzzle_with_one_solution_stands_unless_another_is_stored() {
    for (text, _) in signed(PUZZLE) {
        assert_eq!(run("solve", text).assert(&[SOLUTION], 0).err, "");
    }
    let table = format!(
        "puzzle,solution,type\n{PUZZLE},{SOLUTION},jigsaw\n{HARD},{SOLUTION},jigsaw\n{HARD},{SOLUTION},easy"
    );
    run("check", table)
        .assert(&["unique", "unsupported", "unique"], 2)
        .says("than the one stored");
}

#[test]
fn a_files_name_and_a_heading_hold_for_all_that_follows_them() {
    let many = lines(&[PUZZLE; 9000]) + &ambiguous();
    let scratch = Scratch::with(&[
        ("killer-level.txt", &many),
        ("a", &format!("{}\n\nHypers\n{many}", ambiguous())),
    ]);
    let ran = scratch.run("check killer-level.txt");
    assert_eq!(
        (
            &ran.says("'killer' in the file's name").lines()[8999..],
            ran.code
        ),
        (&["unique", "unsupported"][..], 2)
    );
    let ran = scratch.run("check a");
    assert_eq!(
        [0, 1, 9001].map(|index| ran.says("'Hypers' on line 3").lines()[index]),
        ["multiple", "unique", "unsupported"]
    );
}

#[test]
fn a_rule_that_was_read_or_is_switched_off_is_no_sign() {
    let loose = ambiguous();
    for text in [
        format!("A killer\n@cage 12 r1c1 r1c2 r1c4\n{loose}\nAnother\n{loose}"),
        format!("puzzle,variant,diagonal\n{loose},classic,0\n{loose},,false"),
        json!([{"puzzle": loose, "cages": [], "rules": "Normal rules apply"}, {"puzzle": loose, "regions": null}]).to_string(),
    ] {
        let ran = run("count", text);
        assert_eq!((ran.lines().len(), ran.code), (2, 0), "{}", ran.err);
    }
}

#[test]
fn rules_in_a_field_of_their_own_are_used() {
    let regions =
        "111222233 141223333 141222333 441555556 441556666 447556866 477999868 777998888 777999988";
    for (text, rules) in [
        (
            format!("type,puzzle\n@diagonal,{PUZZLE}"),
            "@diagonal".into(),
        ),
        (
            json!({"puzzle": PUZZLE, "rules": ["@anti-king", "@odd r1c1"]}).to_string(),
            "@anti-king @odd r1c1".into(),
        ),
        (
            json!({"puzzle": PUZZLE, "regions": regions.replace(' ', "")}).to_string(),
            format!("@regions {regions}"),
        ),
    ] {
        run("convert", text).assert(&[&format!("{PUZZLE} {rules}")], 0);
    }
    run("convert", format!("type,puzzle\n@anti-queen,{PUZZLE}")).assert(&["unreadable"], 2);
}

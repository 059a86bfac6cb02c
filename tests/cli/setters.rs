//! SudokuMaker and ISS, and what a link to f-puzzles keeps.

use serde_json::{Value, json};

use crate::common::SOLUTION;
use crate::program::*;

fn assert_reads_as(text: &str, rules: &str) {
    run("convert --ignore-unread", text).assert(&[run("convert", rules).out.trim_end()], 0);
}

#[test]
fn each_of_iss_items_is_the_rule_that_it_names() {
    for (items, rules) in [
        (
            ".Cage~0~R1C1~R1C2.Whisper~R2C1~R3C1.Whisper~4~R4C1~R5C1",
            "@cage r1c1 r1c2 @whisper r2c1 r3c1 @whisper 4 r4c1 r5c1",
        ),
        (
            ".GreaterThan~R1C2~R1C1~R2C2.Diagonal~1",
            "@less-than r1c1 r1c2 @less-than r2c2 r1c2 @diagonal-up",
        ),
        (
            ".XSum~C2~~27.Sandwich~8~R3.LittleKiller~9~R8C9",
            "@x-sum 27 r9c2-r1c2 @sandwich 8 r3c1-r3c9 @little-killer 9 r8c9-r1c2",
        ),
        (
            ".SumLine~10~R1C1~R1C2~R2C2~LOOP.GlobalMod",
            "@sum-line 10 r1c1 r1c2 r2c2 r1c1 @every-2x2 147 258 369",
        ),
        (
            ".PillArrow~2~R1C2~R1C1~R2C1~R3C1.Quad~R4C4~1~2",
            "@pill-arrow r1c1 r1c2 / r2c1 r3c1 @quadruple 1 2 r4c4 r4c5 r5c4 r5c5",
        ),
        (
            ".Shape~4x4.Pair~CE~_name~R1C1~R1C2~~R3C1~R4C1",
            "@size 4 @pairs 1-2 3-1 r1c1 r1c2 @pairs 1-2 3-1 r3c1 r4c1",
        ),
        (
            ".Regex~LiooMTJ8MjQpLio~R1C1~R2C1~R3C1",
            "@regex .*(12|24).* r1c1-r3c1",
        ),
        (
            ".Or.~R1C1_5~R1C2_5.And.X~R2C1~R2C2.V~R3C1~R3C2.End.End",
            "@either @digit 5 r1c1 @or @digit 5 r1c2 @or @x r2c2 r2c1 @v r3c2 r3c1 @end",
        ),
        (
            ".AntiConsecutive.BlackDot~R1C1~R1C2",
            "@non-consecutive @whisper 2 r1c2 r1c1 @black-dot r1c2 r1c1",
        ),
    ] {
        assert_reads_as(items, rules);
        assert_reads_as(&items.replace('.', "\n."), rules);
        assert_reads_as(
            &format!("https://sigh.github.io/Interactive-Sudoku-Solver/?q={items}"),
            rules,
        );
    }
    run("solve", ".Thermo~R1C1~R1C2.FullRank~C2~26~")
        .assert(&["unsupported"], 2)
        .says("FullRank");
    // Each line may be a puzzle, or half of one.
    run(
        "count",
        ".Thermo~R1C1~R1C2.AntiKing\n\n# More\n.Thermo~R3C1~R3C2.AntiKing",
    )
    .assert(&["unsupported"; 2], 2);
}

fn sudokumaker(constraints: Value, clues: &str) -> String {
    let cells = clues
        .bytes()
        .zip(SOLUTION.bytes())
        .map(|(clue, digit)| json!({"value": digit - b'0', "given": clue == digit}));
    let regions = Value::from_iter((0..81).map(|cell| cell / 27 * 3 + cell % 9 / 3));
    let constraints = [
        &[json!({"type": 0}), json!({"type": 1, "regions": regions})][..],
        constraints.as_array().unwrap(),
    ]
    .concat();
    let puzzle = json!({"name": "Dawn", "author": "A setter", "cells": Value::from_iter(cells), "constraints": constraints});
    let json = json!({"formatVersion": "1.5.0", "puzzle": puzzle}).to_string();
    format!(
        "https://sudokumaker.app/?puzzle={}",
        lz_str::compress_to_encoded_uri_component(&json)
    )
}

#[test]
fn sudokumakers_rules_are_read_and_its_scripts_are_signs() {
    let empty = &".".repeat(81);
    let constraints = json!([
        {"type": 200, "clues": [{"value": 1, "edge": 1}, {"value": 3, "edge": 27}], "negative": []},
        {"type": 303, "clues": [{"corner": 11, "digits": [3, 5]}]},
        {"type": 406, "lines": [[0, 10, 20]], "groups": [682, 340]},
        {"type": 500, "clues": [{"value": 9, "outerCell": 3, "diagonal": 1}]},
        {"type": 504, "clues": [{"value": 4, "outerCell": 21}]},
        {"type": 13, "disabled": true},
    ]);
    let rules = "@white-dot r1c1 r1c2 @white-dot 3 r2c1 r3c1 @quadruple 3 5 r1c1 r1c2 r2c1 r2c2 @entropic 13579 2468 r1c1-r3c3 \
        @little-killer 9 r1c2-r2c1 @numbered-room 4 r1c9-r1c1";
    assert_reads_as(&sudokumaker(constraints, empty), rules);
    let script = json!([{"type": 1000, "definition": {"name": "Mine"}}]);
    run("solve", sudokumaker(script.clone(), PUZZLE)).assert(&[SOLUTION], 0);
    run("solve", sudokumaker(script, empty))
        .assert(&["unsupported"], 2)
        .says("the script 'Mine'");
    run("solve", sudokumaker(json!([{"type": 304}]), PUZZLE))
        .assert(&["unsupported"], 2)
        .says("look-and-say");
}

#[test]
fn a_link_to_fpuzzles_keeps_what_came_with_its_puzzle() {
    let json_of = |text: &str| -> Value {
        let link = run("convert -f fpuzzles", text).out;
        let units =
            lz_str::decompress_from_base64(link.trim_end().split_once('=').unwrap().1).unwrap();
        serde_json::from_str(&String::from_utf16(&units).unwrap()).unwrap()
    };
    let mut json = json_of(&sudokumaker(
        json!([{"type": 401, "lines": [[0, 1]], "minDifference": 1}]),
        PUZZLE,
    ));
    assert_eq!(
        (&json["title"], &json["author"]),
        (&json!("Dawn"), &json!("A setter"))
    );
    assert_eq!(
        json["solution"],
        Value::from_iter(SOLUTION.bytes().map(|digit| digit - b'0'))
    );
    assert_eq!(
        json["ruleset"],
        "whisper: neighbours on it differ by 1 or more (at r1c1)."
    );
    json["ruleset"] = format!("Have fun.\n{}", json["ruleset"].as_str().unwrap()).into();
    json["grid"][0][2]["cornerPencilMarks"] = json!([1, 2]);
    assert_eq!(json_of(&json.to_string()), json);
    let marked = json_of(&run("candidates --propagate none -f grid", HARD).out);
    assert!(marked.to_string().contains("centerPencilMarks"));
}

#[test]
fn notes_to_the_site_are_no_rules_and_the_setters_solution_is_the_answer() {
    let grid = ["[{},{},{},{}]"; 4].join(",");
    let json = format!(
        r#"{{"size":4,"grid":[{grid}],"metadata":{{"title":"T"}},"triggereffect":[{{}}],"killercage":[{{"cells":["R1C1","R3C3"],"value":"FOGLIGHT"}}],"solution":"3421213412434312"}}"#
    );
    run("count", &json).assert(&["288"], 0);
    assert_eq!(
        run("verify -f json", &json).json()[0]["answer"],
        "3421213412434312"
    );
}

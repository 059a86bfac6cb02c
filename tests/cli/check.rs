//! `ninefold check`

use serde_json::json;

use crate::program::*;

#[test]
fn check_prints_verdicts_and_fails_unless_all_are_unique() {
    run("check", PUZZLE).assert(&["unique"], 0);
    run("check", lines(&[PUZZLE, &ambiguous()])).assert(&["unique", "multiple"], 1);
    run("check", lines(&[&clashing(), &PUZZLE[1..]])).assert(&["unsolvable", "unreadable"], 2);
}

#[test]
fn minimal_names_just_the_clues_that_can_go() {
    run("check --minimal", HARD).assert(&["unique\tminimal"], 0);
    let padded = format!("{}{}", &run("", HARD).out[..1], &HARD[1..]);
    let without = |i: usize| format!("{}.{}\n", &padded[..i], &padded[i + 1..]);
    let counts = run("count --limit 2", (0..81).map(without).collect::<String>());
    let spare = (0..81).filter(|&i| counts.lines()[i] == "1" && &padded[i..=i] != ".");
    let spare: Vec<String> = spare
        .map(|i| format!("r{}c{}", i / 9 + 1, i % 9 + 1))
        .collect();
    let ran = run("check --minimal -f json", &padded);
    assert_eq!((&ran.json()[0]["removable"], ran.code), (&json!(spare), 1));
}

#[test]
fn why_gives_every_clash_and_the_repairs() {
    let report = &run("check --why -f json", clashing()).json()[0];
    let clash = |unit| json!({"digit": 4, "unit": unit, "cells": ["r1c1", "r1c2"]});
    assert_eq!(report["clashes"], json!([clash("row 1"), clash("box 1")]));
    let repair = json!({"slip": "extra", "cells": ["r1c1"], "text": "remove the 4 at r1c1", "puzzle": PUZZLE});
    assert_eq!(report["repairs"][0], repair);
}

#[test]
fn grids_explain_unasked_and_mark_the_cells() {
    let drawn = run("check -f grid", clashing()).out;
    assert!(
        drawn.contains("│[4][4] . │") && drawn.contains("- remove the 4 at r1c1"),
        "{drawn}"
    );
    let drawn = run("check -f grid", ".".repeat(81)).out;
    assert!(
        drawn.contains("1000+ solutions") && drawn.contains("No repair"),
        "{drawn}"
    );
}

#[test]
fn the_sample_puzzles_are_all_proper() {
    let mut check = command("check puzzles");
    finish(check.current_dir(env!("CARGO_MANIFEST_DIR")), b"").assert(&["unique"; 11], 0);
}

#[test]
fn a_cell_that_is_mistyped_in_a_killer_is_named() {
    let killer = include_str!("../../puzzles/killer.txt");
    let why = |cage| run("check --why", killer.replace("11 r5c1 r6c1", cage));
    why("11 r5c1 r6c2").shows("several cages have r6c2 and no cage has r6c1");
    why("11 r5c1").shows("but no cage has r6c1");
    why("12 r5c1 r6c1").shows("so they are 1 too high");
}

#[test]
fn rules_in_an_argument_of_their_own_are_not_another_puzzle() {
    for arguments in [format!("{PUZZLE} @diagonal"), format!("@diagonal {PUZZLE}")] {
        let ran = run(&format!("check {arguments}"), "");
        ran.assert(&[], 2).says("has only rules");
    }
    run("check @diagonal", "").assert(&["multiple"], 1);
}

//! Other programs' formats.

use serde_json::{Value, json};

use crate::common::Random;
use crate::common::documents::Slip;
use crate::program::*;
use crate::rules::{COUNTS, SAMPLES, counts};
use crate::slips::{convert_each, is_refused};

fn four_by_four(keys: Value) -> Value {
    let mut puzzle = keys;
    (puzzle["size"], puzzle["grid"]) = (4.into(), json!(vec![vec![json!({}); 4]; 4]));
    puzzle
}

#[test]
fn a_link_is_read_wherever_it_stands() {
    run("count", run("convert -f fpuzzles", COUNTS).out).assert(&counts(), 0);
    let (line, link) = (
        run("convert", SAMPLES[0]).out,
        run("convert -f fpuzzles", SAMPLES[0]).out,
    );
    let payload = link.trim().split_once('=').unwrap().1;
    assert!(payload.contains('+'));
    for text in [
        payload.into(),
        payload.replace('+', " "),
        format!("Try [this](https://sudokupad.app/fpuzzles{payload}?setting-nogrid=1) today."),
        format!(
            "sudokupad.app/fpuz{}%3D",
            payload.replace('+', "%2B").replace('/', "%2F")
        ),
        format!("{{\"url\": \"{}\"}}", link.trim()),
        format!("name,puzzle\nmine,{link}"),
    ] {
        run("convert", text).assert(&[line.trim()], 0);
    }
    run(&format!("convert {link}"), "").assert(&[line.trim()], 0);
    run("convert", &link[..link.len() / 2])
        .assert(&["unreadable"], 2)
        .says("damaged or cut off");
    run("convert", format!("N4Ig{}", "A".repeat(20_000)))
        .assert(&["unreadable"], 2)
        .says("limit");
    run("convert -f fpuzzles", "@sum 9 r1c1 r2c5")
        .assert(&["unsupported"], 2)
        .says("no rule like @sum 9 r1c1 r2c5");
}

#[test]
fn json_is_read_in_any_layout_and_never_without_a_rule() {
    let caged = four_by_four(
        json!({"title": "a @diagonal [b", "killercage": [{"cells": ["R1C1", "R1C2"], "value": "3"}], "solution": vec![1; 16]}),
    );
    for text in [
        format!("{caged}\n{caged}"),
        format!("{caged:#}\n{caged:#}"),
        format!("{:#}", json!({"puzzles": [caged, caged]})),
    ] {
        run("count", text).assert(&["48"; 2], 0);
    }
    let cut = format!("{caged:#}");
    run("count", &cut[..cut.len() - 2]).assert(&["unreadable"], 2);
    run(
        "count",
        four_by_four(json!({"sumdot": [{"cells": []}]})).to_string(),
    )
    .assert(&["unreadable"], 2)
    .says("unknown key 'sumdot'");
    run(
        "count",
        four_by_four(json!({"killercage": [{"cells": ["R1C1"], "value": "<3"}]})).to_string(),
    )
    .assert(&["unreadable"], 2)
    .says("'killercage'");
    for (key, value) in [
        ("line", json!([{"lines": [["R1C1", "R1C2"]]}])),
        ("ruleset", json!("No snakes.")),
    ] {
        let text = four_by_four(json!({key: value})).to_string();
        run("count", &text)
            .assert(&["unsupported"], 2)
            .says(&format!("under '{key}'"));
        run("count --ignore-unread", &text).assert(&["288"], 0);
    }
}

/// Each with the puzzle that it is.
fn foreign_strings() -> [(String, String); 5] {
    let jigsaw = run("convert", SAMPLES[1]).out.trim().to_owned();
    let labels = jigsaw.split_once("@regions").unwrap().1.replace(' ', "");
    [
        (format!("3x3:d:k:769:769:1282:{}", "0:".repeat(78)), format!("{} @diagonal @cage 3 r1c1 r1c2 @cage 5 r1c3", ".".repeat(81))),
        (format!("{}{labels}", &jigsaw[..81]), jigsaw),
        ("2x2x:a1_2k3a".into(), ".12...........3. @box 2x2 @diagonal".into()),
        ("4j:1o,l____________".into(), "1............... @regions 1111 2222 3333 4444".into()),
        ("2x2k:p,l____________,10c10c10c10c".into(), "................ @box 2x2 @cage 10 r1c1 r1c2 r1c3 r1c4 @cage 10 r2c1 r2c2 r2c3 r2c4 @cage 10 r3c1 r3c2 r3c3 r3c4 @cage 10 r4c1 r4c2 r4c3 r4c4".into()),
    ]
}

#[test]
fn killer_and_jigsaw_strings_are_read_from_a_file_or_an_argument() {
    for (text, puzzle) in foreign_strings() {
        run("convert", format!("first\t{text}\n{PUZZLE}")).assert(&[&puzzle, PUZZLE], 0);
        run(&format!("convert {text}"), "").assert(&[&puzzle], 0);
    }
    run("convert", format!("{PUZZLE}{SOLUTION}")).assert(&["unreadable"], 2);
    run("convert", format!("3x3:{}", PUZZLE.replace('.', "_"))).assert(&[PUZZLE], 0);
    run("convert 3x3#1234567890", "")
        .assert(&["unreadable"], 2)
        .says("random seed");
}

#[test]
fn a_slip_never_turns_a_variant_into_a_standard_puzzle() {
    let mut random = Random::new(40);
    let [killer, jigsaw, _, _, solo] = foreign_strings().map(|(text, _)| text);
    let sources = [
        killer,
        solo,
        run("convert", SAMPLES[0]).out,
        run("convert -f fpuzzles", SAMPLES[0]).out,
        COUNTS.split('\t').nth(3).unwrap().into(),
        SAMPLES[0].into(),
    ];
    run("convert", jigsaw.replacen('.', " ", 1)).assert(&["unreadable"], 2);
    let texts = Vec::from_iter(
        (0..2000)
            .map(|round| &sources[round % sources.len()])
            .map(|text| Slip::new(text, &mut random).apply(text)),
    );
    let read = convert_each(&texts);
    assert!(!read.iter().all(|records| is_refused(records)));
    for (text, read) in texts.iter().zip(read) {
        assert!(
            is_refused(&read) || read.iter().all(|line| line.contains('@')),
            "{text}"
        );
    }
}

#[test]
fn links_that_cannot_be_read_say_what_to_export() {
    let long = "N4Ig".repeat(20);
    for (link, cause) in [
        ("https://sudokupad.app/abc123".into(), "no network"),
        ("https://f-puzzles.com/?id=2abcde".into(), "no network"),
        (
            format!("https://sudokupad.app/scl{long}"),
            "draws its rules",
        ),
        (
            format!("https://swaroopg92.github.io/penpa-edit/#m=solve&p={long}"),
            "Penpa+",
        ),
    ] {
        run(&format!("solve {link}"), "")
            .assert(&["unreadable"], 2)
            .says(cause)
            .says("export it for f-puzzles");
    }
    for cited in [
        format!("https://sudokupad.app/abc123\n{PUZZLE}"),
        format!("{PUZZLE}\nhttps://sudokupad.app/abc123"),
    ] {
        run("solve", cited).assert(&[SOLUTION], 0);
    }
}

#[test]
fn rules_after_another_programs_puzzle_hold() {
    let link = run("convert -f fpuzzles", "@size 4 @anti-knight").out;
    let link = link.trim_end();
    let text = format!("{link} @even r1c1\n{link}\n{link} @even r1c1\tdraft\n");
    run("count", text).assert(&["12", "24", "12"], 0);
    run("count", format!("@even r1c1 {link}")).assert(&["unreadable"], 2);
    for (foreign, _) in foreign_strings() {
        let above = run("convert", format!("@even r1c1\n{foreign}"));
        assert!(above.out.contains("@even"), "{foreign}");
        run("convert", format!("{foreign} @even r1c1")).assert(&above.lines(), 0);
    }
}

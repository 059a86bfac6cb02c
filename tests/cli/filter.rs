//! `ninefold filter`

use crate::common::{BEYOND_THE_LADDER, Random};
use crate::program::*;

#[test]
fn each_test_keeps_its_puzzles_and_invert_the_rest() {
    let (ambiguous, clashing) = (ambiguous(), clashing());
    let all = [PUZZLE, &ambiguous, HARD, &clashing];
    for (tests, kept) in [
        ("--verdict unique", vec![PUZZLE, HARD]),
        ("--verdict multiple,unsolvable", vec![&ambiguous, &clashing]),
        ("--clues 28-", vec![HARD, &clashing]),
        ("--clues -27 --verdict unique", vec![PUZZLE]),
        ("--difficulty easy", vec![PUZZLE]),
        ("--rating 1.6-11", vec![HARD]),
    ] {
        run(&format!("filter {tests}"), lines(&all)).assert(&kept, 0);
        let rest = Vec::from_iter(all.into_iter().filter(|puzzle| !kept.contains(puzzle)));
        run(&format!("filter --invert {tests}"), lines(&all)).assert(&rest, 0);
    }
}

#[test]
fn it_ends_with_the_counts_and_a_status() {
    let text = lines(&[PUZZLE, &clashing(), PUZZLE, &ambiguous()]);
    run("filter --distinct --verdict unique --clues 0-27", &text).assert(&[PUZZLE], 0).says("kept 1 of 4; dropped 1 with too few or too many clues, 1 with another verdict, 1 equivalent");
    run("filter --clues 17", &text)
        .assert(&[], 1)
        .says("kept 0 of 4");
    for flags in ["", "-v --clues 17"] {
        run(&format!("filter {flags}"), lines(&[&PUZZLE[1..], HARD]))
            .assert(&[HARD], 2)
            .says("<stdin>:1: ")
            .says("1 unreadable");
    }
}

#[test]
fn lines_and_rows_are_printed_byte_for_byte_under_their_header() {
    let (kept, dropped) = (PUZZLE.replace('.', "0"), ambiguous());
    for (head, row) in [
        ("", "{id}  {}  # note\r\n"),
        ("", "{} {id}\r"),
        ("", "{\"id\":  {id}, \"puzzle\": \"{}\"}\n"),
        (
            "id;quiz;L\u{e9}\r\n",
            "{id};\"{}\";\"caf\u{e9}\nau lait\"\r\n",
        ),
        ("id,puzzle\r\n", "{id},{}\r\n"),
        ("| id | puzzle |\n|---|:--|\n", "| {id} | {} |\n"),
        ("puzzle\n", "{}\n"),
    ] {
        // In Latin-1.
        let text = |puzzles: &dyn Fn(usize) -> Option<String>| {
            let rows = (0..20_000).filter_map(|id| {
                Some(
                    row.replace("{id}", &id.to_string())
                        .replace("{}", &puzzles(id)?),
                )
            });
            Vec::from_iter(
                (head.to_owned() + &String::from_iter(rows))
                    .chars()
                    .map(|c| c as u8),
            )
        };
        let scratch = Scratch::with(&[]);
        scratch.write(
            "in",
            text(&|id| Some([&dropped, &kept, &kept][id % 3].clone())),
        );
        assert_eq!(scratch.run("filter in --clues 27 -j 3 -o out").code, 0);
        assert!(
            std::fs::read(scratch.path().join("out")).unwrap()
                == text(&|id| (id % 3 > 0).then(|| kept.clone())),
            "{row}"
        );
    }
}

#[test]
fn any_other_record_is_printed_as_a_line() {
    for text in [
        run("convert -f grid", lines(&[PUZZLE, HARD])).out,
        format!("[\"{PUZZLE}\", \"{HARD}\"]"),
        format!("[\n\"{PUZZLE}\",\n\"{HARD}\"\n]"),
    ] {
        run("filter", text).assert(&[PUZZLE, HARD], 0);
    }
    let variant = format!("{HARD} @diagonal");
    run(
        "filter",
        format!("@diagonal\n{HARD}\n\n{variant}  # as typed\n"),
    )
    .assert(&[&variant, &format!("{variant}  # as typed")], 0);
}

#[test]
fn a_header_is_repeated_only_when_it_changes() {
    let [a, b] = [
        format!("id,puzzle\n1,{PUZZLE}"),
        format!("quiz,n\n{HARD},2\n"),
    ];
    assert_eq!(
        Scratch::with(&[("a", &a), ("b", &b)])
            .run("filter a a b")
            .out,
        format!("{a}\n1,{PUZZLE}\n{b}")
    );
}

#[test]
fn the_first_of_equivalent_puzzles_is_kept_on_any_threads() {
    let (puzzles, mut random) = (generated(300), Random::new(4));
    let rows = Vec::from_iter((0..20_000).map(|id| (random.below(1 + id / 67), id)));
    let text = Vec::from_iter(
        rows.iter()
            .map(|&(puzzle, id)| format!("{id},{}\n", random.disguise(&puzzles[puzzle]))),
    );
    let excluded = String::from_iter(
        puzzles[..50]
            .iter()
            .map(|puzzle| random.disguise(puzzle) + "\n"),
    );
    let scratch = Scratch::with(&[("train", &text.concat()), ("test", &excluded)]);
    let mut seen = Vec::from_iter((0..300).map(|puzzle| puzzle < 50));
    let expected = String::from_iter(
        rows.iter()
            .filter(|row| !std::mem::replace(&mut seen[row.0], true))
            .map(|row| &*text[row.1]),
    );
    for jobs in [1, 4] {
        assert_eq!(
            scratch
                .run(&format!("filter train --distinct --not-in test -j {jobs}"))
                .out,
            expected
        );
    }
    scratch
        .run("filter train --not-in lost")
        .assert(&[], 2)
        .says("lost");
    scratch
        .run("filter train --not-in test -o test")
        .assert(&[], 2)
        .says("test is an input");
}

#[test]
fn what_cannot_be_judged_is_neither_kept_nor_inverted() {
    let small = "12..3.1.2..3.3.1 @odd r1c1";
    run("filter --verdict unique --clues 4-", small).assert(&[small], 0);
    for flags in ["--distinct", "--distinct -v", "--rating 1-2"] {
        run(&format!("filter {flags}"), small)
            .assert(&[], 2)
            .says("this is a puzzle with other rules");
    }
    run("filter --difficulty extreme", BEYOND_THE_LADDER).assert(&[BEYOND_THE_LADDER], 0);
    run("filter --rating 10.5-10.9", BEYOND_THE_LADDER).assert(&[BEYOND_THE_LADDER], 0);
    run("filter --rating 11- --timeout 0.000001", BEYOND_THE_LADDER)
        .assert(&[], 2)
        .says("lower bound");
}

#[test]
fn filter_copies_to_a_file_of_the_same_kind_and_keeps_columns_in_another() {
    let table = format!("id;puzzle\n7;{PUZZLE}\n");
    let list = format!("[\n{{\"id\": 7,\n\"puzzle\": \"{PUZZLE}\"}}\n]");
    let scratch = Scratch::with(&[("in.csv", &table), ("in.json", &list)]);
    scratch.run("filter in.json -o out.json").assert(&[], 0);
    assert!(scratch.read("out.json").starts_with(r#"{"id":7,"#));
    scratch.run("filter in.csv -o out.csv").assert(&[], 0);
    assert_eq!(scratch.read("out.csv"), table);
    scratch.run("filter in.csv -o out.jsonl").assert(&[], 0);
    assert!(
        scratch
            .read("out.jsonl")
            .starts_with(&format!(r#"{{"id":"7","puzzle":"{PUZZLE}""#))
    );
}

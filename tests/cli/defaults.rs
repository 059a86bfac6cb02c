//! What is done when no flag says otherwise is right, and loses nothing.

use crate::common::BEYOND_THE_LADDER;
use crate::program::*;

#[test]
fn the_extension_chooses_the_format_unless_a_flag_does() {
    let scratch = Scratch::with(&[("in", PUZZLE)]);
    let starts = [
        ("a.csv", "source,"),
        ("a.JSON", "{"),
        ("a.jsonl", "{"),
        ("a.svg", "<svg"),
        ("a.html", "<!"),
        ("a.txt", SOLUTION),
    ];
    for (name, start) in starts {
        scratch.run(&format!("in -o {name}")).assert(&[], 0);
        assert!(scratch.read(name).starts_with(start), "{name}");
    }
    scratch.run("in -o a.csv -f line").assert(&[], 0);
    assert_eq!(scratch.read("a.csv"), lines(&[SOLUTION]));
    scratch
        .run("rate in -o b.svg")
        .assert(&[], 2)
        .says("cannot write svg");
    scratch
        .run("generate -o b.png")
        .assert(&[], 2)
        .says("cannot write png");
    assert_eq!(scratch.count("."), 1 + starts.len());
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

#[test]
fn a_rating_is_exact_unless_a_quick_one_is_asked_for() {
    let rated = |flags: &str| run(&format!("rate -f csv {flags}"), BEYOND_THE_LADDER).out;
    let (exact, quick) = (rated(""), rated("--deep --quick"));
    assert!(
        exact.contains(",10.7,false,") && quick.contains(",10.0,true,"),
        "{exact}{quick}"
    );
    assert_eq!(exact.lines().next(), rated("--quick").lines().next());
    run("filter --rating 10.5- --quick", BEYOND_THE_LADDER)
        .assert(&[], 2)
        .says("only a lower bound");
}

#[test]
fn a_shuffle_reaches_the_grids_in_kept_columns() {
    let rows = |grid: &str| {
        format!(
            "{:?}",
            Vec::from_iter(
                grid.as_bytes()
                    .chunks(9)
                    .map(|row| Vec::from_iter(row.iter().map(|cell| cell.saturating_sub(b'0'))))
            )
        )
    };
    let record = format!(
        r#"{{"id": 1, "puzzle": {}, "solution": "{SOLUTION}", "reply": "Step 1: {SOLUTION}!"}}"#,
        rows(PUZZLE)
    );
    let copies = run(
        "convert --shuffle --copies 3 --seed 1 -f json --keep-columns",
        record,
    )
    .json();
    for copy in &copies {
        let [puzzle, solution] =
            ["ninefold_puzzle", "ninefold_solution"].map(|key| copy[key].as_str().unwrap());
        assert_eq!(copy["puzzle"].to_string(), rows(puzzle).replace(' ', ""));
        assert_eq!(
            (&copy["id"], &copy["solution"], &copy["reply"]),
            (
                &1.into(),
                &solution.into(),
                &format!("Step 1: {solution}!").into()
            )
        );
    }
    assert!(copies.len() == 3 && copies[0]["puzzle"] != copies[1]["puzzle"]);
}

#[cfg(unix)]
#[test]
fn a_replaced_file_keeps_its_owner_and_its_mode() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};
    let scratch = Scratch::with(&[("in", PUZZLE), ("out", "old")]);
    let path = scratch.path().join("out");
    // Only root may give it away. For anyone else it stays their own.
    let _ = chown(&path, Some(1234), Some(5678));
    std::fs::set_permissions(&path, PermissionsExt::from_mode(0o640)).unwrap();
    let facts = || {
        path.metadata()
            .map(|file| (file.uid(), file.gid(), file.mode()))
            .unwrap()
    };
    let before = facts();
    scratch.run("in -o out").assert(&[], 0);
    assert_eq!((facts(), scratch.read("out")), (before, lines(&[SOLUTION])));
}

#[test]
fn the_time_limit_covers_the_setting_up_of_rules() {
    // Propagation alone refutes it, so no search ever looks at the clock.
    let puzzle = "@size 4 @between r1c1-r1c4 @thermo r1c1-r1c4 @sum 3 r1c1 r1c4";
    for command in ["check", "candidates"] {
        run(command, puzzle).assert(&["unsolvable"], 1);
        run(&format!("{command} --timeout 1e-9"), puzzle).assert(&["undecided"], 2);
    }
}

#[test]
fn a_line_that_ends_on_its_first_cell_is_a_loop() {
    let count = |rules: &str| run("count", format!("@size 4 {rules}")).out;
    let square = "r1c2 r1c3 r2c3 r2c2";
    assert_eq!(
        count(&format!("@renban {square} r1c2")),
        count(&format!("@distinct {square}"))
    );
    assert_eq!(
        count(&format!("@region-sum {square} r1c2")),
        count("@equal-sums r1c2 r2c2 / r1c3 r2c3")
    );
    // Three classes cannot take turns round four cells.
    assert_eq!(count(&format!("@modular {square} r1c2")), "0\n");
    assert_ne!(count(&format!("@modular {square}")), "0\n");
}

#[test]
fn a_rule_is_put_in_words_for_its_own_size() {
    let picture = run(
        "convert -f svg",
        "@size 6 @whisper r1c1 r3c3 @lockout r2c1 r5c2 r6c6",
    )
    .out;
    let words = picture
        .split(['<', '>'])
        .step_by(2)
        .collect::<Vec<_>>()
        .join(" ");
    let words = Vec::from_iter(words.split_whitespace()).join(" ");
    assert!(
        words.contains("ends differ by 3 or more") && words.contains("on it differ by 3 or more."),
        "{words}"
    );
}

#[test]
fn a_long_note_stays_within_its_picture() {
    let rules = (1..=9).map(|row| format!("@sum 20 r{row}c1 r{row}c3 r{row}c5 r{row}c7 r{row}c9 "));
    let picture = run("convert -f svg", String::from_iter(rules)).out;
    let longest = picture
        .split(['<', '>'])
        .filter(|text| text.contains("c9"))
        .map(str::len)
        .max();
    // The picture is 36 of the note's ems wide, and a digit takes 0.556 em.
    assert!((50..=64).contains(&longest.unwrap()), "{longest:?}");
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

fn with_variable(arguments: &str, name: &str, value: &str) -> String {
    let mut command = command(arguments);
    finish(
        command.env_remove("NO_COLOR").env(name, value),
        PUZZLE.as_bytes(),
    )
    .out
}

#[test]
fn colour_can_be_forced_on_a_drawing_in_a_pipe() {
    assert!(with_variable("solve -f grid", "CLICOLOR_FORCE", "1").contains("\x1b[1m"));
    assert_eq!(
        with_variable("solve", "CLICOLOR_FORCE", "1"),
        lines(&[SOLUTION])
    );
}

#[test]
fn help_follows_the_width_of_the_terminal() {
    let help = with_variable("generate -h", "COLUMNS", "50");
    assert!(
        help.lines().all(|line| line.chars().count() <= 50),
        "{help}"
    );
}

#[test]
fn a_run_that_lacks_some_of_its_input_leaves_the_old_results() {
    let scratch = Scratch::with(&[
        ("two", &lines(&[PUZZLE, HARD])),
        ("one", SOLUTION),
        ("out", "old"),
    ]);
    scratch
        .run("two tow -o out")
        .assert(&[], 2)
        .says("out is left as it was: tow");
    scratch
        .run("verify two --answers one -o out")
        .assert(&[], 2);
    assert_eq!(scratch.read("out"), "old");
}

#[test]
fn options_may_stand_before_the_command() {
    let files = Scratch::with(&[("puzzle", PUZZLE)]);
    files.run("-j 1 check puzzle --minimal -o check");
    assert!(files.read("check").starts_with("unique"));
}

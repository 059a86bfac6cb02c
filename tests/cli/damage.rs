//! Files that must be refused, in whole or in part.

use crate::common::Random;
use crate::common::writers::{FAMILIES, Writer, board, rows};
use crate::program::*;

#[test]
fn one_damaged_record_leaves_the_others_intact() {
    let mut random = Random::new(4);
    for round in 0..50 * FAMILIES {
        let writer = Writer::new(round % FAMILIES, &mut random);
        let mut boards: Vec<String> = (0..3).map(|_| board(&mut random)).collect();
        let (victim, at) = (random.below(3), random.below(81));
        match random.below(2) {
            0 => boards[victim].replace_range(at..=at, random.pick(&["O", "l", "S"])),
            // A short row needs a digit, or it is by definition a rule.
            _ => boards[victim].replace_range(79.., "5"),
        }
        let text: String = boards
            .iter()
            .zip(1..)
            .map(|(board, number)| writer.write(board, number))
            .collect();
        boards[victim] = "unreadable".into();
        // With nothing to show where a grid ends, they stand or fall together.
        if writer.has_no_gaps() && text.lines().any(|row| row.len() == 8) {
            boards = vec!["unreadable".into()];
        }
        let ran = run("convert", format!("{}{text}", writer.head()));
        assert_eq!(
            (ran.code, ran.lines()),
            (2, boards.iter().map(String::as_str).collect()),
            "{writer:?}\n{text}\n{}",
            ran.err
        );
    }
}

#[test]
fn the_message_says_what_was_found_and_points_at_it() {
    let grid = rows(PUZZLE);
    let barred = |board| -> String {
        rows(board)
            .iter()
            .map(|row| format!("{}|{}|{}\n", &row[..3], &row[3..6], &row[6..]))
            .collect()
    };
    let cases = [
        (barred(&SOLUTION[..80]), "found a row of 8 cells"),
        (
            barred(&format!("{}12345678", &PUZZLE[..72])),
            "found a row of 8 cells",
        ),
        (grid.join("\n").replace('.', "+"), "found '+'"),
        (format!("{PUZZLE}1"), "found 82 cells, expected 81"),
        (grid[..8].join("\n"), "found 8 rows, expected 9"),
        (
            format!("{}\n{}", grid.join("\n"), grid[0]),
            "found 10 rows, expected 9",
        ),
        (
            grid.join("\n").replacen("6.", "6..", 1),
            "<stdin>:4: found a row of 10 cells, expected 9",
        ),
        (
            format!("{}\n\n{}", grid[..4].join("\n"), grid[4..].join("\n")),
            "found a gap after row 4",
        ),
        (
            "1 . . 1\n. 4 4 .\n2 . . 2\n. 3 3 .".into(),
            "too unlike a 4×4",
        ),
        (lines(&["1.A....G..3..C.9"; 16]), "too unlike a 16×16"),
        ("1.A....G..3..C.9".repeat(16), "without --size 16"),
        (
            "quizzes,solutions\n4.30021E+78,8.64371E+80".into(),
            "a spreadsheet took its cells for a number",
        ),
        (format!("{} 7", &PUZZLE[1..]), "found 80 cells"),
        (format!("{},{SOLUTION}", &PUZZLE[1..]), "found 80 cells"),
        ("unsolvable".into(), "found the word 'unsolvable'"),
    ];
    for (text, message) in cases {
        run("convert", format!("{HARD}\n{text}\n{HARD}"))
            .says(message)
            .assert(&[HARD, "unreadable", HARD], 2);
    }
    let typo = PUZZLE.replacen('3', "\x1b", 1);
    run("", &typo).says(&format!(
        "    {}\n       ^\n",
        typo.replace('\x1b', "\u{fffd}")
    ));
}

#[test]
fn an_unclosed_bracket_or_quote_does_not_swallow_the_next_record() {
    let object = format!("{{\"puzzle\": \"{PUZZLE}\"}}");
    run("convert", lines(&[&object[..50], &object])).assert(&["unreadable", PUZZLE], 2);
    run(
        "convert",
        format!("name,puzzle\nfine,{HARD}\n\"open,{HARD}\n\"shut\",{HARD}\nfine,{PUZZLE}\n"),
    )
    .assert(&[HARD, "unreadable", PUZZLE], 2)
    .says(":3: found a quote without its partner");
}

#[test]
fn input_past_a_limit_or_with_no_puzzle_is_refused() {
    run(
        "",
        format!("{}{PUZZLE:?}{}", "{\"a\":".repeat(100), "}".repeat(100)),
    )
    .assert(&["unreadable"], 2)
    .says("nested deeper than the limit of 64");
    run("", format!("{PUZZLE}\n{}", "1".repeat(65 << 20)))
        .assert(&[SOLUTION], 2)
        .says(":2: more than the limit of 64 MiB");
    run("", "").assert(&[], 2).says("no puzzle found");
}

#[test]
fn no_bytes_cause_a_panic_or_a_control_character() {
    let (mut random, scratch) = (Random::new(5), Scratch::with(&[]));
    for round in 0..3000 {
        let writer = Writer::new(round % FAMILIES, &mut random);
        let mut bytes = format!(
            "{}{}",
            writer.head(),
            writer.write(&board(&mut random), 1).repeat(2)
        )
        .into_bytes();
        for _ in 0..random.below(12) {
            let (at, other) = (random.below(bytes.len()), bytes[random.below(bytes.len())]);
            match random.below(4) {
                0 => bytes[at] = random.below(256) as u8,
                1 => bytes.insert(at, other),
                2 => bytes.insert(at, random.pick(b"\"'[]{}(),|\n\\: \t")),
                _ => drop(bytes.remove(at)),
            }
        }
        scratch.write(round.to_string(), bytes);
    }
    let ran = scratch.run("verify -f json .");
    assert!(ran.code == 2 && ran.json().len() > 3000, "{}", ran.err);
    assert!(!(ran.out + &ran.err).contains(|c: char| c.is_control() && c != '\n'));
}

#[test]
fn among_one_line_puzzles_a_line_of_their_length_is_one_whatever_it_holds() {
    let letters = HARD.replace('.', "o");
    let wide: String = HARD
        .replace('.', "0")
        .chars()
        .filter_map(|c| char::from_u32(c as u32 + 0xfee0))
        .collect();
    for odd in [&letters, &wide] {
        run("convert", lines(&[odd, PUZZLE, odd])).assert(&["unreadable", PUZZLE, "unreadable"], 2);
    }
    let link = format!("https://example.org/{}", "archive/".repeat(7));
    run("convert", lines(&[PUZZLE, &link, HARD])).assert(&[PUZZLE, HARD], 0);
}

#[test]
fn rows_that_have_run_together_are_reported_and_the_next_is_read() {
    run(
        "convert",
        format!("id,puzzle,clues\n1,{PUZZLE},252,{HARD},25\n3,{HARD},25"),
    )
    .assert(&["unreadable", HARD], 2)
    .says(":2: found 5 fields, expected 3");
}

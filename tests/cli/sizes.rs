//! Sizes other than 9×9.

use crate::common::Random;
use crate::common::sizes::{ALPHABETS, PlainGrid};
use crate::program::*;
use crate::slips::{convert_each, is_refused};

const FOUR: [&str; 2] = ["..2121.412..4.1.", "3421213412434312"];
const TALL_SOLUTION: &str = "562431423156135642614523356214241365";

fn four_by_four(line: &str) -> PlainGrid {
    PlainGrid {
        box_height: 2,
        box_width: 2,
        cells: line
            .chars()
            .map(|c| c.to_digit(10).unwrap_or(0) as usize)
            .collect(),
    }
}

#[test]
fn solutions_are_right_and_the_same_on_any_number_of_threads() {
    let mut random = Random::new(23);
    let puzzles = Vec::from_iter((0..40).map(|round| {
        PlainGrid::full(4, 4 + round % 2, &mut random).thinned(35 + round, &mut random)
    }));
    let input = String::from_iter(
        puzzles
            .iter()
            .map(|puzzle| format!("{}\n{PUZZLE}\n", puzzle.line(""))),
    );
    let one = run("solve -j 1", &input);
    assert_eq!(one.lines().len(), 2 * puzzles.len());
    run("solve -j 5", &input).assert(&one.lines(), 0);
    for (puzzle, pair) in puzzles.iter().zip(one.lines().chunks(2)) {
        assert!(puzzle.is_solved_by(&Vec::from_iter(
            pair[0].split(' ').map(|value| value.parse().unwrap())
        )));
        assert_eq!(pair[1], SOLUTION);
    }
}

#[test]
fn the_empty_four_by_four_has_288_solutions() {
    for text in [
        ".".repeat(16),
        "0".repeat(16),
        "....\n".repeat(4),
        "0 0 0 0\n".repeat(4),
        format!("{:?}", [[0; 4]; 4]),
    ] {
        run("count", text).assert(&["288"], 0);
    }
    let all = run("solve --all", ".".repeat(16));
    assert_eq!(
        std::collections::HashSet::<&str>::from_iter(all.lines()).len(),
        288
    );
}

#[test]
fn a_frame_or_a_flag_sets_the_boxes() {
    let cells = "56243...3.5...56.2.....3.5..142.1..5";
    let stated = format!("{cells} @box 3x2");
    let framed = "56|24|3.\n..|3.|5.\n..|56|.2\n--+--+--\n..|..|.3\n.5|..|14\n2.|1.|.5";
    run("convert", framed).assert(&[&stated], 0);
    run("convert --box 3x2", cells).assert(&[&stated], 0);
    run("solve", &stated).assert(&[TALL_SOLUTION], 0);
    run("verify", TALL_SOLUTION).assert(&["correct"], 0);
    run(
        "convert",
        framed
            .replace("--+--+--\n", "")
            .replace("5.\n", "5.\n\n")
            .replace(".3\n", ".3\n\n"),
    )
    .assert(&["unreadable"], 2)
    .says("--box");
    run("convert", format!("@box 2x2\n{cells}"))
        .assert(&["unreadable"], 2)
        .says("found 36 cells, expected 16");
    run("convert", format!("{cells}\n@box 3x2")).says("stands above its grid");
    run("convert --size 4 --box 3x2", cells).assert(&[], 2);
}

#[test]
fn symbols_that_can_be_read_two_ways_need_the_flag() {
    let mut full = PlainGrid::full(4, 4, &mut Random::new(24));
    let solved = [1, 2].map(|alphabet| full.line(ALPHABETS[alphabet]));
    full.cells.iter_mut().for_each(|value| *value %= 16);
    let line = full.line(ALPHABETS[1]);
    run("solve", &line)
        .assert(&["unreadable"], 2)
        .says("may be 1-9A-G or 0-9A-F; choose with --symbols");
    run("solve --symbols 1-G", &line).assert(&[&solved[0]], 0);
    run("solve --symbols 0-F", &line).assert(&[&solved[0].replace('G', "0")], 0);
    run("solve", &solved[1]).assert(&[&solved[1]], 0);
}

#[test]
fn a_cut_off_puzzle_never_passes_for_a_smaller_one() {
    let mut random = Random::new(25);
    let puzzles = generated(400);
    // Low digits first, as a canonical form has them, are the likeliest to fit a small grid.
    let relabelled = |puzzle: &str| {
        let mut seen = vec!['.'];
        String::from_iter(puzzle.chars().map(|c| {
            seen.extend((!seen.contains(&c)).then_some(c));
            b".123456789"[seen.iter().position(|&known| known == c).unwrap()] as char
        }))
    };
    let cut_off = Vec::from_iter(
        puzzles
            .iter()
            .flat_map(|puzzle| [random.disguise(puzzle), relabelled(puzzle)])
            .flat_map(|puzzle| [16, 36, 64].map(|length| format!("{}\n", &puzzle[..length]))),
    );
    // The few that have just one solution as small grids are small puzzles, wherever they came from.
    let passed = Vec::from_iter(
        convert_each(&cut_off)
            .into_iter()
            .filter(|read| !is_refused(read))
            .flatten(),
    );
    assert!(passed.len() < cut_off.len() / 50);
    assert!(
        run("check", passed.join("\n"))
            .lines()
            .iter()
            .all(|&verdict| verdict == "unique")
    );
    run("count", "1..2....3.......")
        .assert(&["unreadable"], 2)
        .says("use --size 4");
    run("count --size 4", "1..2....3.......").assert(
        &[&four_by_four("1..2....3.......")
            .solutions()
            .len()
            .to_string()],
        0,
    );
    for text in [
        format!("{PUZZLE}\n{}", ".".repeat(16)),
        format!("{}\n{PUZZLE}", ".".repeat(16)),
    ] {
        assert_eq!(run("count", text).says("cut off").code, 2);
    }
    run("check", format!("{PUZZLE}\n....2...4..1...3"))
        .assert(&["unique"; 2], 0)
        .says("could be one that is cut off");
}

#[test]
fn a_table_of_numbers_in_prose_is_no_puzzle() {
    for table in [
        "The confusion matrix is this one:\n3 0 0 1\n0 4 0 0\n0 0 2 0\n1 0 0 4",
        "| won | lost | drawn | byes |\n|---|---|---|---|\n| 3 | 0 | 1 | 0 |\n| 2 | 1 | 0 | 0 |\n| 1 | 2 | 0 | 0 |\n| 0 | 3 | 0 | 1 |",
        "kernel = [[1,0,0,0],[0,0,1,0],[0,1,0,0],[0,0,0,1]]",
        "1 2 3 4\n2 3 4 1\n3 4 1 2\n4 1 2 3",
        "{\"weights\": [0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0]}",
        "Chapter 1 ................ 5\n................\nChapter 2",
    ] {
        let ran = run("convert", table);
        assert!(
            ran.code == 2 && ran.lines().iter().all(|&line| line == "unreadable"),
            "{table}"
        );
    }
}

#[test]
fn rows_can_be_typed_as_arguments() {
    run("solve ..21 21.4 12.. 4.1.", "").assert(&[FOUR[1]], 0);
    run("solve ..BA BA.D AB.. D.A.", "").assert(&["CDBABACDABDCDCAB"], 0);
}

#[test]
fn check_and_verify_give_their_reasons_in_the_puzzles_own_symbols() {
    run("check --why", "B.BABA.DAB..D.A.").assert(&["unsolvable\tB appears twice in row 1 (r1c1 and r1c3); B appears twice in column 1 (r1c1 and r2c1); B appears twice in box 1 (r1c1 and r2c1)"], 1);
    run("check --why --size 4", "12....3........4").assert(
        &["unsolvable\tthe clues at r1c1, r1c2 and r2c3 cannot hold together"],
        1,
    );
    run("check --why", "342121341.4.4.1.").assert(
        &["multiple\t2 solutions; two of them differ at r3c2, r3c4, r4c2 and r4c4; 'ninefold minimize' can add the clues that it lacks"],
        1,
    );
    assert_eq!(
        [
            "........4..11..3",
            "....2......11..3",
            "....2...4...1..3",
            "....2...4..1...3",
            "....2...4..11..."
        ]
        .map(|fewer| four_by_four(fewer).solutions().len() == 1),
        [false, false, false, true, false]
    );
    run("check --minimal", "....2...4..1...3\n....2...4..11..3").assert(
        &[
            "unique\tminimal",
            "unique\tnot minimal: can lose any one of r4c1",
        ],
        1,
    );
    let answers = [FOUR[1], "3421213412434311", "1234341221434321", SOLUTION]
        .map(|answer| format!("{},{answer}\n", FOUR[0]));
    run("verify", "puzzle,answer\n".to_owned() + &answers.concat()).assert(
        &[
            "correct",
            "wrong: 1 appears twice in row 4 (r4c3 and r4c4)",
            "wrong: the clue 2 at r1c3 is changed to 3",
            "wrong: malformed answer: found a 9×9 grid, expected 4×4",
        ],
        1,
    );
}

#[test]
fn what_is_for_nine_by_nine_says_so_and_goes_on() {
    for command in ["solve --stats", "solve --engine classic"] {
        let ran = run(command, format!("{}\n{PUZZLE}", FOUR[0]));
        ran.says("<stdin>:1: ")
            .says("for standard 9×9 Sudoku, and this is a 4×4 puzzle");
        assert_eq!((ran.lines()[0], ran.code), ("unsupported", 2));
        assert!(ran.out.ends_with(&run(command, PUZZLE).out));
    }
}

#[test]
fn a_search_that_runs_out_of_time_is_undecided() {
    let empty = |side: usize| format!("{} @size {side}\n", ".".repeat(side * side));
    for (command, endless) in [
        ("count --limit none", empty(6) + &empty(9) + &empty(25)),
        ("solve", empty(25)),
        ("check --why", empty(16)),
    ] {
        let timeout = if command.starts_with("count") {
            "0.05"
        } else {
            "0.000001"
        };
        let ran = run(
            &format!("{command} --timeout {timeout}"),
            endless.clone() + PUZZLE,
        );
        ran.says("<stdin>:1: undecided after");
        assert_eq!(
            (ran.out.matches("undecided\n").count(), ran.code),
            (endless.lines().count(), 2)
        );
        assert!(ran.out.ends_with(&run(command, PUZZLE).out));
    }
    for command in [
        "solve --all --limit none",
        "solve --all --limit none --engine classic",
    ] {
        let ran = run(&format!("{command} --timeout 0.02"), empty(9));
        assert_eq!((ran.lines().pop(), ran.code), (Some("undecided"), 2));
    }
    run("solve --timeout 100", FOUR[0]).assert(&[FOUR[1]], 0);
}

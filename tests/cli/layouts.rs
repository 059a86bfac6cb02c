//! Files that must be read.

use serde_json::json;

use crate::common::Random;
use crate::common::documents::numbers;
use crate::common::writers::{board, rows};
use crate::program::*;

#[test]
fn a_second_run_is_the_answer_even_if_damaged_and_a_lone_full_grid_is_a_record() {
    assert_reads(
        &format!(
            "{PUZZLE}:1:{SOLUTION}\n{HARD};{}\n{SOLUTION}",
            &SOLUTION[3..]
        ),
        &[PUZZLE, HARD, SOLUTION],
    );
}

#[test]
fn comments_and_lines_of_strokes_are_never_records() {
    assert_reads(
        &lines(&[
            &format!("#{HARD}"),
            &format!("% {HARD}"),
            &format!("  // {HARD}"),
            &"-".repeat(81),
            &"*".repeat(81),
            PUZZLE,
        ]),
        &[PUZZLE],
    );
}

#[test]
fn names_decide_which_part_is_the_puzzle() {
    let [puzzle, hard, solution] = [PUZZLE, HARD, SOLUTION].map(|board| rows(board).join("\n"));
    for text in [
        format!("solution\tother\tpuzzle\n{SOLUTION}\t{HARD}\t{PUZZLE}"),
        format!("result;grid\n{SOLUTION};{PUZZLE}"),
        format!("puzzle,grid\n17,{PUZZLE}"),
        format!(
            "[{{\"state\": \"{HARD}\", \"puzzle\": \"{PUZZLE}\", \"solution\": \"{SOLUTION}\"}}]"
        ),
        format!("{{\"output\": \"{SOLUTION}\", \"input\": \"{PUZZLE}\"}}"),
        format!("<game solution=\"{SOLUTION}\" puzzle=\"{PUZZLE}\"/>"),
        format!("[State]\n{hard}\n[Puzzle]\n{puzzle}\n[Solution]\n{solution}\n[Colours]\n{hard}"),
        format!("Puzzle:\n{puzzle}\nSolution:\n{solution}"),
        format!("Puzzle 1\n{puzzle}\nSolution to puzzle 1\n{solution}"),
        format!("{{\"SolvedGrids\": [\"{SOLUTION}\", \"{SOLUTION}\"], \"grids\": [\"{PUZZLE}\"]}}"),
    ] {
        assert_reads(&text, &[PUZZLE]);
    }
    assert_reads(
        &format!("[Easy]\n{PUZZLE}\n[Hard]\n{HARD}"),
        &[PUZZLE, HARD],
    );
    assert_reads(
        &format!("Puzzle\n{PUZZLE}\nNo solution\n{HARD}"),
        &[PUZZLE, HARD],
    );
}

#[test]
fn banded_grids_may_touch() {
    let banded = |board| {
        rows(board)
            .chunks(3)
            .map(|band| band.join("\n"))
            .collect::<Vec<_>>()
            .join("\n\n")
    };
    assert_reads(
        &format!("{}\n{}", banded(PUZZLE), banded(HARD)),
        &[PUZZLE, HARD],
    );
    let short = format!("{}\n{}", banded(PUZZLE), &banded(HARD)[10..]);
    run("convert", short).assert(&["unreadable"], 2);
}

#[test]
fn brackets_in_prose_hide_nothing() {
    let [puzzle, hard] = [PUZZLE, HARD].map(|board| rows(board).join("\n"));
    for prose in [
        "Puzzles (source: Times",
        "Stuck :(",
        "[Easy]\nPuzzle 1",
        "Some (easy,",
        "[![build](https://example.org/b.svg)](https://example.org/)",
        "[note: see below,",
        "(pages 1, 2, 3, 4 and so on",
    ] {
        assert_reads(
            &format!("{prose}\n{puzzle}\n\n{hard}\n{PUZZLE}"),
            &[PUZZLE, HARD, PUZZLE],
        );
    }
}

#[test]
fn an_answer_is_never_taken_for_its_puzzle() {
    assert_reads(
        &format!("{SOLUTION},{PUZZLE}\n[\"{SOLUTION}\", \"{PUZZLE}\"]"),
        &[PUZZLE; 2],
    );
    for damaged in [
        format!(",{SOLUTION}"),
        format!("{},{SOLUTION}", PUZZLE.replace('.', "+")),
        format!("id,grid,solution\n1,,{SOLUTION}"),
        "id,grid,level\n1,,2".into(),
    ] {
        let next = if damaged.starts_with("id") {
            format!("2,{HARD},3")
        } else {
            HARD.into()
        };
        run("convert", format!("{damaged}\n{next}")).assert(&["unreadable", HARD], 2);
    }
}

#[test]
fn the_column_option_chooses_between_two_grids() {
    for text in [
        format!("a,b\n{HARD},{PUZZLE}"),
        format!("{{\"a\": \"{HARD}\", \"b\": \"{PUZZLE}\"}}"),
    ] {
        run("convert", &text)
            .assert(&["unreadable"], 2)
            .says("choose with --column");
        run("convert --column B", &text).assert(&[PUZZLE], 0);
        run("convert --column c", &text)
            .assert(&["unreadable"], 2)
            .says("no column or key named 'c'");
    }
}

#[test]
fn a_line_of_dashes_is_a_row_only_where_dashes_are_the_blanks() {
    let board = format!("{}{}", ".".repeat(9), &HARD[9..]);
    assert_reads(&rows(&board.replace('.', "-")).join("\n"), &[&board]);
    assert_reads(
        &rows(&board)
            .chunks(3)
            .map(|band| format!("---------\n{}\n", band.join("\n")))
            .collect::<String>(),
        &[&board],
    );
}

#[test]
fn blanks_may_be_left_empty_between_inner_bars() {
    let mut random = Random::new(6);
    for (apart, bar) in [("", "|"), (" ", " | "), (" ", " || "), ("  ", " │ ")].repeat(20) {
        let board = board(&mut random);
        let draw = |row: &String| {
            let cells: Vec<String> = row.replace('.', " ").chars().map(String::from).collect();
            let boxes: Vec<String> = cells.chunks(3).map(|cells| cells.join(apart)).collect();
            format!("{}\n", boxes.join(bar).trim_end())
        };
        let bands: Vec<String> = rows(&board)
            .chunks(3)
            .map(|band| band.iter().map(draw).collect())
            .collect();
        assert_reads(
            &format!("{}\n{HARD}", bands.join("---+---+---\n")),
            &[&board, HARD],
        );
    }
}

#[test]
fn each_row_may_be_an_xml_element() {
    let elements: String = rows(HARD)
        .iter()
        .zip(1..)
        .map(|(row, n)| format!("  <row n=\"{n}\">{row}</row>\n"))
        .collect();
    assert_reads(
        &format!("<grid>\n{elements}</grid>\n").repeat(2),
        &[HARD; 2],
    );
}

#[test]
fn lists_of_three_are_read_as_rows_unless_they_clash() {
    let nested = |cell_at: fn(usize) -> usize| {
        let three = |start: usize| {
            [0, 1, 2].map(|i| PUZZLE.as_bytes()[cell_at(start + i)].saturating_sub(b'0'))
        };
        let nine = |start: usize| [0, 3, 6].map(|i| three(start + i));
        format!("{:?}", (0..81).step_by(9).map(nine).collect::<Vec<_>>())
    };
    assert_reads(&nested(|i| i), &[PUZZLE]);
    let by_boxes = nested(|i| i / 27 * 27 + i / 3 % 3 * 9 + i / 9 % 3 * 3 + i % 3);
    run("convert", by_boxes)
        .assert(&[], 2)
        .says("no puzzle found");
}

#[test]
fn a_spreadsheet_may_have_labels_margins_and_spacers() {
    let sheet = |board: &str| -> Vec<String> {
        rows(board)
            .iter()
            .map(|row| {
                row.chars()
                    .map(|c| c.to_string().replace('.', ""))
                    .collect::<Vec<_>>()
                    .join(",")
            })
            .collect()
    };
    let labelled: String = sheet(HARD)
        .iter()
        .zip(0..)
        .map(|(row, label)| format!("{label},{row}\n"))
        .collect();
    let captioned = format!(
        "{}\nReport,,,,,,,,\n,,,,,,,,\n{}",
        sheet(HARD)[0],
        sheet(HARD)[1..].join("\n")
    );
    assert_eq!(run("convert", captioned).lines()[0], "unreadable");
    assert_reads(
        &sheet(HARD)
            .join("\n")
            .replace('4', "4.0")
            .replace('5', "5E+00"),
        &[HARD],
    );
    assert_reads(&format!(",0,1,2,3,4,5,6,7,8\n{labelled}"), &[HARD]);
    assert_reads(
        &sheet(HARD)
            .iter()
            .map(|row| format!(",{row},,\n"))
            .collect::<String>(),
        &[HARD],
    );
    assert_reads(
        &format!(
            "Title,,,,,,,,\n,,,,,,,,\n{}\n,,,,,,,,\n{}",
            sheet(HARD).join("\n"),
            sheet(PUZZLE).join("\n")
        ),
        &[HARD, PUZZLE],
    );
}

#[test]
fn an_unrelated_grid_on_the_same_line_is_a_puzzle() {
    let list = |board: &str| format!("{:?}", numbers(board).concat());
    for text in [
        format!("{PUZZLE} {HARD}"),
        format!("{PUZZLE},{SOLUTION},{HARD}"),
        format!("{PUZZLE} {}", list(HARD)),
        format!("{} {HARD}", list(PUZZLE)),
    ] {
        assert_reads(&text, &[PUZZLE, HARD]);
    }
    assert_reads(
        &format!("{PUZZLE} {}", SOLUTION.replace('5', ".")),
        &[PUZZLE],
    );
}

#[test]
fn text_may_touch_a_grid() {
    let (grid, cells) = (
        rows(PUZZLE).join("\n"),
        Vec::from_iter(PUZZLE.chars().map(String::from)).join(" "),
    );
    for text in [
        format!("9 {cells}"),
        format!("3 3 {cells}"),
        format!("“{grid}”"),
        format!("puzzle='{grid}'"),
        format!("<pre>{grid}</pre>"),
        format!("Try this one: {grid} <- it took me an hour"),
    ] {
        assert_reads(&text, &[PUZZLE]);
    }
    run(&rows(PUZZLE).join(" "), "").assert(&[SOLUTION], 0);
    run(&rows(PUZZLE)[1..].join(" "), "")
        .assert(&["unreadable"], 2)
        .says("found 8 rows");
}

#[test]
fn a_row_may_start_with_a_hash_and_a_comment_may_have_commas() {
    assert_reads(
        &format!("#,puzzle\n#1,{PUZZLE}\n# easy, then hard\n#2,{HARD}"),
        &[PUZZLE, HARD],
    );
}

#[test]
fn a_grid_that_is_passed_over_gets_one_note() {
    for (text, note) in [
        (format!("# {HARD}\n{PUZZLE}\n"), "the puzzles in comments"),
        (
            format!("{{\"state\": \"{HARD}\", \"puzzle\": \"{PUZZLE}\"}}\n"),
            "the grids under 'state'",
        ),
    ] {
        let ran = run("convert", text.repeat(3));
        assert_eq!(
            ran.assert(&[PUZZLE; 3], 0).says(note).err.lines().count(),
            1
        );
    }
}

#[test]
fn minus_one_is_a_blank_and_no_other_signed_number_is_a_cell() {
    let numbers = |row: &String| {
        Vec::from_iter(row.chars().map(|c| c.to_string().replace('.', "-1"))).join(" ")
    };
    let grid = Vec::from_iter(rows(PUZZLE).iter().map(numbers)).join("\n");
    assert_reads(&grid, &[PUZZLE]);
    run("convert", grid.replacen("-1", "0", 1))
        .assert(&["unreadable"], 2)
        .says("found '-1'");
    run("convert", "-3 5 -2 7 1 -4\n".repeat(9))
        .assert(&[], 2)
        .says("no puzzle found");
}

#[test]
fn hodoku_gives_a_position_or_the_puzzle_of_a_step() {
    let placed = format!("+5{}", &PUZZLE[1..]);
    let position = placed.replace('+', "");
    assert_reads(
        &format!("{placed}\n:0000:x:{placed}:::\n:0003:7:{placed}:::713:"),
        &[&position, &position, PUZZLE],
    );
}

#[test]
fn pencil_marks_may_be_in_any_order_and_flagged() {
    let marks = run("candidates", HARD).out;
    let loose = |(index, group): (usize, &str)| match index % 4 {
        _ if group.len() == 1 => group.to_owned(),
        0 => group.chars().rev().collect(),
        flag => format!("{}{group}", ["*", "#", "-"][flag - 1]),
    };
    let groups: Vec<String> = marks.split_whitespace().enumerate().map(loose).collect();
    let grid: String = groups
        .chunks(9)
        .map(|row| format!("| {} |\n", row.join(" ")))
        .collect();
    run("explain", grid).assert(&run("explain", marks).lines(), 0);
}

#[test]
fn grids_with_no_gaps_stand_or_fall_together() {
    let grids = [PUZZLE, HARD]
        .map(|board| rows(board).join("\n") + "\n")
        .concat()
        .repeat(300);
    assert_reads(&grids, &[PUZZLE, HARD].repeat(300));
    run("convert", &grids[10..])
        .assert(&["unreadable"], 2)
        .says("found 5399 rows");
}

#[test]
fn rows_may_be_wrapped_in_code_or_markup_and_lists_of_ids_are_prose() {
    for (head, form, separator, blank, foot) in [
        ("", "grid.add(\"CELLS\");\n", "", ".", ""),
        ("", "Zeile NUMBER: CELLS\n\n", "", ".", ""),
        ("", "g[NUMBER] = new int[]{CELLS};\n", ",", "0", ""),
        ("known:\n", "  - CELLS\n", "", ".", ""),
        ("known:\n", "- [CELLS]\n", ", ", "0", ""),
        (
            "     [,1] [,2] [,3] [,4] [,5] [,6] [,7] [,8] [,9]\n",
            "[NUMBER,]    CELLS\n",
            "   ",
            "NA",
            "",
        ),
        (
            "  V1 V2 V3 V4 V5 V6 V7 V8 V9\n",
            "NUMBER  CELLS\n",
            "  ",
            "0",
            "",
        ),
        (
            "<table class=\"sudoku\">",
            "<tr>\n<td>CELLS</td></tr>",
            "</td>\n<td class=\"c3\">",
            "&nbsp;",
            "</table>\n",
        ),
    ] {
        let wrap = |(number, row): (u8, String)| {
            let cells = Vec::from_iter(row.chars().map(|c| c.to_string().replace('.', blank)));
            form.replace("NUMBER", &number.to_string())
                .replace("CELLS", &cells.join(separator))
        };
        let text = format!(
            "{head}{}{foot}",
            String::from_iter((1..).zip(rows(PUZZLE)).map(wrap))
        );
        assert_reads(&format!("{text}{HARD}\n{text}"), &[PUZZLE, HARD, PUZZLE]);
    }
    for first in [1, 123_456_700] {
        let ids =
            String::from_iter((first..first + 99).map(|id| format!("order {id:09} shipped\n")));
        assert_reads(&format!("{ids}{PUZZLE}"), &[PUZZLE]);
    }
}

#[test]
fn small_grids_may_have_spaces_labels_and_empty_rows() {
    assert_reads(
        " 32  4\n 6  23\n   45\n2  361\n4 6\n35",
        &[".32..4.6..23...45.2..3614.6...35...."],
    );
    assert_reads("_ _ _ _\n3 4 _ _\n_ _ _ _\n_ _ 3 1", &["....34........31"]);
    assert_reads(
        "   a b   c d\nR1 . . | 1 .\nR2 . 1 | . 2\n   - - - - -\nR3 . . | 2 3\nR4 2 . | 4 .",
        &["..1..1.2..232.4."],
    );
}

#[test]
fn sudocue_marks_a_players_digits_with_u() {
    let marks = run("candidates --propagate none", PUZZLE).out;
    let cells = Vec::from_iter(
        marks
            .split_whitespace()
            .map(|cell| if cell == "4" { "u4" } else { cell }),
    );
    run(
        "solve",
        String::from_iter(cells.chunks(9).map(|row| row.join(" ") + "\n")),
    )
    .assert(&[SOLUTION], 0);
}

#[test]
fn a_note_names_its_line_with_or_without_a_last_line_ending() {
    let records = [
        json!({"puzzle": PUZZLE}),
        json!({"puzzle": PUZZLE, "other": HARD}),
    ];
    for ending in ["", "\n", "\r\n"] {
        let text = format!("{}\n{}{ending}", records[0], records[1]);
        run("convert", text).says("<stdin>:2: passing over the grids under 'other'");
    }
}

use crate::program::*;

#[test]
fn the_first_reason_is_given_with_its_cells() {
    let (changed, repeated) = (
        SOLUTION.replacen('4', "9", 1),
        format!("4{}", &SOLUTION[1..]),
    );
    let answers = [
        SOLUTION,
        &changed,
        &repeated,
        &format!("..{}", &SOLUTION[2..]),
        "no idea",
        &SOLUTION[1..],
    ];
    let table: String = answers
        .iter()
        .map(|answer| format!("{PUZZLE},{answer}\n"))
        .collect();
    let verdicts = [
        "correct",
        "wrong: the clue 4 at r1c2 is changed to 9",
        "wrong: 4 appears twice in row 1 (r1c1 and r1c2)",
        "wrong: 2 cells left empty: r1c1 and r1c2",
        "wrong: malformed answer: found no grid under 'answer', expected 81 cells",
        "wrong: malformed answer: found 80 cells, expected 81",
    ];
    run("verify", format!("puzzle,answer\n{table}"))
        .assert(&verdicts, 1)
        .says("1 of 6 correct (16.66%)");
}

#[test]
fn any_valid_solution_is_correct_and_a_full_grid_stands_alone() {
    let solutions = run("--all --limit 2", ambiguous());
    let pairs: String = solutions
        .out
        .lines()
        .map(|grid| format!("{} {grid}\n", ambiguous()))
        .collect();
    run("verify", pairs + SOLUTION)
        .assert(&["correct"; 3], 0)
        .says("3 of 3 correct (100%)");
    assert_eq!(run("verify", "123456789".repeat(9)).code, 1);
}

#[test]
fn an_answer_is_found_by_its_name_in_any_layout() {
    let (puzzle, solution) = (
        run("convert -f grid", PUZZLE).out,
        run("-f grid", PUZZLE).out,
    );
    for text in [
        format!("[Solution]\n{solution}[Puzzle]\n{puzzle}"),
        format!("Puzzle 1\n{puzzle}Solution 1\n{solution}"),
        format!("{{\"solution\": \"{SOLUTION}\", \"puzzle\": \"{PUZZLE}\"}}"),
        format!("puzzle,solution,answer\n{PUZZLE},{PUZZLE},\"Here:\n{solution}\""),
    ] {
        run("verify", text).assert(&["correct"], 0);
    }
}

#[test]
fn a_long_string_beside_the_grids_changes_nothing() {
    let row = serde_json::json!({"reasoning": "word \" ".repeat(20_000), "puzzle": PUZZLE, "answer": SOLUTION});
    run("verify", row.to_string()).assert(&["correct"], 0);
}

#[test]
fn every_line_of_an_answer_file_counts() {
    let answers = lines(&[
        "",
        "I give up.",
        &format!("The answer is {SOLUTION}."),
        "# no",
    ]);
    let grids = run("-f grid", lines(&[PUZZLE; 4])).out;
    let scratch = Scratch::with(&[
        ("p", &lines(&[PUZZLE; 4])),
        ("lines", &answers),
        ("grids", &grids),
        ("short", SOLUTION),
    ]);
    let ran = scratch.run("verify p --answers lines");
    assert_eq!(
        ran.lines()
            .iter()
            .map(|&line| line == "correct")
            .collect::<Vec<_>>(),
        [false, false, true, false]
    );
    scratch
        .run("verify p --answers grids")
        .assert(&["correct"; 4], 0);
    let missing = "wrong: malformed answer: found the end of the file, expected a grid";
    scratch
        .run("verify p --answers short")
        .assert(&["correct", missing, missing, missing], 2)
        .says("1 answer for 4 puzzles");
    scratch
        .run("verify short --answers grids")
        .assert(&["correct"], 2)
        .says("4 answers for 1 puzzle");
}

//! `ninefold verify`

use crate::program::*;

#[test]
fn the_first_reason_is_given_with_its_cells() {
    let (changed, repeated) = (SOLUTION.replacen('4', "9", 1), wrong_answer());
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
        "wrong: malformed answer: found no grid under 'answer'",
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
        format!("puzzle,solution,model_answer\n{PUZZLE},{PUZZLE},\"Here:\n{solution}\""),
    ] {
        run("verify", text).assert(&["correct"], 0);
    }
}

#[test]
fn a_long_string_beside_the_grids_changes_nothing() {
    let row = serde_json::json!({"reasoning": "word \" ".repeat(20_000), "puzzle": PUZZLE, "reply": SOLUTION});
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

/// The same records as a table and as JSON Lines.
fn table_and_json(names: &[&str], rows: &[Vec<&str>]) -> [String; 2] {
    let row = |fields: &Vec<&str>| format!("\"{}\"\n", fields.join("\",\""));
    let object = |fields: &Vec<&str>| {
        format!(
            "{}\n",
            serde_json::Value::from_iter(names.iter().copied().zip(fields.iter().copied()))
        )
    };
    [
        format!(
            "{}\n{}",
            names.join(","),
            String::from_iter(rows.iter().map(row))
        ),
        rows.iter().map(object).collect(),
    ]
}

fn verdicts(ran: &Ran) -> Vec<&str> {
    ran.lines()
        .into_iter()
        .map(|line| {
            if line.contains("malformed") {
                "malformed"
            } else {
                line.split(':').next().unwrap()
            }
        })
        .collect()
}

#[test]
fn a_reply_is_judged_before_the_ground_truth() {
    let wrong = wrong_answer();
    let rows =
        [&wrong, SOLUTION, "I give up.", ""].map(|reply| vec![PUZZLE, SOLUTION, reply, "17"]);
    for name in [
        "prediction",
        "response",
        "output",
        "completion",
        "guess",
        "attempt",
        "model_output",
    ] {
        for text in table_and_json(&["question", "answer", name, "output_tokens"], &rows) {
            let ran = run("verify", &text);
            assert_eq!(
                verdicts(&ran),
                ["wrong", "correct", "malformed", "malformed"],
                "{text}"
            );
            ran.says(&format!("1 of 4 correct (25%), judging '{name}'"));
            run("verify --answer-column ANSWER", &text).assert(&["correct"; 4], 0);
            run("verify --answer-column reply", &text)
                .assert(&[], 2)
                .says("no column or key named 'reply'");
        }
    }
}

#[test]
fn a_count_of_tries_is_no_reply_and_a_missing_reply_is_not_made_good() {
    for text in table_and_json(
        &["puzzle", "attempt", "guesses", "solution"],
        &[vec![PUZZLE, "2", "14", SOLUTION]],
    ) {
        run("verify", text).assert(&["correct"], 0);
    }
    let object = |reply: &str| {
        format!("{{\"puzzle\": \"{PUZZLE}\", \"solution\": \"{SOLUTION}\"{reply}}}\n")
    };
    let text = object(", \"prediction\": null") + &object("");
    assert_eq!(verdicts(&run("verify", text)), ["malformed"; 2]);
}

#[test]
fn in_free_text_the_last_full_grid_counts() {
    let draft = wrong_answer();
    let [puzzle, solution] =
        [PUZZLE, SOLUTION].map(|board| crate::common::writers::rows(board).join("\n"));
    let replies = [
        format!("The puzzle is {PUZZLE}. First try: {draft}. Better: {SOLUTION}"),
        format!("Solution:\n{draft}\nNo, wait.\n\n{solution}\n\nThat solves\n{puzzle}"),
        format!("It is {SOLUTION}, or rather {draft}"),
    ];
    let rows = replies.each_ref().map(|reply| vec![PUZZLE, reply]);
    for text in table_and_json(&["puzzle", "response"], &rows) {
        assert_eq!(
            verdicts(&run("verify", &text)),
            ["correct", "correct", "wrong"],
            "{text}"
        );
    }
    let scratch = Scratch::with(&[
        ("p", &lines(&[PUZZLE; 2])),
        ("replies", &lines(&[&replies[0], &replies[2]])),
    ]);
    assert_eq!(
        verdicts(&scratch.run("verify p --answers replies")),
        ["correct", "wrong"]
    );
}

#[test]
fn markup_neither_hides_an_answer_nor_mends_one() {
    let marked_up = |board: &str| {
        let rows = |each: &dyn Fn(usize, &str, String) -> String| {
            let rows = crate::common::writers::rows(board);
            String::from_iter((1..).zip(&rows).map(|(number, row)| {
                each(
                    number,
                    row,
                    Vec::from_iter(row.split_inclusive(|_| true)).join(" "),
                ) + "\n"
            }))
        };
        [
            format!("{SOLUTION}\nNo, wait.\n#### {board}"),
            format!("## Answer: {board}"),
            format!("@user here: {board}"),
            format!("_{board}_"),
            rows(&|_, row, _| format!("- {row}")),
            rows(&|_, _, row| format!("* {row}")),
            rows(&|number, _, row| format!("- **Row {number}:** {row}")),
            rows(&|_, row, _| row.into()).trim_end().to_owned() + ".",
            format!("<answer>{}</answer>", rows(&|_, _, row| row).trim_end()),
            rows(&|_, _, row| row.replace(' ', " & ") + r" \\ \hline"),
        ]
    };
    let count = |board: &str, verdict| {
        let replies = marked_up(board);
        let rows = replies.each_ref().map(|reply| vec![PUZZLE, reply]);
        table_and_json(&["puzzle", "response"], &rows).map(|text| {
            let ran = run("verify", text);
            verdicts(&ran)
                .iter()
                .filter(|&&found| found == verdict)
                .count()
        })
    };
    assert_eq!(count(SOLUTION, "correct"), [10; 2]);
    assert_eq!(count(&wrong_answer(), "wrong"), [10; 2]);
    // Only the first reply has a full grid: its draft.
    assert_eq!(count(&format!("-{}", &SOLUTION[1..]), "correct"), [1; 2]);
}

#[test]
fn a_full_grid_in_groups_is_an_answer() {
    for (length, between) in [(3, " "), (9, " "), (9, "/"), (9, ", "), (27, " ")] {
        let groups = (0..81).step_by(length).map(|at| &SOLUTION[at..at + length]);
        run("verify", Vec::from_iter(groups).join(between)).assert(&["correct"], 0);
    }
}

#[test]
fn a_reference_is_not_judged_beside_anything_that_could_be_a_reply() {
    let wrong = wrong_answer();
    for other in [&wrong, "I am sorry, I cannot finish this one."] {
        for text in table_and_json(
            &["puzzle", "target", "llama"],
            &[vec![PUZZLE, SOLUTION, other]],
        ) {
            run("verify", &text)
                .assert(&[], 2)
                .says("under 'target' and 'llama'; choose with --answer-column");
            run("verify --answer-column llama", &text).says("0 of 1 correct");
        }
    }
    let lists = serde_json::json!({"puzzles": [PUZZLE, PUZZLE], "solutions": [SOLUTION, SOLUTION], "llama": [wrong, wrong]});
    for text in [lists.to_string(), format!("{PUZZLE},{wrong},{SOLUTION}")] {
        run("verify", text).assert(&[], 2);
    }
    let plain = format!(
        "{}\n",
        serde_json::json!({"puzzle": PUZZLE, "solution": SOLUTION})
    );
    let late = serde_json::json!({"puzzle": PUZZLE, "solution": SOLUTION, "llama": wrong});
    run("verify --summary", plain.repeat(5000) + &late.to_string())
        .assert(&[], 2)
        .says("<stdin>:5001");
    let table = format!("puzzle,responses\n{PUZZLE},\"['{wrong}', '{SOLUTION}']\"\n");
    run("verify", table)
        .assert(&[], 2)
        .says("as Python prints it");
}

#[test]
fn a_run_of_right_replies_does_not_pass_for_the_later_ones() {
    let wrong = wrong_answer();
    let replies = Vec::from_iter((0..40).map(|id| if id < 10 { SOLUTION } else { &wrong }));
    let record = |reply: &&str| {
        let reply = crate::common::writers::rows(reply).join("\n");
        let fields =
            serde_json::json!({"puzzle": PUZZLE, "solution": SOLUTION, "prediction": reply});
        format!("{fields}\n")
    };
    run("verify", String::from_iter(replies.iter().map(record))).says("10 of 40 correct");
}

//! `verify` on files of replies, and its summary.

use serde_json::{Value, json};

use crate::common::Random;
use crate::common::sizes::{ALPHABETS, PlainGrid};
use crate::program::*;

/// A reply to the puzzle whose solution is `full`, and whether it is correct.
fn reply(full: &PlainGrid, alphabet: &str, random: &mut Random) -> (String, bool) {
    let mut slipped = full.clone();
    let cell = random.below(full.cells.len());
    slipped.cells[cell] = full.cells[cell] % full.side() + 1;
    let is_right = random.below(2) == 0;
    let layout = random.below(5);
    let [last, draft] = if is_right {
        [full, &slipped]
    } else {
        [&slipped, full]
    }
    .map(|grid| {
        let cells = grid.symbols(alphabet, ".");
        let row = |(number, row): (usize, &[String])| match layout {
            0 | 1 => row.concat(),
            2 => row.join(" "),
            3 => format!("| {} |", row.join(" | ")),
            _ => format!("Row {number}: {}", row.join(", ")),
        };
        Vec::from_iter((1..).zip(cells.chunks(grid.side())).map(row)).join(if layout == 0 {
            ""
        } else {
            "\n"
        })
    });
    let text = match random.below(11) {
        0 => last,
        1 => format!(
            "Let me see, r1c1 is 3 or 4.\n{draft}\nNo, that is wrong, so once more from the top:\n{last}\nDone."
        ),
        2 => format!("<think>Perhaps\n{draft}\n</think>\n{last}<|im_end|>"),
        3 => format!("<answer>\n{last}\n</answer> and not\n{draft}"),
        4 => format!("$\\boxed{{\\text{{{last}}}}}$, unlike\n{draft}\n</s>"),
        5 => format!("Here it is:\n```\n{last}\n```"),
        8 => format!("{draft}\nSo r1c1 is $\\boxed{{3}}$, and the grid is:\n{last}"),
        9 => {
            let (cells, house) = (
                slipped.symbols(alphabet, "."),
                random.pick(&["Column", "- **Box"]),
            );
            let line = |(number, own): (usize, &[String])| {
                format!("{house} {number}: {} ✓\n", own.join(" "))
            };
            let checks = String::from_iter((1..).zip(cells.chunks(full.side())).map(line));
            format!("{last}\n{}\n{checks}", random.pick(&["", "Let me check."]))
        }
        6 => return (format!("<think>\n{last}\n</think>I am not sure."), false),
        7 => return (format!("<think>So far I have\n{last}\nand now"), false),
        _ => {
            return (
                random
                    .pick(&["", "No idea.", "I am sorry, but I could not do this one."])
                    .into(),
                false,
            );
        }
    };
    (text, is_right)
}

/// The replies in one of the shapes that people keep them in, with the path to them from their key.
fn shaped(shape: usize, puzzle: &str, texts: &[String]) -> (Value, &'static str) {
    let chat = |text: &String| json!([{"role": "user", "content": puzzle}, {"role": "assistant", "content": text}]);
    let each = |shape: &dyn Fn(&String) -> Value| Value::from_iter(texts.iter().map(shape));
    match shape {
        0 => (json!(texts[0]), ""),
        1 => (chat(&texts[0]), "[-1].content"),
        2 => (json!({"id": "a1", "text": texts[0]}), ".text"),
        3 => (json!(texts), ""),
        4 => (each(&chat), ""),
        _ => (
            json!({"choices": each(&|text| json!({"index": 0, "message": chat(text)[1]}))}),
            ".choices.message",
        ),
    }
}

fn as_table(records: &[Value]) -> String {
    let field = |value: &Value| {
        let text = value.as_str().map_or(value.to_string(), String::from);
        format!("\"{}\"", text.replace('"', "\"\""))
    };
    let names = Vec::from_iter(records[0].as_object().unwrap().keys().cloned());
    let rows = records.iter().map(|record| {
        Vec::from_iter(names.iter().map(|name| field(&record[name]))).join(",") + "\n"
    });
    names.join(",") + "\n" + &String::from_iter(rows)
}

#[test]
fn in_any_shape_the_verdicts_are_right_or_the_run_is_refused() {
    let (mut random, mut scored) = (Random::new(26), 0);
    for _ in 0..250 {
        let (height, width) = random.pick(&[(2, 2), (2, 3), (3, 3), (3, 3), (4, 4)]);
        let (shape, alphabet) = (random.below(6), ALPHABETS[1]);
        let key = random.pick(&[
            "response",
            "pred",
            "generations",
            "model_output",
            "llama",
            "out",
            "result",
        ]);
        let reference = random.pick(&[
            "solution",
            "answer",
            "target",
            "label",
            "ground_truth",
            "rank",
        ]);
        let (order, mut expected, mut path) = (random.shuffled(5), Vec::new(), String::new());
        let records = Vec::from_iter((0..1 + random.below(8)).map(|id| {
            let full = PlainGrid::full(height, width, &mut random);
            let puzzle = format!(
                "{} @size {}",
                full.thinned(60, &mut random).line(alphabet),
                full.side()
            );
            let count = if shape < 3 { 1 } else { 1 + random.below(5) };
            let (texts, verdicts): (Vec<_>, Vec<_>) = (0..count)
                .map(|_| reply(&full, alphabet, &mut random))
                .unzip();
            let (replies, rest) = shaped(shape, &puzzle, &texts);
            expected.extend(verdicts);
            path = format!("{key}{rest}");
            let fields = [
                ("id", json!(id)),
                ("puzzle", json!(puzzle)),
                (
                    "prompt",
                    json!(format!("Please solve this Sudoku for me: {puzzle}")),
                ),
                (
                    reference,
                    if reference == "rank" {
                        json!(3)
                    } else {
                        json!(full.line(alphabet))
                    },
                ),
                (key, replies),
            ];
            Value::from_iter(order.iter().map(|&index| fields[index].clone()))
        }));
        let text = match random.below(3) {
            0 => String::from_iter(records.iter().map(|record| format!("{record}\n"))),
            1 => serde_json::to_string_pretty(&records).unwrap(),
            _ => as_table(&records),
        };
        // Under an unknown name, nothing shows that a word or two are replies.
        let is_telling = |record: &Value| {
            record[key].to_string().split_whitespace().count() > 12
                || record[key].to_string().contains('4')
        };
        if !records.iter().any(is_telling) {
            continue;
        }
        let verdicts =
            |ran: &Ran| Vec::from_iter(ran.lines().iter().map(|&line| line == "correct"));
        let named = run(&format!("verify --answer-column {path}"), &text);
        assert_eq!(
            verdicts(&named),
            expected,
            "{path} {}{}{text}",
            named.out,
            named.err
        );
        let ran = run("verify", &text);
        let is_refused = ran.code == 2 && ran.out.is_empty();
        assert!(
            verdicts(&ran) == expected || is_refused,
            "{}{}{text}",
            ran.out,
            ran.err
        );
        scored += usize::from(!is_refused);
    }
    assert!(scored > 150, "{scored}");
}

#[test]
fn a_puzzle_may_be_nested_or_in_the_chat() {
    let wrong = wrong_answer();
    let turn = |from: &str, value: &str| json!({"from": from, "value": value});
    let example = [turn("human", HARD), turn("gpt", run("", HARD).out.trim())];
    for (reply, verdict) in [(SOLUTION, "1 of 1"), (&wrong, "0 of 1")] {
        let chat = json!({"conversations": [example[0], example[1], turn("human", &format!("Now {PUZZLE}")), turn("gpt", reply)]});
        run("verify", chat.to_string()).says(verdict);
        let nested = json!({"doc": {"a": HARD, "b": PUZZLE}, "resps": [[reply]]});
        run("verify --column doc.b", nested.to_string()).says(verdict);
        run("verify", nested.to_string())
            .assert(&["unreadable"], 2)
            .says("--column");
    }
}

#[test]
fn a_prompts_solved_example_is_not_its_puzzle() {
    let example = format!(
        "Example puzzle:\n{HARD}\nIts solution:\n{}",
        run("", HARD).out
    );
    let score = |prompt: String| {
        let records = [json!({"prompt": prompt, "response": SOLUTION})];
        [records[0].to_string(), as_table(&records)].map(|text| run("verify", text))
    };
    for prompt in [
        format!("{example}Now do:\n{PUZZLE}"),
        format!("Do:\n{PUZZLE}\n{example}"),
    ] {
        score(prompt)
            .iter()
            .for_each(|ran| _ = ran.assert(&["correct"], 0));
    }
    for ran in score(format!("Example puzzle:\n{HARD}\nNow do:\n{PUZZLE}")) {
        ran.assert(&["unreadable"], 2).says("found 2 puzzles");
    }
}

#[test]
fn a_title_in_a_prompt_hides_no_other_puzzle() {
    let convert = |prompt: String| run("convert", json!({"prompt": prompt}).to_string());
    convert(format!("Puzzle: {HARD}\nNow do:\n{PUZZLE}")).assert(&[HARD, PUZZLE], 0);
    let under_way = SOLUTION[..9].to_string() + &PUZZLE[9..];
    convert(format!("Puzzle: {PUZZLE}\nSo far:\n{under_way}")).assert(&[PUZZLE], 0);
}

#[test]
fn a_reply_to_a_jigsaw_is_read_with_its_size() {
    let puzzle = run("generate --size 5 --rules jigsaw --seed 1", "").out;
    let solution = run("", &puzzle).out;
    let rows = Vec::from_iter((0..25).step_by(5).map(|at| &solution[at..at + 5])).join("\n");
    run(
        "verify",
        json!({"puzzle": puzzle, "reply": format!("I get\n{rows}")}).to_string(),
    )
    .assert(&["correct"], 0);
}

#[test]
fn the_summary_has_the_figures_of_a_paper() {
    let (wrong, partial) = (wrong_answer(), format!("..{}", &SOLUTION[2..]));
    let record = |level: &str, replies: [&str; 4]| {
        format!(
            "{}\n",
            json!({"level": level, "puzzle": PUZZLE, "responses": replies})
        )
    };
    let text = record("b", [SOLUTION, &wrong, "No idea.", &partial])
        + &record("=a", [SOLUTION, SOLUTION, &wrong, &wrong]);
    let samples = run("verify -f json", &text).json();
    assert!(
        samples
            .iter()
            .map(|row| row["sample"].as_u64().unwrap())
            .eq([1, 2, 3, 4, 1, 2, 3, 4])
    );

    let (summary, blanks) = (
        &run("verify --summary -f json", &text).json()[0],
        PUZZLE.matches('.').count() as f64,
    );
    let counts = [
        "judged",
        "puzzles",
        "answers",
        "correct",
        "wrong",
        "malformed",
        "accuracy",
    ]
    .map(|name| summary[name].clone());
    assert_eq!(json!(counts), json!(["responses", 2, 8, 3, 5, 2, 0.375]));
    let is_near = |value: &Value, expected: f64| (value.as_f64().unwrap() - expected).abs() < 1e-12;
    assert!(is_near(
        &summary["cell_accuracy"],
        (7.0 * blanks - 4.0) / (8.0 * blanks)
    ));
    for (k, expected) in [
        ("1", 0.375),
        ("2", (0.5 + 5.0 / 6.0) / 2.0),
        ("3", 0.875),
        ("4", 1.0),
    ] {
        assert!(is_near(&summary["pass_at"][k], expected), "{summary}");
    }
    run(
        "verify --summary --by level -f csv --fields level,correct",
        &text,
    )
    .assert(&["level,correct", "\"'=a\",2", "b,1"], 1);
    run("verify --by band -f csv --fields band,puzzles", &text)
        .assert(&["band,puzzles", "easy,2"], 1);
    run("verify --by levle", &text)
        .assert(&[], 2)
        .says("'levle'");
}

#[test]
fn answers_are_joined_by_id_in_any_order() {
    let puzzles = format!("id,puzzle\n1,{PUZZLE}\n2,{HARD}\n3,{PUZZLE}\n");
    let answer = |id: u64, reply: &str| json!({"id": id, "text": reply});
    let answers = [
        answer(3, "No idea."),
        answer(1, SOLUTION),
        answer(3, SOLUTION),
    ];
    let objects = String::from_iter(answers.iter().map(|answer| format!("{answer}\n")));
    let scratch = Scratch::with(&[
        ("p.csv", &puzzles),
        ("twice.csv", &format!("{puzzles}1,{HARD}\n")),
        ("lines", &objects),
        ("table", &as_table(&answers)),
        (
            "document",
            &json!({"model": "m", "results": answers}).to_string(),
        ),
        ("unknown", &format!("{objects}{}\n", answer(9, SOLUTION))),
    ]);
    for file in ["lines", "table", "document"] {
        let rows = [
            "id,sample,verdict",
            "1,1,correct",
            "2,,wrong",
            "3,1,wrong",
            "3,2,correct",
        ];
        let arguments =
            format!("verify p.csv --answers {file} --id id -f csv --fields id,sample,verdict");
        scratch
            .run(&arguments)
            .assert(&rows, 1)
            .says("judging 'text'");
    }
    let refused = |arguments: &str| scratch.run(&format!("verify --summary --id id {arguments}"));
    refused("p.csv --answers unknown")
        .assert(&[], 2)
        .says("unknown:4: no puzzle has the id '9'");
    refused("twice.csv --answers lines")
        .assert(&[], 2)
        .says("a second puzzle has the id '1'");
}

#[test]
fn records_with_one_id_are_samples_of_one_puzzle() {
    let row = |(id, reply)| format!("{id},{PUZZLE},{reply}\n");
    let rows = [(1, SOLUTION), (2, "no"), (1, "no"), (2, "no")].map(row);
    let table = format!("id,puzzle,reply\n{}", rows.concat());
    let summary = &run("verify --by source --id id -f json", &table).json()[0];
    assert_eq!(summary["source"], "<stdin>");
    assert_eq!(summary["puzzles"], 2);
    assert_eq!(summary["pass_at"], json!({"1": 0.25, "2": 0.5}));
    run("verify --summary --id name", &table).says("--id");
}

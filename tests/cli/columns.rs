//! `--keep-columns` and `--fields`.

use serde_json::{Value, json};

use crate::program::*;

#[test]
fn the_input_s_columns_come_first_and_ours_give_way() {
    let table =
        format!("id,puzzle, note ,line\r\n7,{PUZZLE},\"a, \"\"b\"\"\nc\",x\r\n8,oops,,y\r\n");
    let ran = run("check --keep-columns -f csv", &table);
    let expected = format!(
        "id,puzzle, note ,line,source,ninefold_line,ninefold_puzzle,verdict\n7,{PUZZLE},\"a, \"\"b\"\"\nc\",x,<stdin>,2,{PUZZLE},unique\n8,oops,,y,<stdin>,4,,unreadable\n"
    );
    assert_eq!((&ran.out, ran.code), (&expected, 2));
    run("convert", ran.out).assert(&[PUZZLE, "unreadable"], 2);
    let first = &run("check --keep-columns -f json", &table).json()[0];
    assert_eq!(
        (&first["id"], &first["line"], &first["ninefold_line"]),
        (&json!("7"), &json!("x"), &json!(2))
    );
}

#[test]
fn every_command_that_reads_records_keeps_them() {
    for command in [
        "solve",
        "solve --all",
        "check",
        "verify",
        "count",
        "candidates",
        "hint",
        "explain",
        "rate",
        "convert",
        "convert --shuffle",
        "filter",
    ] {
        let ran = run(
            &format!("{command} --fields clues,id -f csv"),
            format!("id;quiz;solution\nA;{PUZZLE};{SOLUTION}\n"),
        );
        ran.assert(&["clues,id", "27,A"], 0);
    }
}

#[test]
fn json_values_are_kept_as_they_were_written() {
    let members = format!(
        r#""id":12345678901234567890123,"score":1.50,"say":"=\u00e9","tags":[1,{{"a":null}}],"data":{{"puzzle":"{PUZZLE}"}}"#
    );
    for text in [
        format!("{{{members}}}\n").repeat(5),
        format!("[{}]", vec![format!("{{{members}}}"); 5].join(",")),
    ] {
        let ran = run("count --keep-columns -f json", &text);
        assert_eq!(ran.lines().len(), 5);
        assert!(
            ran.lines()
                .iter()
                .all(|line| line.starts_with(&format!("{{{members},\"source\":"))),
            "{}",
            ran.out
        );
        assert_eq!(
            run("count --fields tags,say,score -f csv", &text).lines()[5],
            r#""[1,{""a"":null}]","'=é",1.50"#
        );
    }
}

#[test]
fn each_record_gets_its_own_columns_in_any_layout_on_any_threads() {
    let puzzles = generated(40);
    let rows = || (0..30_000).map(|id| (id, &puzzles[id % 40]));
    let objects = Value::from_iter(rows().map(|(id, puzzle)| json!({"id": id, "puzzle": puzzle})));
    let table = |head: &str, row: fn(usize, &str) -> String| {
        head.to_owned() + &String::from_iter(rows().map(|(id, puzzle)| row(id, puzzle)))
    };
    let texts = [
        ("id", objects.to_string()),
        (
            "id",
            format!("{:#}", json!({"name": "set", "rows": objects})),
        ),
        (
            "id",
            table("", |id, puzzle| {
                format!("{{\"id\": {id}, \"puzzle\": \"{puzzle}\"}}\n")
            }),
        ),
        (
            "id",
            table("id,puzzle,note\r\n", |id, puzzle| {
                format!("{id},{puzzle},\"two\r\nlines\"\r\n")
            }),
        ),
        (
            "id",
            table("| id | puzzle |\n|---|---|\n", |id, puzzle| {
                format!("| {id} | {puzzle} |\n")
            }),
        ),
        (
            "column2",
            table("# a comment\n", |id, puzzle| format!("{puzzle}  {id}\n")),
        ),
    ];
    let expected = String::from_iter(rows().map(|(id, puzzle)| format!("{id},{puzzle}\n")));
    for ((id, text), jobs) in texts.iter().flat_map(|text| [(text, 1), (text, 3)]) {
        let ran = run(
            &format!("convert -j {jobs} --fields {id},puzzle -f csv"),
            text,
        );
        assert!(
            ran.out == format!("{id},puzzle\n{expected}") && ran.code == 0,
            "{:.200}{}",
            text,
            ran.err
        );
    }
}

#[test]
fn a_formula_stays_text_in_csv_and_json_alters_nothing() {
    let table = format!("=h,puzzle,b,c,d,e,f\n=1+1,{PUZZLE},-2.5e3,-2+3,@x,+1,-7\n");
    run("convert --fields =h,b,c,d,e,f -f csv", &table).assert(
        &[
            r#""'=h",b,c,d,e,f"#,
            r#""'=1+1",-2.5e3,"'-2+3","'@x","'+1",-7"#,
        ],
        0,
    );
    run("convert --fields =h,d -f json", &table).assert(&[r#"{"=h":"=1+1","d":"@x"}"#], 0);
    for puzzle in [PUZZLE.replace('.', "-"), "@size 4 @diagonal".into()] {
        let table = format!("id,puzzle\n1,{puzzle}\n");
        assert_eq!(
            run("convert", run("convert --keep-columns -f csv", &table).out).out,
            run("convert", table).out
        );
    }
}

#[test]
fn an_unknown_field_lists_the_known_ones() {
    let table = format!("id,puzzle,solution\n1,{PUZZLE},{SOLUTION}\n");
    run("--fields id,level -f csv", &table).assert(&[], 2).says("no 'level'; choose from id,puzzle,solution,source,line,ninefold_puzzle,verdict,ninefold_solution,clues");
    run("--fields solution -f csv", &table).says("the result is 'ninefold_solution'");
    run("--fields id", &table)
        .assert(&[], 2)
        .says("csv or json");
}

#[test]
fn columns_that_differ_are_an_error_only_in_csv() {
    let [a, b, c] = [
        format!("id,puzzle\n1,{PUZZLE}\n"),
        format!("puzzle,id\n{HARD},2\n"),
        format!("id,puzzle,level\n3,{PUZZLE},low\n"),
    ];
    let scratch = Scratch::with(&[("a", &a), ("b", &b), ("c", &c)]);
    let ran = scratch.run("count a b c --keep-columns -f csv");
    assert!(
        ran.says("c: its columns (id,puzzle,level) differ").code == 2
            && ran.lines()[2].starts_with(&format!("2,{HARD},b,"))
    );
    scratch
        .run("count a b c --fields id -f csv")
        .assert(&["id", "1", "2", "3"], 0);
    assert_eq!(
        scratch.run("count a c --keep-columns -f json").json()[1]["level"],
        "low"
    );
    assert_eq!(
        scratch
            .run("count a c --keep-columns -f csv --out-dir out")
            .code,
        0
    );
    assert!(
        scratch
            .read("out/c.csv")
            .starts_with("id,puzzle,level,source,")
    );
}

#[test]
fn keys_that_cannot_be_kept_are_reported() {
    let objects = format!(
        "{{\"puzzle\": \"123\n{{\"id\": 1, \"puzzle\": \"{PUZZLE}\"}}\n{{\"puzzle\": \"{PUZZLE}\", \"more\": 2}}\n{{'id': 3, 'puzzle': '{PUZZLE}'}}\n"
    );
    let ran = run(
        "count --keep-columns -f csv",
        objects.replace("123", &PUZZLE[9..]),
    );
    assert!(
        ran.says(":3: 'more' is left out")
            .says(":4: found JSON that cannot be read")
            .code
            == 2
    );
    assert!(
        ran.out.starts_with("id,puzzle,source,") && ran.lines().len() == 5,
        "{}",
        ran.out
    );
}

#[test]
fn a_kept_column_comes_out_byte_for_byte_or_its_record_is_refused() {
    for (text, fields, row) in [
        (
            format!("| puzzle | note |\n|---|---|\n| {PUZZLE} | a \\| b |"),
            "note",
            "a \\| b",
        ),
        (
            format!("{PUZZLE}  # ED=1.2,  by  me"),
            "column2",
            "\"# ED=1.2,  by  me\"",
        ),
        (
            format!("7 {PUZZLE} 1.5 found by  me"),
            "column1,column3,column4",
            "7,1.5,found by  me",
        ),
        (
            format!("\"puzzle\"\t\"n\"\n\"a\"\t\"{PUZZLE}\"\t\"{SOLUTION}\""),
            "n",
            SOLUTION,
        ),
    ] {
        run(&format!("count --fields {fields} -f csv"), text).assert(&[fields, row], 0);
    }
    let scratch = Scratch::with(&[]);
    let latin = [
        b"note,puzzle\ncaf\xe9,",
        PUZZLE.as_bytes(),
        b"\ntea,",
        PUZZLE.as_bytes(),
    ]
    .concat();
    std::fs::write(scratch.path().join("in"), latin).unwrap();
    assert_eq!(scratch.run("check in --fields note -f csv -o out").code, 0);
    assert_eq!(
        std::fs::read(scratch.path().join("out")).unwrap(),
        b"note\ncaf\xe9\ntea\n"
    );
    let refused = [
        r#"{"note":null,"verdict":"unreadable"}"#,
        r#"{"note":"tea","verdict":"unique"}"#,
    ];
    scratch
        .run("check in --fields note,verdict -f json")
        .assert(&refused, 2)
        .says("not UTF-8 under 'note'");
}

#[test]
fn a_title_inside_a_grid_of_fields_is_refused() {
    let row = |cells: &[u8]| {
        let fields = Vec::from_iter(cells.iter().map(|&cell| char::from(cell).to_string()));
        fields.join(",").replace(['.', '0'], "") + "\n"
    };
    let rows = Vec::from_iter(PUZZLE.as_bytes().chunks(9).map(row));
    let titled = format!("Report,,,,,,,,\n,,,,,,,,\n{}", rows[1..].concat());
    run("convert", format!(",,,,8,,,,\n{titled}"))
        .assert(&["unreadable"], 2)
        .says("found a title between this grid and");
    run("convert", format!("{}\n,,,,8,,,,\n{titled}", rows.concat()))
        .assert(&[PUZZLE, "unreadable"], 2);
    // After a whole grid, the title is the next one's, whose first row is empty.
    let second = format!(".........{}", &PUZZLE[9..]);
    run("convert", rows.concat() + &titled).assert(&[PUZZLE, &second], 0);
}

#[test]
fn an_empty_row_is_not_taken_for_a_border_to_make_room_for_a_stray_one() {
    let grid = include_str!("../../puzzles/3-hard.csv");
    let (alone, read) = (
        run("convert", grid),
        run("convert", format!("{grid},,,,8,,,,\n")),
    );
    let is_right = |line: &&str| *line == "unreadable" || alone.lines() == [*line];
    assert!(
        read.code == 2 && read.lines().iter().all(is_right),
        "{}",
        read.out
    );
}

#[test]
fn a_blank_line_may_stand_in_a_grid_of_fields_unless_rows_are_lost_there() {
    let grid = include_str!("../../puzzles/3-hard.csv");
    let (rows, alone) = (Vec::from_iter(grid.lines()), run("convert", grid));
    for (above, gap) in (1..9).zip(["", "   "].repeat(4)) {
        let parted = |below: &[&str]| lines(&[&rows[..above], &[gap], below].concat());
        run("convert", parted(&rows[above..])).assert(&alone.lines(), 0);
        assert_eq!(run("convert", parted(&rows[..9 - above])).code, 2);
    }
}

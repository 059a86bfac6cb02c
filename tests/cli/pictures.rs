//! `svg` and `html`

use crate::program::*;

fn between<'a>(page: &'a str, tag: &str) -> Vec<&'a str> {
    let (open, close) = (format!("<{tag}>"), format!("</{tag}>"));
    page.split(&open)
        .skip(1)
        .map(|rest| rest.split(&close).next().unwrap())
        .collect()
}

/// What the drawings have in their cells, by the places of their texts.
fn cells(drawing: &str) -> String {
    let mut cells = vec!['.'; 81];
    for text in drawing
        .split("<text ")
        .filter(|text| text.contains("font-size=\"60\""))
    {
        let parts = Vec::from_iter(text.split(['"', '>']));
        let [column, row] =
            [parts[1], parts[3]].map(|length| length.parse::<usize>().unwrap() / 100);
        cells[9 * row + column] = parts[7].chars().next().unwrap();
    }
    String::from_iter(cells)
}

#[test]
fn a_book_has_numbered_pages_and_its_answers_at_the_back() {
    let book = run(
        "convert -f html --per-page 2 --title <b>& --with-solutions",
        lines(&[HARD, &clashing(), PUZZLE]),
    );
    assert_eq!(book.code, 1);
    assert_eq!(
        between(&book.out, "figcaption"),
        [
            "Puzzle 1 · extreme, rated 9.0",
            "Puzzle 2 · no solution",
            "Puzzle 3 · easy, rated 1.5",
            "Answer 1",
            "Answer 3"
        ]
    );
    assert_eq!(between(&book.out, "footer"), ["1", "2", "3"]);
    assert_eq!(
        between(&book.out, "header")[1..],
        ["&lt;b&gt;&amp;", "&lt;b&gt;&amp; · Answers"]
    );
    let drawings = Vec::from_iter(book.out.split("<svg").map(cells));
    assert_eq!([&drawings[3], &drawings[5]], [PUZZLE, SOLUTION]);
}

#[test]
fn generate_has_answers_in_html_and_in_svg_if_asked() {
    let answers = |options| {
        run(&format!("generate -n 3 {options}"), "")
            .out
            .matches("class=\"filled\"")
            .count()
    };
    assert_eq!(
        ["-f html", "-f svg", "-f svg --with-solutions"].map(answers),
        [3, 0, 3]
    );
}

#[test]
fn several_puzzles_become_one_sheet_or_a_file_for_each_source() {
    let scratch = Scratch::with(&[("in/a", PUZZLE), ("in/b", HARD)]);
    let sheet = scratch.run("convert -f svg in").out;
    assert_eq!(
        [
            sheet.matches("xmlns").count(),
            sheet.matches("<svg").count(),
            sheet.matches("</svg>").count()
        ],
        [1, 3, 3]
    );
    scratch.run("solve -f svg in --out-dir out").assert(&[], 0);
    assert_eq!(cells(&scratch.read("out/a.svg")), SOLUTION);
    assert_eq!(cells(&run("convert -f svg", PUZZLE).out), PUZZLE);
}

#[test]
fn every_rule_changes_the_picture_and_one_that_is_not_drawn_is_stated() {
    let rows = include_str!("../../docs/rules.md").lines();
    let examples =
        Vec::from_iter(rows.filter_map(|row| Some(row.strip_prefix("| `@")?.split_once('`')?.0)));
    let picture = |rules: &str| run("convert -f svg", format!("{} {rules}", ".".repeat(81))).out;
    let pictures = std::collections::HashSet::<String>::from_iter(
        examples
            .iter()
            .map(|rule| picture(&format!("@{rule}")))
            .chain([picture("")]),
    );
    assert_eq!(pictures.len(), examples.len() + 1);
    assert!(picture("@anti-knight").contains("a knight's move"));
    assert!(picture("@x r1c1 r9c9").contains("X r1c1 r9c9: its digits total 10."));
    assert!(!picture("@x r1c1 r1c2").contains("total"));
}

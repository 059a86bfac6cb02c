//! `svg`, `html` and `pdf`

use std::collections::HashSet;
use std::io::Read;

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
            .matches("fill=\"#246\"")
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
    let draw = |puzzle: &String| run("convert -f svg", puzzle).shows("</svg>").out.clone();
    let picture = |rules: &str| draw(&format!("{} {rules}", ".".repeat(81)));
    let examples = crate::rules::examples();
    let pictures = HashSet::<String>::from_iter(examples.iter().map(draw).chain([picture("")]));
    assert_eq!(pictures.len(), examples.len() + 1);
    assert!(picture("@anti-knight").contains("a knight's move"));
    assert!(picture("@x r1c1 r9c9").contains("X r1c1 r9c9: its digits total 10."));
    assert!(!picture("@x r1c1 r1c2").contains("total"));
}

/// The strings that each page of a PDF shows, in order.
fn pages(pdf: &[u8]) -> Vec<Vec<String>> {
    let page = |start: usize| {
        let mut operators = String::new();
        flate2::read::ZlibDecoder::new(&pdf[start..])
            .read_to_string(&mut operators)
            .unwrap();
        let string = |shown: &str| match shown.rsplit_once("Tm ")?.1.split_at(1) {
            ("(", text) => Some(text.trim_end_matches(')').into()),
            (_, hex) => hex
                .as_bytes()
                .chunks_exact(2)
                .map(|pair| {
                    u8::from_str_radix(str::from_utf8(pair).ok()?, 16)
                        .ok()
                        .map(char::from)
                })
                .collect(),
        };
        operators.split(" Tj").filter_map(string).collect()
    };
    (0..pdf.len())
        .filter(|&at| pdf[..at].ends_with(b"\nstream\n"))
        .map(page)
        .collect()
}

#[test]
fn a_pdf_has_the_pages_of_the_html_with_a_section_for_each_band() {
    let (scratch, options) = (
        Scratch::with(&[]),
        "generate --seed 1 --size 6 -n 3 --difficulty easy,hard --per-page 2 --title Café",
    );
    let html = run(&format!("{options} -f html"), "").out;
    let headings =
        ["Easy", "Easy", "Hard", "Hard", "Answers"].map(|section| format!("Café · {section}"));
    assert_eq!(between(&html, "header"), headings);
    scratch
        .run(&format!("{options} --paper letter -o book.pdf"))
        .assert(&[], 0);
    let pdf = std::fs::read(scratch.path().join("book.pdf")).unwrap();
    assert!(String::from_utf8_lossy(&pdf).contains("/MediaBox [0 0 612 792]"));
    let expected = html.split("<section").skip(1).map(|page| {
        let digits = page
            .split("</text>")
            .filter_map(|text| text.rsplit_once("font-size=\"60\">"))
            .map(|text| text.1);
        Vec::from_iter(
            digits.chain(
                ["header", "footer", "figcaption"]
                    .into_iter()
                    .flat_map(|tag| between(page, tag)),
            ),
        )
    });
    assert_eq!(pages(&pdf), Vec::from_iter(expected));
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
fn a_page_with_no_heading_shows_no_empty_text() {
    let scratch = Scratch::with(&[("a.txt", PUZZLE)]);
    scratch.run("convert a.txt -o a.pdf").assert(&[], 0);
    let pages = pages(&std::fs::read(scratch.path().join("a.pdf")).unwrap());
    // Fitting an empty text to its room would give it an infinite size.
    assert!(!pages[0].contains(&String::new()), "{pages:?}");
    assert!(pages[0].last().unwrap().starts_with("Puzzle 1"));
}

//! Rules in our own words, and what the commands say of them.

use crate::common::documents::numbers;
use crate::common::writers::rows;
use crate::program::*;

/// A rule's name, a puzzle as f-puzzles' JSON, and the count on which two other programs agree.
pub const COUNTS: &str = include_str!("../common/rule-counts.tsv");
pub const SAMPLES: [&str; 2] = [
    include_str!("../../puzzles/killer.txt"),
    include_str!("../../puzzles/jigsaw.txt"),
];
const FIVE: &str = "@regions 11122 13122 33342 53444 55554";

/// An empty grid with each example from the manual's table of rules.
pub fn examples() -> Vec<String> {
    let rows = include_str!("../../docs/rules.md").lines();
    let cells = rows.filter_map(|row| row.strip_prefix("| `@")?.split_once('`'));
    Vec::from_iter(cells.map(|(rule, _)| format!("{} @{rule}", ".".repeat(81))))
}

/// The number of solutions of an empty 4×4 grid with these rules.
fn count(rules: &str) -> u32 {
    let ran = run("count", format!("@size 4 {rules}"));
    ran.out.trim().parse().expect(&ran.err)
}

pub fn counts() -> Vec<&'static str> {
    COUNTS
        .lines()
        .skip(1)
        .map(|row| row.rsplit('\t').next().unwrap())
        .collect()
}

#[test]
fn every_rule_has_its_known_count_and_keeps_it_in_every_format() {
    run("count", COUNTS).assert(&counts(), 0);
    let others = [
        "@size 4 @equal-sums r1c1 r1c2 / r2c1 r3c1 @pairs 1-2 3-4 r4c1-r4c2 @sum 5 r1c4 r4c4",
        FIVE,
        "@box 3x2 @symbols A-F @cage 3 r1c1 r1c2",
        "@size 16 @windoku @cage r1c1 r16c16",
    ];
    let lines = String::from_iter(
        [COUNTS]
            .iter()
            .chain(&SAMPLES)
            .chain(&others)
            .map(|text| run("convert", text).out),
    );
    let expected = Vec::from_iter(lines.lines());
    assert_eq!(
        expected.len(),
        counts().len() + SAMPLES.len() + others.len()
    );
    assert_eq!(
        run("count --limit 2000", &lines).lines()[..9],
        counts()[..9]
    );
    for format in ["line", "grid", "csv", "json"] {
        run("convert", run(&format!("convert -f {format}"), &lines).out).assert(&expected, 0);
    }
    for (command, format) in [
        ("solve", "csv"),
        ("solve", "json"),
        ("solve", "grid"),
        ("candidates", "line"),
        ("candidates", "grid"),
    ] {
        let solvable = String::from_iter(
            expected
                .iter()
                .zip(run("check", &lines).lines())
                .filter(|(_, verdict)| *verdict != "unsolvable")
                .map(|(line, _)| format!("{line}\n")),
        );
        let written = run(&format!("{command} -f {format}"), &solvable).out;
        let rules = |text: &str| {
            Vec::from_iter(text.lines().map(|line| {
                line.split_once('@')
                    .map(|(_, rules)| rules.rsplit('@').next().unwrap().to_owned())
            }))
        };
        assert_eq!(
            rules(&run("convert --marks", &written).out),
            rules(&solvable),
            "{command} {format}"
        );
        assert!(
            command != "solve" || run("verify", &written).code == 0,
            "{format}"
        );
    }
}

#[test]
fn rules_stand_above_their_grid_or_after_its_cells_or_alone() {
    let line = format!("{PUZZLE} @diagonal @thermo r4c4 r5c5 r6c6");
    let rows = rows(PUZZLE).join("\n");
    for text in [
        format!("@diagonal # both\n@thermo r4c4-r6c6\n{rows}"),
        format!("Rules: @Diagonal\n\n# the line\n  @thermo R4C4, R5C5, R6C6\n\nPuzzle:\n{PUZZLE}"),
        format!("id,puzzle\n1,{line}"),
        format!("{{\"puzzle\": \"{line}\"}}"),
        format!("7\t{line}\thard"),
    ] {
        run("convert", text).assert(&[&line], 0);
    }
    run(
        "convert --rules diagonal,antiknight",
        format!("{PUZZLE}\n{line}"),
    )
    .assert(
        &[
            &format!("{PUZZLE} @diagonal @anti-knight"),
            &format!("{line} @anti-knight"),
        ],
        0,
    );
    run("convert", format!("@anti-king\n{PUZZLE}\n{HARD}"))
        .assert(&[&format!("{PUZZLE} @anti-king"), HARD], 0);
    run(
        "count",
        "Puzzle 1\n@size 4\n@diagonal\n\nPuzzle 2\n@size 4\n@odd r1c1",
    )
    .assert(&["48", "144"], 0);
    let five = format!("{FIVE}\n1 2 3 4 5\n. . . . .\n. . . . .\n. . . . .\n. . . . .");
    let solution = run("solve", &five).out;
    run("convert", format!("{FIVE}\n{solution}"))
        .assert(&[&format!("{} {FIVE}", solution.trim())], 0);
    assert_eq!(run("convert", &solution).code, 0);
}

#[test]
fn a_rule_that_is_wrong_or_out_of_place_gets_a_located_message() {
    for (rules, message) in [
        (
            "@diagonal\n@thremo r1c1 r1c2",
            "<stdin>:2: found '@thremo', which is no rule; did you mean @thermo?",
        ),
        ("@anti knight", "did you mean @anti-knight?"),
        ("@cage15 r1c1 r1c2", "did you mean @cage?"),
        ("cage 15 r1c1 r1c2", "to start with @"),
        ("@antinight", "did you mean @anti-knight?"),
        ("@killer 3 r1c1 r1c2", "did you mean @cage?"),
        (
            "@diagonal\n@cage 9 r9c9 r10c9",
            "<stdin>:2: found r10c9, which is off a 9×9 grid",
        ),
        ("@cage 9 r1c1 r1c1", "@cage takes cells, each once"),
        (
            "@cage 9 r1c1 rlc2",
            "found 'rlc2', expected a cell such as r4c7",
        ),
        ("@sandwich 9 r1c1-r1c8", "takes a whole row or column"),
        (
            "@regions 1112 1122 3344 3344",
            "found 5 cells in region 1, expected 4",
        ),
        (
            "@cage 3 r1c1 r1c2\n\n@cage 4 r1c1 r2c1",
            "<stdin>:3: found a size or a rule that repeats or overlaps",
        ),
    ] {
        run("solve", format!("{rules}\n{PUZZLE}\n{PUZZLE}"))
            .assert(&["unreadable", SOLUTION], 2)
            .says(message);
    }
    for text in [
        format!("{PUZZLE}\n@diagonal"),
        format!("@windoku\n{PUZZLE}\n\n@diagonal"),
        format!("{PUZZLE}\n@diagonal\n\n{PUZZLE}"),
    ] {
        assert_eq!(run("solve", text).says("stands above its grid").code, 2);
    }
    run("solve --rules diagonl", PUZZLE)
        .assert(&[], 2)
        .says("did you mean diagonal?");
}

#[test]
fn an_at_word_is_prose_far_from_a_grid_and_refused_next_to_one() {
    let code = "@Override\n@param x the cage\n@x = 1\n@sum += 2\n@property\nThanks @odd.\n@media (min-width: 9em)";
    let far = format!(
        "{code}\nThat is all the code.\nMail me@arrow.example\n{PUZZLE}\nSee you\nnext week.\n{code}"
    );
    run("solve", far).assert(&[SOLUTION], 0);
    for near in [
        format!("@anti-queen\n{PUZZLE}"),
        format!("{PUZZLE} by @setter"),
        format!("{PUZZLE}\n@snake"),
        format!("@diagonal (both)\n{PUZZLE}"),
    ] {
        run("solve", near).assert(&["unreadable"], 2);
    }
}

#[test]
fn a_setter_hears_which_rules_conflict_or_could_go() {
    let draft = "@size 4 @odd r4c4 @cage 3 r1c1 r1c2 @thermo r2c1 r3c1\n";
    run("check --why", format!("{draft}..1.............")).assert(
        &["unsolvable\tthe clue at r1c3 and the rule cage 3 r1c1 r1c2 cannot hold together"],
        1,
    );
    // Without its dot, the pair would be banned; but that is no conflict of this puzzle's.
    run(
        "check --why",
        "12.............. @cage 9 r3c3 r3c4 @white-dot r1c1 r1c2 @all-xv",
    )
    .assert(&["unsolvable\tthe rule cage 9 r3c3 r3c4 cannot hold"], 1);
    run("check --minimal", "....2...4..1...3 @even r2c1 @size 4").assert(
        &["unique\tnot minimal: can lose any one of r2c1 and even r2c1"],
        1,
    );
    run("verify", "puzzle,answer\n................ @cage 3 r1c1 r1c2,3421213412434312").assert(&["wrong: it breaks the rule cage 3 r1c1 r1c2 (its digits differ, and make its total if it has one)"], 1);
}

#[test]
fn exact_candidates_are_those_of_all_the_solutions() {
    for puzzle in [
        ambiguous(),
        PUZZLE.into(),
        "@size 4 @thermo r1c1-r3c3 @v r4c1 r4c2".into(),
        format!("{FIVE} @arrow r1c1-r3c3"),
    ] {
        let all = run("solve --all", &puzzle);
        let digits = |cell: usize| {
            String::from_iter(('1'..='9').filter(|&digit| {
                all.lines()
                    .iter()
                    .any(|line| line[cell..].starts_with(digit))
            }))
        };
        let groups = Vec::from_iter((0..all.lines()[0].len()).map(digits)).join(" ");
        assert_eq!(
            run("candidates --exact", &puzzle)
                .out
                .split(" @")
                .next()
                .unwrap()
                .trim(),
            groups
        );
    }
    run("candidates --exact", clashing()).assert(&["unsolvable"], 1);
}

#[test]
fn the_manual_has_a_true_example_of_each_rule() {
    let examples = examples();
    assert_eq!(examples.len(), 58);
    run("check", examples.join("\n")).assert(&vec!["multiple"; examples.len()], 1);
}

#[test]
fn a_second_size_is_not_merged_into_one_puzzle() {
    run(
        "count",
        "@size 4 @cage 3 r1c1 r1c2\n@size 4 @cage 7 r1c1 r1c2\n",
    )
    .assert(&["unreadable"], 2)
    .says("two puzzles");
}

#[test]
fn a_rule_after_a_grid_in_any_layout_holds_or_is_refused() {
    let rows = numbers(PUZZLE);
    for grid in [format!("{rows:?}"), format!("{{\"puzzle\": \"{PUZZLE}\"}}")] {
        let with_rule = format!("{PUZZLE} @diagonal");
        run("convert", format!("{grid}\n{grid} @diagonal\n").repeat(3))
            .assert(&[PUZZLE, &with_rule].repeat(3), 0);
    }
    for grid in [
        format!("{rows:?}").replace("], ", "],\n"),
        run("convert -f grid", PUZZLE).out,
        run("convert -f grid", "..2121.412..4.1.").out,
        run("convert -f grid", "@size 4 @cage 3 r1c1 r1c2").out,
        include_str!("../../puzzles/1-easy.sdk").into(),
        include_str!("../../puzzles/6x6.txt").into(),
    ] {
        let ran = run("convert", format!("{} @diagonal", grid.trim_end()));
        assert_eq!(ran.code, 2, "{grid}");
        ran.says("@diagonal");
    }
}

#[test]
fn a_rule_with_many_numbers_before_its_cells_is_kept() {
    let line = format!("{PUZZLE} @pairs 8-8 4-8 4-4 r1c1 r1c2");
    run("convert", &line).assert(&[&line], 0);
}

#[test]
fn composed_rules_count_as_their_parts_do() {
    let (a, b) = ("@thermo r1c1-r1c3", "@odd r2c2 @v r4c1 r4c2");
    let either = count(a) + count(b) - count(&format!("{a} {b}"));
    assert_eq!(count(&format!("@either {a} @or {b} @end")), either);
    assert_eq!(
        count(&format!("\n@either\n{a}\n\n@or\n@either {b} @end\n@end")),
        either
    );
    assert_eq!(count("@regex 12|21 r1c1 r1c2"), count("@sum 3 r1c1 r1c2"));
    assert_eq!(
        count("@modular 2 r1c1-r1c4"),
        count("@entropic 13 24 r1c1-r1c4")
    );
    for (rules, cause) in [
        (format!("@either {a} @or {b}"), "a part of a choice"),
        (format!("{a} @or {b} @end"), "a part of a choice"),
        (format!("@either {a} @or @end"), "an empty branch"),
        (
            format!("{}{a}{}", "@either ".repeat(9), " @end".repeat(9)),
            "limit of 8",
        ),
        ("@regex .*1.{20} r1c1-r1c9".into(), "limit of 256 KiB"),
        ("@regex (12 r1c1-r1c9".into(), "expected a pattern"),
        ("@entropic 12 23 r1c1-r1c9".into(), "share no digit"),
    ] {
        run("count", format!("{PUZZLE} {rules}"))
            .assert(&["unreadable"], 2)
            .says(cause);
    }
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
    assert_eq!(count(&format!("@modular {square} r1c2")), 0);
    assert_ne!(count(&format!("@modular {square}")), 0);
}

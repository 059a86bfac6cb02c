//! `ninefold solve`, and what every command does alike.

use serde_json::json;

use crate::common::{solves, traps};
use crate::program::*;

#[test]
fn a_puzzle_comes_from_stdin_or_an_argument_and_solve_is_the_default() {
    assert!(solves(PUZZLE, SOLUTION));
    for arguments in ["", "-", "solve", "-j 2 solve -", "--engine classic"] {
        assert_eq!(run(arguments, PUZZLE).assert(&[SOLUTION], 0).err, "");
    }
    run(&PUZZLE.replace('.', "0"), "").assert(&[SOLUTION], 0);
    run(&PUZZLE[1..], "")
        .assert(&["unreadable"], 2)
        .says("found 80 cells, expected 81");
}

#[test]
fn each_record_gets_one_line_and_the_highest_status_wins() {
    run("", lines(&[&clashing(), PUZZLE]))
        .assert(&["unsolvable", SOLUTION], 1)
        .says("<stdin>:1: no solution");
    let all = lines(&[&clashing(), &PUZZLE[1..], PUZZLE]);
    run("", all)
        .assert(&["unsolvable", "unreadable", SOLUTION], 2)
        .says("<stdin>:2: found 80");
}

#[test]
fn several_solutions_give_the_smallest_and_a_warning() {
    let smallest =
        "123456789456789123789123456214365897365897214897214365531642978642978531978531642";
    run("", ".".repeat(81))
        .assert(&[smallest], 0)
        .says("multiple solutions")
        .says("ninefold check");
}

#[test]
fn a_lone_clash_is_named() {
    run(&clashing(), "")
        .says("4 appears twice in row 1 (r1c1 and r1c2)")
        .says("ninefold check");
}

#[test]
fn csv_and_json_give_the_source_and_the_verdict() {
    let input = lines(&["# title", PUZZLE, &clashing(), &PUZZLE[1..]]);
    let rows = [
        format!("<stdin>,2,{PUZZLE},unique,{SOLUTION}"),
        format!("<stdin>,3,{},unsolvable,", clashing()),
    ];
    run("-f csv", &input).assert(
        &[
            "source,line,puzzle,verdict,solution",
            &rows[0],
            &rows[1],
            "<stdin>,4,,unreadable,",
        ],
        2,
    );
    let objects = run("-f json --engine classic", &input).json();
    assert_eq!(
        objects[0],
        json!({"source": "<stdin>", "line": 2, "puzzle": PUZZLE, "verdict": "solved", "solution": SOLUTION})
    );
    assert_eq!(
        objects[2],
        json!({"source": "<stdin>", "line": 4, "puzzle": null, "verdict": "unreadable", "solution": null})
    );
}

#[test]
fn the_output_is_the_same_for_every_engine_and_thread_count() {
    let (puzzles, smallest): (Vec<&str>, Vec<&str>) = traps()
        .map(|[puzzle, _, smallest]| (puzzle, smallest))
        .unzip();
    let proper = generated(500);
    let many: Vec<&str> = proper
        .iter()
        .map(String::as_str)
        .cycle()
        .take(20_000)
        .collect();
    let input = lines(&many) + &lines(&puzzles);
    let first = run("-j 1", &input);
    assert!(
        many.iter()
            .zip(first.lines())
            .all(|(puzzle, grid)| solves(puzzle, grid))
    );
    assert_eq!(first.lines()[many.len()..], smallest);
    run("--engine classic", lines(&many[..500])).assert(&first.lines()[..500], 0);
    for options in [
        "-j 7",
        "--engine portable",
        "--engine avx2",
        "--engine avx512",
    ] {
        let other = run(options, &input);
        if other.code == 2 {
            other.assert(&[], 2).says("this CPU does not have AVX");
        } else {
            assert_eq!(
                (&other.out, &other.err),
                (&first.out, &first.err),
                "{options}"
            );
        }
    }
}

#[test]
fn messages_past_the_tenth_of_a_kind_are_counted() {
    let ran = run("", lines(&[clashing().as_str(); 25]));
    assert_eq!(ran.says("15 more with no solution").err.lines().count(), 11);
}

#[test]
fn whatever_is_written_is_read_back() {
    let input = lines(&[
        PUZZLE,
        &".".repeat(81),
        &PUZZLE[1..],
        &clashing(),
        SOLUTION,
        HARD,
    ]);
    let (puzzles, solutions) = (run("convert", &input), run("solve", &input));
    let solutions = solutions.out.replace("unsolvable", &clashing());
    for format in ["line", "line -H", "grid", "csv", "json"] {
        run("convert", run(&format!("convert -f {format}"), &input).out)
            .assert(&puzzles.lines(), 2);
    }
    for command in [
        "solve",
        "solve --stats",
        "check --why",
        "count --limit 9",
        "rate",
        "hint",
        "candidates",
        "verify",
    ] {
        for format in ["csv", "json"] {
            run(
                "convert",
                run(&format!("{command} -f {format}"), &input).out,
            )
            .assert(&puzzles.lines(), 2);
        }
    }
    assert_eq!(
        run("convert", run("solve -f grid", &input).out).out,
        solutions
    );
    run(
        "convert",
        run("solve -H", lines(&[&clashing(), PUZZLE])).out,
    )
    .assert(&["unreadable", SOLUTION], 2);
}

#[test]
fn a_long_file_is_written_as_its_first_records_are() {
    let name = format!("{}\",{}", u64::MAX, "1".repeat(81));
    let scratch = Scratch::with(&[(&name, &lines(&[PUZZLE; 9000]))]);
    for options in ["", "-H", "-f csv", "-f json"] {
        let ran = scratch.run(&format!("solve {options} {name}"));
        let results = &ran.lines()[usize::from(options == "-f csv")..];
        let numbered = |line: usize| {
            results[1]
                .replace(":2\t", &format!(":{line}\t"))
                .replace(",2,", &format!(",{line},"))
                .replace(":2,", &format!(":{line},"))
        };
        assert!(
            results.len() == 9000
                && (1..)
                    .zip(results)
                    .all(|(line, result)| *result == numbered(line)),
            "{options}"
        );
    }
}

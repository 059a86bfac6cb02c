//! `count`, `candidates`, `solve --all` and the strategies.

use crate::common::{solves, traps};
use crate::program::*;

#[test]
fn count_gives_the_number_or_the_limit_and_always_succeeds() {
    let (puzzles, counts): (Vec<&str>, Vec<&str>) =
        traps().map(|[puzzle, count, _]| (puzzle, count)).unzip();
    run("count --limit 1000", lines(&puzzles))
        .assert(&counts, 0)
        .says("reached the limit of 1000");
    run("count --limit none", lines(&[PUZZLE, &clashing()])).assert(&["1", "0"], 0);
    run("count", ".".repeat(81)).assert(&["1000000+"], 0);
    run("count --limit 0", PUZZLE)
        .assert(&[], 2)
        .says("or 'none'");
}

#[test]
fn all_lists_every_solution_smallest_first_with_a_blank_line_between_puzzles() {
    let ran = run(
        "--all --limit none",
        lines(&[&ambiguous(), &clashing(), PUZZLE]),
    );
    let [first, second, third] = ran.out.split("\n\n").collect::<Vec<_>>()[..] else {
        panic!("{}", ran.out)
    };
    assert_eq!(
        (second, third.trim(), ran.code),
        ("unsolvable", SOLUTION, 1)
    );
    assert_eq!(
        first.lines().count().to_string(),
        run("count", ambiguous()).out.trim()
    );
    assert!(
        first.lines().is_sorted_by(|a, b| a < b)
            && first.lines().all(|grid| solves(&ambiguous(), grid))
    );
    assert_eq!(
        run("--all", ".".repeat(81))
            .says("reached the limit of 1000")
            .lines()
            .len(),
        1000
    );
}

#[test]
fn a_strategy_decides_which_solution_comes_first() {
    let all = run("--all --limit none", ambiguous());
    run("--select leftmost --order down", ambiguous())
        .assert(&all.lines()[all.lines().len() - 1..], 0);
    assert_eq!(
        run("--select mrv -f json", PUZZLE).json()[0]["verdict"],
        "solved"
    );
    run("--engine portable --branch step", PUZZLE)
        .assert(&[], 2)
        .says("--engine classic");
}

#[test]
fn the_trace_bears_out_the_stats() {
    let ran = run("--stats --trace -f json", HARD);
    let (stats, guesses) = (
        &ran.json()[0],
        ran.err
            .lines()
            .filter(|line| line.trim_start().starts_with("guess ")),
    );
    assert_eq!(stats["guesses"], guesses.clone().count());
    assert_eq!(stats["nodes"], guesses.clone().count() + 1);
    assert_eq!(stats["backtracks"], ran.err.matches("dead end").count());
    assert_eq!(
        stats["depth"],
        guesses
            .map(|line| line.find('g').unwrap() / 2)
            .max()
            .unwrap()
    );
    ran.says("total for 1 puzzle: nodes=").says("; solved");
}

#[test]
fn branching_divides_the_digits_as_clpfd_does() {
    let first_guesses = |options: &str| -> Vec<String> {
        let trace = run(
            &format!("--trace --select leftmost {options}"),
            ".".repeat(81),
        )
        .err;
        trace
            .lines()
            .skip(2)
            .take(2)
            .map(|line| line.trim().split(':').next().unwrap().to_owned())
            .collect()
    };
    assert_eq!(
        first_guesses("--branch bisect"),
        ["guess r1c1 in {12345}", "guess r1c1 in {123}"]
    );
    assert_eq!(
        first_guesses("--branch bisect --order down"),
        ["guess r1c1 in {6789}", "guess r1c1 in {89}"]
    );
    assert_eq!(
        first_guesses("--branch step --order down"),
        ["guess r1c1=9", "guess r1c2=8"]
    );
}

#[test]
fn candidates_are_81_groups_or_unsolvable() {
    let ran = run(
        "candidates",
        lines(&[&format!("{:.<81}", "1234567"), &clashing()]),
    );
    assert!(ran.out.starts_with("1 2 3 4 5 6 7 89 89 456789 "));
    assert_eq!(
        (ran.lines()[0].split(' ').count(), ran.lines()[1], ran.code),
        (81, "unsolvable", 1)
    );
    assert_eq!(
        run("candidates --propagate hidden", PUZZLE)
            .out
            .replace(' ', "")
            .trim(),
        SOLUTION
    );
}

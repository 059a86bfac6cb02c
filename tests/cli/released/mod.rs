//! The files here were written by earlier releases, each of them from the same few puzzles. They are never to change.

use crate::program::*;

/// Asserts that a command prints the `expected` file for each of the `files` of a version.
fn reads(version: &str, command: &str, files: &str, expected: &str) {
    let folder = format!("tests/cli/released/{version}");
    let expected = std::fs::read_to_string(format!("{folder}/{expected}")).unwrap();
    // Version 0.1 wrote its solutions after their sources.
    let grids = Vec::from_iter(expected.lines().filter_map(|line| line.rsplit('\t').next()));
    for file in files.split(' ') {
        run(&format!("{command} {folder}/{file}"), "").assert(&grids, 0);
    }
}

#[test]
fn what_version_0_1_wrote_is_read_whole() {
    let with_puzzles = "generate.line generate.grid generate.csv generate.json solve.csv solve.json hint.json rate.csv";
    reads("0.1", "convert", with_puzzles, "generate.line");
    reads("0.1", "solve", with_puzzles, "solve.line");
    reads(
        "0.1",
        "solve",
        "solve.line solve.grid candidates.line candidates.grid",
        "solve.line",
    );
    assert_eq!(
        run("generate -n 3 --seed 9", "").out,
        include_str!("0.1/generate.line")
    );
}

#[test]
fn what_version_0_2_wrote_is_read_whole() {
    let with_puzzles = "convert.line convert.grid convert.csv convert.json solve.csv solve.json check.json count.csv";
    reads("0.2", "convert", with_puzzles, "convert.line");
    reads("0.2", "solve", with_puzzles, "solve.line");
    reads("0.2", "solve", "solve.line solve.grid", "solve.line");
    reads(
        "0.2",
        "convert --marks",
        "marks.line marks.grid marks.csv marks.json",
        "marks.line",
    );
}

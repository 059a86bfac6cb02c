//! The files here were written by version 0.1, from the same three puzzles. They are never to change.

use crate::program::*;

#[test]
fn what_the_first_release_wrote_is_read_whole() {
    let puzzles = include_str!("generate.line");
    let solutions = Vec::from_iter(
        include_str!("solve.line")
            .lines()
            .map(|line| &line[line.len() - 81..]),
    );
    run("generate -n 3 --seed 9", "").assert(&Vec::from_iter(puzzles.lines()), 0);
    let files = std::fs::read_dir("tests/cli/released")
        .unwrap()
        .map(|file| file.unwrap().path().display().to_string());
    let files = Vec::from_iter(files.filter(|file| !file.ends_with(".rs")));
    assert_eq!(files.len(), 12);
    for file in files {
        run(&format!("solve {file}"), "").assert(&solutions, 0);
        if ![
            "solve.line",
            "solve.grid",
            "candidates.line",
            "candidates.grid",
        ]
        .iter()
        .any(|name| file.ends_with(name))
        {
            assert_eq!(run(&format!("convert {file}"), "").out, puzzles, "{file}");
        }
    }
}

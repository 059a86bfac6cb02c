//! The `console` examples in the README and the docs, run by a shell. `...` stands for any lines.

use std::fs;
use std::path::Path;
use std::process::Command;

fn matches(expected: &[&str], actual: &[&str]) -> bool {
    match expected {
        [] => actual.is_empty(),
        ["...", rest @ ..] => (0..=actual.len()).any(|skipped| matches(rest, &actual[skipped..])),
        [first, rest @ ..] => actual.first() == Some(first) && matches(rest, &actual[1..]),
    }
}

#[test]
fn every_example_prints_what_it_shows() {
    let (root, scratch) = (
        Path::new(env!("CARGO_MANIFEST_DIR")),
        tempfile::tempdir().unwrap(),
    );
    std::os::unix::fs::symlink(root.join("puzzles"), scratch.path().join("puzzles")).unwrap();
    let programs = Path::new(env!("CARGO_BIN_EXE_ninefold")).parent().unwrap();
    let path = format!("{}:{}", programs.display(), std::env::var("PATH").unwrap());
    let pages = fs::read_dir(root.join("docs"))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let mut examples = 0;
    for page in pages
        .chain([root.join("README.md")])
        .filter(|page| page.extension().is_some_and(|e| e == "md"))
    {
        let text = fs::read_to_string(&page).unwrap();
        let blocks = text
            .split("```console")
            .skip(1)
            .map(|block| block.split("\n```").next().unwrap());
        for example in blocks.flat_map(|block| block.split("\n$ ").skip(1)) {
            let lines: Vec<&str> = example.lines().collect();
            let mut shell = Command::new("sh");
            shell
                .args(["-c", &format!("exec 2>&1; {}", lines[0])])
                .env("PATH", &path)
                .current_dir(scratch.path());
            let printed = String::from_utf8(shell.output().unwrap().stdout).unwrap();
            assert!(
                matches(&lines[1..], &printed.lines().collect::<Vec<_>>()),
                "{page:?}: {}\n{printed}",
                lines[0]
            );
            examples += 1;
        }
    }
    assert!(examples > 10);
}

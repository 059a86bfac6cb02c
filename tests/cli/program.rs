//! Running the program, and a few puzzles to run it on.

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

pub use crate::common::SOLUTION;

/// Its solution is `SOLUTION`.
pub const PUZZLE: &str =
    ".4.3.....9.3..1.546............7..4178..5..3619..8............227.5..6.9.....8.7.";
/// It needs search.
pub const HARD: &str =
    "....42..5.2..75149...9.37....8...593.5........97....1...25....4..4.17....3...6...";

/// `PUZZLE` with a second 4 in its first row.
pub fn clashing() -> String {
    PUZZLE.replacen('.', "4", 1)
}

/// `PUZZLE` without its first clues.
pub fn ambiguous() -> String {
    format!("{:.>81}", &PUZZLE[4..])
}

/// `SOLUTION` with a second 4 in its first row.
pub fn wrong_answer() -> String {
    format!("4{}", &SOLUTION[1..])
}

pub struct Ran {
    pub out: String,
    pub err: String,
    pub code: i32,
}

impl Ran {
    pub fn lines(&self) -> Vec<&str> {
        self.out.lines().collect()
    }

    pub fn json(&self) -> Vec<Value> {
        self.out
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect()
    }

    #[track_caller]
    pub fn assert(&self, lines: &[&str], code: i32) -> &Self {
        let found = (self.lines(), self.code);
        assert_eq!(found, (lines.to_vec(), code), "{}", self.err);
        self
    }

    #[track_caller]
    pub fn shows(&self, text: &str) -> &Self {
        assert!(self.out.contains(text), "{text:?} is not in {}", self.out);
        self
    }

    #[track_caller]
    pub fn says(&self, message: &str) -> &Self {
        let err = &self.err;
        assert!(err.contains(message), "{message:?} is not in {err:?}");
        self
    }
}

pub fn command(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_ninefold"));
    command.args(arguments.split_whitespace());
    command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    command
}

pub fn finish(command: &mut Command, input: &[u8]) -> Ran {
    let mut child = command.spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let output = std::thread::scope(|scope| {
        // The program may rightly stop reading.
        scope.spawn(move || stdin.write_all(input).ok());
        child.wait_with_output().unwrap()
    });
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    let code = output.status.code().unwrap_or_else(|| {
        panic!(
            "killed by a signal: {}",
            err.rsplit("panicked").next().unwrap()
        )
    });
    Ran { out, err, code }
}

pub fn run(arguments: &str, input: impl AsRef<[u8]>) -> Ran {
    finish(&mut command(arguments), input.as_ref())
}

pub fn lines(lines: &[&str]) -> String {
    lines.iter().map(|line| format!("{line}\n")).collect()
}

pub fn generated(count: usize) -> Vec<String> {
    run(&format!("generate --seed 5 -n {count}"), "")
        .out
        .lines()
        .map(String::from)
        .collect()
}

/// A directory to work in.
pub struct Scratch(TempDir);

impl Scratch {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let scratch = Self(TempDir::new().unwrap());
        for (name, text) in files {
            let path = scratch.path().join(name);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, text).unwrap();
        }
        scratch
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn run(&self, arguments: &str) -> Ran {
        finish(command(arguments).current_dir(self.path()), b"")
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path().join(name)).unwrap()
    }

    pub fn write(&self, name: impl AsRef<Path>, bytes: impl AsRef<[u8]>) {
        std::fs::write(self.path().join(name), bytes).unwrap();
    }

    pub fn count(&self, directory: &str) -> usize {
        std::fs::read_dir(self.path().join(directory))
            .unwrap()
            .count()
    }
}

#[track_caller]
pub fn assert_reads(text: &str, puzzles: &[&str]) {
    let ran = run("convert", text);
    let found = (ran.lines(), ran.code);
    assert_eq!(found, (puzzles.to_vec(), 0), "{text}\n{}", ran.err);
}

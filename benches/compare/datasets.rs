//! What work on datasets costs: canonical forms, kept columns, scoring replies, and remembering puzzles.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::Path;

use anyhow::{Result, ensure};

use serde_json::json;

use crate::common::writers::rows;
use crate::contender::{Contender, NINEFOLD};
use crate::overheads::{duel, peak_memory};
use crate::set::Set;

const PUZZLES: usize = 200_000;
const REPLIES: usize = 1_000_000;
const MANY: usize = 10_000_000;

/// The peer, if there is one, prints minlex forms.
pub fn report(set: &Set, peer: Option<&Contender>, runs: usize, scratch: &Path) -> Result<()> {
    let [puzzles, grids, table, objects, ours, theirs] =
        ["puzzles", "grids", "table", "objects", "ours", "theirs"].map(|name| scratch.join(name));
    let write = |path: &Path, head: &str, row: fn(usize, String) -> String| {
        let rows = set
            .stretched()
            .take(PUZZLES)
            .enumerate()
            .map(|(id, puzzle)| row(id, puzzle));
        fs::write(path, head.to_owned() + &String::from_iter(rows))
    };
    write(&puzzles, "", |_, puzzle| puzzle + "\n")?;
    write(&table, "id,puzzle,level\n", |id, puzzle| {
        format!("{id},{puzzle},easy\n")
    })?;
    write(&objects, "", |id, puzzle| {
        format!("{{\"id\": {id}, \"puzzle\": \"{puzzle}\", \"level\": \"easy\"}}\n")
    })?;
    let command = |name: &str, words: &str| {
        Contender::new(
            name,
            [NINEFOLD].into_iter().chain(words.split(' ')).chain(["{}"]),
        )
    };
    let (solve, canonical) = (
        command("solve", "solve -j 1"),
        command("canonical", "convert --canonical -j 1"),
    );
    solve.time(&puzzles, Some(&grids))?;
    for (name, input) in [("puzzles", &puzzles), ("solved grids", &grids)] {
        duel(
            &format!("{PUZZLES} canonical forms of {name}"),
            [&canonical, peer.unwrap_or(&solve)],
            input,
            runs,
            scratch,
        )?;
        canonical.time(input, Some(&ours))?;
        peer.unwrap_or(&canonical).time(input, Some(&theirs))?;
        ensure!(
            fs::read(&ours)? == fs::read(&theirs)?,
            "the forms of the {name} differ"
        );
    }
    let pair = [
        command("kept", "solve -j 1 -f csv --keep-columns"),
        command("plain csv", "solve -j 1 -f csv"),
    ];
    for (name, input) in [("CSV", &table), ("JSON Lines", &objects)] {
        duel(
            &format!("Keeping the columns of {name}"),
            pair.each_ref(),
            input,
            runs,
            scratch,
        )?;
    }
    score_replies(&puzzles, &grids, runs, scratch)?;
    command(
        "many",
        &format!("convert --shuffle --copies {}", MANY / PUZZLES),
    )
    .time(&puzzles, Some(&ours))?;
    // A first row of its own makes nearly every one distinct, and it need not be lawful.
    let mut many = fs::read(&ours)?;
    for (line, number) in many.chunks_mut(82).zip(0usize..) {
        line[..9].copy_from_slice(format!("{number:09}").as_bytes());
    }
    fs::write(&ours, many)?;
    for words in ["filter --distinct", "filter --clues 0-81"] {
        let (memory, kept) = peak_memory(&Vec::from_iter(words.split(' ')), &ours)?;
        println!("Peak memory of {words}, keeping {kept}: {memory}");
    }
    let pair = [
        command("all", "filter --distinct"),
        command("one thread", "filter --distinct -j 1"),
    ];
    duel("filter --distinct", pair.each_ref(), &ours, 1, scratch)
}

/// A million replies of a kilobyte: reasoning, and then a grid that is right, wrong or missing, in a line or in rows.
fn score_replies(puzzles: &Path, grids: &Path, runs: usize, scratch: &Path) -> Result<()> {
    let (puzzles, grids) = (fs::read_to_string(puzzles)?, fs::read_to_string(grids)?);
    let reasoning = "Row 4 lacks 2, 5 and 7, and column 3 has a 5, so r4c3 is 2 or 7.\n".repeat(13);
    let path = scratch.join("replies");
    for count in [REPLIES / 10, REPLIES] {
        let mut file = BufWriter::new(File::create(&path)?);
        for (id, (puzzle, solution)) in puzzles
            .lines()
            .zip(grids.lines())
            .cycle()
            .take(count)
            .enumerate()
        {
            let grid = if id % 3 == 0 {
                solution.into()
            } else {
                solution.replacen('1', "2", 1)
            };
            let response = match id % 4 {
                0 => format!("<think>{reasoning}</think><answer>{grid}</answer>"),
                1 => format!("{reasoning}So the grid is {grid}."),
                2 => format!("{reasoning}Here it is:\n{}", rows(&grid).join("\n")),
                _ => format!("{reasoning}I cannot finish it."),
            };
            writeln!(
                file,
                "{}",
                json!({"id": id, "puzzle": puzzle, "solution": solution, "response": response})
            )?;
        }
        file.flush()?;
        let (memory, _) = peak_memory(
            &["verify", "-f", "csv", "--fields", "ninefold_puzzle"],
            &path,
        )?;
        println!("Peak memory of verify on {count} replies: {memory}");
    }
    let jq = Contender::new("jq -c .id", ["jq", "-c", ".id", "{}"]);
    for words in ["verify -j 1 {}", "verify --summary -j 1 {}"] {
        let mut verify = Contender::new("verify", [NINEFOLD].into_iter().chain(words.split(' ')));
        verify.may_deny = true;
        duel(
            &format!("{REPLIES} replies, {words}"),
            [&verify, &jq],
            &path,
            runs,
            scratch,
        )?;
    }
    Ok(())
}

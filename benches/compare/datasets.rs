//! What work on datasets costs: canonical forms, kept columns, and remembering puzzles.

use std::fs;
use std::path::Path;

use anyhow::{Result, ensure};

use crate::contender::{Contender, NINEFOLD};
use crate::overheads::{duel, peak_memory};
use crate::set::Set;

const PUZZLES: usize = 200_000;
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

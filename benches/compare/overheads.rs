//! What ninefold costs beside solving: start-up, opening files, and memory.

use std::fs;
use std::io::{BufWriter, Write};
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result};

use crate::contender::{Contender, NINEFOLD};
use crate::set::Set;
use crate::{figure, median};

const FILES: usize = 20_000;

pub fn report(set: &Set, yardstick: &Contender, scratch: &Path) -> Result<()> {
    let (ninefold, directory) = (Contender::ninefold("ninefold", ""), scratch.join("files"));
    fs::create_dir(&directory)?;
    let paths: Vec<String> = (0..FILES)
        .map(|index| format!("{}/{index}", directory.display()))
        .collect();
    for (path, puzzle) in paths.iter().zip(set.stretched()) {
        fs::write(path, puzzle + "\n")?;
    }
    let cat = Contender::new(
        "cat",
        ["cat"].into_iter().chain(paths.iter().map(String::as_str)),
    );
    println!();
    duel(
        "One puzzle",
        [&ninefold, yardstick],
        Path::new(&paths[0]),
        501,
        scratch,
    )?;
    duel(
        &format!("{FILES} files"),
        [&ninefold, &cat],
        &directory,
        11,
        scratch,
    )?;
    for count in [1_000_000, 10_000_000] {
        println!(
            "Peak memory on {count} puzzles: {}",
            peak_memory(set, count)?
        );
    }
    Ok(())
}

fn duel(
    title: &str,
    pair: [&Contender; 2],
    input: &Path,
    runs: usize,
    scratch: &Path,
) -> Result<()> {
    let output = scratch.join("output");
    let both = |_| {
        Ok([
            pair[0].time(input, Some(&output))?,
            pair[1].time(input, Some(&output))?,
        ])
    };
    let times: Vec<[f64; 2]> = (0..runs).map(both).collect::<Result<_>>()?;
    let [ours, theirs] = [0, 1].map(|side| figure(1e3 * median(times.iter().map(|run| run[side]))));
    let ratio = figure(median(times.iter().map(|[ours, theirs]| ours / theirs)));
    println!(
        "{title}: {ours} ms, against {theirs} ms for {}; ratio {ratio}",
        pair[1].name
    );
    Ok(())
}

/// The most memory that ninefold has held once `count` puzzles have been piped in. Linux only.
fn peak_memory(set: &Set, count: usize) -> Result<String> {
    let block: String = set
        .stretched()
        .take(100_000)
        .map(|puzzle| puzzle + "\n")
        .collect();
    let mut child = Command::new(NINEFOLD)
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()?;
    let mut pipe = BufWriter::new(child.stdin.take().context("no pipe")?);
    (0..count / 100_000).try_for_each(|_| pipe.write_all(block.as_bytes()))?;
    let status = fs::read_to_string(format!("/proc/{}/status", child.id()))?;
    drop(pipe);
    child.wait()?;
    Ok(status
        .lines()
        .find_map(|line| line.strip_prefix("VmHWM:"))
        .context("no VmHWM")?
        .trim()
        .to_owned())
}

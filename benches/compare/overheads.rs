//! What ninefold costs beside solving: start-up, opening files, formats, pipes and memory.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result};

use crate::common::SOLUTION;
use crate::contender::{Contender, NINEFOLD};
use crate::set::Set;
use crate::statistics::{figure, median};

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
    let (input, block) = (
        scratch.join("many"),
        String::from_iter(set.stretched().take(100_000).map(|puzzle| puzzle + "\n")),
    );
    fs::write(&input, block.repeat(10))?;
    let line = Contender::ninefold("line", "-j 1");
    for format in ["csv", "json"] {
        let other = Contender::ninefold(format, &format!("-j 1 --format {format}"));
        duel(
            &format!("A million puzzles as {format}"),
            [&other, &line],
            &input,
            11,
            scratch,
        )?;
    }
    let [ours, bare] = [NINEFOLD, "cat"].map(|program| round_trip(program, set));
    println!(
        "A line through a pipe and back: {} µs, against {} µs for cat",
        figure(ours?),
        figure(bare?)
    );
    for millions in [1, 10] {
        fs::write(&input, block.repeat(10 * millions))?;
        println!(
            "Peak memory on {millions} million puzzles: {}",
            peak_memory(&[], &input)?.0
        );
    }
    Ok(())
}

/// The microseconds that a caller waits for each answer, if it sends no puzzle until it has the last one's.
fn round_trip(program: &str, set: &Set) -> Result<f64> {
    let mut child = Command::new(program)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()?;
    let (mut stdin, stdout) = child
        .stdin
        .take()
        .zip(child.stdout.take())
        .context("no pipes")?;
    let (mut answers, mut times) = (BufReader::new(stdout).lines(), Vec::new());
    for line in set.stretched().take(2000).map(|puzzle| puzzle + "\n") {
        let started = Instant::now();
        stdin.write_all(line.as_bytes())?;
        answers.next().context("no answer")??;
        times.push(1e6 * started.elapsed().as_secs_f64());
    }
    drop(stdin);
    child.wait()?;
    Ok(median(times.into_iter()))
}

pub fn duel(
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

/// The most memory that ninefold has held by the time of its last results, and how many there were.
/// Linux only.
pub fn peak_memory(arguments: &[&str], input: &Path) -> Result<(String, usize)> {
    // It waits for standard input after the file, so that it is still there to be asked.
    let mut child = Command::new(NINEFOLD)
        .args(arguments)
        .args([input, Path::new("-")])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()?;
    let (mut stdin, stdout) = child
        .stdin
        .take()
        .zip(child.stdout.take())
        .context("no pipes")?;
    // No set has a full grid, so the result for this one is the last.
    writeln!(stdin, "{SOLUTION}")?;
    let results = BufReader::new(stdout)
        .lines()
        .map_while(Result::ok)
        .take_while(|line| line != SOLUTION)
        .count();
    let status = fs::read_to_string(format!("/proc/{}/status", child.id()))?;
    drop(stdin);
    child.wait()?;
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
    Ok((peak.context("no VmHWM")?.trim().to_owned(), results))
}

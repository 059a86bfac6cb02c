//! Puzzles that are not standard Sudoku. Each file is timed whole, as it is.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::contender::{Contender, NINEFOLD};
use crate::statistics::{Times, figure, median, speed};

pub fn report(files: &[PathBuf], peers: &[Contender], runs: usize, scratch: &Path) -> Result<()> {
    let mut ours = Contender::ninefold("ninefold", "-j 1 --format csv");
    ours.may_deny = true;
    let verify = Contender::new("verify", [NINEFOLD, "verify", "{}"]);
    let output = scratch.join("output");
    let titles = String::from_iter(
        peers
            .iter()
            .map(|peer| format!(" {}, ms | Times as fast |", peer.name)),
    );
    println!(
        "| Set | ninefold, ms |{titles}\n|---|--:|{}",
        "--:|--:|".repeat(peers.len())
    );
    for file in files {
        let mut times: Times = vec![Vec::new(); 1 + peers.len()];
        for _ in 0..runs {
            times[0].push(ours.time(file, Some(&output))?);
            let rows = fs::read_to_string(&output)?;
            let is_solved = |row: &&str| !row.ends_with(",unsolvable,");
            let solved = Vec::from_iter(rows.lines().filter(is_solved));
            // The first row is the header.
            if solved.len() > 1 {
                fs::write(&output, solved.join("\n"))?;
                let checked = verify.time(&output, None);
                checked.with_context(|| format!("a wrong answer in {}", file.display()))?;
            }
            for (peer, times) in peers.iter().zip(&mut times[1..]) {
                let whole = peer.time(file, Some(&output))?;
                times.push(own_time(&fs::read_to_string(&output)?).unwrap_or(whole));
            }
        }
        let milliseconds = |index: usize| figure(1e3 * median(times[index].iter().copied()));
        let beside = (1..times.len()).map(|index| {
            format!(
                " {} | {} |",
                milliseconds(index),
                figure(1.0 / speed(&times, index))
            )
        });
        let name = file.file_stem().unwrap_or_default().display();
        println!(
            "| {name} | {} |{}",
            milliseconds(0),
            String::from_iter(beside)
        );
    }
    Ok(())
}

/// Times `rate` on each file beside the peers, and `hint` on each of its lines in a process of its own.
pub fn report_grades(files: &[PathBuf], peers: &[Contender], scratch: &Path) -> Result<()> {
    let (input, output) = (scratch.join("puzzle"), scratch.join("output"));
    let [rate, hint] =
        ["rate", "hint"].map(|name| Contender::new(name, [NINEFOLD, name, "-j", "1", "{}"]));
    for file in files {
        let (text, mut hints) = (fs::read_to_string(file)?, Vec::new());
        for line in text.lines() {
            fs::write(&input, line)?;
            hints.push(1e3 * hint.time(&input, None)?);
        }
        hints.sort_by(f64::total_cmp);
        let [half, most] =
            [50, 95].map(|percent| figure(hints[(hints.len() * percent).div_ceil(100) - 1]));
        println!(
            "{}: half of the hints within {half} ms, and 95% within {most} ms",
            file.display()
        );
        for peer in peers {
            let (ours, whole) = (rate.time(file, None)?, peer.time(file, Some(&output))?);
            let theirs = own_time(&fs::read_to_string(&output)?).unwrap_or(whole);
            println!(
                "rate: {} ms; {}: {} ms",
                figure(1e3 * ours),
                peer.name,
                figure(1e3 * theirs)
            );
        }
    }
    Ok(())
}

/// A peer that must warm up, or have its input translated, times itself and ends with `seconds=1.5`.
fn own_time(output: &str) -> Option<f64> {
    output
        .lines()
        .last()?
        .strip_prefix("seconds=")?
        .parse()
        .ok()
}

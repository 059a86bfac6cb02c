//! One job on this build and on another, side by side. They must print the same bytes.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use crate::contender::{Contender, NINEFOLD};
use crate::set::{SHORTEST_RUN, Set};
use crate::statistics::{Times, figure, speed};

pub fn report(
    other: &str,
    job: &str,
    files: &[PathBuf],
    runs: usize,
    scratch: &Path,
) -> Result<()> {
    let pair = [other, NINEFOLD].map(|program| {
        let words = [program].into_iter().chain(job.split(' '));
        let mut contender = Contender::new(program, words.chain(["-j", "1", "{}"]));
        contender.may_deny = true;
        contender
    });
    let outputs = ["theirs", "ours"].map(|name| scratch.join(name));
    let mut product = 1.0;
    for file in files {
        let mut input = file.clone();
        if let Ok(set) = Set::read(file) {
            input = scratch.join("stretched");
            let mut count = 1000;
            set.write(count, &input)?;
            while pair[1].time(&input, None)? < SHORTEST_RUN / 2.0 {
                count *= 3;
                set.write(count, &input)?;
            }
        }
        let mut times: Times = vec![Vec::new(); 2];
        for side in (0..2 * runs).map(|run| run % 2) {
            times[side].push(pair[side].time(&input, Some(&outputs[side]))?);
        }
        ensure!(
            fs::read(&outputs[0])? == fs::read(&outputs[1])?,
            "the results for {} differ",
            file.display()
        );
        println!(
            "{job} {}: {} times as fast",
            file.display(),
            figure(speed(&times, 1))
        );
        product *= speed(&times, 1);
    }
    println!(
        "{job}, geometric mean: {}",
        figure(product.powf(1.0 / files.len() as f64))
    );
    Ok(())
}

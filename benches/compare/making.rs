//! Making puzzles on one thread: graded ones beside Simon Tatham's Solo, and rare ones.

use std::fs;
use std::path::Path;

use anyhow::{Result, ensure};

use crate::contender::{Contender, NINEFOLD};
use crate::statistics::{figure, median};

/// Each kind's options, and Solo's names for it at the levels whose puzzles `rate` most often calls easy, medium and
/// hard. Solo makes no hard 6×6 or killer.
const KINDS: [(&str, &[&str]); 4] = [
    ("--size 6", &["2x3dt", "2x3di"]),
    ("--rules diagonal", &["3x3xdt", "3x3xdi", "3x3xda"]),
    ("--rules jigsaw", &["9jdt", "9jdi", "9jda"]),
    ("--rules killer", &["3x3kadt", "3x3kadb"]),
];
const BANDS: [&str; 3] = ["easy", "medium", "hard"];
const COUNT: usize = 40;

/// `solo` makes `COUNT` puzzles of the kind that stands for its `{}`.
pub fn report(solo: Option<&Contender>, runs: usize, scratch: &Path) -> Result<()> {
    let (nothing, output) = (scratch.join("nothing"), scratch.join("output"));
    fs::write(&nothing, "")?;
    let generate = |options: &str, seed: usize| {
        let arguments = format!("generate -j 1 --seed {seed} {options}");
        Contender::new(
            "generate",
            [NINEFOLD].into_iter().chain(arguments.split(' ')),
        )
        .time(&nothing, Some(&output))
    };
    println!(
        "| ms a puzzle, and Solo's | {} |\n|---|--:|--:|--:|",
        BANDS.join(" | ")
    );
    for (kind, levels) in KINDS {
        let mut row = format!("| `{kind}` |");
        for (index, band) in BANDS.into_iter().enumerate() {
            let (mut ours, mut theirs) = (Vec::new(), Vec::new());
            for seed in 0..runs {
                ours.push(generate(
                    &format!("-n {COUNT} --symmetry rotate180 --difficulty {band} {kind}"),
                    seed,
                )?);
                Contender::new("rate", [NINEFOLD, "rate", "{}"]).time(&output, Some(&nothing))?;
                ensure!(
                    fs::read_to_string(&nothing)?.matches(band).count() == COUNT,
                    "not all {band}: {kind}"
                );
                if let Some((solo, level)) = solo.zip(levels.get(index)) {
                    theirs.push(solo.time(Path::new(level), None)?);
                }
            }
            let times = [ours, theirs].into_iter().filter(|times| !times.is_empty());
            let each = Vec::from_iter(
                times.map(|times| figure(1e3 * median(times.into_iter()) / COUNT as f64)),
            );
            row += &format!(" {} |", each.join(", "));
        }
        println!("{row}");
    }
    let pattern = scratch.join("pattern");
    for options in [
        "--clues 19",
        "--clues 18",
        "--clues 17",
        &format!("--pattern {}", pattern.display()),
    ] {
        let time = |seed| {
            generate("--clues 24 --symmetry rotate180", 100 + seed)?;
            fs::rename(&output, &pattern)?;
            generate(options, seed)
        };
        let times = (0..10).map(time).collect::<Result<Vec<_>>>()?;
        println!(
            "{options}: {} s, the median of ten seeds",
            figure(median(times.into_iter()))
        );
    }
    Ok(())
}

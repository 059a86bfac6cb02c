//! Times whole processes on the same puzzles, in interleaved runs, and checks every answer.
//!
//! `cargo bench -- --help` lists the options; `docs/performance.md` gives the method.

mod builds;
mod chart;
#[path = "../../tests/common/mod.rs"]
mod common;
mod contender;
mod datasets;
mod layouts;
mod making;
mod others;
mod overheads;
mod set;
mod statistics;

use std::path::PathBuf;

use anyhow::Result;
use clap::Parser;

use contender::Contender;
use set::Set;
use statistics::{Times, figure, median, speed};

/// Compare ninefold with other solvers
#[derive(Parser)]
struct Args {
    /// Files of one puzzle a line [default: puzzles made on the spot]
    files: Vec<PathBuf>,
    /// Another solver, as NAME=COMMAND; {} stands for the file, or else it is stdin.
    /// Ratios are to the first
    #[arg(long = "peer", value_name = "NAME=COMMAND")]
    peers: Vec<Contender>,
    /// Timed runs of each solver on each set
    #[arg(long, default_value = "5")]
    runs: std::num::NonZeroUsize,
    /// Send the output of timed runs nowhere, rather than to a file
    #[arg(long)]
    discard: bool,
    /// Draw the results to this SVG file
    #[arg(long)]
    chart: Option<PathBuf>,
    /// Also measure start-up, a directory of small files, formats, a pipe and peak memory, on the first set
    #[arg(long)]
    overheads: bool,
    /// Measure only reading: the first set in other layouts, very long lists, and prose
    #[arg(long)]
    layouts: bool,
    /// Measure only work on datasets, on the first set; a peer prints minlex forms
    #[arg(long)]
    datasets: bool,
    /// The files have other sizes, pencil marks or rules, and are timed as they are
    #[arg(long, requires = "files")]
    others: bool,
    /// Measure only hints for the files' puzzles, one a line, and their grades beside any peer's
    #[arg(long, requires = "files")]
    grades: bool,
    /// Measure only the making of puzzles; a peer is `Solo=sgt-solo --generate 40 {}`
    #[arg(long)]
    making: bool,
    /// Measure only one --job on the files, beside another build of ninefold
    #[arg(long, value_name = "PROGRAM", requires = "files")]
    against: Option<String>,
    /// A command with its options
    #[arg(long, default_value = "solve", requires = "against")]
    job: String,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> Result<()> {
    let args = Args::parse();
    let scratch = tempfile::tempdir()?;
    if let Some(other) = &args.against {
        return builds::report(
            other,
            &args.job,
            &args.files,
            args.runs.get(),
            scratch.path(),
        );
    }
    if args.making {
        return making::report(args.peers.first(), args.runs.get(), scratch.path());
    }
    if args.grades {
        return others::report_grades(&args.files, &args.peers, scratch.path());
    }
    if args.others {
        return others::report(&args.files, &args.peers, args.runs.get(), scratch.path());
    }
    let sets = if args.files.is_empty() {
        Set::made()
    } else {
        args.files
            .iter()
            .map(|file| Set::read(file))
            .collect::<Result<_>>()?
    };
    if args.datasets {
        return datasets::report(
            &sets[0],
            args.peers.first(),
            args.runs.get(),
            scratch.path(),
        );
    }
    if args.layouts {
        return layouts::report(&sets[0], args.runs.get(), scratch.path());
    }
    let ours = Contender::ours();
    let (first_of_ours, contenders) = (args.peers.len(), [args.peers, ours].concat());

    let mut results: Vec<Times> = Vec::new();
    for set in &sets {
        eprintln!("timing {}", set.name);
        results.push(set.race(
            &contenders,
            &contenders[first_of_ours],
            args.runs.get(),
            args.discard,
            scratch.path(),
        )?);
    }
    let names: Vec<&str> = sets.iter().map(|set| set.name.as_str()).collect();
    let table = |title: &str, cell: &dyn Fn(&Times, usize) -> f64| {
        println!(
            "\n| {title} | {} |\n|---|{}",
            names.join(" | "),
            "--:|".repeat(names.len())
        );
        for (index, contender) in contenders.iter().enumerate() {
            let cells: Vec<String> = results
                .iter()
                .map(|times| figure(cell(times, index)))
                .collect();
            println!("| {} | {} |", contender.name, cells.join(" | "));
        }
    };
    table("µs a puzzle", &|times, index| {
        median(times[index].iter().copied())
    });
    table(&format!("Times as fast as {}", contenders[0].name), &speed);

    let alone = Vec::from_iter(
        sets.iter()
            .map(|set| figure(set.one_at_a_time(args.runs.get()))),
    );
    println!(
        "\nµs for `ninefold::solve`, one puzzle at a time: {}",
        alone.join(", ")
    );
    if let Some(path) = args.chart {
        std::fs::write(
            path,
            chart::draw(&names, &contenders[..=first_of_ours], &results),
        )?;
    }
    if args.overheads {
        overheads::report(&sets[0], &contenders[0], scratch.path())?;
    }
    Ok(())
}

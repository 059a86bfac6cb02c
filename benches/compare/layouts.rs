//! What reading costs: the same puzzles in other layouts, very long lists, and prose.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::Path;
use std::time::Instant;

use anyhow::{Result, ensure};

use crate::common::writers::rows;
use crate::contender::{Contender, NINEFOLD};
use crate::overheads::peak_memory;
use crate::set::{Set, check};
use crate::statistics::{figure, median};

const PUZZLES: usize = 400_000;

type Writer = fn(usize, &str) -> String;

/// An id that differs from record to record in all its 32 hexadecimal digits.
fn hash(id: usize) -> String {
    format!(
        "{:032x}",
        (id as u128 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15_f39c_c060_5ced_c835)
    )
}

fn uuid(id: usize) -> String {
    let hash = hash(id);
    [0..8, 8..12, 12..16, 16..20, 20..32]
        .map(|part| &hash[part])
        .join("-")
}

fn header(id: usize) -> &'static str {
    if id == 0 { "id,puzzle,level\n" } else { "" }
}

/// The first is the yardstick.
const LAYOUTS: [(&str, Writer); 11] = [
    ("Bare lines", |_, puzzle| format!("{puzzle}\n")),
    ("Bare lines with `_` for a blank", |_, puzzle| {
        puzzle.replace('.', "_") + "\n"
    }),
    ("`id puzzle rating`", |id, puzzle| {
        format!("{id} {puzzle} {}.{}\n", id % 9, id % 10)
    }),
    ("The same with a hash and `_`", |id, puzzle| {
        format!(
            "{} {} {}.{}\n",
            hash(id),
            puzzle.replace('.', "_"),
            id % 9,
            id % 10
        )
    }),
    ("CSV with a header", |id, puzzle| {
        format!("{}{id},{puzzle},easy\n", header(id))
    }),
    ("The same with a UUID and `_`", |id, puzzle| {
        format!(
            "{}{},{},easy\n",
            header(id),
            uuid(id),
            puzzle.replace('.', "_")
        )
    }),
    ("JSON Lines of strings", |id, puzzle| {
        format!("{{\"id\": {id}, \"puzzle\": \"{puzzle}\"}}\n")
    }),
    ("The same with a hash and `_`", |id, puzzle| {
        format!(
            "{{\"id\": \"{}\", \"puzzle\": \"{}\"}}\n",
            hash(id),
            puzzle.replace('.', "_")
        )
    }),
    ("JSON Lines of nested arrays", |id, puzzle| {
        let numbers =
            |row: &String| Vec::from_iter(row.chars().map(|c| c.to_digit(10).unwrap_or(0)));
        format!(
            "{{\"id\": {id}, \"puzzle\": {:?}}}\n",
            Vec::from_iter(rows(puzzle).iter().map(numbers))
        )
    }),
    ("Titled grids of nine rows", |id, puzzle| {
        format!(
            "Grid {id}\n{}\n",
            rows(&puzzle.replace('.', "0")).join("\n")
        )
    }),
    ("Framed grids", |_, puzzle| {
        let row = |row: &String| format!("|{}|{}|{}|\n", &row[..3], &row[3..6], &row[6..]);
        let bands = Vec::from_iter(
            rows(puzzle)
                .chunks(3)
                .map(|band| String::from_iter(band.iter().map(row))),
        );
        format!(
            "+---+---+---+\n{}+---+---+---+\n\n",
            bands.join("+---+---+---+\n")
        )
    }),
];

pub fn report(set: &Set, runs: usize, scratch: &Path) -> Result<()> {
    let puzzles: Vec<String> = set.stretched().take(PUZZLES).collect();
    let threads = ["-j 1", "-j 2"].map(|options| Contender::ninefold("ninefold", options));
    let output = scratch.join("output");
    let mut inputs = Vec::new();
    for (index, (_, write)) in LAYOUTS.iter().enumerate() {
        let input = scratch.join(format!("layout-{index}"));
        fs::write(
            &input,
            String::from_iter(
                puzzles
                    .iter()
                    .enumerate()
                    .map(|(id, puzzle)| write(id, puzzle)),
            ),
        )?;
        threads[1].time(&input, Some(&output))?;
        check(&puzzles.join("\n"), &fs::read_to_string(&output)?)?;
        inputs.push(input);
    }
    // By run, then by layout, then by threads.
    let both = |input: &Path| {
        Ok([
            threads[0].time(input, Some(&output))?,
            threads[1].time(input, Some(&output))?,
        ])
    };
    let round = |_| inputs.iter().map(|input| both(input)).collect();
    let times: Vec<Vec<[f64; 2]>> = (0..runs).map(round).collect::<Result<_>>()?;
    println!(
        "\n| Layout | µs a puzzle | Times bare lines | Gain from a second thread |\n|---|--:|--:|--:|"
    );
    for (index, (name, _)) in LAYOUTS.iter().enumerate() {
        let of =
            |value: &dyn Fn(&[[f64; 2]]) -> f64| figure(median(times.iter().map(|run| value(run))));
        println!(
            "| {name} | {} | {} | {} |",
            of(&|run| 1e6 * run[index][0] / PUZZLES as f64),
            of(&|run| run[index][0] / run[0][0]),
            of(&|run| run[index][0] / run[index][1])
        );
    }
    prose(&puzzles[0], runs, scratch)?;
    long_inputs(&puzzles, scratch)
}

/// The running text of the manual's own pages, over and over, with a puzzle at the end.
fn prose(puzzle: &str, runs: usize, scratch: &Path) -> Result<()> {
    let pages = [
        include_str!("../../docs/architecture.md"),
        include_str!("../../docs/techniques.md"),
        include_str!("../../LICENSE"),
    ]
    .concat();
    let running = pages
        .split_inclusive('\n')
        .filter(|line| !line.starts_with(['|', ' ', '`', '$']));
    let convert = Contender::new("ninefold", [NINEFOLD, "convert", "-j", "1", "{}"]);
    let (input, text) = (
        scratch.join("prose"),
        String::from_iter(running).repeat(200) + puzzle,
    );
    fs::write(&input, &text)?;
    let times: Vec<f64> = (0..runs)
        .map(|_| convert.time(&input, None))
        .collect::<Result<_>>()?;
    println!(
        "\nProse: {} MB a second",
        figure(text.len() as f64 / 1e6 / median(times.into_iter()))
    );
    Ok(())
}

fn long_inputs(puzzles: &[String], scratch: &Path) -> Result<()> {
    let input = scratch.join("long");
    let list: Writer = |id, puzzle| {
        format!(
            "{}\"{puzzle}\"{}",
            if id == 0 { "[" } else { "," },
            if id == 4_999_999 { "]" } else { "" }
        )
    };
    let keyed: Writer = |id, puzzle| {
        format!(
            "{}\"{puzzle}\"{}\n",
            if id == 0 { "{\"puzzles\": [" } else { "," },
            if id == 89_999 { "]}" } else { "" }
        )
    };
    let grids: Writer = |_, puzzle| rows(puzzle).join("\n") + "\n";
    let solo: Writer = |_, puzzle| {
        format!(
            "3x3:{} ",
            String::from_iter(puzzle.chars().map(|cell| if cell == '.' {
                "a".into()
            } else {
                format!("{cell}_")
            }))
        )
    };

    for (name, count, write) in [
        ("puzzles in one JSON array on one line", 5_000_000, list),
        ("puzzles in a list under a key", 90_000, keyed),
        ("grids with no gaps", 9_000, grids),
        ("grids with no gaps", 90_000, grids),
        ("Solo IDs on one line", 500_000, solo),
    ] {
        let mut file = BufWriter::new(File::create(&input)?);
        (0..count)
            .zip(puzzles.iter().cycle())
            .try_for_each(|(id, puzzle)| file.write_all(write(id, puzzle).as_bytes()))?;
        file.flush()?;
        let started = Instant::now();
        let (memory, results) = peak_memory(&[], &input)?;
        ensure!(results == count, "{results} results for {count} {name}");
        println!(
            "{count} {name}: {} s, and {memory} at most",
            figure(started.elapsed().as_secs_f64())
        );
    }
    Ok(())
}

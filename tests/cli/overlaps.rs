//! Samurai, and other grids that overlap.

use crate::common::solves;
use crate::program::*;

const SAMURAI: &str = include_str!("../../puzzles/samurai.txt");
const CORNERS: [(usize, usize); 5] = [(0, 0), (0, 12), (6, 6), (12, 0), (12, 12)];

/// The 21 rows of these cells, with `gap` where there is none.
fn rows(cells: &str, gap: &str) -> Vec<Vec<String>> {
    let mut cells = cells.chars();
    let is_cell = |row: usize, column: usize| {
        CORNERS
            .iter()
            .any(|&(top, left)| row.wrapping_sub(top) < 9 && column.wrapping_sub(left) < 9)
    };
    let mut cell = |row, column| {
        if is_cell(row, column) {
            cells.next().unwrap().into()
        } else {
            gap.to_owned()
        }
    };
    Vec::from_iter((0..21).map(|row| (0..21).map(|column| cell(row, column)).collect()))
}

fn written(cells: &str, gap: &str, joint: &str) -> String {
    String::from_iter(rows(cells, gap).iter().map(|row| row.join(joint) + "\n"))
}

fn grids(cells: &str) -> [String; 5] {
    let rows = rows(cells, " ");
    CORNERS.map(|(top, left)| {
        String::from_iter(
            rows[top..top + 9]
                .iter()
                .map(|row| row[left..left + 9].concat()),
        )
    })
}

fn line() -> String {
    run("convert", SAMURAI).out.trim_end().into()
}

#[test]
fn each_grid_of_a_samurai_is_solved() {
    let (puzzle, solution) = (line(), run("solve", SAMURAI).out);
    assert_eq!((&puzzle[369..], solution.len()), (" @samurai", 370));
    assert!(
        grids(&puzzle)
            .iter()
            .zip(grids(&solution))
            .all(|(own, solved)| solves(own, &solved))
    );
    run("verify", format!("puzzle,answer\n{puzzle},{solution}")).assert(&["correct"], 0);
    run("check", &solution).assert(&["unique"], 0);
    run("explain", SAMURAI).shows("the box at r7c7");
}

#[test]
fn a_samurai_is_read_however_it_is_laid_out() {
    let line = line();
    let (cells, grids) = (&line[..369], grids(&line));
    let in_rows =
        |grid: &String| String::from_iter((0..9).map(|row| format!("{}\n", &grid[9 * row..][..9])));
    let layouts = [
        written(cells, " ", ""),
        written(cells, "", ""),
        written(cells, "-", ""),
        written(cells, "#", " "),
        written(cells, " ", " "),
        written(&cells.replace('.', "0"), "0", ","),
        written(cells, "", ",").replace('.', ""),
        ",".repeat(21)
            + "\n"
            + &written(cells, "", ",")
                .replace('.', "")
                .replace('\n', ",\n"),
        written(cells, "-", "").trim_end().replace('\n', "/") + "\n",
        format!("@samurai\n{}\n", grids.join("\n")),
        format!("{} @samurai\n", grids.concat()),
        format!(
            "@samurai\n{}",
            String::from_iter(
                grids
                    .iter()
                    .map(|grid| format!("Next grid\n{}\n", in_rows(grid)))
            )
        ),
    ];
    for layout in &layouts {
        run("convert", layout).assert(&[&line], 0);
        // Enough for the text to be cut into chunks.
        run("convert -j 2", format!("{layout}\n").repeat(900)).assert(&[&*line; 900], 0);
    }
}

#[test]
fn a_damaged_samurai_is_refused() {
    let line = line();
    let mut grids = grids(&line);
    grids[2].replace_range(..1, if &line[114..115] == "1" { "2" } else { "1" });
    run("solve", format!("@samurai\n{}\n", grids.join("\n")))
        .assert(&["unreadable"], 2)
        .says("differ at r7c7");
    run("solve", format!("{PUZZLE} @samurai"))
        .assert(&["unreadable"], 2)
        .says("expected the 369");
    run("solve", format!("@samurai\n{}\n", grids[1..].join("\n\n")))
        .assert(&["unreadable"], 2)
        .says("expected 405");
    for gap in [" ", "", "-"] {
        let text = written(&line, gap, "");
        for row in 0..21 {
            let [mut missing, mut doubled, mut short] =
                [(); 3].map(|()| Vec::from_iter(text.lines()));
            doubled.insert(row, missing.remove(row));
            short[row] = &short[row].trim()[1..];
            for damaged in [missing, doubled, short] {
                let ran = run("convert", lines(&damaged));
                assert!(
                    ran.code == 2 && !ran.out.contains('@'),
                    "{}",
                    lines(&damaged)
                );
            }
        }
    }
}

#[test]
fn overlapping_grids_are_read_back_from_every_format() {
    // Two 4×4 grids that share a box: 288 for one, and a 24th of that for the other.
    run("count --limit none", "@size 4 @grids r1c1 r3c3").assert(&["3456"], 0);
    let made = run("generate --rules samurai,killer,diagonal --seed 1", "").out;
    let twins = format!("12{} @grids r1c1 r5c4 @box 2x3\n", ".".repeat(64));
    let marks = run("candidates --propagate none", SAMURAI).out;
    for puzzle in [line() + "\n", made, twins, marks] {
        for format in ["line", "grid", "csv", "json"] {
            let written = run(&format!("convert --marks -f {format}"), &puzzle).out;
            run("convert --marks", written).assert(&[puzzle.trim_end()], 0);
        }
        for format in ["csv", "json"] {
            run("verify", run(&format!("solve -f {format}"), &puzzle).out).assert(&["correct"], 0);
        }
    }
}

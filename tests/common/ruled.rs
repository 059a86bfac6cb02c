//! Random puzzles with rules, and the layouts that they come in.

use super::Random;
use super::sizes::PlainGrid;

pub const RULED_LAYOUTS: usize = 12;

/// It has many solutions but for its rules, which are all as ninefold writes them.
pub struct Ruled {
    grid: PlainGrid,
    /// Each with its total. They cover the grid.
    cages: Vec<(usize, Vec<usize>)>,
    /// The label of each cell, in a jigsaw.
    regions: Vec<usize>,
    others: Vec<String>,
}

impl Ruled {
    pub fn new((height, width): (usize, usize), random: &mut Random) -> Self {
        let (full, side) = (PlainGrid::full(height, width, random), height * width);
        let (mut cages, mut start) = (Vec::new(), 0);
        while start < side * side {
            let cells =
                Vec::from_iter(start..(start + 2 + random.below(2)).min((start / side + 1) * side));
            start += cells.len();
            cages.push((cells.iter().map(|&cell| full.cells[cell]).sum(), cells));
        }
        // The first two boxes swap a corner each.
        let mut regions = Vec::from_iter(
            (0..side * side).map(|cell| cell / side / height * height + cell % side / width),
        );
        (regions[width], regions[(height - 1) * side + width - 1]) = (0, 1);
        let line = 1 + random.below(side);
        let others = [
            "@diagonal".into(),
            "@anti-knight".into(),
            format!("@thermo r{line}c1 r{line}c2 r{line}c3"),
            format!("@pairs 1-2 2-3 3-4 r1c{line} r2c{line}"),
            format!("@sandwich {} r{line}c1-r{line}c{side}", random.below(9)),
        ];
        let others = random
            .shuffled(others.len())
            .into_iter()
            .take(1 + random.below(3))
            .map(|index| others[index].clone());
        // With no 1 and no 2 among its clues, those two could trade places.
        let mut grid = full.thinned(20, random);
        grid.cells
            .iter_mut()
            .filter(|value| **value <= 2)
            .for_each(|value| *value = 0);
        Self {
            grid,
            cages,
            regions,
            others: others.collect(),
        }
    }

    fn name(&self, cell: usize) -> String {
        format!(
            "r{}c{}",
            cell / self.grid.side() + 1,
            cell % self.grid.side() + 1
        )
    }

    fn cage_rules(&self) -> Vec<String> {
        let rule = |(total, cells): &(usize, Vec<usize>)| {
            format!(
                "@cage {total} {}",
                Vec::from_iter(cells.iter().map(|&cell| self.name(cell))).join(" ")
            )
        };
        self.cages.iter().map(rule).collect()
    }

    fn rows(&self, cells: &[String], between: &str) -> String {
        String::from_iter(
            cells
                .chunks(self.grid.side())
                .map(|row| row.join(between) + "\n"),
        )
    }

    /// Its text in a layout, and the line that ninefold should make of that, less any `@box`.
    pub fn written(&self, layout: usize, number: usize) -> (String, String) {
        let (side, cells) = (self.grid.side(), self.grid.line(""));
        let (rows, rules) = (
            self.rows(&self.grid.symbols("", "."), " "),
            self.others.join(" "),
        );
        let (line, cages) = (format!("{cells} {rules}"), self.cage_rules().join(" "));
        let labels = Vec::from_iter(
            self.regions
                .iter()
                .map(|&region| "123456789ABCDEFG"[region..=region].to_owned()),
        );
        let jigsaw = format!(
            "{cells} @regions {}",
            self.rows(&labels, "").replace('\n', " ").trim_end()
        );
        let empty = format!(
            "{} {cages}",
            PlainGrid {
                cells: vec![0; side * side],
                ..self.grid
            }
            .line("")
        );
        let label = |cage: usize| {
            format!(
                "{}{}",
                char::from(b'a' + (cage / 26) as u8),
                char::from(b'A' + (cage % 26) as u8)
            )
            .to_uppercase()
        };
        match layout {
            0 => (format!("{line}\n"), line),
            1 => (format!("{}\n{rows}\n", self.others.join("\n")), line),
            2 => (
                format!(
                    "{}\n{}\n",
                    rules.replace(' ', "\t"),
                    self.grid.written(7, "", number).unwrap()
                ),
                line,
            ),
            3 => (format!("{}\n{rows}\n", rules.replace(' ', "\n")), line),
            4 => (
                format!("{{\"id\": {number}, \"puzzle\": \"{line}\"}}\n"),
                line,
            ),
            5 => (
                format!(
                    "{}{number},{line},hard\n",
                    if number == 1 { "id,puzzle,level\n" } else { "" }
                ),
                line,
            ),
            6 => (format!("{number}\t{line}\thard\n"), line),
            7 => (format!("{cells} {cages}\n"), format!("{cells} {cages}")),
            8 => (format!("{rows}\n{}\n", self.rows(&labels, " ")), jigsaw),
            9 => (
                format!(
                    "Puzzle {number}\n{}{rows}\n",
                    self.rows(&labels, if side > 9 { " " } else { "" })
                ),
                jigsaw,
            ),
            10 => {
                let cage = |(total, cells): &(usize, Vec<usize>)| {
                    format!(
                        "{total}{}\n",
                        String::from_iter(cells.iter().map(|cell| format!(
                            " {},{}",
                            cell / side,
                            cell % side
                        )))
                    )
                };
                (String::from_iter(self.cages.iter().map(cage)) + "\n", empty)
            }
            _ => {
                let map = Vec::from_iter(
                    (0..)
                        .zip(&self.cages)
                        .flat_map(|(cage, (_, cells))| cells.iter().map(move |_| label(cage))),
                );
                let totals = Vec::from_iter(
                    (0..)
                        .zip(&self.cages)
                        .map(|(cage, (total, _))| format!("{}={total}", label(cage))),
                );
                (
                    format!("{}\n{}\n\n", self.rows(&map, " "), totals.join(", ")),
                    empty,
                )
            }
        }
    }
}

//! A search for the puzzles that `generate` makes, which shares nothing with ninefold.

pub struct PlainSearch {
    side: usize,
    /// With 0 for a blank.
    cells: Vec<usize>,
    /// Each holds no value twice, and may have a total.
    groups: Vec<(Vec<usize>, Option<usize>)>,
    /// The regions and the cages.
    pieces: Vec<Vec<usize>>,
}

impl PlainSearch {
    pub fn new(line: &str) -> Self {
        let mut statements = line
            .split('@')
            .map(|statement| Vec::from_iter(statement.split_whitespace()));
        let cells = match &statements.next().unwrap()[..] {
            [run] => Vec::from_iter(
                run.chars()
                    .map(|cell| cell.to_digit(36).unwrap_or(0) as usize),
            ),
            words => Vec::from_iter(words.iter().map(|word| word.parse().unwrap_or(0))),
        };
        let side = cells.len().isqrt();
        let height = (1..=side.isqrt())
            .rfind(|&height| side.is_multiple_of(height))
            .unwrap();
        let width = side / height;
        let by = |label: &dyn Fn(usize, usize) -> usize| {
            let those = |own| {
                Vec::from_iter(
                    (0..side * side).filter(|cell| label(cell / side, cell % side) == own),
                )
            };
            Vec::from_iter((0..256).map(those).filter(|group| !group.is_empty()))
        };
        let apart = |steps: [usize; 2]| {
            let pairs = (0..side * side).flat_map(|a| (0..a).map(move |b| vec![a, b]));
            let is_apart = |pair: &Vec<usize>| {
                let [down, across] = [
                    (pair[0] / side).abs_diff(pair[1] / side),
                    (pair[0] % side).abs_diff(pair[1] % side),
                ];
                [down.min(across), down.max(across)] == steps
            };
            Vec::from_iter(pairs.filter(is_apart))
        };
        let mut regions = by(&|row, column| row / height * height + column / width);
        let (mut groups, mut cages) = (
            [by(&|row, _| row), by(&|_, column| column)].concat(),
            Vec::new(),
        );
        for statement in statements {
            match statement[..] {
                ["diagonal"] => groups.extend([
                    (0..side).map(|i| i * side + i).collect(),
                    (1..=side).map(|i| i * side - i).collect(),
                ]),
                ["box", shape] => assert_eq!(shape, format!("{height}x{width}")),
                ["anti-knight"] => groups.extend(apart([1, 2])),
                ["anti-king"] => groups.extend(apart([1, 1])),
                ["windoku"] => groups.extend(by(&|row, column| {
                    let is_inside = |line: usize, span: usize| {
                        !line.is_multiple_of(span + 1)
                            && line / (span + 1) * (span + 1) + span < side - 1
                    };
                    if is_inside(row, height) && is_inside(column, width) {
                        row / (height + 1) * side + column / (width + 1)
                    } else {
                        usize::MAX
                    }
                })),
                ["regions", ..] => {
                    regions = by(&|row, column| {
                        statement[1..].concat().as_bytes()[row * side + column].into()
                    })
                }
                ["cage", total, ..] => {
                    let cell = |name: &&str| {
                        name[1..].split('c').fold(0, |cell, line| {
                            cell * side + line.parse::<usize>().unwrap() - 1
                        })
                    };
                    cages.push((
                        statement[2..].iter().map(cell).collect::<Vec<_>>(),
                        total.parse().ok(),
                    ));
                }
                _ => panic!("{statement:?}"),
            }
        }
        let pieces = regions
            .iter()
            .chain(cages.iter().map(|cage| &cage.0))
            .cloned()
            .collect();
        let groups = groups
            .into_iter()
            .chain(regions)
            .map(|group| (group, None))
            .chain(cages)
            .collect();
        Self {
            side,
            cells,
            groups,
            pieces,
        }
    }

    pub fn is_connected(&self) -> bool {
        let touch = |a: usize, b: usize| {
            (a / self.side).abs_diff(b / self.side) + (a % self.side).abs_diff(b % self.side) <= 1
        };
        self.pieces.iter().all(|piece| {
            let grow = |part: Vec<usize>, _| {
                piece
                    .iter()
                    .copied()
                    .filter(|&a| part.iter().any(|&b| touch(a, b)))
                    .collect()
            };
            piece.iter().fold(vec![piece[0]], grow) == *piece
        })
    }

    /// Its solutions, up to two.
    pub fn count(&self) -> usize {
        self.count_from(&mut self.cells.clone())
    }

    fn count_from(&self, cells: &mut [usize]) -> usize {
        let mut options = vec![u32::MAX; cells.len()];
        for (group, total) in &self.groups {
            let (open, used) = (
                group.iter().filter(|&&cell| cells[cell] == 0).count(),
                group
                    .iter()
                    .fold(0u32, |used, &cell| used | 1 << cells[cell]),
            );
            let left = total.map(|total| {
                total as isize
                    - group
                        .iter()
                        .map(|&cell| cells[cell] as isize)
                        .sum::<isize>()
            });
            if (used >> 1).count_ones() as usize + open < group.len()
                || open == 0 && left.is_some_and(|left| left != 0)
            {
                return 0;
            }
            let others = open as isize - 1;
            let fits = |value: isize| {
                left.is_none_or(|left| {
                    (others..=others * self.side as isize).contains(&(left - value))
                })
            };
            let allowed = (1..=self.side)
                .filter(|&value| fits(value as isize))
                .fold(0, |all, value| all | 1 << value)
                & !used;
            group.iter().for_each(|&cell| options[cell] &= allowed);
        }
        // Either the values of a cell, or the cells for a value in a group that must hold it.
        let may_be =
            |&(cell, value): &(usize, usize)| cells[cell] == 0 && options[cell] >> value & 1 == 1;
        let of_cells = (0..cells.len())
            .filter(|&cell| cells[cell] == 0)
            .map(|cell| Vec::from_iter((1..=self.side).map(|value| (cell, value)).filter(may_be)));
        let houses = self
            .groups
            .iter()
            .map(|group| &group.0)
            .filter(|group| group.len() == self.side);
        let missing = houses
            .flat_map(|house| (1..=self.side).map(move |value| (house, value)))
            .filter(|(house, value)| house.iter().all(|&cell| cells[cell] != *value));
        let of_values = missing.map(|(house, value)| {
            Vec::from_iter(house.iter().map(|&cell| (cell, value)).filter(may_be))
        });
        let Some(choices) = of_cells.chain(of_values).min_by_key(Vec::len) else {
            return 1;
        };
        let mut count = 0;
        for (cell, value) in choices {
            cells[cell] = value;
            count += if count < 2 { self.count_from(cells) } else { 0 };
            cells[cell] = 0;
        }
        count.min(2)
    }
}
